import { describe, expect, it } from 'vitest';
import { tally } from '../../src/cohort/totals/tally';
import { seededRandom } from '../../src/common/random';
import { channelOf } from '../../src/stats/channels/channel';
import type { Criterion } from '../../src/stats/rates/criteria';
import { adjustedGap, mantelHaenszel } from '../../src/stats/strata/gaps';
import { momentsByStratum } from '../../src/stats/strata/moments';
import reference from '../fixtures/reference-figures.json';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { channel, expectNear, sample, tallyOf, via } from './support';

const splits = ([a, b, c, d]: number[]) => [
  { successes: a, failures: b },
  { successes: c, failures: d },
];
const adjust = (tallies, criterion: Criterion = 'demographic-parity') =>
  adjustedGap(tallies[0], momentsByStratum(tallies, criterion)[0], 0, 1, 1.96);

it('gives the difference and the test that statsmodels gives, with zero cells among the tables', () => {
  const cases = reference.tablesDifferenceP as [number[][], number, number | null][];
  expect(cases.filter(([tables]) => tables.flat().includes(0)).length).toBeGreaterThan(10);
  for (const [tables, difference, expected] of cases) {
    const { gap, p } = mantelHaenszel(tables.map(splits), 1.96);
    expectNear([gap.estimate, p ?? -1], [difference, expected ?? -1], 1e-9);
  }
});

it('has the usual variance of a difference in one large stratum', () => {
  const reach = 2 * Math.sqrt((0.3 * 0.7) / 1000 + (0.1 * 0.9) / 400);
  const { gap } = mantelHaenszel([splits([300, 700, 40, 360])], 2);
  expectNear([gap.low, gap.high], [0.2 - reach, 0.2 + reach], 1e-12);
});

it('is not sure of a gap of 0 where nobody was selected', () => {
  const { gap, p } = mantelHaenszel([splits([0, 10, 0, 10])], 1.96);
  expect([gap.low < -0.28, gap.high > 0.28, p]).toEqual([true, true, null]);
});

it('sums over pairs of different people for privatized groups', () => {
  const through = channel(3, 2);
  const strata = [
    [
      [30, 12, 9],
      [25, 6, 4],
    ],
    [
      [8, 40, 11],
      [20, 31, 7],
    ],
    [
      [1, 0, 0],
      [0, 1, 0],
    ],
  ];
  let [excess, weight] = [0, 0];
  for (const rows of strata) {
    const people = rows.flatMap((row, e) =>
      row.flatMap((count, r) => Array.from({ length: count }, () => ({ e, r }))),
    );
    for (const i of people) {
      for (const j of people.filter((other) => other !== i)) {
        const both = (through.w(0, i.r) * through.w(1, j.r)) / people.length;
        excess += both * (i.e - j.e);
        weight += both;
      }
    }
  }
  const { gap } = adjust(strata.map((rows) => via(through, tallyOf(3, rows))));
  expectNear([gap.estimate], [excess / weight], 1e-12);
});

describe('the adjusted gap’s 95% interval', () => {
  const DRAWS = 400;
  /** The first group is commoner where the rates are higher, so the pooled gap is far from the truth. */
  function measure([strata, people, base, gap]: number[], groups: number, epsilon: number, random) {
    const through = channel(groups, epsilon);
    const gaps = [];
    let [rejected, told] = [0, 0];
    for (let draw = 0; draw < DRAWS; draw++) {
      const tallies = Array.from({ length: strata }, (_, k) => {
        const position = k / (strata - 1);
        const [share, rate] = [0.15 + 0.5 * position, base * (0.5 + position)];
        const shares = Array.from({ length: groups }, (_, a) =>
          a === 0 ? share : (1 - share) / (groups - 1),
        );
        return sample(people, [shares], [shares.map((_, a) => rate + (a === 0 ? gap : 0))], through, random);
      });
      const { gap: found, p } = adjust(tallies);
      gaps.push(found);
      rejected += Number(p !== null && p < 0.05);
      told += Number(found.estimate !== null);
    }
    return {
      coverage: coverageOf(gaps, gap),
      width: relativeWidth(gaps, gap),
      rejected: rejected / DRAWS,
      told: told / DRAWS,
    };
  }

  // Strata, people in each, the lower group's mean rate, and the gap.
  const CELLS = [
    [4, 500, 0.4, 0.15],
    [4, 100, 0.02, 0.03],
    [30, 20, 0.3, 0],
    [100, 3, 0.3, 0.25],
  ];
  it.each([
    ['true groups', 2, Infinity],
    ['two groups at ε = 1.5', 2, 1.5],
    ['three groups at ε = 2', 3, 2],
  ])('covers for %s, in few large strata and many thin ones', (_, groups, epsilon) => {
    const random = seededRandom(groups);
    const cells = CELLS.map((cell) => measure(cell, groups, epsilon, random));
    for (const [at, { coverage, width, told }] of cells.entries()) {
      expect(coverage).toBeGreaterThanOrEqual(0.925);
      // With a rare event in privatized groups the interval is needlessly wide, as docs/controls.md says.
      expect(width).toBeLessThan(at === 1 && epsilon < Infinity ? 2.3 : WIDEST);
      expect(told).toBeGreaterThan(0.95);
    }
    expect(cells[0].coverage).toBeLessThan(0.98);
    expect(cells[2].rejected).toBeLessThan(0.075);
  });
});

describe.each(['survey weights', 'a privatized decision', 'a privatized label', 'unary encoding'])(
  'with %s',
  (design) => {
    it('the adjusted gap’s interval covers too', () => {
      const [STRATA, PEOPLE, GAP, DRAWS] = [12, 50, 0.2, 200];
      const random = seededRandom(design.length);
      const [noisy, truthful] = [channel(2, 2), 1 / (1 + Math.exp(-2))];
      const told = (bit: number, isNoisy: boolean) => (isNoisy && random() > truthful ? 1 - bit : bit);
      const [isDecision, isLabel, isUnary] = ['decision', 'label', 'unary'].map((word) =>
        design.includes(word),
      );
      const through = isUnary ? channelOf([{ design: 'unary', categories: 2, epsilon: 4 }]) : channel(2);
      const stratum = (position: number) => {
        const each = (Type, draw) => Type.from({ length: PEOPLE }, (_, row) => draw(row));
        const groups = each(Uint8Array, () => Number(random() > 0.2 + 0.6 * position));
        const labels = each(Uint8Array, () => Number(random() < 0.7));
        const rate = (row) => 0.1 + 0.4 * position + (labels[row] && groups[row] === 0 ? GAP : 0);
        const chances = each(Uint8Array, (row) => told(Number(random() < rate(row)), isDecision));
        const bits = [...groups].flatMap((group) => [0, 1].map((a) => told(Number(a === group), true)));
        const shares = Float64Array.from(bits, (bit) => (bit - 1 + truthful) / (2 * truthful - 1));
        const cohort = {
          label: { bits: labels.map((bit) => told(bit, isLabel)), channel: isLabel ? noisy : undefined },
          decisions: [{ chances, channel: isDecision ? noisy : undefined }],
          surveyWeights:
            design === 'survey weights' ? each(Float64Array, () => Math.exp(2 * random())) : undefined,
        };
        const reports = isUnary ? { first: new Uint8Array(PEOPLE), width: 2, shares } : groups;
        return tally(cohort, { channel: through, reports });
      };
      const gaps = Array.from({ length: DRAWS }, () => {
        const tallies = Array.from({ length: STRATA }, (_, k) => stratum(k / (STRATA - 1)));
        return adjust(tallies, 'equal-opportunity').gap;
      });
      expect(coverageOf(gaps, GAP)).toBeGreaterThanOrEqual(0.92);
      expect(relativeWidth(gaps, GAP)).toBeLessThan(WIDEST);
      expect(Math.max(...gaps.map(({ low, high }) => high - low))).toBeLessThan(0.5);
    });
  },
);
