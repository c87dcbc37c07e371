import { DESIGN_TERMS } from '../../roles/designs';
import { type Message, quotedColumn, say } from '../../common/message';
import { percent } from '../../common/words';
import { decimal } from '../../render/formats';
import type { GroupColumnSummary } from './summaries';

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
    return say`${quotedColumn(name)} was collected with ${DESIGN_TERMS[design].name} (${epsilonWords(epsilon)}), and the figures are corrected for that.`;
  if (epsilon === null) return say`${quotedColumn(name)} holds true values.`;
  return say`${quotedColumn(name)} is privatized at ${epsilonWords(epsilon)}: a report is true ${percent(truthProbability, 0)} of the time, and the figures are corrected for that.`;
}
