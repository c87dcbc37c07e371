import { describe, expect, it } from 'vitest';
import { wholePart } from '../../src/cohort/people/parts';
import { seededRandom } from '../../src/common/random';
import { asSpelt, chancesOf } from '../../src/models/learners/learner';
import { boostedTrees } from '../../src/models/learners/trees';
import { binColumn, binRows } from '../../src/models/learners/trees/binning';
import { growTree } from '../../src/models/learners/trees/grower';
import { treeScorer } from '../../src/models/learners/trees/scoring';
import { columnOf, mean, range } from './support';

const OPTIONS = { seed: 1, tick() {} };
const everyRow = ({ codes }) => wholePart(codes.length).rows;

function fitted(features, labels, { counts = undefined, weights = undefined } = {}) {
  const examples = { features, labels: Uint8Array.from(labels), classes: Math.max(...labels) + 1, weights };
  const model = boostedTrees(examples, wholePart(labels.length, counts), OPTIONS);
  const saved = JSON.parse(JSON.stringify(model));
  expect(saved).toEqual(model);
  return (columns, keyOf = asSpelt) => [...treeScorer([saved], columns, keyOf)(everyRow(columns[0]))[0]];
}

describe('a learner', () => {
  const towns = [columnOf('town', ['a', 'a', 'b', 'b'])];

  it('finds the rates that the counts give', () => {
    const counts = Float64Array.of(9e4, 1e4, 3e4, 7e4);
    const [, a, , b] = fitted(towns, [0, 1, 0, 1], { counts })([columnOf('town', ['a', 'b'])]);
    expect(a).toBeCloseTo(0.1, 1);
    expect(b).toBeCloseTo(0.7, 1);
  });

  it('multiplies counts by weights', () => {
    const given = { counts: new Float64Array(4).fill(1e4), weights: Float64Array.of(0.4, 1.6, 1.6, 0.4) };
    const [, b, , a] = fitted(towns, [0, 1, 0, 1], given)([columnOf('town', ['b', 'a'])]);
    expect(a).toBeCloseTo(0.8, 1);
    expect(b).toBeCloseTo(0.2, 1);
  });

  it('tells several classes apart, in a table that spells them in its own way', () => {
    const labels = range(300).map((row) => row % 3);
    const colours = labels.map((label) => ['red', 'green', 'blue'][label]);
    const score = fitted([columnOf('colour', colours)], labels);
    const chances = score([columnOf('colour', ['BLUE', 'Red'])], (text) => text.toLowerCase());
    expect(chances.map(Math.round)).toEqual([0, 0, 1, 1, 0, 0]);
  });
});

describe('the chances of two classes', () => {
  it('are the logistic function of any score', () => {
    const random = seededRandom(1);
    const scores = [0, -700, 700, ...range(5000).map((at) => (random() - 0.5) * 2 ** ((at % 20) - 9))];
    const chances = chancesOf(Float64Array.from(scores), 2);
    const errors = scores.map((score, at) => Math.abs(chances[2 * at + 1] * (1 + Math.exp(-score)) - 1));
    expect(Math.max(...errors)).toBeLessThan(1e-15);
    const ends = chancesOf(Float64Array.of(-Infinity, 1e300, NaN), 2);
    expect([...ends]).toEqual([1, expect.closeTo(0, 300), 0, 1, NaN, NaN]);
  });
});

describe('boosted trees', () => {
  it('score unseen numbers by their thresholds, and learn where blanks belong', () => {
    const values = range(600).map((row) => (row % 6 === 0 ? '' : row % 25));
    const labels = values.map((value) => Number(value === '' || Number(value) >= 13));
    const score = fitted([columnOf('score', values, true)], labels);
    const chances = score([columnOf('score', [-7, 12.9, 13, 1e9, '', 'unknown'])]);
    expect(chances.filter((_, at) => at % 2).map(Math.round)).toEqual([0, 0, 1, 1, 1, 1]);
  });

  it('come close to the true chances where features interact, and stop early on noise', () => {
    const random = seededRandom(2);
    const people = range(4000).map(() => ({ x: random(), town: Math.floor(6 * random()), draw: random() }));
    const truth = people.map(({ x, town }) => (x > 0.3 === (town % 3 === 0) ? 0.85 : 0.15));
    const features = [
      columnOf(
        'x',
        people.map(({ x }) => x),
        true,
      ),
      columnOf(
        'town',
        people.map(({ town }) => town),
      ),
    ];
    const missOf = (chances) => {
      const found = fitted(
        features,
        people.map(({ draw }, row) => Number(draw < chances[row])),
      )(features);
      return mean(chances.map((chance, row) => Math.abs(found[2 * row + 1] - chance)));
    };
    expect(missOf(truth)).toBeLessThan(0.04);
    expect(missOf(truth.map(() => 0.3))).toBeLessThan(0.02);
  });

  it('split where trying every threshold and every subset does', () => {
    for (const seed of range(40)) {
      const random = seededRandom(seed);
      const isNumber = seed % 2 === 0;
      const values = range(60).map((row) => row % 6);
      const targets = values.map(() => random() - 0.5);
      const column = columnOf(
        'x',
        values.map((value) => (value === 0 ? '' : value)),
        isNumber,
      );
      const rows = binRows([binColumn(column, wholePart(60))], everyRow(column));
      const slopes = Float64Array.from(targets.flatMap((target) => [target, 1]));
      const fit = (some) => (some.length > 0 ? some.length * mean(some) ** 2 : 0);
      const gainOf = (mask) =>
        fit(targets.filter((_, row) => (mask >> values[row]) & 1)) +
        fit(targets.filter((_, row) => !((mask >> values[row]) & 1))) -
        fit(targets);
      const masks = isNumber ? range(6).flatMap((cut) => [(2 << cut) - 1, (2 << cut) - 2]) : range(64);
      const { split } = growTree(rows, slopes, { leaves: 2, ridge: 0, leastCurvature: 1 }).root.fork;
      expect(split.gain).toBeCloseTo(Math.max(...masks.map(gainOf)), 9);
    }
  });
});
