import type { Question } from '../../common/errors';
import { quotedColumn, quotedColumns, resting, say } from '../../common/message';
import { type Notice, withoutAsked } from '../../common/notice';
import { headcount, percent } from '../../common/words';
import {
  aside,
  banner,
  type Block,
  heading,
  list,
  notices,
  paragraph,
  questionBlocks,
  withNoticesOnce,
} from '../../render/blocks';
import { fractionValue, roundedShare, setCount } from '../../render/formats';
import { type Phrase, type RichText, strong } from '../../render/rich-text';
import { table, tableOf } from '../../render/table';
import { type Failure, MAX_WITNESSES } from '../../tradeoff/exact/results';
import type { Headline } from '../analysis';
import type { Lines } from '../examples';
import { lineLink, setLink, setName, shareOfSets, valueText } from '../figures';
import { describeCostEvidence, EQUAL_PRIVACY, ownRequestText } from './describe-costs';
import { describePruningBySize, describeSearch, setsByRule } from './describe-pruning';
import { type Evidence, type MatchResult, USUAL_FAILURES, type VerifyResult } from './result';

/** A predictor that guesses on purpose can keep all three, so every claim here is about the best one. */
export function tradeOffBanner(result: VerifyResult): Block {
  const best = say`The best predictor of ${quotedColumn(result.label)}`;
  switch (result.verdict) {
    case 'trade-off':
      return banner('info', say`${best} cannot keep all three promises here`, forcedText(result));
    case 'undecided':
      return banner('unsure', 'Undecided: the search reached its limit', undecidedText(result));
    case 'no-trade-off':
      return result.isPass
        ? banner('good', say`${best} can keep all three promises here`, witnessText(result))
        : banner(
            'unsure',
            'Not a pass: no trade-off on this reading, but a question is open',
            witnessText(result),
          );
  }
}

export function verifyHeadline(result: VerifyResult): Headline {
  const best = say`best predictor of ${quotedColumn(result.label)}`;
  if (result.verdict !== 'no-trade-off')
    return { verdict: result.verdict === 'trade-off' ? 'Trade-off' : 'Undecided', measure: best };
  const { gamma } = result.privacy === 'match' ? result.witnesses[0] : result.solution!;
  const verdict = result.isPass ? 'No trade-off' : 'Not a pass';
  return { verdict, figure: percent(fractionValue(gamma)), measure: say`accuracy of the ${best}` };
}

const promisesOf = ({ privacy }: VerifyResult): [name: string, meaning: string][] => [
  ['Equal accuracy', 'every person is as likely to get a right answer'],
  ['Need-to-know', 'nobody would do as well by giving less'],
  ['Equal privacy', EQUAL_PRIVACY[privacy]],
];

function forcedText(result: VerifyResult): RichText {
  const [accuracy, need, privacy] = promisesOf(result).map(([name, meaning]) => ({
    text: name.toLowerCase(),
    meaning,
  }));
  const forces = [' forces a trade-off between ', accuracy, ', ', need, ' and ', privacy];
  return result.privacy === 'match'
    ? ['Like nearly every real table, this one', ...forces, '.']
    : ['This table', ...forces, `, which here means that ${privacy.meaning}.`];
}

function undecidedText(result: VerifyResult): string {
  if (result.privacy !== 'match')
    return 'It neither found a way to keep all three promises nor ruled one out.';
  const { skipped, total } = result.search;
  return `It ruled out ${percent(1 - shareOfSets(skipped.unexplored, total))} of the sets of columns. One of the other ${setCount(skipped.unexplored)} may still avoid the trade-off.`;
}

function witnessText(result: VerifyResult): RichText {
  const [request, gamma] =
    result.privacy === 'match'
      ? [['everyone for ', setLink(result.witnesses[0].features)], result.witnesses[0].gamma]
      : [[ownRequestText(result)], result.solution!.gamma];
  const memory = result.notices.find(isOfMemory);
  return [
    result.isPass ? 'This table forces no trade-off. Ask ' : 'Ask ',
    ...request,
    `: all then get the same accuracy, ${percent(fractionValue(gamma))}, and nobody gives more than they need to.`,
    memory ? strong(say` ${memory.message}`) : '',
  ];
}

const isOfMemory = ({ code }: Notice): boolean => code === 'witness-small-cells';

/** Less those that would repeat a question, or the verdict. */
export const unasked = (all: Notice[], questions: Question[]): Notice[] =>
  withoutAsked(all).filter(
    (notice) =>
      !isOfMemory(notice) &&
      (notice.code !== 'label-leak' || !questions.some(({ about }) => about === 'feature')),
  );

export function describeEvidence(result: VerifyResult): Block[] {
  if (result.privacy !== 'match') return describeCostEvidence(result);
  return result.verdict === 'no-trade-off' ? witnessBlocks(result) : failureBlocks(result);
}

export function describePromises(result: VerifyResult): Block[] {
  return [
    heading('The three promises'),
    list(...promisesOf(result).map(([name, meaning]) => [strong(name), `: ${meaning}.`])),
    aside(
      `The best predictor is right as often as anyone could be with what it asks for. The verdict does not cover one that guesses on purpose, or asks nothing. It is about the ${headcount(result.rows)} in this file, not a population.`,
    ),
  ];
}

function witnessBlocks({ witnesses, search }: MatchResult): Block[] {
  const isPartial = witnesses.length === MAX_WITNESSES || search.skipped.unexplored !== '0';
  return [
    heading('The evidence'),
    paragraph(
      `Each of these sets, called a witness, keeps all three promises.${isPartial ? ' There may be more.' : ''}`,
    ),
    tableOf('Witnesses', witnesses, [
      ['Columns', 'text', ({ features }) => setLink(features)],
      ['Accuracy for everyone (γ)', 'fraction-and-share', ({ gamma }) => gamma],
      ['People whose values are nobody else’s', 'share', ({ alone }) => alone],
    ]),
  ];
}

function failureBlocks({ failures, search, verdict, isRow }: MatchResult): Block[] {
  const isProven = verdict === 'trade-off';
  if (search.examined === '0') {
    return isProven
      ? [heading('The evidence'), paragraph('The pruning rules alone prove that every set breaks a promise.')]
      : [];
  }
  const rest =
    isProven && search.examined !== search.total
      ? ' The pruning rules prove that all the others do too.'
      : '';
  const shown =
    String(failures.length) === search.examined ? '' : ` The smallest ${failures.length} are listed.`;
  return [
    heading('The evidence'),
    paragraph(
      `Each set of columns that was examined (${setCount(search.examined)} of ${setCount(search.total)}) breaks a promise.${rest}${shown}`,
    ),
    aside('Φ is how often the best predictor is right for a person, from that set alone.'),
    table(
      'Why each examined set fails',
      ['Columns', 'Breaks', 'Proof'],
      failures.map((failure) => failureRow(failure, { isRow })),
    ),
  ];
}

function failureRow(failure: Failure<Evidence>, lines: Lines): (Phrase | Phrase[])[] {
  const person = ({ line, values, phi }: Evidence): Phrase[] => [
    lineLink(line, lines),
    resting([1], ` (${values.map(valueText).join(', ')})`, ''),
    ' gets Φ = ',
    roundedShare(phi),
  ];
  const proof =
    failure.clause === 1
      ? [...person(failure.lower), ', but ', ...person(failure.higher)]
      : [
          ...person(failure.at),
          ', and already ',
          roundedShare(failure.subsetPhi),
          ` with ${setName(failure.subset)}`,
        ];
  return [setLink(failure.features), failure.clause === 1 ? 'Equal accuracy' : 'Need-to-know', proof];
}

/** A panel asks for more of them than the command in its report would give. */
const withUsualFailures = (result: VerifyResult): VerifyResult =>
  result.privacy === 'match' ? { ...result, failures: result.failures.slice(0, USUAL_FAILURES) } : result;

/** A panel's report has the `prices` of its first screen under the verdict. */
export function verifyDocument(result: VerifyResult, prices: Block[] = []): Block[] {
  const pruning =
    result.privacy === 'match'
      ? [
          heading('Pruning'),
          describeSearch(result.search),
          setsByRule(result.search),
          ...describePruningBySize(result.search).slice(0, 1),
        ]
      : [];
  return withNoticesOnce([
    ...questionBlocks(result.questions),
    tradeOffBanner(result),
    ...prices.flatMap((block) =>
      block.kind === 'notices' ? notices(unasked(block.notices, result.questions)) : block,
    ),
    ...notices(unasked(result.notices, result.questions)),
    ...describePromises(result),
    aside(say`It reads ${quotedColumns(result.features, 20)}.`),
    ...describeEvidence(withUsualFailures(result)),
    ...pruning,
  ]);
}
