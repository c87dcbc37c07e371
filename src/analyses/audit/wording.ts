import { joined, type Message, quotedColumn, quotedValue, resting, say } from '../../common/message';
import { percent } from '../../common/words';
import { type Banner, banner, type Tone } from '../../render/blocks';
import { decimal, points } from '../../render/formats';
import { DESIGN_NAMES } from '../../stats/channels/mechanism';
import { type Condition, type Criterion, eventOf } from '../../stats/rates/criteria';
import type { AuditVerdict, ChiSquare, Interval } from '../../stats/rates/results';
import { hasDesign, isPrivatized } from './reading';
import type { GroupAudit, Readings } from './result';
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

/** What a report says in place of a figure. */
export const restsOnFew = (figure: string): string =>
  `${figure} rests on a group of under five people, and is left out.`;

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

/** `scope` says among whom the verdict holds, where that is not everyone. A pass that is undone has no tick. */
export function verdictBanner(
  { overall }: Readings,
  { verdict, tolerance, title: own }: Judged,
  text: Message,
  scope = '',
): Banner {
  const [tone, finding] = HEADLINES[verdict];
  const title = (own ?? `${finding} the tolerance of ${tolerancePoints(tolerance)}`) + scope;
  const caveats = overall.caveats
    .filter(({ code }) => verdict !== 'exceeds' || code !== 'low-ratio')
    .map((caveat) => ({
      ...caveat,
      message: resting([], caveat.message, '(A note that names a rare value is left out.)'),
    }));
  const failing = caveats.filter(({ effect }) => effect === 'exceeds');
  if (verdict !== 'exceeds' && failing.length > 0) {
    const words = [
      ...failing.map(({ message }) => message),
      'Over everyone:',
      text,
      ...caveats.filter(({ effect }) => effect !== 'exceeds').map(({ message }) => message),
    ];
    return banner(
      'bad',
      `In some strata, the gap exceeds the tolerance of ${tolerancePoints(tolerance)}`,
      joined(words, ' '),
    );
  }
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
  'low-ratio': 'one group gets a decision much less often',
  'non-reporters-differ': 'those who did not report were treated differently',
  'epsilon-disagrees': 'two declarations of ε disagree',
  'epsilon-misfit': 'the counts do not fit the declared ε',
  'not-calibrated': 'the probabilities are not calibrated',
  'survey-weights': 'the counts look like survey weights',
  'labels-on-one-side': 'the criterion cannot be measured',
  'gap-within-strata': 'the strata hide a gap',
  'gap-in-stratum': 'a stratum has a gap',
  'question-open': 'a question is open',
  'gap-by-other-column': 'decisions differ by another column',
  'class-guessed': 'only one class was looked at',
  'one-decision': 'everyone gets the same decision',
  'favourable-unconfirmed': 'it is not clear which decision people want',

  'groups-gone': 'the baseline had other groups',
  'baseline-in-doubt': 'the baseline’s ε is in doubt',
  'group-unread': 'a protected column could not be audited',
};

export function tolerancePoints(tolerance: number): string {
  return `${exactPercent(tolerance)} ${exactPercent(tolerance) === '1' ? 'point' : 'points'}`;
}

/** What the second figure beside each corrected one is called. Bits have none. */
export function uncorrectedName(result: GroupAudit): string | false {
  return (
    isPrivatized(result) &&
    !hasDesign(result, 'unary') &&
    (hasDesign(result, 'probabilities') ? 'Weighted' : 'Uncorrected')
  );
}

export const ratioRange = ({ low, high }: Pick<Interval, 'low' | 'high'>): string =>
  `${low.toFixed(2)} to ${high.toFixed(2)}`;

export const notAPass = (verdict: AuditVerdict): string =>
  verdict === 'inconclusive' ? ' This is not a pass.' : '';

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
export function designSentence({ name, design, epsilon, truthProbability }: GroupColumnSummary): Message {
  if (design === 'probabilities')
    return 'The groups are estimated from probabilities, and nobody is assigned to one.';
  if (design)
    return say`${quotedColumn(name)} was collected with ${DESIGN_NAMES[design]} (${epsilonWords(epsilon)}), and the figures are corrected for that.`;
  if (epsilon === null) return say`${quotedColumn(name)} holds true values.`;
  return say`${quotedColumn(name)} is privatized at ${epsilonWords(epsilon)}: a report is true ${percent(truthProbability, 0)} of the time, and the figures are corrected for that.`;
}
