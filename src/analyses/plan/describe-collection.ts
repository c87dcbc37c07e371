import { type Message, quotedColumn, quotedColumns, say } from '../../common/message';
import { headcount, namesOf, percent, quoted } from '../../common/words';
import { aside, type Block, chart, notices, paragraph, present } from '../../render/blocks';
import { decimal, points } from '../../render/formats';
import { strong } from '../../render/rich-text';
import { type Figure, tableOf, unknown } from '../../render/table';
import { CRITERION_NAMES, exactPercent, tolerancePoints } from '../audit/wording';
import type { CollectedAttribute, Collection, PlanResult } from './plan';

/** `how` is the noise, as in "at ε = 1". */
export function gapSentence({ rows, smallestGap: gap }: PlanResult, how: string, by: Message = ''): Message {
  return gap === null
    ? say`${headcount(rows!)} could not be relied on to show any gap${by} ${how}, however large.`
    : say`${headcount(rows!)} could show a gap${by} of ${points(gap)} points or more ${how}.`;
}

export const gapFigure = ({ smallestGap }: { smallestGap: number | null }): Figure =>
  smallestGap ?? unknown('none');

export const smallestGapMeaning = ({ power }: PlanResult): string =>
  `A gap shows when the audit’s interval is clear of 0. The smallest is the one that would show in about ${exactPercent(power)} audits in 100, between the two groups that are hardest to compare.`;

/** Reports multiply anyone's odds on an answer by e^ε at most, so this is the most that even odds can become, rounded up. */
const surestFromEven = (epsilon: number, steps: number): number =>
  Math.ceil(steps / (1 + Math.exp(-epsilon))) / steps;

export function describeCollection(result: PlanResult, collection: Collection, assumed: Block): Block[] {
  const { attributes, out } = collection;
  return [
    ...present(out !== undefined && paragraph(`Wrote the example page to ${out}.`)),
    ...summarizeCollection(result, collection),
    ...attributes
      .flatMap(textsToCopy)
      .flatMap(([title, text]): Block[] => [paragraph(`${title}:`), { kind: 'code', text }]),
    ...collectionDetails(result, collection),
    assumed,
  ];
}

export const textsToCopy = ({
  name,
  sentence,
  header,
}: CollectedAttribute): [title: string, text: string][] => [
  [`Where you ask for ${quoted(name)}, say`, sentence],
  [`Give the column of ${quoted(name)} this header`, header],
];

export function summarizeCollection(result: PlanResult, collection: Collection): Block[] {
  const { attributes } = collection;
  const assumed = namesOf(attributes.filter(({ assumesEqualShares }) => assumesEqualShares));
  const hardest = attributes.find(({ smallestGap }) => smallestGap === result.smallestGap)!;
  return [
    paragraph(
      strong(
        gapSentence(result, `at ε = ${decimal(result.epsilon!)}`, say` by ${quotedColumn(hardest.name)}`),
      ),
      result.smallestGap === null ? ' Ask more people, raise ε, or offer fewer categories.' : '',
      assumed.length > 0
        ? say` That assumes equal shares${attributes.length > 1 ? say` of ${quotedColumns(assumed)}` : ''}: a small group needs far more people.`
        : '',
    ),
    ...gapChart(result, collection),
    paragraph(...forOnePerson(collection)),
    ...notices(result.notices),
  ];
}

function forOnePerson({ attributes, totalEpsilon }: Collection): Message[] {
  const isOne = attributes.length === 1;
  const own = attributes.map(({ name, truthProbability }, at) =>
    at === 0
      ? say`A person’s report${isOne ? '' : say` of ${quotedColumn(name)}`} is their own answer ${percent(truthProbability, 0)} of the time`
      : say`, and of ${quotedColumn(name)} ${percent(truthProbability, 0)}`,
  );
  return [
    ...own,
    isOne ? '. ' : `. Together they spend ε = ${decimal(totalEpsilon)}. `,
    `Someone who was 50% sure of an answer is at most ${percent(surestFromEven(totalEpsilon, 100), 0)} sure after seeing ${isOne ? 'the report' : 'the reports'}.`,
  ];
}

function gapChart({ epsilon: chosen }: PlanResult, { attributes }: Collection): Block[] {
  const marks = attributes.flatMap(({ name, curve }) =>
    curve.flatMap(({ epsilon, smallestGap: y, truthProbability }) =>
      y === null
        ? []
        : {
            x: epsilon,
            y,
            series: name,
            isChosen: epsilon === chosen,
            tip: `ε = ${decimal(epsilon)}: ${points(y)} points. A report is the person’s own answer ${percent(truthProbability, 0)} of the time.`,
          },
    ),
  );
  return present(
    marks.length > 0 &&
      chart({
        kind: 'points',
        description: 'The smallest gap that could be shown at each ε',
        x: { label: 'ε (smaller is more private)' },
        y: { label: 'Smallest gap shown (points)', isPoints: true },
        series: namesOf(attributes),
        points: marks,
        joined: true,
      }),
  );
}

export function collectionDetails(result: PlanResult, { attributes }: Collection): Block[] {
  const { criterion, confidence, rowsNeeded, tolerance } = result;
  const count = attributes.length;
  return [
    ...attributes.map(({ name, curve }) =>
      tableOf(say`What each ε means for ${quotedColumn(name)}`, curve, [
        ['ε', 'hundredths', ({ epsilon }) => epsilon],
        count > 1 && ['Total ε', 'hundredths', ({ epsilon }) => count * epsilon],
        [{ title: 'Smallest gap', showsUnit: true }, 'points', gapFigure],
        ['Reports their own answer', 'share', ({ truthProbability }) => truthProbability],
        ['50% sure becomes at most', 'share', ({ epsilon }) => surestFromEven(count * epsilon, 1000)],
      ]),
    ),
    aside(
      `${smallestGapMeaning(result)} It is by ${CRITERION_NAMES[criterion].toLowerCase()} at ${exactPercent(confidence)}% confidence${count > 1 ? ', for each attribute by itself' : ''}.`,
      rowsNeeded === null
        ? ''
        : ` To show that a model with no gap is within ${tolerancePoints(tolerance)} takes about ${headcount(rowsNeeded)}.`,
    ),
    aside('The noise protects only these answers. Others on the same form may still give them away.'),
  ];
}
