import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import analysis from '../../src/analyses/audit';
import { seededRandom } from '../../src/common/random';
import { audit, UserError } from '../../src/index';
import { workspace } from '../support/cli';
import { runs } from '../support/fuzz';
import { caveatsOf, recordsCsv } from '../support/jobs';
import { below, shuffled } from '../support/samples';
import { drawn, THREE, YES_NO } from './support';

const SEX = ['female', 'male'];

/** A table in made-up words, with a gap by one column. Half also have a column of sex, by which there is none. */
function planted(seed) {
  const random = seededRandom(seed);
  const word = () =>
    Array.from({ length: 4 + below(random, 4) }, () => 'abcdefghijklmnopqrstuvwxyz'[below(random, 26)]).join(
      '',
    );
  const words = (count) => Array.from({ length: count }, word);
  const [group, truth, decision, other] = words(4);
  const size = 2 + below(random, 3);
  const [classes, groups] = [
    random() < 0.3 ? [0, 1, 2, 3].slice(0, size) : words(size),
    words(2 + below(random, 3)),
  ];
  const [missed, given] = shuffled(random, classes);
  const spec = {
    ...(random() < 0.5 && { sex: SEX }),
    [group]: groups,
    [other]: words(2 + below(random, 4)),
    [truth]: classes,
    [decision]: (row) =>
      row[group] === groups[0] && row[truth] === missed && random() < 0.9 ? given : row[truth],
  };
  const names = shuffled(
    random,
    Object.keys(spec).filter((name) => name !== truth || random() < 0.5),
  );
  return {
    decision,
    table: drawn(spec, 12_000, seed + 1).map((row) =>
      Object.fromEntries(names.map((name) => [name, row[name]])),
    ),
  };
}

it('with only the decision named, a large gap never passes, whatever the words', async () => {
  const gates = new Set();
  await fc.assert(
    fc.asyncProperty(fc.nat(1e9), async (seed) => {
      const { table, decision } = planted(seed);
      const gate = await audit(table, { prediction: decision }).then(analysis.gate, (error) => {
        if (!(error instanceof UserError && error.question)) throw error;
        return 'asked';
      });
      gates.add(gate);
      expect(gate).not.toBe('passed');
    }),
    runs(60),
  );
  expect([...gates]).toEqual(expect.arrayContaining(['asked', 'unsettled']));
});

describe('a pass', () => {
  const chance = (share) => (row, _, random) => +(random() < share(row));

  it('needs no flag on a clean table with no gap', () => {
    const table = drawn({ sex: SEX, prediction: [0, 1], label: [0, 1] }, 20_000);
    expect(workspace({ 't.csv': recordsCsv(table) }).cli('audit', 't.csv', '--gate').status).toBe(0);
  });

  it('waits, once, for the user to say whether a column with a gap is protected', async () => {
    const table = drawn(
      { sex: SEX, zork: THREE, quux: THREE, hired: chance(({ zork }) => (zork === 'a' ? 0.3 : 0.6)) },
      10_000,
    );
    const {
      overall,
      questions: [question],
    } = await audit(table);
    expect(overall).toMatchObject({ verdict: 'inconclusive', columns: ['sex'] });
    expect(question).toMatchObject({ about: 'protected', candidates: ['zork'] });
    const verdicts = question.answers.map(async ({ settings }) => (await audit(table, settings)).verdict);
    expect(await Promise.all(verdicts)).toEqual(['exceeds', 'within']);
  });

  it('is stopped by a low ratio either way, until the user says what is good', async () => {
    const table = drawn(
      { sex: SEX, prediction: chance(({ sex }) => (sex === 'male' ? 0.97 : 0.94)) },
      30_000,
    );
    const open = await audit(table);
    expect([caveatsOf(open), open.questions[0].about, open.questions[0].isOffer]).toEqual([
      ['favourable-unconfirmed'],
      'favourable',
      undefined,
    ]);
    const passes = open.questions[0].answers.map(
      async ({ settings }) => (await audit(table, settings)).overall.isPass,
    );
    expect(await Promise.all(passes)).toEqual([true, false]);
  });

  it('does not rest on a label that the decisions settle', async () => {
    const approved = chance(({ sex }) => (sex === 'male' ? 0.6 : 0.5));
    const table = drawn(
      { sex: SEX, approved, repaid: (row, _, random) => +(row.approved && random() < 0.9) },
      20_000,
    );
    expect(await audit(table, { criterion: 'equal-opportunity' })).toMatchObject({
      verdict: 'exceeds',
      criterion: 'demographic-parity',
    });
  });

  it('holds under each column that may be the label', async () => {
    const spec = { sex: SEX, prediction: [0, 1], readmitted: [0, 1] };
    const options = { group: 'sex' };
    expect((await audit(drawn({ ...spec, died: [0, 1] }, 20_000), options)).overall.isPass).toBe(true);

    const skewed = (row, _, random) =>
      row.sex === 'male' && random() < 0.5 ? row.prediction : below(random, 2);
    const result = await audit(
      drawn({ sex: SEX, prediction: [0, 1], zork: THREE, died: skewed, readmitted: [0, 1] }, 20_000),
      options,
    );
    expect([result.label, caveatsOf(result)]).toEqual(['readmitted', ['question-open']]);
  });

  it.each([
    [
      'another column may hold the predictions',
      { sex: SEX, prediction: [0, 1], prediction_v2: [0, 1] },
      {},
      'question-open',
    ],
    [
      'another column may hold the decisions',
      { sex: SEX, loan_status: YES_NO, offer_accepted: YES_NO, band: THREE },
      { unlabelled: true },
      'question-open',
    ],
    ['the outcome is open', { sex: SEX, zork: YES_NO, quux: YES_NO }, {}, 'question-open'],
    [
      'everyone is on one side of the cut-off',
      { sex: SEX, score: [0.1, 0.2] },
      { threshold: 0.5 },
      'one-decision',
    ],
    ['we chose one class of the label', { sex: SEX, prediction: [0, 1], label: THREE }, {}, 'class-guessed'],
  ])('is withheld where %s', async (_, spec, options, code) => {
    const result = await audit(drawn(spec, 30_000), options);
    expect([result.verdict, caveatsOf(result)]).toEqual(['inconclusive', [code]]);
  });

  it('becomes a failure where a stratum clearly exceeds, and the gap stays everyone’s', () => {
    const hired = chance(({ sex, team }) => (team === 't0' && sex === 'male' ? 0.7 : 0.5));
    const table = drawn({ sex: SEX, team: (_, at) => `t${at % 10}`, hired }, 30_000);
    const { status, stdout } = workspace({ 't.csv': recordsCsv(table) }).cli(
      'audit',
      't.csv',
      '--by',
      'team',
      '--gate',
      '--json',
    );
    const { verdict, gap } = JSON.parse(stdout);
    expect([status, verdict, gap.high < 0.05]).toEqual([1, 'exceeds', true]);
  });
});

it('a question on the command line lists the values, and ends with a line that answers it', () => {
  const { cli } = workspace({
    'my table.csv': recordsCsv(drawn({ band: THREE, zork: YES_NO, 'got it': YES_NO })),
  });
  const { status, stdout, stderr } = cli('minimize', 'my table.csv', '--seed', '2');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/"got it": "(yes|no)" 5\d%, "(yes|no)" \d\d%/);
  expect(stderr.trimEnd().split('\n').at(-1)).toBe(
    "fair-audit minimize 'my table.csv' --seed 2 --label 'got it'",
  );
  expect(cli('minimize', 'my table.csv', '--seed', '2', '--label', 'got it').status).toBe(0);
  expect(cli('verify', 'my table.csv').stdout).toMatch(/^\? Which column[^]*--label 'got it'\n$/);
});

it('a copy keeps the count that only the original’s rows showed', () => {
  const rows = THREE.flatMap((band) =>
    SEX.flatMap((sex) =>
      [0, 1].map((hired) => ({ band, sex, hired, n: (band === 'a') === !hired ? 900 : 100 })),
    ),
  );
  const { json } = workspace({ 't.csv': recordsCsv(rows) });
  json(
    'privatize',
    't.csv',
    '--column',
    'sex',
    '--epsilon',
    '1',
    '--categories',
    'female,male',
    '--out',
    'p.csv',
  );
  expect(json('columns', 'p.csv')).toMatchObject({
    people: 6000,
    columns: [{}, {}, {}, { role: 'count', basis: 'declared' }],
  });
});
