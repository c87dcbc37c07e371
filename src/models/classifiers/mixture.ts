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
