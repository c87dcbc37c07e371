import { DESIGN_NAMES } from '../../collect/terms';
import { type Message, quotedColumn, resting, say, type Subject } from '../../common/message';
import { percent } from '../../common/words';
import { decimal, points } from '../../render/formats';
import { type Condition, type Criterion, eventOf } from '../../stats/rates/criteria';
import type { AuditVerdict, ChiSquare, Interval } from '../../stats/rates/results';
import { hasDesign, isPrivatized } from './reading';
import type { GroupAudit } from './result';
import type { GroupColumnSummary } from './summaries';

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

/** A verdict on a few people tells how they fared. Only the headline's, which is the gate's, is shared all the same. */
export const verdictOn = (restsOn: Subject[], verdict: AuditVerdict): Message =>
  resting(restsOn, VERDICT_WORDS[verdict], 'left out');

export const VERDICT_WORDS: Record<AuditVerdict, string> = {
  within: '✓ Within',
  exceeds: '✕ Exceeds',
  inconclusive: '? Inconclusive',
};

/** `gap` is what is judged, such as "adjusted gap". */
export const againstTolerance = (gap: string, verdict: AuditVerdict): string =>
  ({
    within: `The ${gap} is within the tolerance`,
    exceeds: `The ${gap} exceeds the tolerance`,
    inconclusive: `Inconclusive: the ${gap} may exceed the tolerance`,
  })[verdict];

export function rateName(criterion: Criterion, condition: Condition): string {
  if (condition === 'all') return eventOf(criterion) === 'error' ? 'Error rate' : 'Selection rate';
  return { negative: 'False positive rate', positive: 'True positive rate', predicted: 'Precision' }[
    condition
  ];
}

/** What a report says in place of a figure. */
export const restsOnFew = (figure: string): string =>
  `${figure} rests on a group of under five people, and is left out.`;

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

export const pointsAndRange = (figure: Interval): string =>
  `${points(figure.estimate)} points (${pointRange(figure)})`;

export function tolerancePoints(tolerance: number): string {
  return `${exactPercent(tolerance)} ${exactPercent(tolerance) === '1' ? 'point' : 'points'}`;
}

/** What the second figure beside each corrected one is called. Bits have none. */
export function uncorrectedName(result: GroupAudit): 'Weighted' | 'Uncorrected' | false {
  return (
    isPrivatized(result) &&
    !hasDesign(result, 'unary') &&
    (hasDesign(result, 'probabilities') ? 'Weighted' : 'Uncorrected')
  );
}

export const ratioRange = ({ low, high }: Pick<Interval, 'low' | 'high'>): string =>
  `${low.toFixed(2)} to ${high.toFixed(2)}`;

/** The customary floor of an impact ratio. */
export const FOUR_FIFTHS = 0.8;

export const PROBABILITY_ASSUMPTION =
  'This assumes that the probabilities are calibrated: of the people given 30%, 30% are in that group. Least squares is then right if the probabilities say nothing about the outcome beyond the group, and usually overstates a gap if they do, as when poorer districts are refused more. Weighting by the probabilities usually understates it. The interval spans both.';

export function epsilonWords(epsilon: number | null): string {
  return epsilon === null || epsilon === Infinity
    ? 'no finite ε, since some answer rules a category out'
    : `ε = ${decimal(epsilon)}`;
}

/** What a column holds, and so what the figures are corrected for. */
export function designSentence({
  name,
  design,
  epsilon,
  truthProbability,
}: GroupColumnSummary): Message | undefined {
  if (design === 'probabilities')
    return 'The groups are estimated from probabilities, and nobody is assigned to one.';
  if (design)
    return say`${quotedColumn(name)} was collected with ${DESIGN_NAMES[design]} (${epsilonWords(epsilon)}), and the figures are corrected for that.`;
  if (epsilon === null) return undefined;
  return say`${quotedColumn(name)} is privatized at ${epsilonWords(epsilon)}: a report is true ${percent(truthProbability, 0)} of the time, and the figures are corrected for that.`;
}
