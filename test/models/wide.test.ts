import { expect, it } from 'vitest';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { scoresOf } from '../../src/models/learners/design';
import { encoder, fitEncoding } from '../../src/models/learners/encoding';
import { newtonSolver } from '../../src/models/learners/hessian';
import { logisticFitter } from '../../src/models/learners/logistic';
import { columnOf, range } from './support';

const ROWS = 4000;
const random = seededRandom(1);
const numbers = range(30).map(() => range(ROWS).map(() => random()));
const letters = () => range(ROWS).map(() => 'abcd'[Math.floor(4 * random())]);
const features = [
  ...numbers.map((values, at) => columnOf(`x${at}`, values, true)),
  columnOf('twin', numbers[0], true),
  ...range(10).map((at) => columnOf(`letter${at}`, letters())),
  columnOf(
    'rare',
    range(ROWS).map((row) => (row === 11 ? 'yes' : 'no')),
  ),
];
const rows = Uint32Array.from(range(ROWS));
const design = encoder(fitEncoding(features, rows), features, (text) => text)(rows);

/** Targets that follow two columns, with weights of the given shape. */
function signedWeights(first, second, weightOf = () => 1) {
  const weights = range(ROWS).map(weightOf);
  const total = sum(weights);
  const signOf = (row) => (numbers[first][row] + numbers[second][row] + random() > 1.5 ? 1 : -1);
  return Float64Array.from(rows, (row) => (signOf(row) * weights[row]) / total);
}

function steepestSlope(model, signed) {
  const slopes = [...model.weights.map((weight) => 1e-4 * weight), 0];
  scoresOf(model, design).forEach((score, row) => {
    const slope = -signed[row] / (1 + Math.exp(Math.sign(signed[row]) * score));
    slopes[design.width] += slope;
    for (let at = design.starts[row]; at < design.starts[row + 1]; at++)
      slopes[design.inputs[at]] += slope * design.values[at];
  });
  return Math.max(...slopes.map(Math.abs));
}

it('fits many columns to the least loss, with twins and a rare level among them', () => {
  const signed = signedWeights(0, 1);
  const model = logisticFitter(design)(signed, () => {});
  expect(steepestSlope(model, signed)).toBeLessThan(2e-5);
  expect(model.weights[0]).toBeCloseTo(model.weights[30], 3);
  expect(model.weights[1]).toBeGreaterThan(1);
});

it('does so again when the next fit weighs other rows, few of them or none', () => {
  const fit = logisticFitter(design);
  const shapes = [() => 1, (row) => (row % 50 ? 1 : 500), (row) => Number(row < 400), () => random() ** 8];
  shapes.forEach((weightOf, at) => {
    const signed = signedWeights(at, at + 1, weightOf);
    const model = fit(signed, () => {});
    expect(steepestSlope(model, signed)).toBeLessThan(2e-5);
  });
  const { weights } = fit(new Float64Array(ROWS), () => {});
  expect(Math.max(...weights.map(Math.abs))).toBeLessThan(1e-3);
});

it('refines a sampled solution on that table, in few steps', () => {
  let ticks = 0;
  const hessian = {
    design,
    curvatures: Float64Array.from(rows, (row) => (row % 50 ? 0.02 : 10) / ROWS),
    penalties: new Float64Array(design.width + 1).fill(1e-4),
  };
  newtonSolver(design)(hessian, new Float64Array(design.width + 1).fill(1, 0, 9), () => ticks++);
  // An exact solution of so few rows ticks once, and each refinement once more.
  expect(ticks).toBeGreaterThan(1);
  expect(ticks).toBeLessThan(5);
});
