import { joined, type Message, quotedValue, say } from '../../common/message';
import { type Banner, banner, type Tone } from '../../render/blocks';
import { points } from '../../render/formats';
import { type Condition, type Criterion, eventOf } from '../../stats/rates/criteria';
import type { AuditVerdict, ChiSquare, CriterionAudit, GroupRate, Interval } from '../../stats/rates/results';
import type { GroupAudit, Readings } from './reading';
import type { GroupColumnSummary, Outcomes } from './summaries';

export const CRITERION_NAMES: Record<Criterion, string> = {
  'equalized-odds': 'Equalized odds',
  'equal-opportunity': 'Equal opportunity',
  'accuracy-parity': 'Accuracy parity',
  'demographic-parity': 'Demographic parity',
  'impact-ratio': 'Impact ratio',
  'predictive-parity': 'Predictive parity',
};

export const CRITERION_QUESTIONS: Record<Criterion, string> = {
  'equalized-odds': 'Are people with the same outcome treated alike?',
  'equal-opportunity': 'Are people with the positive outcome found equally often?',
  'accuracy-parity': 'Is the model wrong equally often?',
  'demographic-parity': 'Is the favourable decision given equally often?',
  'impact-ratio': 'Is each group selected nearly as often as the most selected?',
  'predictive-parity': 'Is a positive prediction right equally often?',
};

type Judged = { verdict: AuditVerdict; tolerance: number; title?: string };

const HEADLINES: Record<AuditVerdict, [Tone, string]> = {
  within: ['good', 'The gap is within'],
  exceeds: ['bad', 'The gap exceeds'],
  inconclusive: ['unsure', 'Inconclusive: the gap may exceed'],
};
export const VERDICT_WORDS: Record<AuditVerdict, string> = {
  within: '✓ Within',
  exceeds: '✕ Exceeds',
  inconclusive: '? Inconclusive',
};

export function rateName(criterion: Criterion, condition: Condition): string {
  if (condition === 'all') return eventOf(criterion) === 'error' ? 'Error rate' : 'Selection rate';
  return { negative: 'False positive rate', positive: 'True positive rate', predicted: 'Precision' }[
    condition
  ];
}

/** A rate in the user's own words: what is counted, and among whom where that is not everyone. */
export function rateWords(
  criterion: Criterion,
  condition: Condition,
  outcomes: Outcomes,
): { event: Message; among?: Message } {
  const predicted = (bit: number): Message =>
    say`${outcomes.prediction} is ${quotedValue(outcomes.predictionValues[bit])}`;
  const labelled = (bit: number): Message =>
    say`${outcomes.label!} is ${quotedValue(outcomes.labelValues![bit])}`;
  if (condition === 'predicted') return { event: labelled(1), among: predicted(1) };
  if (condition !== 'all') return { event: predicted(1), among: labelled(Number(condition === 'positive')) };
  return {
    event:
      eventOf(criterion) === 'error' ? `${outcomes.prediction} is wrong` : predicted(outcomes.favourable),
  };
}

export function rateMeaning(...rate: Parameters<typeof rateWords>): Message {
  const { event, among } = rateWords(...rate);
  return say`how often ${event}${among ? say` where ${among}` : ''}`;
}

/** Fewer people give an interval too wide to say much. */
export const SMALL_GROUP = 30;

export function pointRange({ low, high }: { low: number; high: number }): string {
  return `${points(low)} to ${points(high)}`;
}

/** A setting such as a tolerance, as a percentage with the digits that the user gave. */
export function exactPercent(share: number): string {
  return String(Number((share * 100).toPrecision(10)));
}

export function describeTest({ statistic, degreesOfFreedom, pValue, sparse, exact }: ChiSquare): string {
  const p =
    pValue < 1e-12 ? 'p < 1e-12' : `p = ${pValue < 0.001 ? pValue.toExponential(1) : pValue.toFixed(3)}`;
  if (exact) return `Fisher’s exact test, ${p}`;
  return `χ² = ${statistic.toFixed(1)}, ${degreesOfFreedom} df, ${p}${sparse ? '; some counts are too small for this test to be reliable' : ''}`;
}

/** With a group that cannot be told from the noise, the estimate is mostly noise too. */
export function leadsWithInterval({ groups, gap }: GroupAudit): boolean {
  return gap.estimate === null || groups.some(({ compared, resolved }) => compared && !resolved);
}

/** `scope` says among whom the verdict holds, where that is not everyone. A pass that is undone has no tick. */
export function verdictBanner(
  { overall }: Readings,
  { verdict, tolerance, title: own }: Judged,
  text: Message,
  scope = '',
): Banner {
  const [tone, finding] = HEADLINES[verdict];
  const title = (own ?? `${finding} the tolerance of ${tolerancePoints(tolerance)}`) + scope;
  const caveats = overall.caveats.filter(({ code }) => verdict !== 'exceeds' || code !== 'low-ratio');
  if (verdict !== 'within' || overall.isPass)
    return banner(tone, title, joined([text, ...caveats.map(({ message }) => message)], ' '));
  const undoing = caveats.filter(({ effect }) => effect !== 'none');
  const words = [
    ...undoing.map(({ message }) => message),
    `${title}.`,
    text,
    ...caveats.filter(({ effect }) => effect === 'none').map(({ message }) => message),
  ];
  return banner('unsure', `Not a pass: ${UNDOING[undoing[0].code]}`, joined(words, ' '));
}

/** Each caveat that can undo a pass, in a few words. */
const UNDOING: Record<string, string> = {
  'low-ratio': 'one group is selected much less often',
  'non-reporters-differ': 'those who did not report were treated differently',
  'epsilon-disagrees': 'two declarations of ε disagree',
  'epsilon-misfit': 'the counts do not fit the declared ε',
  'not-calibrated': 'the probabilities are not calibrated',
  'survey-weights': 'the counts look like survey weights',
  'labels-on-one-side': 'the criterion cannot be measured',
  'gap-within-strata': 'the strata hide a gap',
  'gap-in-stratum': 'a stratum has a gap',
  'favourable-unconfirmed': 'it is not clear which decision people want',

  'groups-gone': 'the baseline had other groups',
  'baseline-in-doubt': 'the baseline’s ε is in doubt',
  'group-unread': 'a protected column could not be audited',
};

export function tolerancePoints(tolerance: number): string {
  return `${exactPercent(tolerance)} ${exactPercent(tolerance) === '1' ? 'point' : 'points'}`;
}

export const chosenAudit = ({ criteria, criterion }: GroupAudit): CriterionAudit =>
  criteria.find((audit) => audit.criterion === criterion)!;

/** Whether the figures are corrected for anything, and so have uncorrected ones beside them. */
export const isPrivatized = ({ groupColumns, privatizedOutcomes }: GroupAudit): boolean =>
  privatizedOutcomes !== undefined || groupColumns.some(({ epsilon, design }) => epsilon !== null || design);

export const hasDesign = ({ groupColumns }: GroupAudit, design: GroupColumnSummary['design']): boolean =>
  groupColumns.some((column) => column.design === design);

/** What the second figure beside each corrected one is called. Bits have none. */
export function uncorrectedName(result: GroupAudit): string | false {
  return (
    isPrivatized(result) &&
    !hasDesign(result, 'unary') &&
    (hasDesign(result, 'probabilities') ? 'Weighted' : 'Uncorrected')
  );
}

/** Pearson's test needs plain counts of true outcomes. */
export const isTestable = (result: GroupAudit): boolean =>
  !(result.weighting ?? result.privatizedOutcomes) &&
  !hasDesign(result, 'unary') &&
  !hasDesign(result, 'probabilities');

export const ratioRange = ({ low, high }: Pick<Interval, 'low' | 'high'>): string =>
  `${low.toFixed(2)} to ${high.toFixed(2)}`;

export const notAPass = (verdict: AuditVerdict): string =>
  verdict === 'inconclusive' ? ' This is not a pass.' : '';

/** The customary floor of an impact ratio. */
export const FOUR_FIFTHS = 0.8;

/** Every reading has them, whichever its criterion. */
export const selectionRates = ({ criteria }: GroupAudit): GroupRate[] =>
  criteria.find(({ criterion }) => criterion === 'demographic-parity')!.conditions[0].rates;
