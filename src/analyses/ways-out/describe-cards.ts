import { say } from '../../common/message';
import { grouped, headcount, percent, plural } from '../../common/words';
import { aside, type Block, type Card, paragraph, present } from '../../render/blocks';
import { decimal, fractionValue, points } from '../../render/formats';
import { groupColumn } from '../../render/resting';
import { strong } from '../../render/rich-text';
import { tableOf, unknown } from '../../render/table';
import { byColumn } from '../by-group';
import { askedTable } from '../figures';
import { badge, binsClause, link, share } from './figures';
import type { SetFigures, WaysOutResult } from './result';
import { SMALL_CELL } from './unbinned';

/** An answer is only memory if no more than this share of its gain is left when each person is predicted from the others. */
const REAL_GAIN = 0.25;

export interface Way extends Card {
  /** Why its answer says nothing about new people, if that is so. */
  onlyMemory?: string;
}

export function cardsOf(result: WaysOutResult): Way[] {
  return [optimalityCard, privacyCard, needCard, accuracyCard].map((of) => of(result));
}

function card(
  what: string,
  badge: string,
  onlyMemory: string | undefined,
  ...blocks: Parameters<typeof present>
): Way {
  return { title: `Give up ${what}`, badge, onlyMemory, blocks: present(...blocks) };
}

function onlyMemory(set: SetFigures | undefined, result: WaysOutResult): string | undefined {
  const { mean } = result.nothing;
  const gain = (accuracy: number): number => accuracy - fractionValue(mean);
  if (!set || !memory(set, result) || gain(set.leaveOneOut) > REAL_GAIN * gain(fractionValue(set.mean)))
    return undefined;
  return `predicting each person from the others is right for ${percent(set.leaveOneOut)}, and asking nothing for ${share(mean)}`;
}

const askEveryone = (set: SetFigures, rest: string): Block => paragraph('Ask everyone for ', link(set), rest);
const memoryWarning = (reason: string): Block => paragraph(strong('Much of this is memory. '), reason);

/** An accuracy that rests on small cells is memory of these rows. */
export function memory(
  { alone, leaveOneOut, mean, cells }: SetFigures,
  { nothing }: WaysOutResult,
): Block | null {
  if (cells === 1 || (alone < 0.1 && fractionValue(mean) - leaveOneOut < 0.05)) return null;
  return memoryWarning(
    `${percent(alone, 0)} of people are alone in their cell. Predicted only from the others, ${percent(leaveOneOut)} are right, against ${share(nothing.mean)} for asking nothing.`,
  );
}

function optimalityCard(result: WaysOutResult): Way {
  const { levelled } = result;
  const { features, gamma, price, proven } = levelled;
  const cost = `${points(fractionValue(price))} points under the best accuracy from all features`;
  const sentence =
    features.length === 0
      ? paragraph(
          say`No set of features ${proven ? 'lifts' : 'was found to lift'} the worst-served person above ${share(gamma)}, which asking nothing already gives${binsClause(result.binned)}. Equal accuracy would mean using no data, at ${cost}.`,
        )
      : askEveryone(
          levelled,
          `, and where a prediction could be surer, guess on purpose. Everyone then gets ${share(gamma)}, ${cost}.`,
        );
  return card(
    'the best predictions',
    badge(proven, result.binned, levelled),
    onlyMemory(levelled, result),
    features.length > 0 && memory(levelled, result),
    sentence,
  );
}

function privacyCard({ unequalPrivacy, binned }: WaysOutResult): Way {
  const { gamma, cost, costByGroup, proven, bySize, alone, inSmallCells } = unequalPrivacy;
  const accuracy =
    gamma === null
      ? `No one accuracy above that of asking nothing ${proven ? 'is' : 'was found to be'} within everyone’s reach, so each gets the best ${proven ? 'possible' : 'found'} for them`
      : `Everyone then gets ${share(gamma)}`;
  const [fewest, most] = [bySize.findIndex((some) => some > 0), bySize.length - 1];
  const sizes =
    fewest === most
      ? `. Each gives ${plural(most, 'feature')}`
      : `, but people give from ${fewest} to ${plural(most, 'feature')}`;
  return card(
    'equal privacy',
    badge(proven, binned, unequalPrivacy),
    inSmallCells > 0.5
      ? `about ${percent(inSmallCells, 0)} of people are predicted from a cell of under ${SMALL_CELL}`
      : undefined,
    paragraph(
      `Ask each person only for what they need. ${accuracy}${sizes}, at a mean cost of ${decimal(cost.mean, 2)}.`,
    ),
    alone >= 0.1 &&
      memoryWarning(
        `About ${percent(alone, 0)} of people are alone in the cell that they are predicted from.`,
      ),
    askedTable('The commonest requests', unequalPrivacy.sets.slice(0, 5), !unequalPrivacy.isUnbinned),
    ...byColumn(costByGroup ?? []).map(([column, groups]) =>
      tableOf(`Who pays, by ${column}`, groups, [
        groupColumn(({ group, fewest }) => ({ name: group, of: column, people: fewest })),
        ['Mean cost', 'hundredths', ({ mean }) => mean ?? unknown()],
        ['95% interval', 'hundredths', ({ low, high }) => ({ low, high })],
      ]),
    ),
  );
}

function needCard(result: WaysOutResult): Way {
  const { sets, proven } = result.beyondNeed;
  const [best, ...others] = sets.toSorted((a, b) => fractionValue(b.gamma) - fractionValue(a.gamma));
  if (!best) {
    const text = say`This does not help: no set of features ${proven ? 'gives' : 'was found that gives'} everyone the same accuracy, however much they give${binsClause(result.binned)}.`;
    return card('need-to-know', badge(proven, result.binned), undefined, paragraph(text));
  }
  const excess =
    best.isExact && best.overGiving === 0
      ? 'and nobody gives'
      : `but ${best.isExact ? '' : 'at least '}${grouped(best.overGiving)} of ${result.person ? plural(result.rows, 'row') : headcount(result.rows)} give`;
  const asSmall = others
    .slice(0, 3)
    .flatMap((set, at) => [at > 0 ? ', ' : '', link(set), ` at ${share(set.gamma)}`]);
  return card(
    'need-to-know',
    badge(proven, result.binned, best),
    onlyMemory(best, result),
    memory(best, result),
    askEveryone(best, `. All get ${share(best.gamma)}, ${excess} more than they need to.`),
    others.length > 0 && aside('As small: ', ...asSmall),
  );
}

function accuracyCard(result: WaysOutResult): Way {
  const { rows, binned } = result;
  const { sets, proven } = result.unequalAccuracy;
  const [best] = sets;
  const range = (set: SetFigures): string =>
    set.lowest === set.highest ? share(set.lowest) : `${share(set.lowest)} to ${share(set.highest)}`;
  const sentence = !best
    ? paragraph(
        `This does not help: no set of features ${proven ? 'does' : 'was found to do'} better for anyone than asking nothing.`,
      )
    : best.neededBy === rows
      ? askEveryone(best, `. Everyone needs it, and their accuracy is ${range(best)}.`)
      : paragraph(
          `No set of features ${proven ? 'is' : 'was found to be'} needed by everyone. The closest is `,
          link(best),
          `, needed by ${percent(best.neededBy / rows)} of people, with an accuracy of ${range(best)}.`,
        );
  const closest = tableOf('The closest sets', sets.slice(0, 5), [
    ['Features', 'text', link],
    ['Needed by', 'share', ({ neededBy }) => neededBy / rows],
    ['Accuracy', 'share', ({ lowest, highest }) => ({ low: lowest, high: highest })],
  ]);
  return card(
    'equal accuracy',
    badge(proven, binned, best),
    onlyMemory(best, result),
    sentence,
    sets.length > 1 && closest,
  );
}
