import { describe, expect, it } from 'vitest';
import { audit, minimize, verify } from '../../src/index';
import { codesOf } from '../support/jobs';
import { drawn, rolesIn, THREE, YES_NO } from './support';

const SEX = ['female', 'male'];

it.each(['RAC1P', 'RIAGENDR', 'RIDRETH1'])(
  'takes %s, as a public survey names it, for protected',
  async (name) => {
    const { roles } = await rolesIn(drawn({ [name]: [1, 2], band: THREE, approved: YES_NO }));
    expect(roles[name]).toBe('protected evident');
  },
);

describe('the outcome', () => {
  it.each([
    ['by a word in its name', { loan_approved: [0, 1], band: THREE, online: [0, 1] }, 'loan_approved'],
    ['by its values', { q7: ['Charged Off', 'Fully Paid'], band: THREE, online: [0, 1] }, 'q7'],
    ['as the last and only column of two values', { band: THREE, sex: SEX, zork: ['p', 'q'] }, 'zork'],
    ['as the only column that could be', { zork: THREE, sex: SEX, age: [20, 30, 40] }, 'zork'],
    ['beside a class of ticket', { class: [1, 2, 3], survived: [0, 1], port: THREE }, 'survived'],
    ['beside a default in the past', { job: THREE, default: YES_NO, balance: [1, 2, 3], y: YES_NO }, 'y'],
  ])('is evident %s', async (_, spec, name) => {
    const { roles, asked } = await rolesIn(drawn(spec));
    expect([roles[name], asked]).toEqual(['label evident', []]);
  });

  it.each([
    ['position alone', { band: THREE, zork: YES_NO, quux: YES_NO }, ['quux', 'band', 'zork']],
    [
      'a name with a rival',
      { died: [0, 1], readmitted: [0, 1], band: THREE },
      ['died', 'readmitted', 'band'],
    ],
    [
      'a last column that describes a place',
      { wage: (_, at) => 9 + at / 7, band: THREE, urban: YES_NO },
      ['wage', 'urban', 'band'],
    ],
  ])('is open on %s, and advice waits for the answer', async (_, spec, candidates) => {
    const table = drawn(spec);
    const { asked } = await rolesIn(table);
    expect(asked.find(({ about }) => about === 'label').candidates).toEqual(candidates);
    expect(await verify(table)).toMatchObject({
      label: candidates[0],
      isPass: false,
      questions: [{ candidates }],
    });
    const { question } = await minimize(table).catch((error) => error);
    expect(question).toMatchObject({ about: 'label', candidates });
    expect((await verify(table, question.answers[1].settings)).questions).toEqual([]);
  });

  it('is never a protected column, or a recoding of one', async () => {
    const table = drawn({
      band: THREE,
      tier: THREE,
      sex: SEX,
      age: [30, 50, 70],
      q1: ({ sex }) => +(sex === 'male'),
      q2: ({ age }) => +(age > 60),
    });
    const { roles, asked } = await rolesIn(table);
    expect(asked[0].candidates.toSorted()).toEqual(['band', 'tier']);
    expect(roles.q1).toBe('protected evident');
  });

  it('is no recoding of an exact age, though that tells the people apart', async () => {
    const table = drawn({
      age: (_, at) => 20 + (at % 40) / 3,
      zork: (_, at) => YES_NO[((at % 40) * 7) % 3 ? 0 : 1],
      band: THREE,
    });
    expect((await rolesIn(table)).questions[0].candidates).toContain('zork');
  });

  it('that is open is no pass, though there is no trade-off', async () => {
    const table = [
      { a: 0, b: 0, c: 0 },
      { a: 1, b: 1, c: 1 },
    ];
    expect(await verify(table)).toMatchObject({ verdict: 'no-trade-off', isPass: false });
    expect(await verify(table, { label: 'c' })).toMatchObject({ verdict: 'no-trade-off', isPass: true });
  });
});

describe('a column is protected', () => {
  it.each([
    ['derived_race', [1, 2, 3]],
    ['applicantSex', [1, 2]],
    ['is_female', [0, 1]],
    ['race_label', [0, 1]],
    ['predicted_race', ['p', 'q']],
    ['race_code', [...Array(15).keys()]],
    ['p_white', [0.1, 0.5, 0.9]],
    ['q3', ['White', 'Black', 'Other']],
    ['q4', ['Homme', 'Femme']],
    ['q5', ['Catholic', 'Muslim', 'None']],
  ])('as %s, with %j', async (name, values) => {
    expect((await rolesIn(drawn({ [name]: values, label: [0, 1] }))).roles[name]).toBe('protected evident');
  });

  it.each([
    ['paint', ['White', 'Black', 'Red']],
    ['white_cells', [4.5, 6.1, 7.3, 9.9]],
    ['grade', ['A', 'B', 'F', 'M']],
    ['mortgage', YES_NO],
    ['had_sex', YES_NO],
  ])('but not as %s, with %j', async (name, values) => {
    const { roles, questions } = await rolesIn(drawn({ sex: SEX, [name]: values, label: [0, 1] }));
    expect([roles[name], questions.filter(({ about }) => about === 'protected')]).toEqual([
      'feature evident',
      [],
    ]);
  });

  it('as declared, each by itself, and never beside another role', async () => {
    const table = drawn({ sex: SEX, zork: THREE, quux: THREE, hired: [0, 1] });
    const audited = async (options) => {
      const result = await audit(table, options);
      return [result, ...result.otherReadings]
        .map(({ groupColumns }) => groupColumns.map(({ name }) => name).join())
        .sort();
    };
    expect(await audited({ protected: ['zork', 'quux'] })).toEqual(['quux', 'zork']);
    expect(await audited({ protected: ['sex'], group: ['zork', 'quux'] })).toEqual(['sex', 'zork,quux']);
    await expect(audit(table, { protected: ['sex', 'hired'], prediction: 'hired' })).rejects.toMatchObject({
      code: 'shared-role',
    });
  });

  it('by offer where it is age, marital or veteran status', async () => {
    const table = drawn({
      sex: SEX,
      age: [20, 40],
      q9: ['single', 'married'],
      is_veteran: [0, 1],
      hired: [0, 1],
    });
    const [offer] = (await audit(table)).questions;
    expect(offer).toMatchObject({ isOffer: true, candidates: ['age', 'q9', 'is_veteran'] });
    const { otherReadings, overall } = await audit(table, offer.answers[0].settings);
    expect([...overall.columns, otherReadings[0].groupColumns[0].name].sort()).toEqual(['age', 'sex']);
  });
});

describe('the shape of a table', () => {
  const cells = THREE.flatMap((team) => SEX.flatMap((sex) => [0, 1].map((hired) => ({ team, sex, hired }))));
  const counted = (name) => cells.map((cell, at) => ({ rownames: at + 1, ...cell, [name]: 100 + at }));

  it('shows a count, and row numbers', async () => {
    expect(await verify(counted('Freq'))).toMatchObject({
      rows: 1266,
      label: 'hired',
      features: ['team', 'sex'],
      questions: [],
    });
    expect((await verify(counted('Freq'), { count: '' })).rows).toBe(12);
  });

  it('refuses a count with a cell that is none', () =>
    expect(audit(counted('Freq').with(3, { ...counted('Freq')[3], Freq: '<5' }))).rejects.toMatchObject({
      code: 'bad-count',
    }));

  it.each(['zork', 'applicant_total'])('suggests that %s is a count, and asks', async (name) => {
    const { roles, asked } = await rolesIn(counted(name));
    expect([roles[name], asked[0].about]).toEqual(['count open', 'count']);
  });

  it('shows no count where another column tells the rows apart', async () => {
    const table = drawn({
      height: (_, at) => 150 + at / 9,
      debt: (_, at) => (at * 79) % 1009,
      sex: SEX,
      hired: [0, 1],
    });
    expect(await audit(table)).toMatchObject({ rows: 400, questions: [] });
  });

  it('shows that a column named like a count may be none', async () => {
    const result = await audit(drawn({ sex: SEX, n: [1, 2, 3], hired: [0, 1] }));
    expect([result.rows, result.questions[0].about]).toEqual([400, 'count']);
  });

  it('shows an id that repeats to be the person', async () => {
    const spec = { user_id: (_, at) => `u${at % 50}`, sex: (_, at) => SEX[at % 2], hired: [0, 1] };
    expect((await audit(drawn(spec))).rows).toBe(50);
    expect((await audit(drawn(spec), { person: '' })).rows).toBe(400);
  });

  it('shows any id to be the person if a protected column is the same within it', async () => {
    const table = drawn({
      loan_id: (_, at) => at % 50,
      race: (_, at) => ['White', 'Black'][at % 2],
      hired: [0, 1],
    });
    expect((await audit(table)).rows).toBe(50);
  });

  it('shows an id that is shared by both sexes to be none', async () => {
    const { roles, asked } = await rolesIn(drawn({ branch_id: (_, at) => at % 50, sex: SEX, hired: [0, 1] }));
    expect([roles.branch_id, asked]).toEqual(['feature evident', []]);
  });
});

it('a model’s score is no feature, and a bureau’s is one', async () => {
  const scores = [0.1, 0.5, 0.9];
  const table = drawn({
    score: scores,
    pd_score: scores,
    xgb_score: scores,
    p_default: scores,
    score_v2: scores,
    y_pred: [0, 1],
    credit_score: [500, 700],
    label: [0, 1],
  });
  expect((await verify(table)).features).toEqual(['credit_score']);
});

it('one column can be made a feature, and the others keep their roles', async () => {
  const table = drawn({ sex: SEX, degree: ['F', 'M'], score: [0.1, 0.5], band: THREE, label: [0, 1] });
  const { roles } = await rolesIn(table, { columns: { score: { feature: true } } });
  expect(Object.values(roles)).toEqual([
    'protected evident',
    'feature evident',
    'feature declared',
    'feature evident',
    'label evident',
  ]);
  expect((await verify(table, { columns: { score: { feature: true } } })).features).toEqual([
    'sex',
    'degree',
    'score',
    'band',
  ]);
});

describe('what is good for a person', () => {
  it.each([
    ['denied', YES_NO, 'no'],
    ['DEATH_EVENT', [0, 1], '0'],
    ['loan_approved', ['Ja', 'Nein'], 'Ja'],
    ['outcome', ['live', 'dead'], 'live'],
    ['decision', ['Refusé', 'Accepté'], 'Accepté'],
    ['label', ['Positive', 'Negative'], undefined],
    ['custody_awarded', [0, 1], undefined],
    ['layoff_selected', [0, 1], undefined],
    ['redundancy', ['Selected', 'Not selected'], undefined],
    ['not_defaulted', [0, 1], undefined],
    ['survived', [1, 2], undefined],
    ['outcome', ['Admitted', 'Discharged'], undefined],
  ])('in %s with %j is %s', async (name, values, favourable) => {
    const { columns, questions } = await rolesIn(drawn({ sex: SEX, [name]: values }));
    expect([columns[1].favourable, questions.some(({ about }) => about === 'favourable')]).toEqual([
      favourable,
      !favourable,
    ]);
  });

  it('as a flag is a value of the decisions, where the label has the same value the other way round', async () => {
    const table = drawn({
      sex: SEX,
      defaulted: [0, 1],
      approved: ({ defaulted }, _, random) => +(random() < 0.8 - 0.6 * defaulted),
    });
    const { predictionValues, favourable } = await audit(table, { prediction: 'approved', favourable: 1 });
    expect(predictionValues[favourable]).toBe('1');
  });

  it('in a score follows the label that it goes with', async () => {
    const favourableWhere = async (highMeansDefault) => {
      const score = ({ defaulted }, _, random) => random() + (defaulted === highMeansDefault ? 0.3 : 0);
      const result = await audit(drawn({ sex: SEX, defaulted: [0, 1], score }), { threshold: 0.6 });
      return result.isFavourableKnown && result.predictionValues[result.favourable];
    };
    expect([await favourableWhere(1), await favourableWhere(0)]).toEqual(['under 0.6', '0.6 or more']);
  });
});

it('a finer coding of a protected column is no input of advice', async () => {
  const origins = { Irish: 'White', Polish: 'White', Somali: 'Black', Jamaican: 'Black' };
  const label = ({ race }, _, random) => +(random() < (race === 'White' ? 0.8 : 0.3));
  const table = drawn({
    origin: Object.keys(origins),
    race: ({ origin }) => origins[origin],
    band: THREE,
    label,
  });
  expect((await minimize(table)).frontier.at(-1).features).toEqual(['band']);
});

describe('values', () => {
  it('that are a tick or a blank make two groups', async () => {
    const hired = ({ disability }, _, random) => +(random() < (disability ? 0.2 : 0.6));
    const result = await audit(drawn({ sex: SEX, disability: ['Y', ''], hired }));
    expect(result).toMatchObject({ verdict: 'exceeds', groups: [{ name: '(blank)' }, { name: 'Y' }] });
  });

  it('that a flag names are looked for in each protected column', async () => {
    const result = await audit(drawn({ sex: SEX, race: ['White', 'Black'], hired: [0, 1] }), {
      reference: 'Black',
    });
    expect(
      [result, ...result.otherReadings].map(({ ratio }) => ratio.isReferenceChosen && ratio.reference),
    ).toContain('Black');
  });

  it('are merged, renamed and counted as missing for one column alone', async () => {
    const table = drawn({ sex: [1, 2], action_taken: [1, 2, 3, 4] });
    const recode = { approved: [1, 2], denied: [3], '': [4] };
    const result = await audit(table, { columns: { action_taken: { recode } } });
    const decided = table.filter((row) => row.action_taken < 4);
    const rate = (sex) =>
      decided.filter((row) => row.sex === sex && row.action_taken < 3).length /
      decided.filter((row) => row.sex === sex).length;
    expect(result).toMatchObject({
      rows: decided.length,
      predictionValues: ['denied', 'approved'],
      isFavourableKnown: true,
    });
    expect(result.gap.estimate).toBeCloseTo(Math.abs(rate(1) - rate(2)), 12);
  });

  it('that are a few whole numbers are codes, unless they are said to be scores', async () => {
    const table = (name) => drawn({ sex: SEX, race: ['White', 'Black'], [name]: [1, 2, 3, 4] });
    expect((await audit(table('stage'), { prediction: 'stage' })).classes).toEqual(['1', '2', '3', '4']);
    await expect(audit(table('risk_score'))).rejects.toMatchObject({ code: 'score-without-threshold' });
    expect(
      (await audit(table('stage'), { score: 'stage', standard: 'll144' })).standard.median,
    ).toBeGreaterThan(1);
  });

  it('that are many numbers make bands of a group', async () => {
    const table = drawn({ age: (_, at) => 20 + (at % 50), hired: [0, 1] });
    const result = await audit(table, { group: 'age' });
    expect([result.groups.length, codesOf(result).includes('group-banded')]).toEqual([5, true]);
    expect((await audit(table, { group: 'age', columns: { age: { eachValue: true } } })).groups).toHaveLength(
      50,
    );
  });

  it('that are fractions make bands with round edges, from the lowest up', async () => {
    const result = await audit(drawn({ age: (_, at) => 20.01 + at / 8, hired: [0, 1] }));
    expect(result.groups.map(({ name }) => name)).toEqual([
      '<30',
      '30 to <40',
      '40 to <50',
      '50 to <60',
      '>=60',
    ]);
  });

  it('that list several answers are one in any order, and one click makes them all one', async () => {
    const race = ['White', 'Asian', 'Asian; White', 'White; Asian', 'Black; White', "I don't wish to answer"];
    const table = drawn({ race, hired: [0, 1] });
    const names = ({ groups }) => groups.map(({ name }) => name);
    const result = await audit(table);
    expect(names(result)).toEqual(['Asian', 'Asian; White', 'Black; White', 'White']);
    const [{ settings }] = result.notices.find(({ code }) => code === 'several-answers').answers;
    expect(names(await audit(table, settings))).toEqual(['Asian', 'Two or more', 'White']);
  });
});

describe('a table with an outcome and no model', () => {
  it('is audited as a record of decisions', async () => {
    const result = await audit(
      drawn({ sex: SEX, died: ({ sex }, _, random) => +(random() < (sex === 'male' ? 0.6 : 0.2)) }),
    );
    expect(result).toMatchObject({ prediction: 'died', label: null, favourable: 0, verdict: 'exceeds' });
  });

  it('compares means where the outcome is an amount', async () => {
    const result = await audit(
      drawn({ sex: SEX, wage: ({ sex }, _, random) => (sex === 'male' ? 20 : 10) + random() }),
    );
    expect(result.amounts).toMatchObject({
      column: 'wage',
      higher: 'male',
      difference: { estimate: expect.closeTo(10, 0) },
    });
  });

  it('asks whether a column that agrees with the truth is a model’s', async () => {
    const result = await audit(
      drawn({
        sex: SEX,
        y_true: [0, 1],
        zork: (row, _, random) => (random() < 0.8 ? row.y_true : 1 - row.y_true),
      }),
    );
    expect(result).toMatchObject({
      prediction: 'zork',
      label: 'y_true',
      questions: [{ about: 'prediction' }, {}],
    });
  });
});
