import { clamp } from '../../common/arithmetic';
import { type Design, scoresOf } from '../learners/design';

/** Each person gets one member, drawn by these probabilities. It predicts 1 when intercept + weights · x > 0. */
export type Mixture = { probability: number; intercept: number; weights: number[] }[];

/** Each row's chance of being predicted 1. Rounding it discards the fairness. */
export function probabilities(mixture: Mixture, design: Design): Float64Array {
  const chances = new Float64Array(design.rows);
  let total = 0;
  for (const member of mixture) {
    const [scores, { probability }] = [scoresOf(member, design), member];
    for (let row = 0; row < scores.length; row++) chances[row] += probability * Number(scores[row] > 0);
    total += probability;
  }
  // The total is 1 only up to rounding, and a unanimous row must get exactly 1.
  for (let row = 0; row < chances.length; row++) chances[row] /= total;
  return chances;
}

/**
 * What a mixture over trees weighs: the chance of label 1, and then for each label and each true group the chance of
 * both. `reports` holds, for each label, the chances of the reports, which `correction` turns into those of the groups.
 */
export function treeInputs(labels: Float64Array, reports: Float64Array[], correction: number[][]): Design {
  const groups = correction.length;
  const rows = labels.length / 2;
  const width = 1 + reports.length * groups;
  const values = new Float64Array(rows * width);
  for (let row = 0, at = 0; row < rows; row++) {
    values[at++] = labels[2 * row + 1];
    for (let label = 0; label < reports.length; label++) {
      for (const weights of correction) {
        let chance = 0;
        for (let report = 0; report < groups; report++)
          chance += weights[report] * reports[label][row * groups + report];
        values[at++] = labels[2 * row + label] * clamp(chance, 0, 1);
      }
    }
  }
  const starts = new Uint32Array(rows + 1);
  const inputs = new Uint16Array(values.length);
  for (let row = 0, at = 0; row < rows; starts[++row] = at)
    for (let input = 0; input < width;) inputs[at++] = input++;
  return { rows, width, starts, inputs, values };
}
