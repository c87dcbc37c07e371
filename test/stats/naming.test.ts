import { expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { auditCriterion } from '../../src/stats/rates/audit';
import { verdictOf } from '../../src/stats/rates/comparisons';
import { auditRatio } from '../../src/stats/rates/ratio';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { channel, sample } from './support';

const DRAWS = 1500;
const OPTIONS = { confidence: 0.95, tolerance: 0.05, anchors: [0], reference: 0, floor: 0.8 };
const even = (groups) => Array(groups).fill(1 / groups);

/** Rates are by label and then by group. Ties make the choice of a pair all luck, which is the hardest case. */
const POPULATIONS = [
  [
    'two groups with equal gaps',
    2000,
    [0.5, 0.5],
    [
      [0.2, 0.3],
      [0.6, 0.7],
    ],
  ],
  [
    'five groups tied against a sixth',
    6000,
    even(6),
    [
      [0.4, 0.25, 0.25, 0.25, 0.25, 0.25],
      [0.7, 0.55, 0.55, 0.55, 0.55, 0.55],
    ],
  ],
  [
    'small groups',
    3000,
    [0.6, 0.3, 0.06, 0.03, 0.01],
    [
      [0.45, 0.3, 0.25, 0.15, 0.4],
      [0.7, 0.55, 0.45, 0.35, 0.9],
    ],
  ],
  ['no gap at all', 4000, even(4), [Array(4).fill(0.3), Array(4).fill(0.6)]],
];

const drawsOf = (people, shares, rates, epsilon) => {
  const random = seededRandom(29);
  const through = channel(shares.length, epsilon);
  const halves = shares.map((share) => share / 2);
  return Array.from({ length: DRAWS }, () => sample(people, [halves, halves], rates, through, random));
};
const CASES = POPULATIONS.flatMap((population) => [Infinity, 2].map((epsilon) => [...population, epsilon]));

/** Each interval less its own pair's truth, so that all should hold 0. */
const about = (truthOf) => (named) => {
  const truth = truthOf(named);
  return { estimate: named.estimate - truth, low: named.low - truth, high: named.high - truth };
};

it.each(CASES)(
  'a named gap’s interval holds that pair’s true gap: %s, case %#',
  (_, people, shares, rates, epsilon) => {
    const audits = drawsOf(people, shares, rates, epsilon).map((tally) =>
      auditCriterion(tally, 'equalized-odds', OPTIONS),
    );
    const named = audits.filter((audit) => audit.named);
    for (const { named: own, verdict, gap } of named) {
      expect(verdictOf(own, OPTIONS.tolerance)).toBe(verdict);
      expect(own.low <= gap.low && own.estimate <= gap.estimate && own.high <= gap.high).toBe(true);
    }
    const errors = named
      .map((audit) => audit.named)
      .map(
        about(({ condition, higher, lower }) => {
          const own = rates[Number(condition === 'positive')];
          return own[higher] - own[lower];
        }),
      );
    expect(errors.filter(({ low, high }) => low > 0 || high < 0).length / DRAWS).toBeLessThanOrEqual(0.05);
    if (named.length > DRAWS / 2 && shares.length !== 5)
      expect(relativeWidth(errors, 0)).toBeLessThan(WIDEST);
  },
);

it.each(CASES)(
  'a named ratio’s interval holds that pair’s true ratio: %s, case %#',
  (_, people, shares, rates, epsilon) => {
    const selected = (group) => rates[0][group] + rates[1][group];
    const audits = drawsOf(people, shares, rates, epsilon).map((tally) => auditRatio(tally, OPTIONS));
    const named = audits.filter((audit) => audit.named);
    for (const {
      named: { low, high },
      verdict,
    } of named)
      expect(low >= 0.8 ? 'within' : high < 0.8 ? 'exceeds' : 'inconclusive').toBe(verdict);
    const errors = named
      .map((audit) => audit.named)
      .map(about(({ higher, lower }) => selected(lower) / selected(higher)));
    expect(errors.filter(({ low, high }) => low > 0 || high < 0).length / DRAWS).toBeLessThanOrEqual(0.05);
  },
);

it('an interval for a pair fixed in advance would not do', () => {
  const [, people, shares, rates] = POPULATIONS[1];
  const naive = drawsOf(people, shares, rates, Infinity).map((tally) => {
    const { named, conditions } = auditCriterion(tally, 'equalized-odds', OPTIONS);
    const { rates: own } = conditions.find(({ condition }) => condition === named.condition);
    const variance = ({ estimate, size }) => (estimate * (1 - estimate)) / size;
    const margin = 1.96 * Math.sqrt(variance(own[named.higher]) + variance(own[named.lower]));
    return { estimate: named.estimate, low: named.estimate - margin, high: named.estimate + margin };
  });
  expect(coverageOf(naive, 0.15)).toBeLessThan(0.9);
});
