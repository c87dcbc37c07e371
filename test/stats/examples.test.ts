import { describe, expect, it } from 'vitest';
import { epsilonNeeded, rowsNeeded } from '../../src/stats/planning/planner';
import { assumptionsFrom } from '../../src/stats/planning/power';
import { auditCriterion } from '../../src/stats/rates/audit';
import { symptom, worstCase } from '../../src/stats/rates/bounds';
import { simultaneousQuantile, singleQuantile } from '../../src/stats/rates/comparisons';
import { estimatesOf } from '../../src/stats/rates/estimates';
import { differenceLimit, groupRate } from '../../src/stats/rates/intervals';
import { momentsOf } from '../../src/stats/rates/moments';
import { auditRatio } from '../../src/stats/rates/ratio';
import type { Interval } from '../../src/stats/rates/results';
import { channel, expectNear, OPTIONS, tallyOf, via } from './support';

const figures = ({ estimate, low, high }: Interval) => [estimate, low, high];
const ROWS = [
  [1400, 1320],
  [200, 280],
  [225, 275],
  [375, 725],
];
const two = channel(2, Math.log(3));

describe('two groups at ε = ln 3', () => {
  const tally = tallyOf(2, ROWS);
  const estimates = estimatesOf(via(two, tally), 'equalized-odds', OPTIONS);

  it('has the known inverse and quantiles', () => {
    expectNear([two.q(0, 0), two.w(0, 0), two.w(0, 1)], [0.75, 1.5, -0.5]);
    expectNear([singleQuantile(0.95), simultaneousQuantile(0.95, 2, 2)], [1.959964, 2.497705]);
  });

  it.each([
    [0, 0, [160, 1440, 360, 2040, 456], [0.1, 0.074596, 0.126967, 0.067878, 0.134662]],
    [0, 1, [320, 1280, 360, 2040, 568], [0.2, 0.171675, 0.230127, 0.164195, 0.238735]],
    [1, 0, [200, 200, 825, 375, 400], [0.5, 0.395386, 0.593598, 0.363742, 0.618147]],
    [1, 1, [900, 300, 825, 375, 487.5], [0.75, 0.713332, 0.785467, 0.703058, 0.794992]],
  ])('de-biases label %i in group %i', (label, a, moments, limits) => {
    const { moments: found, single, simultaneous } = estimates[label];
    const { successes, failures, successNoise, failureNoise } = found.groups[a];
    const covariance = found.covariance(single.rates.map((rate) => rate.estimate!));
    expectNear([successes, failures, successNoise, failureNoise, covariance(a, a)], moments);
    expectNear([covariance(0, 1)], [[-300, -243.75][label]]);
    expectNear([...figures(single.rates[a]), simultaneous.rates[a].low, simultaneous.rates[a].high], limits);
  });

  it('allows for the correlation between groups', () => {
    const [{ single, simultaneous }] = estimates;
    expectNear(
      estimates.map((each) => each.single.correlation(0, 1)),
      [-0.589474, -0.551985],
    );
    expectNear([differenceLimit(simultaneous, 1, 0), -differenceLimit(single, 0, 1)], [0.037179, 0.149552]);
  });

  it.each([
    ['equalized-odds', [0.25, 0.100719, 0.377664]],
    ['equal-opportunity', [0.25, 0.115657, 0.377664]],
    ['accuracy-parity', [0.041429, 0, 0.087929]],
    ['predictive-parity', [0.182149, 0.040758, 0.316239]],
    ['demographic-parity', [0.255714, 0.194459, 0.309582]],
  ] as const)('finds the gap in %s', (criterion, expected) => {
    expectNear(figures(auditCriterion(via(two, tally), criterion, OPTIONS).gap), [...expected]);
  });

  it('gives each verdict at its tolerance', () => {
    const at = (tolerance: number) =>
      auditCriterion(via(two, tally), 'equalized-odds', { ...OPTIONS, tolerance }).verdict;
    expect([0.1, 0.2, 0.4].map(at)).toEqual(['exceeds', 'inconclusive', 'within']);
  });

  it('shows what the reports say without inversion', () => {
    const { uncorrectedGap, amplification, test, widest } = auditCriterion(
      via(two, tally),
      'equalized-odds',
      OPTIONS,
    );
    expectNear([uncorrectedGap, amplification, test.statistic, test.degreesOfFreedom], [0.1, 3, 33.14082, 2]);
    expectNear([test.pValue], [6.36e-8], 0.005e-8);
    expect(widest).toEqual({ condition: 'positive', higher: 1, lower: 0 });
  });

  it('finds the ratio of selection rates', () => {
    const at = (floor: number) => auditRatio(via(two, tally), { ...OPTIONS, reference: 1, floor });
    expectNear(figures(at(0.8)), [0.413115, 0.323382, 0.526471]);
    expectNear([at(0.8).toReference[0].estimate, at(0.8).toReference[0].low], [0.413115, 0.323382]);
    expect([0.8, 0.4, 0.3].map((floor) => at(floor).verdict)).toEqual(['exceeds', 'inconclusive', 'within']);
  });

  it('plans the rows and the ε needed', () => {
    const assumptions = assumptionsFrom(via(two, tally), 'equalized-odds');
    const goal = { confidence: 0.95, tolerance: 0.05, power: 0.8 };
    expect([two, channel(2)].map((each) => rowsNeeded(assumptions, each, goal))).toEqual([72_239, 14_448]);
    expectNear([epsilonNeeded(assumptions, (epsilon) => channel(2, epsilon), 50_000, goal)], [1.364], 5e-4);
  });

  describe('with a model that reads the report', () => {
    const postProcessing = [
      [2 / 27, 0],
      [1, 13 / 27],
    ];
    const options = { ...OPTIONS, postProcessing };

    it('maps the base rates', () => {
      const { gap, conditions } = auditCriterion(via(two, tally), 'equalized-odds', options);
      expectNear(figures(gap), [0, 0, 0.098416]);
      const rates = conditions.flatMap((each) => each.rates.map((rate) => rate.estimate));
      expectNear(rates, [0.137037, 0.137037, 0.462963, 0.462963]);
    });

    it('would be badly wrong to invert the outputs', () => {
      const outputs = [0, 2].flatMap((i) => {
        const ones = [0, 1].map(
          (r) => ROWS[i][r] * postProcessing[0][r] + ROWS[i + 1][r] * postProcessing[1][r],
        );
        return [ones.map((count, r) => ROWS[i][r] + ROWS[i + 1][r] - count), ones];
      });
      expectNear(
        [auditCriterion(via(two, tallyOf(2, outputs)), 'equalized-odds', OPTIONS).gap.estimate],
        [0.726852],
      );
    });

    it('counts the other outcome when 0 is favourable', () => {
      const [ones, zeros] = ([1, 0] as const).map(
        (favourable) =>
          auditCriterion(via(two, tallyOf(2, ROWS, favourable)), 'demographic-parity', options).conditions[0]
            .rates,
      );
      expectNear(
        zeros.flatMap(figures),
        ones.flatMap(({ estimate, low, high }) => [1 - estimate!, 1 - high, 1 - low]),
      );
    });

    it('refuses what it cannot work out', () => {
      expect(() => auditCriterion(via(two, tally), 'predictive-parity', options)).toThrow(
        'predictive parity',
      );
      expect(() => auditCriterion(via(two, tally), 'accuracy-parity', options)).toThrow('accuracy parity');
    });
  });
});

describe('three groups at ε = ln 4', () => {
  const three = channel(3, Math.log(4));
  const tally = tallyOf(3, [
    [2180, 1550, 1250],
    [320, 350, 350],
    [350, 350, 320],
    [1100, 650, 530],
  ]);
  const audit = auditCriterion(via(three, tally), 'equalized-odds', OPTIONS);

  it('recovers the groups', () => {
    const rates = audit.conditions.flatMap((each) => each.rates);
    expectNear([three.q(1, 1), three.w(1, 1), three.w(1, 2)], [2 / 3, 5 / 3, -1 / 3]);
    expectNear(
      rates.map((rate) => rate.size),
      [3000, 1800, 1200, 1800, 900, 600],
    );
    expectNear(
      rates.map((rate) => rate.estimate),
      [0.1, 0.2, 0.3, 0.8, 0.6, 0.5],
    );
  });

  it('finds their variances and intervals', () => {
    const [{ groups }] = momentsOf(via(three, tally), 'equal-opportunity');
    const rates = groups.map((group) => groupRate(group, singleQuantile(0.95)));
    expectNear(
      groups.map((group) => group.successNoise),
      [1746.666667, 1446.666667, 1366.666667],
    );
    expectNear(
      groups.map((group) => group.failureNoise),
      [686.666667, 686.666667, 666.666667],
    );
    expectNear(
      rates.map((rate) => rate.low),
      [0.768836, 0.541196, 0.411659],
    );
    expectNear(
      rates.map((rate) => rate.high),
      [0.830357, 0.656355, 0.580755],
    );
    expectNear(
      [estimatesOf(via(three, tally), 'equalized-odds', OPTIONS)[1].single.correlation(0, 2)],
      [-0.299054],
    );
  });

  it('finds the gap', () => {
    expectNear([simultaneousQuantile(0.95, 2, 3), ...figures(audit.gap)], [2.86526, 0.3, 0.162534, 0.401635]);
    expectNear(
      [audit.uncorrectedGap, audit.test.statistic, audit.test.degreesOfFreedom],
      [0.135091, 117.960369, 4],
    );
  });

  it('compares only the chosen groups, but inverts with all', () => {
    const some = auditCriterion(via(three, tally), 'equalized-odds', { ...OPTIONS, compared: [1, 2] });
    expectNear([some.gap.estimate], [0.1]);
    expect(some.conditions).toEqual(audit.conditions);
    expect(some.amplification).toBeNull();
  });
});

describe('two groups and people who reported neither', () => {
  const tally = tallyOf(
    2,
    ROWS.map((row, i) => [...row, [340, 60, 40, 60][i]]),
  );

  it("leaves the reporters' audit unchanged", () => {
    expectNear(
      figures(auditCriterion(via(two, tally), 'equalized-odds', OPTIONS).gap),
      [0.25, 0.100719, 0.377664],
    );
  });

  it('bounds the worst case', () => {
    const { gap, conditions } = worstCase(via(two, tally), 'equalized-odds', OPTIONS);
    expectNear(
      conditions.flatMap(({ rates }) => rates.flatMap(({ least, most }) => [least, most])),
      [0.082474, 0.13253, 0.164948, 0.228916, 0.454545, 0.565217, 0.725806, 0.761905],
    );
    expectNear([gap.least, gap.most, gap.low, gap.high], [0.160589, 0.307359, 0.011252, 0.439987]);
  });

  it('sees no symptom', () => {
    const { test, outside } = symptom(via(two, tally), 'equalized-odds', OPTIONS);
    expectNear([test.statistic, test.degreesOfFreedom, test.pValue], [3.324553, 2, 0.189707]);
    expect(outside).toEqual([]);
  });

  it('warns when non-reporters are unlike every group', () => {
    const unlike = tallyOf(
      2,
      ROWS.map((row, i) => [...row, [100, 300, 40, 60][i]]),
    );
    expect(symptom(via(two, unlike), 'equalized-odds', OPTIONS).outside).toEqual(['negative']);
  });
});

it("reproduces Newcombe's (1998) interval for 56/70 against 48/80", () => {
  const [{ single }] = estimatesOf(
    via(
      channel(2),
      tallyOf(2, [
        [14, 32],
        [56, 48],
      ]),
    ),
    'demographic-parity',
    OPTIONS,
  );
  expectNear([differenceLimit(single, 0, 1), -differenceLimit(single, 1, 0)], [0.052431, 0.333873]);
});
