import { describe, expect, it } from 'vitest';
import { logistic, sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { amountInterval } from '../../src/stats/influence/amounts';
import { minus, rateInterval } from '../../src/stats/influence/estimate';
import { rowsByPerson } from '../../src/stats/persons';
import { designOf } from '../../src/stats/regression/design';
import { adjustedMean, contrastOf } from '../../src/stats/regression/estimates';
import { fitOf } from '../../src/stats/regression/fit';
import { oddsRatioInterval } from '../../src/stats/regression/ratios';
import { knotsOf, splineOf } from '../../src/stats/regression/spline';
import { Z } from '../support/adjusting';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { normal } from '../support/people';
import { channel } from './support';

const DRAWS = 250;
const EFFECT = -0.5;
const USUAL = {
  people: 500,
  shares: [0.5, 0.5],
  epsilon: Infinity,
  levels: 3,
  rowsEach: 1,
  intercept: 0,
  curve: (x) => 0.8 * x,
};

/** The second group has lower numbers, other levels and the effect. `score` is what a person would have in the first. */
function personOf({ shares, levels, intercept, curve }, random) {
  let left = random();
  const group = shares.findIndex((share) => (left -= share) < 0);
  const x = normal(random) - 0.5 * Number(group === 1);
  const level = Math.floor(levels * random() ** (group === 1 ? 1.5 : 2));
  return { group, x, level, score: intercept + curve(x) + Math.cos(2 * level) / 2 };
}

function problemOf(cell, isRate, random) {
  const { people, shares, epsilon, levels, rowsEach, isWeighted, isPrivate } = cell;
  const [rows, groups] = [people * rowsEach, shares.length];
  const [through, ofDecisions] = [channel(groups, epsilon), channel(2, isPrivate ? 2 : Infinity)];
  const [numbers, value, weights] = [0, 1, 2].map(() => new Float64Array(rows));
  const [codes, reports] = [0, 1].map(() => new Uint16Array(rows));
  const redrawn = groups * through.q(1, 0);
  for (let row = 0; row < rows;) {
    const { group, x, level, score } = personOf(cell, random);
    const report = random() < redrawn ? Math.floor(groups * random()) : group;
    const own = score + EFFECT * Number(group === 1);
    const [luck, weight] = [random(), isWeighted ? Math.exp(0.6 * normal(random)) : 1];
    for (const end = row + rowsEach; row < end; row++) {
      const chance = random() < 0.7 ? luck : random();
      const decision = Number(chance < logistic(own) !== random() < ofDecisions.q(1, 0));
      value[row] = isRate ? ofDecisions.w(1, decision) : own - (1 + (x * x) / 4) * (Math.log(1 - chance) + 1);
      numbers[row] = x;
      codes[row] = level;
      reports[row] = report;
      weights[row] = weight;
    }
  }
  const ones = new Float64Array(rows).fill(1);
  const all = new Uint32Array(rowsEach > 1 ? rows : 0).map((_, row) => row);
  const copies = through.isPlain
    ? [{ codes: reports, memberships: ones }]
    : shares.map((_, group) => {
        const byReport = shares.map((_, report) => through.w(group, report));
        return {
          codes: new Uint16Array(rows).fill(group),
          memberships: ones.map((_, row) => byReport[reports[row]]),
        };
      });
  return {
    design: designOf(rows, [[splineOf(numbers, knotsOf(numbers))], [{ codes, levels }]]),
    groups,
    copies,
    rowWeights: {
      weights,
      squaredWeights: weights.map((weight) => weight ** 2),
      persons:
        rowsEach > 1
          ? rowsByPerson(
              all,
              all.map((row) => row / rowsEach),
            )
          : undefined,
    },
    terms: { value, base: ones },
    isRate,
    tick() {},
  };
}

function trueGap(cell) {
  const random = seededRandom(1);
  const scores = Array.from({ length: 20_000 }, () => personOf(cell, random).score);
  return sum(scores.map((score) => logistic(score + EFFECT) - logistic(score))) / scores.length;
}

/** The coverage and width of each figure, in the draws that give one. */
function measure(cell, isRate) {
  const random = seededRandom(32);
  const draws = Array.from({ length: DRAWS }, () => {
    const problem = problemOf(cell, isRate, random);
    const fit = fitOf(problem);
    if ('fault' in fit) return [];
    const contrast = contrastOf(fit, 1, 0);
    if (!isRate) return [contrast && amountInterval(problem.rowWeights, contrast, Z)];
    const means = [adjustedMean(fit, 1), adjustedMean(fit, 0)];
    const gap = means.every(Boolean) && rateInterval(problem.rowWeights, minus(...means), Z);
    const ratio = oddsRatioInterval(fit, contrast, Z);
    const [estimate, low, high] = [ratio?.estimate, ratio?.low, ratio?.high].map(Math.log);
    return gap && gap.estimate !== null ? [gap, ratio && { estimate, low, high }] : [];
  });
  return (isRate ? [trueGap(cell), EFFECT] : [EFFECT]).map((truth, at) => {
    const intervals = draws.flatMap((draw) => draw[at] ?? []);
    return {
      given: intervals.length / DRAWS,
      coverage: coverageOf(intervals, truth),
      width: relativeWidth(intervals, truth),
    };
  });
}

const FOUR = [0.3, 0.3, 0.2, 0.2];
const CELLS = {
  'two true groups': {},
  'four true groups': { shares: FOUR },
  'two groups at ε = 2': { epsilon: 2, people: 800 },
  'two groups at ε = 1': { epsilon: 1, people: 1500 },
  'four groups at ε = 2': { epsilon: 2, shares: FOUR, people: 1000 },
  'four groups at ε = 1': { epsilon: 1, shares: FOUR, people: 3000 },
  'survey weights': { isWeighted: true },
  'three rows a person': { rowsEach: 3, people: 200 },
  'a curved control': { curve: (x) => 1.5 * Math.sqrt(1 + 2 * x * x) - 2.5 },
  '300 people in 40 levels': { people: 300, levels: 40 },
  'a group of 20 in 300': { people: 300, levels: 10, shares: [0.93, 0.07] },
  'privatized decisions': { isPrivate: true, epsilon: 2, people: 800 },
};

describe('95% intervals among people who are alike cover', () => {
  const coverages = [];
  it.each(Object.entries(CELLS))('with %s', (_, cell) => {
    const figures = [true, false].flatMap((isRate) => measure({ ...USUAL, ...cell }, isRate));
    for (const { given, coverage, width } of figures) {
      coverages.push(coverage);
      expect(given).toBeGreaterThan(0.9);
      expect(coverage).toBeGreaterThanOrEqual(0.92);
      expect(width).toBeLessThan(WIDEST);
    }
  });

  it('94.5% of the time on average', () => {
    expect(sum(coverages) / coverages.length).toBeGreaterThanOrEqual(0.945);
  });
});
