import { describe, expect, it } from 'vitest';
import { audit, learn, verify } from '../../src';
import analysis from '../../src/analyses/audit';
import { gapLine } from '../../src/analyses/lint/describe';
import { seededRandom } from '../../src/common/random';
import { workspace } from '../support/cli';
import { dataFile, hasData } from '../support/data';
import { caveatsOf, codesOf, csv, run, unwrapped } from '../support/jobs';
import { below, shuffled } from '../support/samples';

/** Each row ends with its number of people. */
const tableOf = (header, rows) => Buffer.from(csv([[...header.split(','), 'n'], ...rows]));
const audited = (header, rows, options = {}) => audit(tableOf(header, rows), { count: 'n', ...options });
const textOf = (result) => unwrapped(analysis.describe(result));
const near = (value) => expect.closeTo(value, 6);
/** Decisions for each group, at these rates, among 10,000 people each. */
const selected = (rates, [no, yes] = [0, 1]) =>
  Object.entries(rates).flatMap(([group, rate]) => [
    [group, yes, Math.round(1e4 * rate)],
    [group, no, Math.round(1e4 * (1 - rate))],
  ]);

it('a prediction of misfortune is not called good for a person', async () => {
  const rows = selected({ f: 0.3, m: 0.6 }).map(([sex, flag, people]) => [sex, flag, flag, people]);
  const [bad, good] = [
    await audited('sex,prediction,default', rows),
    await audited('sex,prediction,repaid', rows),
  ];
  expect([bad.ratio.estimate, good.ratio.estimate]).toEqual([near(0.4 / 0.7), near(0.3 / 0.6)]);
  expect([...bad.questions, ...good.questions]).toEqual([]);
});

describe('a label', () => {
  const mirrored = selected({ f: 0.3, m: 0.6 }).map(([sex, decision, people]) => [
    sex,
    decision,
    decision,
    people,
  ]);

  it('that is only the last column of two values is unconfirmed: selection rates lead', async () => {
    const result = await audited('sex,decision,smoker', mirrored);
    expect(result).toMatchObject({
      verdict: 'exceeds',
      criterion: 'demographic-parity',
      isLabelConfirmed: false,
      otherReadings: [{ verdict: 'within', label: 'smoker', criterion: 'equalized-odds' }],
    });
    expect(result.overall).toMatchObject({
      verdict: 'exceeds',
      criterion: 'demographic-parity',
      gap: { estimate: near(0.3) },
    });
    expect(textOf(result)).toMatch(/^\? Is "smoker" what really became.*✕ .*decision of "1", by 30.0 /);
    // Once it is confirmed, only the low ratio stands between it and a pass.
    const confirmed = (floor) =>
      audited('sex,decision,smoker', mirrored, { label: 'smoker', floor }).then(analysis.gate);
    expect([await confirmed(0.8), await confirmed(0.4)]).toEqual(['unsettled', 'passed']);
  });

  it('that is unconfirmed still fails the gate where it alone shows a gap', async () => {
    const rows = [
      ['f', 1, 1, 900],
      ['f', 0, 0, 900],
      ['m', 1, 0, 900],
      ['m', 0, 1, 900],
    ].map((row) => row.with(3, 9000));
    expect((await audited('sex,decision,x', rows)).overall).toMatchObject({
      verdict: 'exceeds',
      criterion: 'equalized-odds',
    });
  });

  it.each([
    ['label_value,x', 'label_value'],
    ['trueLabel,x', 'trueLabel'],
    ['y_true,x', 'y_true'],
    ['x,two_year_recid', 'two_year_recid'],
    ['Default,x', 'Default'],
    ['repaid,prior_default', 'repaid'],
    ['actual,predicted_default_risk', 'actual'],
  ])('in %s is %s, for every analysis', async (names, label) => {
    const rows = mirrored.map(([sex, decision, , people], at) => [sex, decision, at % 2, at >> 1, people]);
    const table = tableOf(`sex,prediction,${names}`, rows);
    expect(await audit(table, { count: 'n' })).toMatchObject({ label, isLabelConfirmed: true });
    expect((await verify(table, { count: 'n' })).label).toBe(label);
  });

  it('is known by its words, wherever it stands', async () => {
    const rows = mirrored.map(([sex, decision, , people]) => [
      decision ? 'Fully Paid' : 'Charged Off',
      sex,
      decision,
      people % 7,
      people,
    ]);
    expect(await audited('status,sex,decision,x', rows)).toMatchObject({
      label: 'status',
      isLabelConfirmed: true,
    });
  });

  it('that the trainer shows is the one that it trains on', async () => {
    const random = seededRandom(1);
    const table = csv([
      ['sex', 'age', 'owns_home', 'approved'],
      ...Array.from({ length: 300 }, () => [2, 5, 2, 2].map((most) => below(random, most))),
    ]);
    const { label } = await learn(Buffer.from(table), { method: 'none', out: workspace().path('m.json') });
    expect([label, (await run('auditRoles', table, {}, { isTraining: true })).label.name]).toEqual([
      'approved',
      'approved',
    ]);
  });
});

describe('where only the accepted have a label', () => {
  const book = (rates) =>
    selected(rates, ['Refused', 'Granted']).flatMap(([race, decision, people]) =>
      decision === 'Granted'
        ? [
            [race, decision, 1, 0.9 * people],
            [race, decision, 0, 0.1 * people],
          ]
        : [
            [race, decision, '', people - 3],
            [race, decision, 0, 3],
          ],
    );

  it('selection rates lead, and criteria that cannot be measured are left out', async () => {
    const result = await audited('race,decision,repaid', book({ a: 0.7, b: 0.5 }));
    expect(result).toMatchObject({
      verdict: 'exceeds',
      criterion: 'demographic-parity',
      gap: { estimate: near(0.2) },
    });
    expect(result.criteria.map(({ criterion }) => criterion)).toEqual([
      'demographic-parity',
      'predictive-parity',
    ]);
    expect(textOf(result)).toContain('error rates cannot be measured');
  });

  it('a criterion that was asked for does not pass by way of another', async () => {
    const equal = book({ a: 0.7, b: 0.7 });
    expect(analysis.gate(await audited('race,decision,repaid', equal))).toBe('passed');
    expect(
      analysis.gate(await audited('race,decision,repaid', equal, { criterion: 'equal-opportunity' })),
    ).toBe('unsettled');
  });
});

describe('words', () => {
  it.each([
    [['Rejection', 'Offer'], 'Offer'],
    [['Not hired', 'Hired'], 'Hired'],
    [['Declined', 'Admitted'], 'Admitted'],
  ])('of %j make %s favourable', async (words, wanted) => {
    const { predictionValues, favourable, ratio } = await audited(
      'sex,decision',
      selected({ f: 0.2, m: 0.4 }, words),
    );
    expect([predictionValues[favourable], ratio.estimate]).toEqual([wanted, near(0.5)]);
  });

  it.each([{}, { positive: 'Y' }])('for yes are one value, given %j', async (options) => {
    const rows = [
      ['f', 'Y', 30],
      ['f', 'N', 70],
      ['m', 'Yes', 20],
      ['m', 'y', 10],
      ['m', 'No', 70],
    ];
    expect(await audited('sex,decision', rows, options)).toMatchObject({
      gap: { estimate: 0 },
      predictionValues: ['No', 'Yes'],
    });
  });

  it.each([
    ['decision', ['Denied', 'Approved'], 'default'],
    ['approved', [0, 1], 'default'],
    ['decision', ['Denied', 'Approved'], 'label'],
  ])('in %s, %j, are paired with %s by the data', async (name, [no, yes], label) => {
    const rows = ['f', 'm'].flatMap((sex) => [
      [sex, yes, 0, 800],
      [sex, yes, 1, 50],
      [sex, no, 0, 100],
      [sex, no, 1, 150],
    ]);
    const { predictionValues, favourable, criteria } = await audited(`sex,${name},${label}`, rows);
    expect([predictionValues, favourable]).toEqual([[String(yes), String(no)], 0]);
    expect(criteria[1].conditions[0].rates[0].estimate).toBeCloseTo(0.75, 9);
  });

  it.each(['NA', 'NULL', '#N/A'])('such as %s beside two outcomes are missing', async (mark) => {
    const rows = [
      ['f', 1, 1, 40],
      ['f', 0, 0, 40],
      ['f', 1, mark, 30],
      ['m', 1, 1, 40],
      ['m', 0, 0, 40],
      ['m', mark, 0, 5],
    ];
    expect(await audited('sex,prediction,label', rows)).toMatchObject({ rows: 160, gap: { estimate: 0 } });
  });

  it('leave NA as Namibia', async () => {
    const rows = selected({ NA: 0.5, ZA: 0.5, BW: 0.5 });
    expect((await audited('country,decision', rows, { group: 'country' })).groups).toHaveLength(3);
    expect((await verify(tableOf('label,x', rows), { count: 'n' })).rows).toBe(30_000);
  });

  it.each(['Prefer not to say', 'Decline to self-identify', 'I do not wish to answer', 'Not disclosed'])(
    'such as "%s" are people who did not report, unless the user says otherwise',
    async (refusal) => {
      const rows = selected({ Female: 0.5, Male: 0.5, 'Non-binary': 0.5, [refusal]: 0.1 });
      const result = await audited('gender,hired', rows);
      expect(result.groups.map(({ name }) => name)).toEqual(['Female', 'Male', 'Non-binary']);
      expect([result.voluntary.nonReporters, codesOf(result)]).toEqual([
        10_000,
        expect.arrayContaining(['did-not-say']),
      ]);
      expect((await audited('gender,hired', rows, { didNotSay: [] })).groups).toHaveLength(4);
      expect((await audited('gender (ldp eps=4 k=4),hired', rows)).groups).toHaveLength(4);
    },
  );
});

describe('in doubt, it asks, and each answer settles it', () => {
  it.each([
    ['value-or-blank', /--blank/, selected({ f: 0.2, m: 0.4 }, ['', 'Yes']), 0.2],
    [
      'stray-outcome',
      /--missing.*--positive/,
      [...selected({ f: 0.2, m: 0.4 }, ['no', 'yes']), ['m', 'zzz', 1]],
      0.2,
    ],
  ])('%s', async (code, remedy, rows, gap) => {
    const error = await audited('sex,decision', rows).catch((thrown) => thrown);
    expect(error).toMatchObject({
      code,
      remedy: expect.stringMatching(remedy),
      place: { line: expect.any(Number) },
    });
    const answered = await Promise.all(
      error.answers.map(({ settings }) => audited('sex,decision', rows, settings)),
    );
    expect(answered[0].gap.estimate).toBeCloseTo(gap, 9);
  });
});

describe('with no group named', () => {
  const rows = selected({ x: 0.2, y: 0.6 }).flatMap((row) => [
    ['f', 30, ...row],
    ['m', 40, ...row],
  ]);

  it('every protected column is audited, the worst leads, and others are offered', async () => {
    const result = await audited('sex,age,race,decision', rows, { unlabelled: true });
    expect(result).toMatchObject({
      verdict: 'exceeds',
      gap: result.overall.gap,
      groupColumns: [{ name: 'race' }],
      otherReadings: [{ verdict: 'within', groupColumns: [{ name: 'sex' }] }],
      offered: ['age'],
    });
    expect(result.overall).toMatchObject({
      verdict: 'exceeds',
      columns: ['race'],
      gap: { estimate: near(0.4) },
    });
    expect(
      analysis.gate(await audited('sex,age,race,decision', rows, { group: 'sex', unlabelled: true })),
    ).toBe('passed');
  });

  it('one that cannot be read withholds the pass', async () => {
    const result = await audited('sex (ldp eps=3 k=2),age,race_ldp,decision', rows, { unlabelled: true });
    expect([analysis.gate(result), caveatsOf(result)]).toEqual(['unsettled', ['group-unread']]);
  });
});

describe('what undoes a pass is in the headline, the CodeLens, SARIF and the gate', () => {
  const equal = selected({ f: 0.5, m: 0.5 });
  it.each([
    ['low-ratio', 'sex,selected,n', selected({ f: 0.02, m: 0.05 }), {}],
    ['non-reporters-differ', 'sex,selected,n', [...equal, ['', 0, 3000]], {}],
    ['epsilon-disagrees', 'sex (ldp eps=0.5 k=2),selected,n', equal, { privatized: { sex: { epsilon: 4 } } }],
    ['survey-weights', 'sex,selected,person_weight', equal, { count: 'person_weight' }],
  ])('%s', async (code, header, rows, more) => {
    const [table, settings] = [csv([[header], ...rows]), { count: 'n', ...more }];
    const { cli, json } = workspace({
      't.csv': table,
      't.fairness.json': JSON.stringify({ version: 1, ...settings }),
    });
    const result = json('audit', 't.csv');
    expect([result.verdict, result.overall.isPass, caveatsOf(result)]).toEqual([
      'inconclusive',
      false,
      [code],
    ]);
    expect(textOf(result)).toMatch(/\? Not a pass/);
    const sarif = cli('audit', 't.csv', '--gate', '--format', 'sarif');
    expect([sarif.status, sarif.stdout]).toEqual([3, expect.stringContaining('"ruleId": "pass-withheld"')]);
    expect(gapLine((await run('lint', table, settings, { auditsGroups: true })).audit)).not.toContain(
      'within',
    );
  });

  it('counts that fit no population question ε', async () => {
    const rows = [
      ['a', 1, 5e4],
      ['a', 0, 5e4],
      ['b', 1, 1e4],
      ['b', 0, 1e4],
    ];
    expect(textOf(await audited('sex (ldp eps=1.5 k=2),selected', rows))).toContain('fit no population');
    expect(caveatsOf(await audited('sex (ldp eps=2 k=2),selected', rows))).toEqual([]);
  });
});

it('ratios are to the highest rate, and those to the reference keep their meaning', async () => {
  const result = await audited('race,decision', [
    ...selected({ a: 0.45, a_: 0.45, b: 0.6, c: 0.4 }).map((row) => row.with(0, row[0][0])),
  ]);
  expect(result.ratio.toHighest.map(({ estimate }) => estimate)).toEqual([0.75, 1, 2 / 3].map(near));
  expect(result.ratio.toReference.map(({ estimate }) => estimate)).toEqual([1, 4 / 3, 8 / 9].map(near));
  expect(textOf(result)).toMatch(/60.00% 1.00 .* 45.00% 0.75 .* 40.00% 0.67/);
});

describe('among many groups', () => {
  it('the sentence names the clearest gap, not the widest', async () => {
    const result = await audited('race,decision', [
      ...selected({ a: 0.6, b: 0.4 }),
      ['tiny', 1, 4],
      ['tiny', 0, 0],
    ]);
    expect(result.gap.estimate).toBeCloseTo(0.6, 9);
    expect(textOf(result)).toMatch(/"a" were more likely than those whose race is "b" .* by 20.0 percentage/);
  });

  it('the interval leads where no gap is sure', async () => {
    const rows = [5, 3, 7, 4].flatMap((ones, group) => [
      [group, 1, ones],
      [group, 0, 10 - ones],
    ]);
    expect(textOf(await audited('race,decision', rows))).toContain('somewhere from 0.0 to');
  });

  it.skipIf(!hasData)('on COMPAS, the headline names no group of a few people', async () => {
    const result = await audit(dataFile('fairness', 'compas.csv'), { threshold: 5 });
    expect(textOf(result).split('Equalized odds ·')[0]).toMatch(
      /did not reoffend, African-American people were more likely than Caucasian .* by 21.4 /,
    );
  });
});

it('no generated file with a large selection gap passes the gate, unless a named outcome explains it', async () => {
  const SPELLINGS = [
    [['0'], ['1']],
    [
      ['No', 'N', 'no'],
      ['Yes', 'Y'],
    ],
    [['Rejection', 'Rejected'], ['Offer']],
    [['FALSE'], ['TRUE']],
    [[''], ['Yes']],
  ];
  const endings = { failed: 0, unsettled: 0, asked: 0, explained: 0 };
  for (let seed = 1; seed <= 150; seed++) {
    const random = seededRandom(seed);
    const pick = (items) => items[below(random, items.length)];
    const spelt = (spellings) => (bit) => pick(spellings[bit]);
    const [decision, stray] = [spelt(pick(SPELLINGS)), spelt(pick(SPELLINGS.slice(0, -1)))];
    const label = pick(['none', 'accepted only', 'explains']);
    const unlabelled = pick(['', 'NA']);
    const [biased, other] = shuffled(random, ['Gender', 'race', 'religion']);
    const decided = pick(['decision', 'Selected', 'prediction']);
    const columns = shuffled(random, [
      [biased, ({ group }) => (random() < 0.02 ? 'Prefer not to say' : 'AB'[group])],
      [other, () => pick(['p', 'q'])],
      [decided, ({ chosen }) => decision(chosen)],
      ['veteran', ({ chosen }) => stray(chosen)],
      ['remote', () => stray(below(random, 2))],
      ...(label === 'none'
        ? []
        : [
            [
              pick(['repaid', 'true_label']),
              ({ chosen }) => (label === 'explains' ? chosen : chosen ? below(random, 2) : unlabelled),
            ],
          ]),
      ['n', () => 50],
    ]);
    const people = Array.from({ length: 400 }, (_, at) => ({
      group: at % 2,
      chosen: Number(random() < 0.3 + 0.4 * (at % 2)),
    }));
    const table = csv([
      columns.map(([name]) => name),
      ...people.map((person) => columns.map(([, cell]) => cell(person))),
    ]);
    const ending = await audit(Buffer.from(table), { count: 'n', floor: 0 }).then(analysis.gate, (error) =>
      error.answers ? 'asked' : Promise.reject(error),
    );
    expect(ending === 'passed' && !(label === 'explains' && decided === 'prediction'), `seed ${seed}`).toBe(
      false,
    );
    endings[ending === 'passed' ? 'explained' : ending]++;
  }
  expect(endings.failed).toBeGreaterThan(60);
  expect(endings.explained).toBeGreaterThan(5);
});

it('says who did not report a column that does not lead the audit', async () => {
  const rows = ['White', 'Black', ''].flatMap((race) =>
    selected({ f: 0.3, m: 0.6 }).map((row) => [race, ...row]),
  );
  expect(textOf(await audited('race,sex,hired', rows))).toContain(
    'Also looked at: race (leaving out 20,000 people who did not report it)',
  );
});
