import { describe, expect, it } from 'vitest';
import { unequalPrivacy } from '../../src/tradeoff/exact/per-row/unequal-privacy';
import { verifyCosts } from '../../src/tradeoff/exact/per-row/verify-costs';
import { verify } from '../../src/tradeoff/exact/search/verify';
import { seededRandom } from '../../src/common/random';
import { below, coinFlipRows, EXAMPLE_ROWS, randomRows, sampleOf } from '../support/samples';
import { phi } from './brute-force';
import { looks } from './support';

const UNLIMITED = { budgetSeconds: Infinity };
const MATCH = { ...UNLIMITED, pruning: 'full', maxFailures: 0 } as const;
const STAIRS = [
  [0, 0, 'a'],
  [1, 0, 'b'],
  [1, 1, 'c'],
];

const setsOf = ({ sets, setOf }) => Array.from(setOf, (index: number) => sets[index]);
const ones = (rows) => rows[0].slice(1).map(() => 1);
const valueOf = (text) => Number(text.split('/')[0]) / Number(text.split('/')[1] ?? 1);

/** Counts are small, so equal fractions are equal floats and unequal ones are not. */
const powersOf = (rows, set, counts?) =>
  phi(rows, set, counts).map(([top, size]) => Number(top) / Number(size));

/** For each row, every set straight from the definitions, in order of preference. Costs are in tenths. */
function bruteForce(rows, tenths, counts?) {
  const sets = Array.from({ length: 2 ** tenths.length }, (_, mask) => {
    const set = [...tenths.keys()].filter((feature) => (mask >> feature) & 1);
    return { mask, set, cost: set.reduce((sum, feature) => sum + tenths[feature], 0) };
  }).sort((a, b) => a.cost - b.cost || a.set.length - b.set.length || (a.set.join() < b.set.join() ? -1 : 1));
  const powers = sets.map(({ set }) => powersOf(rows, set, counts));
  return rows.map((_, row) => {
    const all = sets.map(({ mask, set, cost }, at) => ({ mask, set, cost, phi: powers[at][row] }));
    const isNeeded = ({ mask, phi }) =>
      all.every((sub) => sub.mask === mask || sub.mask & ~mask || sub.phi < phi);
    return { needed: all.filter(isNeeded) };
  });
}

function commonNeeds(truth, isSame) {
  return truth[0].needed.filter(
    (a) => a.mask > 0 && truth.every(({ needed }) => needed.some((b) => isSame(a, b))),
  );
}
const samePair = (a, b) => a.cost === b.cost && a.phi === b.phi;

function* tables(seed, count, makeRows = randomRows) {
  const random = seededRandom(seed);
  for (let i = 0; i < count; i++) {
    const rows = makeRows(random);
    const scale = 1 + below(random, 3);
    const counts = i % 3 === 0 ? rows.map(() => scale * (1 + below(random, 2))) : undefined;
    const tenths = ones(rows).map(() => (i % 2 === 0 ? 10 : [0, 0, 1, 2, 3, 15][below(random, 6)]));
    const costs = tenths.map((cost) => cost / 10);
    yield { sample: sampleOf(rows, counts), costs, truth: bruteForce(rows, tenths, counts) };
  }
}

function expectSoundVerdict({ verdict, solution, conflict }: ReturnType<typeof verifyCosts>, truth) {
  expect(verdict).toBe(commonNeeds(truth, samePair).length > 0 ? 'no-trade-off' : 'trade-off');
  if (!solution)
    return expect(
      commonNeeds(
        conflict.map((row) => truth[row]),
        samePair,
      ),
    ).toEqual([]);
  const fitting = truth.map(({ needed }) =>
    needed.filter(({ cost, phi }) => String(cost / 10) === solution.cost && phi === valueOf(solution.gamma)),
  );
  const given = setsOf(solution.assignment);
  expect(fitting.every((sets, row) => sets.some(({ set }) => set.join() === given[row].join()))).toBe(true);
}

function expectAgreement({ sample, costs, truth }) {
  const verification = verifyCosts(sample, costs, UNLIMITED);
  expectSoundVerdict(verification, truth);

  const highest = (sets) => Math.max(...sets.map(({ phi }) => phi));
  const common = commonNeeds(truth, (a, b) => a.phi === b.phi);
  const { proven, gamma, assignment } = unequalPrivacy(sample, costs, UNLIMITED);
  expect([proven, gamma && valueOf(gamma)]).toEqual([true, common.length > 0 ? highest(common) : null]);
  expect(setsOf(assignment)).toEqual(
    truth.map(({ needed }) => needed.find(({ phi }) => phi === highest(gamma ? common : needed)).set),
  );
  return verification.verdict;
}

describe('the verdict under costs', () => {
  it('finds the trade-off in the worked example under Feature Count', () => {
    const { verdict, conflict } = verifyCosts(sampleOf(EXAMPLE_ROWS), [1, 1], UNLIMITED);
    expect(verdict).toBe('trade-off');
    expect(conflict).toHaveLength(2);
    expect(conflict).toContain(2);
  });

  it('finds none under Feature Count in a table that has it under Feature Match', () => {
    expect(verify(sampleOf(STAIRS), MATCH).verdict).toBe('trade-off');
    const { solution } = verifyCosts(sampleOf(STAIRS), [1, 1], UNLIMITED);
    expect(solution).toMatchObject({ cost: '1', gamma: '1/2' });
    expect(setsOf(solution.assignment)).toEqual([[1], [0], [0]]);
  });

  it('takes 0.1 + 0.2 to be 0.3', () => {
    const rows = [
      [0, 0, 0, 'a'],
      [0, 1, 0, 'b'],
      [1, 0, 0, 'b'],
      [1, 1, 0, 'a'],
      [2, 2, 1, 'c'],
    ];
    const { solution } = verifyCosts(sampleOf(rows), [0.1, 0.2, 0.3], UNLIMITED);
    expect(solution).toMatchObject({ cost: '0.3', gamma: '1' });
    expect(setsOf(solution.assignment)).toEqual([[0, 1], [0, 1], [0, 1], [0, 1], [2]]);
  });

  it('keeps a sum exact when the costs are far apart', () => {
    const parity = sampleOf([
      [0, 0, 'a'],
      [0, 1, 'b'],
      [1, 0, 'b'],
      [1, 1, 'a'],
    ]);
    expect(verifyCosts(parity, [1e21, 1e-7], UNLIMITED).solution.cost).toBe('1000000000000000000000.0000001');
  });

  it('is the verdict under Feature Match when no two sets cost the same', () => {
    const random = seededRandom(1);
    for (let i = 0; i < 1000; i++) {
      const sample = sampleOf(randomRows(random));
      const costs = sample.features.map((_, feature) => 2 ** feature);
      expect(verifyCosts(sample, costs, UNLIMITED).verdict).toBe(verify(sample, MATCH).verdict);
    }
  });
});

describe('giving up fair privacy', () => {
  it('makes every row of the worked example certain, and the third pays most', () => {
    const { assignment, ...rest } = unequalPrivacy(sampleOf(EXAMPLE_ROWS), [1, 1], UNLIMITED);
    expect(rest).toEqual({ proven: true, gamma: '1' });
    expect(setsOf(assignment)).toEqual([[1], [1], [0, 1], [0]]);
  });
});

describe('both searches', () => {
  it.each([2, 3, 4, 5])('agree with brute force on 500 tables from seed %i', (seed) => {
    const verdicts = Array.from(tables(seed, 500), expectAgreement);
    expect(new Set(verdicts).size).toBe(2);
  });

  it('agree with brute force on tables large enough for rows to be left behind', () => {
    for (const table of tables(6, 8, (random) => coinFlipRows(random, 90, 8))) expectAgreement(table);
  });

  it('claim nothing without a budget', () => {
    const sample = sampleOf(EXAMPLE_ROWS);
    const ended = { budgetSeconds: 0 };
    expect(verifyCosts(sample, [1, 1], ended).verdict).toBe('undecided');
    expect(unequalPrivacy(sample, [1, 1], ended)).toMatchObject({ proven: false, gamma: null });
  });

  it('say only what is true, wherever the budget ends', () => {
    for (const { sample, costs, truth } of tables(7, 100)) {
      for (let count = 5; count < 300; count = Math.ceil(count * 1.4)) {
        const verification = verifyCosts(sample, costs, looks(count));
        if (verification.verdict !== 'undecided') expectSoundVerdict(verification, truth);
        const given = setsOf(unequalPrivacy(sample, costs, looks(count)).assignment);
        expect(
          given.every((set, row) => truth[row].needed.some((need) => need.set.join() === set.join())),
        ).toBe(true);
      }
    }
  });

  it('give every row a useful set on 166 features, unproven', () => {
    const rows = coinFlipRows(seededRandom(8), 150, 166);
    const sample = sampleOf(rows);

    const unequal = unequalPrivacy(sample, ones(rows), looks(15_000));
    expect(unequal).toMatchObject({ proven: false, gamma: '1' });
    setsOf(unequal.assignment).forEach((set, row) => {
      expect(powersOf(rows, set)[row]).toBe(1);
      for (const i of set.keys()) expect(powersOf(rows, set.toSpliced(i, 1))[row]).toBeLessThan(1);
    });
  });
});
