import { describe, expect, it } from 'vitest';
import { audit, estimate, plan, verify } from '../../src';
import { cohortOf } from '../../src/cohort/read';
import { tally } from '../../src/cohort/totals/tally';
import { seededRandom } from '../../src/common/random';
import { momentsOf } from '../../src/stats/rates/moments';
import { singleQuantile } from '../../src/stats/rates/comparisons';
import { differenceOf } from '../../src/stats/strata/gaps';
import { expectNear } from '../stats/support';
import { dataFile, hasData, sampleFile } from '../support/data';
import { codesOf, csv, inputOf, run } from '../support/jobs';

const bytes = (header, rows) => Buffer.from(csv([[header], ...rows]));
const ends = ({ estimate, low, high }) => [estimate, low, high];
/** Rate a minus rate b under the first condition, with the interval of that one comparison. */
async function difference(table, settings, [a, b], criterion, channelOf = ({ channel }) => channel) {
  const cohort = await cohortOf(inputOf(table, settings), { prediction: 'decisions', groups: 'first' });
  const [groups] = cohort.groupings;
  const [moments] = momentsOf(tally(cohort, { ...groups, channel: channelOf(groups) }), criterion);
  return ends(differenceOf(moments, a, b, singleQuantile(0.95)));
}
const refusal = (result) =>
  result.then(
    () => 'accepted',
    ({ code, place }) => [code, place?.line].filter(Boolean).join(' '),
  );

describe('the survey of Blair, Imai and Zhou (2015)', () => {
  const table = bytes('sex,answer,n', [
    ['men', 'yes', 497],
    ['men', 'no', 815],
    ['women', 'yes', 334],
    ['women', 'no', 789],
  ]);
  const yes = (shares) => shares.find(({ name }) => name === 'yes');

  it.each([
    { forced: { yes: 1 / 6, no: 1 / 6 } },
    { design: 'unrelated-question', direct: 2 / 3, unrelated: { Yes: 0.5 } },
    { design: 'warner', direct: 5 / 6 },
    { epsilon: Math.log(5) },
    {
      privatized: {
        answer: {
          categories: ['yes', 'no'],
          matrix: [
            [5 / 6, 1 / 6],
            [1 / 6, 5 / 6],
          ],
        },
      },
    },
  ])('gives its shares when declared as %j', async (design) => {
    const result = await estimate(table, { column: 'answer', count: 'n', by: 'sex', ...design });
    expectNear(ends(yes(result.shares)), [0.26191, 0.234056, 0.290513]);
    expectNear(
      result.by.groups.map(({ shares }) => yes(shares).estimate),
      [0.318216, 0.196126],
    );
    expectNear([result.column.epsilon], [Math.log(5)]);
  });

  it.each([
    ['singular-matrix', { design: 'warner', direct: 0.5 }],
    [
      'singular-matrix',
      {
        privatized: {
          answer: {
            matrix: [
              [0.3, 0.7],
              [0.3, 0.7],
            ],
          },
        },
      },
    ],
    [
      'bad-matrix',
      {
        privatized: {
          answer: {
            matrix: [
              [0.9, 0.3],
              [0.1, 0.7],
            ],
          },
        },
      },
    ],
    ['bad-matrix', { privatized: { answer: { matrix: [[0.5, 0.5]] } } }],
    ['bad-design', { design: 'forced-response' }],
    ['bad-design', { forced: { yes: 0.2 }, epsilon: 1 }],
    ['bad-design', { forced: { maybe: 0.2 } }],
    ['bad-design', { forced: { yes: 0.6, no: 0.6 } }],
    ['bad-categories 1', { ownBit: 0.7, otherBit: 0.2 }],
  ])('is refused with %s when declared as %j', async (code, design) => {
    expect(await refusal(estimate(table, { column: 'answer', count: 'n', ...design }))).toBe(code);
  });
});

describe('a population whose counts are just what the noise is expected to give', () => {
  // A quarter are in b. The rates are 0.2 and 0.6 among positives, and 0.1 among negatives.
  const PEOPLE = ['a', 'b'].flatMap((group, at) =>
    [0, 1].flatMap((label) =>
      [0, 1].map((decision) => {
        const rate = label ? [0.2, 0.6][at] : 0.1;
        return { group, label, decision, n: 2e7 * [3, 1][at] * (decision ? rate : 1 - rate) };
      }),
    ),
  );
  const noisy = (people, key, chances) =>
    people.flatMap((person) =>
      chances(person[key]).map(([value, chance]) => ({ ...person, [key]: value, n: person.n * chance })),
    );
  const flip = (up, down) => (bit) => [
    [1, bit ? 1 - down : up],
    [0, bit ? down : 1 - up],
  ];
  const bits = (group) =>
    ['00', '01', '10', '11'].map((text) => [
      text,
      [...text].reduce(
        (chance, bit, at) => chance * Math.abs(1 - Number(bit) - ('ab'[at] === group ? 0.5 : 0.25)),
        1,
      ),
    ]);
  const whole = (people) => people.map((person) => ({ ...person, n: Math.round(person.n) }));
  const ratesOf = async (people, options) => {
    const { criteria } = await audit(whole(people), { count: 'n', ...options });
    return criteria[0].conditions.flatMap(({ rates }) => rates.map((rate) => rate.estimate));
  };
  const TRUE_RATES = [0.1, 0.1, 0.2, 0.6];
  const UNARY = { ownBit: 0.5, otherBit: 0.25 };

  it('gives the true rates with its group, decision and label all privatized', async () => {
    const people = noisy(
      noisy(noisy(PEOPLE, 'group', bits), 'decision', flip(0.8, 0.8)),
      'label',
      flip(0.1, 0.3),
    );
    const privatized = {
      group: { ...UNARY, categories: ['a', 'b'] },
      decision: { design: 'warner', direct: 0.2 },
      label: { forced: { 1: 0.1, 0: 0.3 } },
    };
    expectNear(await ratesOf(people, { privatized }), TRUE_RATES);
  });

  it('gives them with a column for each bit, and with people who did not report', async () => {
    const people = noisy(PEOPLE, 'group', (group) => [...bits(group), ['', 0.1]]).map(
      ({ group, ...rest }) => ({ a: group[0] ?? '', b: group[1] ?? '', ...rest }),
    );
    expectNear(await ratesOf(people, { groupBits: ['a', 'b'], ...UNARY }), TRUE_RATES);
    const { rows, voluntary } = await audit(whole(people), { count: 'n', groupBits: ['a', 'b'], ...UNARY });
    expect([rows, voluntary.nonReporters]).toEqual([1.76e8, 1.6e7]);
  });

  it('gives them for probabilities crossed with a privatized column', async () => {
    // Those given 0.1 are three times as many as those given 0.7, which makes both calibrated.
    const estimated = noisy(PEOPLE, 'group', (group) =>
      group === 'b'
        ? [
            [0.1, 0.3],
            [0.7, 0.7],
          ]
        : [
            [0.1, 0.9],
            [0.7, 0.1],
          ],
    );
    const people = noisy(
      estimated.map(({ group, ...rest }) => ({ pa: 1 - group, pb: group, sex: 0, ...rest })),
      'sex',
      flip(0.5, 0.5),
    );
    const options = { groupProbabilities: ['pa', 'pb'], group: 'sex', epsilon: 1 };
    expectNear(await ratesOf(people, options), [0.1, 0.1, 0.1, 0.1, 0.2, 0.6, 0.2, 0.6]);
  });

  it('estimates the shares of bit strings, though their leading zeros are lost', async () => {
    const people = whole(noisy(PEOPLE, 'group', bits)).map((person) => ({
      ...person,
      group: Number(person.group),
    }));
    const { shares } = await estimate(people, {
      column: 'group',
      count: 'n',
      categories: ['a', 'b'],
      ...UNARY,
    });
    expectNear(
      shares.map((share) => share.estimate),
      [0.75, 0.25],
    );
  });
});

it('corrects a privatized decision, which takes that role by its name', async () => {
  const rows = [
    ['M', 1, 7000],
    ['M', 0, 13000],
    ['F', 1, 6200],
    ['F', 0, 13800],
  ];
  const table = bytes('sex,decision (ldp eps=1.0986 k=2),n', rows);
  const { gap, uncorrectedGap } = await audit(table, { count: 'n' });
  expectNear([gap.estimate, uncorrectedGap], [0.08, 0.04]);
  const exact = { count: 'n', privatized: { decision: { truthProbability: 0.75 } } };
  expectNear(await difference(table, exact, [1, 0], 'demographic-parity'), [0.08, 0.061577, 0.098405]);
  const scored = audit(bytes('sex,decision (ldp eps=1 k=2),n', rows), { count: 'n', threshold: 1 });
  expect(await refusal(scored)).toBe('privatized-outcome 1');
});

describe('survey weights', () => {
  const rows = (times = 1) =>
    Array.from({ length: 60 }, (_, at) => ['FM'[at % 2], times * (1 + (at % 3)), Number(at % 5 < 2)]);
  const weighted = (all) => audit(bytes('sex,w,decision', all), { weight: 'w' });

  it('are no counts: their scale changes nothing', async () => {
    const [small, large] = await Promise.all([weighted(rows()), weighted(rows(1000))]);
    expectNear(ends(large.gap), ends(small.gap), 1e-12);
    expect(large.rows).toBe(60);
    expectNear([large.weighting.effectiveRows], [120 ** 2 / (20 * 14)]);
  });

  it.each([-1, 'heavy', ''])('are refused at the line of %j', async (weight) => {
    expect(await refusal(weighted(rows().with(4, ['F', weight, 1])))).toBe('bad-weight 6');
  });

  it('are refused, or said to be ignored, where they cannot be honoured', async () => {
    const table = bytes('sex,w,label', rows());
    expect(await refusal(verify(table, { weight: 'w' }))).toBe('weights-unsupported');
    const result = await run('verify', table, { weight: 'w' });
    expect(codesOf(result)).toContain('weights-ignored');
    expect(JSON.stringify(result.features)).not.toContain('"w"');
  });
});

describe('probabilities', () => {
  const audited = (rows) => audit(bytes('a,b,decision', rows), { groupProbabilities: ['a', 'b'] });
  const rows = (spell) =>
    Array.from({ length: 90 }, (_, at) => [
      ...[(at % 9) / 8, 1 - (at % 9) / 8].map(spell),
      Number(at % 9 > at % 7),
    ]);

  it.each([(p) => 100 * p, (p) => `${100 * p}%`, (p) => 1.02 * p])('are rescaled from %s', async (spell) => {
    expectNear(ends((await audited(rows(spell))).gap), ends((await audited(rows(Number))).gap), 1e-9);
  });

  it.each([
    [0.5, 0.4],
    [1.2, -0.2],
    ['half', 0.5],
    [0, 0],
  ])('are refused at the line of %j and %j', async (a, b) => {
    expect(await refusal(audited(rows(Number).with(3, [a, b, 1])))).toBe('bad-probabilities 5');
  });

  it('that never vary resolve nothing', async () => {
    const { verdict, gap, groups } = await audited(rows(() => 0.5));
    expect([verdict, gap.low, gap.high, groups[0].resolved]).toEqual(['inconclusive', 0, 1, false]);
  });

  it('are offered, and checked against the rows that have one', async () => {
    const path = sampleFile('loan-probabilities.csv');
    const [{ answers }] = (await audit(path)).questions;
    expect(answers[0].settings).toEqual({ groupProbabilities: ['p_white', 'p_black', 'p_hispanic'] });
    const { calibration, overall } = await audit(path, answers[0].settings);
    expect(calibration.groups.map(({ values }) => values)).toEqual([['white'], ['black'], ['hispanic']]);
    expect(overall.caveats.map(({ code }) => code)).not.toContain('not-calibrated');
    expect(await refusal(plan(path, answers[0].settings))).toBe('cannot-plan');
  });

  it.skipIf(!hasData)(
    'from surnames bracket the true gap on COMPAS, and are found not to be calibrated',
    async () => {
      const path = dataFile('fairness', 'compas-surnames.csv');
      const settings = {
        groupProbabilities: ['p_white', 'p_black', 'p_hispanic', 'p_other'],
        prediction: 'decile_score',
        threshold: 5,
      };
      const between = (channelOf) => difference({ path }, settings, [1, 0], 'equalized-odds', channelOf);
      expectNear(await between(({ channel }) => channel), [0.2568, 0.1982, 0.315], 1e-4);
      expectNear(await between(({ channel }) => channel.faceValue), [0.0847, 0.0605, 0.1081], 1e-4);
      const result = await audit(path, { ...settings, compare: ['p_white', 'p_black'] });
      const figures = ({ gap, conditions: [{ rates }] }) => [
        rates[1].estimate,
        rates[0].estimate,
        gap.estimate,
        gap.high,
      ];
      const { leastSquares, weighted } = result.criteria[0].methods;
      expectNear(figures(leastSquares), [0.4609, 0.2041, 0.2568, 0.315], 1e-4);
      expectNear(figures(weighted), [0.3753, 0.2907, 0.0847, 0.1081], 1e-4);
      expect([result.gap.low, result.gap.high]).toEqual([weighted.gap.low, leastSquares.gap.high]);
      expect(result.overall.caveats.map(({ code }) => code)).toContain('not-calibrated');
    },
  );
});

it('plans for a design as for the randomized response that equals it, and asks more of unary encoding', async () => {
  const needed = async (design) =>
    (await plan(undefined, { categories: ['yes', 'no'], ...design })).rowsNeeded;
  const rows = await needed({ epsilon: Math.log(5) });
  expect(await needed({ forced: { yes: 1 / 6, no: 1 / 6 } })).toBe(rows);
  expect(await needed({ ownBit: 0.5, otherBit: 1 / 6 })).toBeGreaterThan(rows);
});

describe('training', () => {
  const random = seededRandom(3);
  const people = Array.from({ length: 3000 }, () => {
    const chance = random() < 0.5 ? 0.1 : 0.9;
    const isB = random() < chance;
    const x = Math.round(10 * (random() + (isB ? 0.4 : 0)));
    const label = Number(random() < x / 14);
    return { x, label, chance, isB, w: x > 9 ? 3 : 1, noisy: random() < 0.85 ? label : 1 - label };
  });
  const learn = (settings, methods = ['one-step']) =>
    run(
      'candidates',
      csv([
        ['x', 'pa', 'pb', 'w', 'y'],
        ...people.map(({ x, chance, w, noisy }) => [x, 1 - chance, chance, w, noisy]),
      ]),
      {
        groupProbabilities: ['pa', 'pb'],
        weight: 'w',
        label: 'y',
        criterion: 'demographic-parity',
        ...settings,
      },
      {
        learner: 'linear',
        start: 'features',
        runs: methods.map((method) => ({ method, tolerance: 0.02 })),
        holdout: 0,
      },
    );

  it('takes probabilities, weights and a privatized label together, and reads none of them as a feature', async () => {
    const {
      features,
      candidates: [baseline, fair],
    } = await learn({ privatized: { y: { truthProbability: 0.85 } } });
    expect(features).toEqual(['x']);
    expect(baseline.gap.estimate).toBeGreaterThan(0.2);
    expect(fair.gap.estimate).toBeLessThan(0.0201);
    // Uncorrected, the same error would be 0.15 + 0.7 times as much.
    expectNear([(await learn({}, [])).candidates[0].error], [0.15 + 0.7 * baseline.error], 1e-3);
  });

  it('refuses a model that would have to read each person’s group', async () => {
    expect((await learn({}, ['two-step'])).refusals[0].problem.code).toBe('needs-one-group');
  });
});
