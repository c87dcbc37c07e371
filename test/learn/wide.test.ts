import { expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { scoresOf } from '../../src/learn/learners/design';
import { encoder, fitEncoding } from '../../src/learn/learners/encoding';
import { newtonSolver } from '../../src/learn/learners/hessian';
import { fitLogistic } from '../../src/learn/learners/logistic';
import { columnOf, range } from './support';

const ROWS = 4000;
const random = seededRandom(1);
const numbers = range(40).map(() => range(ROWS).map(() => random()));
const features = [
  ...numbers.map((values, at) => columnOf(`x${at}`, values, true)),
  columnOf('twin', numbers[0], true),
  // No sample of every fifth to tenth row holds this level.
  columnOf(
    'rare',
    range(ROWS).map((row) => ([1, 11, 13].includes(row) ? 'yes' : 'no')),
  ),
];
const rows = Uint32Array.from(range(ROWS));
const design = encoder(fitEncoding(features, rows), features, (text) => text)(rows);

it('fits many columns to the least loss, with twins and a rare level among them', () => {
  const signed = Float64Array.from(
    rows,
    (row) => (numbers[0][row] + numbers[1][row] + random() > 1.5 ? 1 : -1) / ROWS,
  );
  const model = fitLogistic(design, signed, undefined, () => {});
  const slopes = [...model.weights.map((weight) => 1e-4 * weight), 0];
  scoresOf(model, design).forEach((score, row) => {
    const slope = -signed[row] / (1 + Math.exp(Math.sign(signed[row]) * score));
    slopes[design.width] += slope;
    for (let at = design.starts[row]; at < design.starts[row + 1]; at++)
      slopes[design.inputs[at]] += slope * design.values[at];
  });
  expect(Math.max(...slopes.map(Math.abs))).toBeLessThan(2e-5);
  expect(model.weights[0]).toBeCloseTo(model.weights[40], 3);
  expect(model.weights[1]).toBeGreaterThan(1);
});

it('takes the sampled way on that table', () => {
  let ticks = 0;
  const hessian = {
    design,
    curvatures: new Float64Array(ROWS).fill(0.2 / ROWS),
    penalties: new Float64Array(design.width + 1).fill(1e-4),
  };
  newtonSolver(design, () => ticks++)(hessian, new Float64Array(design.width + 1).fill(1, 0, 9));
  // An exact solution of so few rows ticks once.
  expect(ticks).toBeGreaterThan(1);
});
