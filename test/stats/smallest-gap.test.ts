import { expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { smallestGap } from '../../src/stats/planning/smallest-gap';
import { auditCriterion } from '../../src/stats/rates/audit';
import { channel, expectNear, matrixChannel, sample } from './support';

const goal = { confidence: 0.95, tolerance: 0.05, power: 0.8 };
const HALVES = { shares: [[0.5, 0.5]], rates: [[0.5, 0.5]] };
const DRAWS = 500;

it('is the textbook difference of two proportions, over what the channel keeps of it', () => {
  // The audit gives each of the two directions 1.25%: z is 2.2414, and 0.8416 more for the power.
  const plain = (2.2414 + 0.8416) * Math.sqrt(0.25 / 5e5 + 0.25 / 5e5);
  const gaps = [Infinity, 1].map((epsilon) => smallestGap(HALVES, channel(2, epsilon), 1e6, goal));
  expectNear(gaps, [plain, plain / Math.tanh(0.5)], 1e-5);
});

const FORCED = matrixChannel([
  [0.9, 0.2],
  [0.1, 0.8],
]);

it.each([
  ['two equal groups', [0.5, 0.5], channel(2, 1), 5000, [0.5], 0.8],
  ['a higher power', [0.5, 0.5], channel(2, 1), 5000, [0.5], 0.95],
  ['forty true values', [0.5, 0.5], channel(2), 40, [0.5], 0.8],
  ['a small group and a rare event', [0.1, 0.9], channel(2, 1), 5000, [0.06], 0.8],
  ['five groups and two rates', [0.2, 0.2, 0.2, 0.2, 0.2], channel(5, 1), 50_000, [0.5, 0.1], 0.8],
  ['unequal groups', [0.05, 0.15, 0.8], channel(3, 2), 50_000, [0.3], 0.8],
  ['forced response', [0.3, 0.7], FORCED, 3000, [0.5], 0.8],
])(
  'with %s, that share of real audits shows a gap of that size',
  (_, groups, through, rows, usual, power) => {
    const shares = usual.map(() => groups.map((share) => share / usual.length));
    const flat = usual.map((rate) => groups.map(() => rate));
    const gap = smallestGap({ shares, rates: flat }, through, rows, { ...goal, power });
    const criterion = usual.length > 1 ? 'equalized-odds' : 'demographic-parity';
    // The two smallest groups differ, and the first is the higher.
    const lower = usual[0] - (gap * groups[0]) / (groups[0] + groups[1]);
    const rates = flat.with(0, flat[0].with(0, lower + gap).with(1, lower));
    const random = seededRandom(1);
    let shown = 0;
    for (let draw = 0; draw < DRAWS; draw++) {
      const audit = auditCriterion(sample(rows, shares, rates, through, random), criterion, goal);
      shown += Number(audit.gap.low > 0);
    }
    // With a rare event the other direction is the harder, and this one only has to be no worse.
    expect(shown / DRAWS).toBeGreaterThan(power - 0.05);
    if (usual[0] > 0.1) expect(shown / DRAWS).toBeLessThan(power + 0.08);
  },
);

it('is nothing where the noise hides a group, or nobody is in one', () => {
  expect(smallestGap(HALVES, channel(2, 0.25), 100, goal)).toBeNull();
  expect(smallestGap({ ...HALVES, shares: [[1, 0]] }, channel(2), 1e6, goal)).toBeNull();
});

it('passes over a small group that is not compared', () => {
  const assumed = { shares: [[0.001, 0.4995, 0.4995]], rates: [[0.5, 0.5, 0.5]] };
  expect(smallestGap(assumed, channel(3, 1), 10_000, goal)).toBeNull();
  expect(smallestGap(assumed, channel(3, 1), 10_000, { ...goal, compared: [1, 2] })).toBeLessThan(0.1);
});
