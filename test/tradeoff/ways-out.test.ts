import { describe, expect, it } from 'vitest';
import { cellsOf } from '../../src/tradeoff/exact/cells';
import { leaveOneOut } from '../../src/tradeoff/exact/leave-one-out';
import { beyondNeed } from '../../src/tradeoff/exact/ways-out/beyond-need';
import { levelled } from '../../src/tradeoff/exact/ways-out/levelled';
import { unequalAccuracy } from '../../src/tradeoff/exact/ways-out/unequal-accuracy';
import { seededRandom } from '../../src/common/random';
import { below, coinFlipRows, EXAMPLE_ROWS, randomRows, sampleOf } from '../support/samples';
import { isBelow, phi as powersOf, text } from './brute-force';
import { looks } from './support';

const UNLIMITED = { budgetSeconds: Infinity };

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const minus = ([a, b], [c, d]) => [a * d - c * b, b * d];
const compare = (x, y) => (isBelow(x, y) ? -1 : Number(isBelow(y, x)));

/** Every set, by size and then in file order, scored straight from the definitions. */
function bruteForce(rows, counts = rows.map(() => 1)) {
  const features = [...rows[0].keys()].slice(0, -1);
  const all = [];
  for (let mask = 0; mask < 2 ** features.length; mask++) {
    const set = features.filter((feature) => (mask >> feature) & 1);
    const phi = powersOf(rows, set, counts);
    const subsets = all.filter((other) => (other.mask & mask) === other.mask);
    const needs = (at) => subsets.every((subset) => isBelow(subset.phi[at], phi[at]));
    const lowest = phi.reduce((a, b) => (compare(a, b) < 0 ? a : b));
    const highest = phi.reduce((a, b) => (compare(a, b) > 0 ? a : b));
    const correct = sum([...new Set(phi)].map(([top]) => Number(top)));
    const neededBy = sum(counts.filter((_, at) => needs(at)));
    all.push({ mask, set, phi, lowest, spread: minus(highest, lowest), correct, neededBy });
  }
  all.sort((a, b) => a.set.length - b.set.length || a.set.join().localeCompare(b.set.join()));
  const of = (set) => all.find((other) => other.set.join() === set.join());
  return { all, of, people: sum(counts) };
}

function priceOf({ all, people }, gamma) {
  return text(minus([BigInt(all.at(-1).correct), BigInt(people)], gamma));
}

function expectedBeyondNeed({ all, people }) {
  const level = all.slice(1).filter(({ spread }) => spread[0] === 0n);
  return level
    .filter(({ set }) => set.length === level[0].set.length)
    .slice(0, 10)
    .map(({ set, lowest, neededBy }) => ({
      set,
      gamma: text(lowest),
      overGiving: people - neededBy,
      isExact: true,
    }));
}

function expectedUnequalAccuracy({ all }) {
  const most = Math.max(1, ...all.slice(1).map(({ neededBy }) => neededBy));
  return all
    .slice(1)
    .filter(({ neededBy }) => neededBy === most)
    .sort((a, b) => b.correct - a.correct)
    .slice(0, 10)
    .map(({ set, neededBy }) => ({ set, neededBy }));
}

function* tables(seed, count, weightOf?) {
  const random = seededRandom(seed);
  for (let made = 0; made < count; made++) {
    const rows = made % 25 === 0 ? coinFlipRows(random, 6 + below(random, 20), 7) : randomRows(random);
    yield { rows, counts: weightOf && rows.map(() => weightOf(random)) };
  }
}

describe('the worked example', () => {
  const sample = sampleOf(EXAMPLE_ROWS);

  it('is levelled at 1 by both features, at no price', () => {
    expect(levelled(sample, UNLIMITED)).toEqual({ set: [0, 1], gamma: '1', price: '0', proven: true });
  });

  it('has equal Φ only under both features, where three rows give too much', () => {
    expect(beyondNeed(sample, UNLIMITED).sets).toEqual([
      { set: [0, 1], gamma: '1', overGiving: 3, isExact: true },
    ]);
  });

  it('has no set that everyone needs, and two rows need the second feature', () => {
    expect(unequalAccuracy(sample, UNLIMITED).sets).toEqual([{ set: [1], neededBy: 2 }]);
  });
});

describe('the ways out', () => {
  it('level with the empty set where a feature only lowers the worst-off', () => {
    const sample = sampleOf(
      [
        [0, 'a'],
        [1, 'a'],
        [1, 'b'],
        [1, 'c'],
      ],
      [3, 1, 2, 1],
    );
    expect(levelled(sample, UNLIMITED)).toEqual({ set: [], gamma: '4/7', price: '1/7', proven: true });
  });

  it('list no more than ten of many equal sets, in file order', () => {
    const sample = sampleOf([Array(15).fill(0), Array(15).fill(1)]);
    const firstTen = Array.from({ length: 10 }, (_, feature) => [feature]);
    for (const search of [beyondNeed, unequalAccuracy]) {
      expect(search(sample, UNLIMITED).sets.map(({ set }) => set)).toEqual(firstTen);
    }
  });

  it('answer for a table with no features', () => {
    const sample = sampleOf([['a'], ['b']]);
    expect(levelled(sample, UNLIMITED)).toEqual({ set: [], gamma: '1/2', price: '0', proven: true });
    expect(beyondNeed(sample, UNLIMITED)).toEqual({ sets: [], proven: true });
    expect(unequalAccuracy(sample, UNLIMITED)).toEqual({ sets: [], proven: true });
  });

  it.each([
    ['plain rows', 1, 1200, undefined],
    ['small counts', 2, 600, (random) => 3 * (1 + below(random, 3))],
    ['counts whose products pass 2^53', 3, 300, (random) => 2 ** 44 + below(random, 3)],
  ])('agree with brute force on %s', (_, seed, count, weightOf) => {
    for (const { rows, counts } of tables(seed, count, weightOf)) {
      const sample = sampleOf(rows, counts);
      const truth = bruteForce(rows, counts);
      const best = truth.all.reduce((a, b) => (compare(b.lowest, a.lowest) > 0 ? b : a));
      const { set, ...figures } = levelled(sample, UNLIMITED);
      expect(figures).toEqual({ gamma: text(best.lowest), price: priceOf(truth, best.lowest), proven: true });
      expect([set.length, text(truth.of(set).lowest)]).toEqual([best.set.length, figures.gamma]);
      expect(beyondNeed(sample, UNLIMITED)).toEqual({ sets: expectedBeyondNeed(truth), proven: true });
      expect(unequalAccuracy(sample, UNLIMITED)).toEqual({
        sets: expectedUnequalAccuracy(truth),
        proven: true,
      });
    }
  });
});

describe('a budget that ends', () => {
  it('leaves a true but unproven answer, wherever it ends', () => {
    const rows = coinFlipRows(seededRandom(4), 14, 7);
    const sample = sampleOf(rows);
    const truth = bruteForce(rows);
    for (const search of [levelled, beyondNeed, unequalAccuracy]) {
      for (const count of [0, 10, 40]) expect(search(sample, looks(count)).proven).toBe(false);
    }
    for (let count = 0; count < 200; count++) {
      const { set, gamma, price } = levelled(sample, looks(count));
      expect([gamma, price]).toEqual([text(truth.of(set).lowest), priceOf(truth, truth.of(set).lowest)]);
      for (const found of beyondNeed(sample, looks(count)).sets) {
        const { spread, neededBy } = truth.of(found.set);
        expect(spread[0]).toBe(0n);
        expect(found.overGiving).toBe(found.isExact ? truth.people - neededBy : 0);
      }
      for (const found of unequalAccuracy(sample, looks(count)).sets) {
        expect(found.neededBy).toBe(truth.of(found.set).neededBy);
      }
    }
  });

  it('still finds useful sets among 166 features', () => {
    const sample = sampleOf(coinFlipRows(seededRandom(5), 300, 166));
    const found = levelled(sample, looks(6000));
    expect(found).toMatchObject({ gamma: '1', proven: false });
    expect(found.set.length).toBeLessThan(16);
    expect(beyondNeed(sample, looks(6000)).sets[0]).toMatchObject({ gamma: '1', isExact: true });
    expect(unequalAccuracy(sample, looks(6000)).sets[0].neededBy).toBeGreaterThan(100);
  });
});

describe('leave-one-out accuracy', () => {
  function byRemovingEachPerson(people, set) {
    const credits = people.map((person, at) => {
      const others = people.filter((_, other) => other !== at);
      const sameCell = others.filter((other) => set.every((feature) => other[feature] === person[feature]));
      const labels = (sameCell.length > 0 ? sameCell : others).map((other) => other.at(-1));
      const votes = (label) => labels.filter((other) => other === label).length;
      const distinct = [...new Set(labels)];
      const leaders = distinct.filter((label) => distinct.every((other) => votes(other) <= votes(label)));
      return leaders.includes(person.at(-1)) ? 1 / leaders.length : 0;
    });
    return sum(credits) / people.length;
  }

  it.each([
    ['plain rows', undefined],
    ['counts', (random) => 1 + below(random, 2)],
  ])('agrees with removing each person in turn, on %s', (_, weightOf) => {
    const random = seededRandom(6);
    for (const { rows, counts } of tables(7, 1000, weightOf)) {
      const people = rows.flatMap((row, at) => Array(counts?.[at] ?? 1).fill(row));
      if (people.length < 2) continue;
      const sample = sampleOf(rows, counts);
      const set = [...sample.features.keys()].filter(() => random() < 0.5);
      expect(leaveOneOut(sample, cellsOf(sample, set))).toBeCloseTo(byRemovingEachPerson(people, set), 12);
    }
  });
});
