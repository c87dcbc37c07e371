import type { Question } from '../../common/errors';
import { quotedColumn, resting, say } from '../../common/message';
import { type Notice, withoutAsked } from '../../common/notice';
import { headcount, percent, plural } from '../../common/words';
import {
  aside,
  banner,
  type Block,
  heading,
  list,
  notices,
  paragraph,
  questionBlocks,
  type Tone,
  withNoticesOnce,
} from '../../render/blocks';
import { fractionAndPercent, roundedShare, setCount } from '../../render/formats';
import { type Phrase, type RichText, strong } from '../../render/rich-text';
import { table, tableOf } from '../../render/table';
import { type Failure, MAX_WITNESSES, type Verdict } from '../../tradeoff/exact/results';
import type { Lines } from '../examples';
import { lineLink, setLink, setName, shareOfSets, valueText } from '../figures';
import { costVerdictText, describeCostEvidence, EQUAL_PRIVACY } from './describe-costs';
import { describePruning, describePruningBySize } from './describe-pruning';
import type { Evidence, MatchResult, VerifyResult } from './result';

const HEADLINES: Record<Verdict, { tone: Tone; title: string }> = {
  'trade-off': { tone: 'info', title: 'This table forces a trade-off' },
  'no-trade-off': { tone: 'good', title: 'This table forces no trade-off' },
  undecided: { tone: 'unsure', title: 'Undecided: the search reached its limit' },
};

const WITHHELD = {
  tone: 'unsure',
  title: 'Not a pass: no trade-off on this reading, but a question is open',
} as const;

export function tradeOffBanner(result: VerifyResult): Block {
  const isWithheld = result.verdict === 'no-trade-off' && !result.isPass;
  const { tone, title } = isWithheld ? WITHHELD : HEADLINES[result.verdict];
  return banner(tone, title, result.privacy === 'match' ? verdictText(result) : costVerdictText(result));
}

const unasked = (all: Notice[], questions: Question[]): Notice[] =>
  withoutAsked(all).filter(
    ({ code }) => code !== 'label-leak' || !questions.some(({ about }) => about === 'feature'),
  );

export function describeExamples({ rows, features, label, questions, notices: all }: VerifyResult): Block[] {
  return [
    aside(`${headcount(rows)} · ${plural(features.length, 'feature')} · label: ${label}`),
    ...notices(unasked(all, questions)),
  ];
}

export function describeEvidence(result: VerifyResult): Block[] {
  if (result.privacy !== 'match') return [...meaning(result), ...describeCostEvidence(result)];
  return [
    ...meaning(result),
    ...(result.verdict === 'no-trade-off' ? witnessBlocks(result) : failureBlocks(result)),
  ];
}

function verdictText({ verdict, witnesses, search, label }: MatchResult): RichText {
  switch (verdict) {
    case 'trade-off':
      return say`No predictor of ${quotedColumn(label)} can be equally accurate for everyone, ask only what it needs, and ask everyone the same. That is true of nearly every real table.`;
    case 'no-trade-off':
      return [
        'Ask everyone for ',
        setLink(witnesses[0].features),
        say`, and the best predictions of ${quotedColumn(label)} have the same accuracy for all, ${fractionAndPercent(witnesses[0].gamma)}, while nobody gives more than they need to.`,
      ];
    case 'undecided':
      return `It ruled out ${percent(1 - shareOfSets(search.skipped.unexplored, search.total))} of the feature sets. One of the other ${setCount(search.skipped.unexplored)} may still avoid the trade-off.`;
  }
}

function meaning({ privacy }: VerifyResult): Block[] {
  return [
    heading('What it means'),
    paragraph(
      'A table forces a trade-off when no classifier that makes the best use of what it sees can keep all three of these promises:',
    ),
    list(
      [strong('Equal accuracy'), ': every person is as likely to get a right answer.'],
      [strong('Need-to-know'), ': nobody would do as well by giving less.'],
      [strong('Equal privacy'), `: ${EQUAL_PRIVACY[privacy]}.`],
    ),
    aside(
      'People who agree on a set of features form a cell. The best a classifier can do is answer with the cell’s commonest label; the share who have it is their predictive power, Φ. All of this describes the rows in this file, not a population.',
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
      ['Features', 'text', ({ features }) => setLink(features)],
      ['Accuracy for everyone (γ)', 'fraction-and-share', ({ gamma }) => gamma],
      ['People alone in their cell', 'share', ({ alone }) => alone],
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
      `Each set that was examined (${setCount(search.examined)} of ${setCount(search.total)}) breaks a promise.${rest}${shown}`,
    ),
    table(
      'Why each examined set fails',
      ['Features', 'Breaks', 'Proof'],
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

/** A panel's report has the `prices` of its first screen under the verdict. */
export function verifyDocument(result: VerifyResult, prices: Block[] = []): Block[] {
  const pruning =
    result.privacy === 'match'
      ? [
          heading('Pruning'),
          ...describePruning(result.search),
          ...describePruningBySize(result.search).slice(0, 1),
        ]
      : [];
  return withNoticesOnce([
    ...questionBlocks(result.questions),
    tradeOffBanner(result),
    ...prices.flatMap((block) =>
      block.kind === 'notices' ? notices(unasked(block.notices, result.questions)) : block,
    ),
    ...describeExamples(result),
    ...describeEvidence(result),
    ...pruning,
  ]);
}
