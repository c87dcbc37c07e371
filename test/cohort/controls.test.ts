import { describe, expect, it } from 'vitest';
import { controlsFor, problemOf } from '../../src/cohort/controls/problem';
import { logistic } from '../../src/common/arithmetic';
import { unwatched } from '../../src/common/progress';
import { seededRandom } from '../../src/common/random';
import { covarianceOf } from '../../src/stats/influence/estimate';
import { combinationOf, freedomOf } from '../../src/stats/regression/estimates';
import { fitOf } from '../../src/stats/regression/fit';
import reference from '../fixtures/reference-figures.json';
import { expectNear } from '../stats/support';
import { adjusted, outcomeIn, Z } from '../support/adjusting';
import { codesOf, csv, recordsCsv } from '../support/jobs';
import { normal, reported, sexAt } from '../support/people';

describe('a fit agrees with statsmodels', () => {
  const KINDS = { weighted: { weight: 'w' }, counted: { count: 'n' }, clustered: { person: 'person' } };
  it.each(reference.regressions)('$kind, of a $scale, with a spline: $hasSpline', async (expected) => {
    const { kind, scale, hasSpline } = expected;
    const settings = {
      ...{ group: 'race', count: '', person: '', unlabelled: true, ...KINDS[kind] },
      ...(scale === 'rate' ? { prediction: 'promoted' } : { amount: 'pay' }),
      controls: hasSpline ? ['level', 'tenure'] : ['level'],
    };
    const { cohort, groups, terms } = await outcomeIn(reference.staff, settings);
    const outcome = { terms: scale === 'log' ? { ...terms, value: terms.value.map(Math.log) } : terms };
    const problem = problemOf(
      cohort,
      groups,
      controlsFor(cohort, groups),
      { ...outcome, isRate: scale === 'rate' },
      unwatched,
    );
    const fit = fitOf(problem);
    const written = reference.staff
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',')[2]);
    const level = (name) => 1 + problem.design.inputs[1].codes[written.indexOf(name)];
    const race = (name) => problem.design.width + groups.names.indexOf(name);
    const estimates = [
      ...['b', 'c'].map((name) => [race(name), race('a')]),
      ...['1', '2', '3'].map((name) => [level(name), level('0')]),
    ].map(([a, b]) =>
      combinationOf(
        fit,
        fit.solution.coefficients.map((_, at) => Number(at === a) - Number(at === b)),
      ),
    );
    expectNear(
      estimates.map(({ value }) => value),
      expected.coefficients,
    );
    const errors = estimates.map(
      (each) => Math.sqrt(covarianceOf(problem.rowWeights, each)) / freedomOf(fit).inflation,
    );
    expectNear(errors, expected.errors);

    const figures = await adjusted(reference.staff, settings, scale);
    const pair = [figures.at('b'), figures.at('a'), Z];
    expectNear([figures.gap(...pair).estimate], [expected.gap]);
    if (scale === 'rate')
      expectNear([figures.oddsRatio(...pair).estimate], [Math.exp(expected.coefficients[0])]);
    if (scale === 'log') expectNear([figures.percent(...pair).estimate], [Math.expm1(expected.gap)]);
  });
});

/** Group a has lower grades, and a lower chance and pay at each. `more` adds columns or replaces them. */
function staff(more = () => ({}), people = 600, epsilon = Infinity) {
  const [random, other] = [seededRandom(5), seededRandom(6)];
  const records = Array.from({ length: people }, (_, at) => {
    const isA = at % 2 === 0;
    const grade = Math.floor(5 * random() ** (isA ? 1.6 : 0.9));
    const years = Number((10 + 3 * normal(random)).toFixed(2));
    const score = 0.4 * grade + 0.1 * years - 1.5 - 0.5 * Number(isA);
    const decision = Number(random() < logistic(score));
    const pay = Math.round(50_000 + 8000 * (score + normal(random)));
    const own = { sex: reported(isA, epsilon, random), grade, years, decision, pay };
    return { ...own, ...more({ ...own, at, isA, random: other }) };
  });
  return recordsCsv(records);
}

const DECIDED = { group: 'sex', prediction: 'decision', unlabelled: true };
const PAID = { group: 'sex', amount: 'pay', unlabelled: true };
const by = (table, controls, settings = DECIDED) => adjusted(table, { ...settings, controls });
const gapBy = async (...asked) => (await by(...asked)).gap(0, 1, Z);
const expectSame = (actual, expected) => expectNear(Object.values(actual), Object.values(expected), 1e-5);
const refusal = (code, words) => ({ code, message: expect.stringContaining(words) });

describe('a control is read', () => {
  const day = (years) => new Date(Date.UTC(2000, 0, Math.round(100 * years))).toISOString().slice(0, 10);
  it.each([
    ['money', (years) => `$${years}`],
    ['a percentage', (years) => `${years}%`],
    ['a date', day],
    ['a date in eight digits', (years) => day(years).replaceAll('-', '')],
  ])('as a number where it is %s', async (_, spell) => {
    const table = staff(({ years }) => ({ spelt: spell(years) }));
    expectSame(await gapBy(table, ['spelt']), await gapBy(table, ['years']));
  });

  it('as levels where it has few numbers, or is named as a code', async () => {
    const table = staff(({ grade, at }) => ({
      word: 'vwxyz'[grade],
      zip: 10_000 + ((at >> 1) % 30) ** 2,
      area: `z${(at >> 1) % 30}`,
    }));
    expectSame(await gapBy(table, ['grade', 'zip']), await gapBy(table, ['word', 'area']));
  });

  it('by the day where it holds times', async () => {
    const table = staff(({ grade, at }) => ({ when: `2025-03-0${grade + 1} ${at % 24}:${10 + (at % 49)}` }));
    expectSame(await gapBy(table, ['when']), await gapBy(table, ['grade']));
  });

  it('with its blanks as a value, also where another has the same ones', async () => {
    const table = staff(({ at, years, pay }) =>
      at % 7 ? { years, bonus: pay % 977 } : { years: '', bonus: 'NA' },
    );
    const figures = await by(table, ['years', 'bonus']);
    expect(figures.mean(0).influence.filter(Boolean)).toHaveLength(600);
    expect(figures.gap(0, 1, Z).high).toBeLessThan(0);
    expect(codesOf(figures)).toEqual(['control-blanks', 'control-blanks', 'controls-overlap']);
  });

  it('without the column that is being audited, where there are others', async () => {
    const table = staff(({ at }) => ({ race: 'xyz'[at % 3] }));
    const settings = { ...DECIDED, group: undefined, protected: ['sex', 'race'] };
    expect((await by(table, ['sex', 'race', 'grade'], settings)).controls).toEqual(['race', 'grade']);
  });

  it.each([
    ['name', 'bad-controls', 'hardly any two people'],
    ['employee_id', 'bad-controls', '"employee_id"'],
    ['typo', 'bad-controls', '"ten" is not one'],
    ['since', 'bad-controls', 'the day or the month'],
    ['sex', 'bad-controls', 'nothing to compare'],
    ['decision', 'shared-role', 'two roles'],
    ['grde', 'unknown-column', '"grde"'],
  ])('or refused, as %s is', async (control, code, words) => {
    const table = staff(({ at, years }) => ({
      ...{ name: `p${at}`, employee_id: 7 * at, typo: at === 9 ? 'ten' : years },
      since: `${1 + (at % 12)}/1/${2000 + (at % 7)}`,
    }));
    await expect(by(table, [control])).rejects.toMatchObject(refusal(code, words));
  });

  it('or refused where it is privatized, or the groups are not known for each person', async () => {
    const table = staff(({ isA }) => ({ p_a: isA ? 0.8 : 0.3, p_b: isA ? 0.2 : 0.7 }));
    for (const [more, words] of [
      [{ privatized: { grade: { epsilon: 1 } } }, 'privatized'],
      [{ group: undefined, groupProbabilities: ['p_a', 'p_b'] }, 'Probabilities'],
      [{ group: [], shares: { a: 0.5, b: 0.5 } }, 'Known shares'],
    ])
      await expect(by(table, ['grade'], { ...DECIDED, ...more })).rejects.toMatchObject(
        refusal('bad-controls', words),
      );
  });
});

describe('the adjusted gap', () => {
  const rowsOf = (table) =>
    table
      .trim()
      .split('\n')
      .map((line) => line.split(','));

  it('is that of the true groups where reports come in exactly their expected numbers', async () => {
    const [header, ...rows] = rowsOf(staff());
    const withReports = (reports) =>
      csv([
        [...header, 'n'],
        ...rows.flatMap(([sex, ...rest]) => reports(sex).map(([report, n]) => [report, ...rest, n])),
      ]);
    const noisy = withReports((sex) => ['a', 'b'].map((report) => [report, report === sex ? 3 : 1]));
    const bits = withReports((sex) => [
      ['11', 3],
      ['00', 3],
      ['10', sex === 'a' ? 9 : 1],
      ['01', sex === 'a' ? 1 : 9],
    ]);
    const unary = { design: 'unary', ownBit: 0.75, otherBit: 0.25, categories: ['a', 'b'] };
    for (const outcome of [DECIDED, PAID]) {
      const estimateOf = async (table, noise) =>
        (await gapBy(table, ['grade', 'years'], { ...outcome, count: 'n', ...noise })).estimate;
      const truth = await estimateOf(staff(), { count: '' });
      expectNear(
        [await estimateOf(noisy, sexAt(Math.log(3))), await estimateOf(bits, { privatized: { sex: unary } })],
        [truth, truth],
      );
    }
  });

  it('leaves out those who did not report', async () => {
    const table = staff(({ at, sex }) => ({ sex: at < 500 ? sex : '' }));
    expectSame(await gapBy(table, ['grade']), await gapBy(staff(undefined, 500), ['grade']));
  });

  it.each([DECIDED, PAID])(
    'is reached by steps that are each a fit of the first controls',
    async (outcome) => {
      const table = staff(({ at, decision }) => ({
        site: at < 6 ? 'rare' : 'pqr'[at % 3],
        decision: at < 6 ? 1 : decision,
      }));
      const controls = ['years', 'site', 'grade'];
      const fits = await Promise.all(
        controls.map((_, at) => gapBy(table, controls.slice(0, at + 1), outcome)),
      );
      const steps = (await by(table, controls, outcome)).steps(0, 1);
      expectNear(
        steps.map(({ gap }) => gap),
        fits.map(({ estimate }) => estimate),
        2e-4,
      );
    },
  );

  it('is the same with a division beside its departments', async () => {
    const table = staff(({ at }) => ({ department: `d${(at >> 1) % 9}`, division: `v${(at >> 1) % 3}` }));
    for (const controls of [
      ['division', 'department'],
      ['department', 'division'],
    ]) {
      const figures = await by(table, controls);
      expectSame(figures.gap(0, 1, Z), await gapBy(table, ['department']));
      expect(codesOf(figures)).toEqual(['controls-overlap']);
    }
  });

  it('counts no gap for those at a level where everyone is approved', async () => {
    const figures = await by(
      staff(({ at }) => (at < 540 ? {} : { grade: 9, decision: 1 })),
      ['grade'],
    );
    const others = await gapBy(staff(undefined, 540), ['grade']);
    expectNear([figures.gap(0, 1, Z).estimate], [0.9 * others.estimate]);
    expect(codesOf(figures)).toEqual(['control-certain']);
  });

  it('stays for the others beside a small group that is always refused, whose own interval is wide', async () => {
    const figures = await by(
      staff(({ at }) => (at < 590 ? {} : { sex: at < 598 ? 'c' : 'd', decision: 0 })),
      ['grade'],
    );
    const others = await by(staff(undefined, 590), ['grade']);
    expectSame(figures.oddsRatio(0, 1, Z), others.oddsRatio(0, 1, Z));
    const { estimate, high } = figures.gap(2, 1, Z);
    // Wilson's upper limit for none of eight is 0.32.
    expect(high - estimate).toBeGreaterThan(0.3);
    expect([figures.oddsRatio(2, 1, Z), figures.gap(3, 1, Z)]).toEqual([null, null]);
  });

  it('is not given where the controls single out the only two who were approved', async () => {
    const table = staff(({ at, years }) => ({ decision: Number(at < 2), years: at < 2 ? 40 + at : years }));
    const figures = await by(table, ['years']);
    expect([figures.gap(0, 1, Z), codesOf(figures)]).toEqual([null, ['decision-too-rare']]);
  });

  it('is clear where a large group is always refused, and 0 where everyone is approved', async () => {
    const refused = await gapBy(
      staff(({ isA, decision }) => ({ decision: isA ? 0 : decision })),
      ['grade', 'years'],
    );
    expect(refused.high).toBeLessThan(-0.4);
    const { estimate, high } = await gapBy(
      staff(() => ({ decision: 1 })),
      ['grade', 'years'],
    );
    expect([estimate, high > 0.01 && high < 0.02]).toEqual([0, true]);
  });

  it.each([
    [['grade', 'word'], '"grade" and "word" repeat one another'],
    [['years', 'grade', 'months'], '"years" and "months" repeat one another'],
    [['years', 'pay', 'total'], '"years", "pay" and "total" repeat one another'],
    [['years', 'score'], 'does not converge'],
    [['outcome'], 'follows entirely from "outcome"'],
  ])('is refused with %s', async (controls, words) => {
    const table = staff(({ grade, years, pay, decision, random }) => ({
      ...{ word: 'vwxyz'[grade], months: 12 * years, total: pay + 1000 * years },
      ...{ score: (decision + random()).toFixed(3), outcome: decision ? 'in' : 'out' },
    }));
    await expect(by(table, controls)).rejects.toMatchObject(refusal('no-fit', words));
  });
});

describe.each([Infinity, 1.5])('at ε = %f', (epsilon) => {
  const table = staff(
    ({ isA, random, grade }) => {
      const half = normal(random);
      return {
        title: isA ? 'Ms' : 'Mr',
        postcode: `${isA === random() < 0.9 ? 'N' : 'S'}${Math.floor(10 * random())}`,
        team: `t${Math.floor(400 * random())}`,
        unit: !isA && random() < 0.3 ? 'mine' : `u${grade % 2}`,
        hours: (isA ? 30 * random() : 45 * random()).toFixed(1),
        ...{
          first: (3 * half + Number(isA)).toFixed(2),
          second: (3 * half + 0.3 * normal(random)).toFixed(2),
        },
      };
    },
    4000,
    epsilon,
  );
  const figuresBy = (...controls) => by(table, controls, { ...PAID, ...sexAt(epsilon) });
  const standIns = async (...controls) => (await figuresBy(...controls)).standIns(0, 1);

  it('a grade that differs by group does not stand in for it, nor do many small teams', async () => {
    expect(await standIns('grade', 'years', 'team')).toEqual([]);
  });

  it('a segregated postcode does, and two columns can together', async () => {
    const [{ controls, explained }, ...others] = await standIns('grade', 'postcode');
    expect([controls, others]).toEqual([['postcode'], []]);
    expectNear([explained], [0.8 ** 2], 0.07);
    expect(await standIns('first', 'second')).toMatchObject([{ controls: ['first', 'second'] }]);
  });

  it('a copy of the group does, and leaves no gap', async () => {
    const figures = await figuresBy('grade', 'title');
    expect(figures.standIns(0, 1)).toMatchObject([{ controls: ['title'] }]);
    expect(figures.gap(0, 1, Z)).toBeNull();
  });

  it('those with a level or a number that the other group lacks have nobody alike', async () => {
    const sharesBy = async (...controls) =>
      (await figuresBy(...controls)).unmatched(0, 1).byGroup.map(({ share }) => share);
    expectNear(await sharesBy('grade', 'years'), [0, 0], 0.01);
    expectNear(await sharesBy('unit'), [0, 0.3], 0.04);
    expectNear(await sharesBy('hours'), [0, 1 / 3], 0.15);
  });

  it('noise hides whether small teams have both groups', async () => {
    expect((await figuresBy('team')).unmatched(0, 1) === null).toBe(epsilon < Infinity);
  });
});
