import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { wholePart } from '../../src/cohort/people/parts';
import { Team, threads } from '../../src/common/parallel';
import { seededRandom } from '../../src/common/random';
import { boostedTrees } from '../../src/models/learners/trees';
import { binColumn } from '../../src/models/learners/trees/binning';
import { baseScores, Booster, Scored } from '../../src/models/learners/trees/booster';
import { Router } from '../../src/models/learners/trees/router';
import { Shards, shardsFor } from '../../src/models/learners/trees/shards';
import { columnOf, range } from './support';

const ROWS = 300_001;
const SHAPE = { leaves: 6, ridge: 1, leastCurvature: 0.5 };

const random = seededRandom(3);
const drawn = (most) => new Uint8Array(ROWS).map(() => most * random());
const [ages, towns] = [drawn(40), drawn(7)];
const features = [
  { ...columnOf('age', ['', ...range(39)], true), codes: ages },
  { ...columnOf('town', [...'abcdefg']), codes: towns },
];
const labelsOf = (classes) =>
  ages.map((age, row) => classes * random() ** (0.5 + (age / 30) * (towns[row] % 3) + towns[row] / 9));
const examples = { features, labels: labelsOf(2), classes: 2 };

function withThreads(count) {
  const usual = threads.count;
  threads.count = count;
  onTestFinished(() => {
    threads.count = usual;
    vi.restoreAllMocks();
  });
}

describe('trees on many rows', () => {
  it.each([2, 3])('of %i classes are those that all the rows give together', (classes) => {
    withThreads(2);
    const part = wholePart(ROWS, Float64Array.from(drawn(3)));
    const given = { labels: labelsOf(classes), classes, weights: new Float64Array(ROWS).map(random) };
    const columns = features.map((feature) => binColumn(feature, part));
    const binned = { ...given, columns, base: baseScores(given, part) };
    const grown = (fitted) => {
      const booster = new Booster(fitted, classes, SHAPE);
      for (let round = 0; round < 2; round++) booster.round(0.2, () => {});
      // Rounding may swap the sides of a split, so the trees are compared by their scores.
      return new Scored(binned, wholePart(5000)).addTrees(booster.trees).scores;
    };
    const shards = new Shards(binned, part, SHAPE.leaves, () => {});
    onTestFinished(() => shards.end());
    expect(shardsFor(part)).toBe(4);
    const [found, expected] = [shards, new Scored(binned, part)].map(grown);
    expect(new Set(expected).size).toBeGreaterThan(SHAPE.leaves);
    expect(Math.max(...found.map((score, at) => Math.abs(score - expected[at])))).toBeLessThan(1e-9);
  });

  it('are the same to the last bit on any number of cores, which share the work', () => {
    withThreads(1);
    const divided = vi.spyOn(Router.prototype, 'divideBySides');
    const [alone, together] = [1, 3].map((count) => {
      threads.count = count;
      divided.mockClear();
      const model = boostedTrees(examples, wholePart(ROWS), { rounds: 15, seed: 1, tick() {} });
      return { model, steps: divided.mock.calls.length };
    });
    expect(together.model).toEqual(alone.model);
    expect(together.steps).toBeLessThan(alone.steps);
  });

  it('end their threads when they are cancelled, and a small table has none', () => {
    withThreads(2);
    const [run, end] = [vi.spyOn(Team.prototype, 'run'), vi.spyOn(Team.prototype, 'end')];
    const tick = () => {
      if (run.mock.calls.length > 0) throw new Error('Cancelled');
    };
    boostedTrees(examples, wholePart(100_000), { rounds: 2, seed: 1, tick });
    expect(end).not.toHaveBeenCalled();
    expect(() => boostedTrees(examples, wholePart(ROWS), { seed: 1, tick })).toThrow('Cancelled');
    expect(end).toHaveBeenCalledOnce();
  });
});
