import { grouped, headcount, percent, plural } from '../../common/words';
import { decimal, fractionValue } from '../../render/formats';
import type { Phrase, RichText } from '../../render/rich-text';
import { type Figure, unknown } from '../../render/table';
import { amountText, setLink } from '../figures';
import type { SetFigures, WaysOutResult } from './result';
import { SMALL_CELL } from './unbinned';

/** An answer is only memory if no more than this share of its gain is left when each person is predicted from the others. */
const REAL_GAIN = 0.25;

/** A row of the table of ways out, and what that row cannot say. */
export interface Way {
  givesUp: string;
  proven: boolean;
  asks: RichText;
  onTheseRows: Figure;
  leftOut: Figure;
  remark: Phrase[];
  memory?: Memory;
}

/** How far an accuracy rests on small cells, and so says nothing of new people. */
export interface Memory {
  isAll: boolean;
  reason: string;
}

export const waysOf = (result: WaysOutResult): Way[] =>
  [withoutOptimality, withoutEqualPrivacy, withoutNeedToKnow, withoutEqualAccuracy].map((of) => of(result));

export const share = (fraction: string): string => percent(fractionValue(fraction));
export const link = ({ features, isUnbinned }: SetFigures): Phrase => setLink(features, !isUnbinned);

export function memoryOf(
  { alone, leaveOneOut, mean, cells }: SetFigures,
  { nothing }: WaysOutResult,
): Memory | undefined {
  if (cells === 1 || (alone < 0.1 && fractionValue(mean) - leaveOneOut < 0.05)) return undefined;
  const gain = (accuracy: number): number => accuracy - fractionValue(nothing.mean);
  return {
    isAll: gain(leaveOneOut) <= REAL_GAIN * gain(fractionValue(mean)),
    reason: alone < 0.1 ? 'Few people share each combination of values' : aloneText(alone),
  };
}

const aloneText = (alone: number): string =>
  `${percent(alone, 0)} of people have values that are nobody else’s`;

type Answer = Omit<Way, 'givesUp' | 'proven' | 'remark'>;

function askingEveryone(set: SetFigures, result: WaysOutResult, accuracy = set.mean): Answer {
  return { asks: link(set), onTheseRows: accuracy, leftOut: set.leaveOneOut, memory: memoryOf(set, result) };
}

function withNoAnswer(way: Pick<Way, 'givesUp' | 'proven'>, aim: string): Way {
  const asks = `no set ${way.proven ? 'can' : 'was found to'} ${aim}`;
  return { ...way, asks, onTheseRows: unknown(''), leftOut: unknown(''), remark: [] };
}

function withoutOptimality(result: WaysOutResult): Way {
  const { levelled } = result;
  const { features, gamma, price, proven } = levelled;
  const how =
    features.length === 0
      ? `No set of columns ${proven ? 'lifts' : 'was found to lift'} the worst-served person above asking nothing. Using no data`
      : 'Guessing on purpose, until nobody does better than the worst-served person,';
  const cost = `, and on these rows costs ${amountText('accuracy', fractionValue(price))} against asking everything`;
  return {
    givesUp: 'The best predictions',
    proven,
    ...askingEveryone(levelled, result, gamma),
    remark: [`${how} keeps all three promises${price === '0' ? '' : cost}.`],
  };
}

function withoutEqualPrivacy({ unequalPrivacy }: WaysOutResult): Way {
  const { gamma, cost, proven, bySize, alone, inSmallCells } = unequalPrivacy;
  const [fewest, most] = [bySize.findIndex((some) => some > 0), bySize.length - 1];
  const small = `About ${percent(inSmallCells, 0)} of people are predicted from under ${SMALL_CELL} like them`;
  return {
    givesUp: 'Equal privacy',
    proven,
    asks: `${fewest === most ? '' : `${fewest} to `}${plural(most, 'column')}, chosen for each person`,
    onTheseRows: gamma ?? unknown('varies'),
    // A person's own label chooses their set, so they cannot be left out.
    leftOut: unknown(),
    remark: [
      `Each person is asked only for what they need, at a mean cost of ${decimal(cost.mean, 2)}.`,
      gamma === null
        ? ` No one accuracy above that of asking nothing ${proven ? 'is' : 'was found to be'} within everyone’s reach, so each gets their own best.`
        : '',
    ],
    memory:
      inSmallCells > 0.5
        ? { isAll: true, reason: small }
        : alone >= 0.1
          ? { isAll: false, reason: `About ${aloneText(alone)}` }
          : undefined,
  };
}

function withoutNeedToKnow(result: WaysOutResult): Way {
  const { sets, proven } = result.beyondNeed;
  const way = { givesUp: 'Need-to-know', proven };
  if (sets.length === 0) return withNoAnswer(way, 'give everyone the same accuracy');
  const [best, ...others] = sets.toSorted((a, b) => fractionValue(b.gamma) - fractionValue(a.gamma));
  const everyone = result.person ? plural(result.rows, 'row') : headcount(result.rows);
  const excess =
    best.overGiving === result.rows
      ? 'Everyone gives'
      : best.isExact && best.overGiving === 0
        ? 'Nobody gives'
        : `${best.isExact ? '' : 'At least '}${grouped(best.overGiving)} of ${everyone} give`;
  const asSmall = others
    .slice(0, 3)
    .flatMap((set, at) => [at > 0 ? ', ' : ' As small: ', link(set), ` at ${share(set.gamma)}`]);
  return {
    ...way,
    ...askingEveryone(best, result),
    remark: [`${excess} more than they need to.`, ...asSmall, others.length > 0 ? '.' : ''],
  };
}

function withoutEqualAccuracy(result: WaysOutResult): Way {
  const { sets, proven } = result.unequalAccuracy;
  const way = { givesUp: 'Equal accuracy', proven };
  if (sets.length === 0) return withNoAnswer(way, 'do better for anyone than asking nothing');
  const [{ lowest, highest, neededBy }] = sets;
  const need =
    neededBy === result.rows
      ? 'Everyone needs this set.'
      : `No set ${proven ? 'is' : 'was found to be'} needed by everyone, but ${percent(neededBy / result.rows)} of people need this one.`;
  const spread =
    lowest === highest ? '' : ` A person’s accuracy is from ${share(lowest)} to ${share(highest)}.`;
  return { ...way, ...askingEveryone(sets[0], result), remark: [need, spread] };
}
