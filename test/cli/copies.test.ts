import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, watch } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { writeNewFiles } from '../../src/runtime/new-files';
import { CLI, workspace } from '../support/cli';

const PRIVATIZE = [
  'privatize',
  't.csv',
  '--column',
  'sex',
  '--epsilon',
  '0.5',
  '--categories',
  'f,m',
  '--out',
  'p.csv',
];
const settings = (keys) => JSON.stringify({ version: 1, ...keys });
const read = (path) => readFileSync(path, 'utf8');

function applicants(rows, hasLabel = true) {
  const random = seededRandom(rows);
  const pick = (...values) => values[Math.floor(random() * values.length)];
  const lines = Array.from({ length: rows }, () => {
    const [race, risk] = [pick('a', 'b'), Math.floor(random() * 10)];
    const late = random() < risk / 12 + (race === 'a' ? 0.1 : 0) ? 'yes' : 'no';
    return [pick('f', 'm'), race, risk, pick(0, 1), ...(hasLabel ? [late] : []), pick('yes', 'no')];
  });
  return [`sex,race,risk,prediction,${hasLabel ? 'late,' : ''}owns_home`, ...lines, ''].join('\n');
}

describe('a copy keeps the question', () => {
  it.each([
    [
      { prediction: 'risk', unlabelled: true, group: 'race' },
      { risk: { threshold: 5, below: true }, race: { reference: 'b', didNotSay: [] } },
    ],
    [
      { prediction: 'owns_home', label: 'late', group: ['race'] },
      { owns_home: { predicted: ['no'] }, late: { favourable: 'no' }, race: { compare: ['a', 'b'] } },
    ],
  ])('through privatize, with each fact under its column: %j', (roles, columns) => {
    const chosen = Object.assign({}, roles, ...Object.values(columns));
    const { json, path } = workspace({ 't.csv': applicants(200), 't.fairness.json': settings(chosen) });
    json(...PRIVATIZE);
    expect(JSON.parse(read(path('p.fairness.json')))).toEqual({ version: 2, ...roles, columns });
    expect(json('audit', 'p.csv').criteria).toEqual(json('audit', 't.csv').criteria);
  });

  it('through minimize, but for what is said of the columns that it drops', () => {
    const chosen = { label: 'late', favourable: 'no', group: 'race', reference: 'b', keep: ['race'] };
    const dropped = { prediction: 'prediction', predicted: [0], exclude: ['sex'] };
    const { json, path } = workspace({
      't.csv': applicants(200),
      't.fairness.json': settings({ ...chosen, ...dropped }),
    });
    json('minimize', 't.csv', '--out', 'm.csv');
    expect(JSON.parse(read(path('m.fairness.json')))).toEqual({
      version: 2,
      label: 'late',
      group: 'race',
      keep: ['race'],
      columns: { late: { favourable: 'no' }, race: { reference: 'b' } },
    });
  });

  it('through a model, onto new rows with a label or with none', () => {
    const { json, path } = workspace({
      't.csv': applicants(400),
      'new.csv': applicants(300, false),
      'known.csv': applicants(300),
    });
    const question = [
      '--group',
      'race',
      '--label',
      'late',
      '--favourable',
      'no',
      '--criterion',
      'equal-opportunity',
    ];
    json('learn', 't.csv', ...question, '--out', 'm.json');
    for (const name of ['new', 'known'])
      json('predict', `${name}.csv`, '--model', 'm.json', '--seed', '1', '--out', `${name}-p.csv`);

    const byRace = (file) => {
      const lead = json('audit', file);
      return [lead, ...lead.otherReadings].find(({ groupColumns }) => groupColumns[0].name === 'race');
    };
    expect(byRace('known-p.csv')).toMatchObject({
      label: 'late',
      criterion: 'equal-opportunity',
      groupColumns: [{ name: 'race' }],
    });
    const audit = byRace('new-p.csv');
    expect(audit).toMatchObject({ label: null, prediction: 'prediction', groupColumns: [{ name: 'race' }] });
    const rows = read(path('new-p.csv'))
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    const rates = ['a', 'b'].map((race) => {
      const group = rows.filter((row) => row[1] === race);
      return group.filter((row) => row.at(-1) === 'no').length / group.length;
    });
    expect(audit.ratio.estimate).toBeCloseTo(Math.min(...rates) / Math.max(...rates), 9);
  });

  it('where an apostrophe changes a name or a value that the settings use', () => {
    const table = `sex,@test,y\n${'f,+ve,1\nm,-ve,0\nf,-ve,1\nm,+ve,1\n'.repeat(20)}`;
    const { json } = workspace({
      't.csv': table,
      't.fairness.json': settings({ prediction: '@test', predicted: ['+ve'] }),
    });
    json(...PRIVATIZE, '--keep', 'y');
    expect(json('audit', 'p.csv').prediction).toBe("'@test");
  });
});

describe('settings that are there already', () => {
  it.each([
    settings({ privatized: { sex: { epsilon: 4 } } }),
    settings({ privatized: { sex: { plain: true } } }),
    settings({ privatized: { race: { epsilon: 1 } } }),
    settings({ count: 'risk' }),
    '{',
  ])('stop a copy that they contradict: %s', (leftover) => {
    const { cli, path } = workspace({ 't.csv': applicants(40), 'p.fairness.json': leftover });
    expect(cli(...PRIVATIZE)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('p.fairness.json already exists'),
    });
    expect(readdirSync(path('.')).sort()).toEqual(['p.fairness.json', 't.csv']);
  });

  it('are kept where they agree, with word of what they lack', () => {
    const leftover = settings({ privatized: { sex: { epsilon: 0.5 } } });
    const { json, path } = workspace({ 't.csv': applicants(40), 'p.fairness.json': leftover });
    expect(json(...PRIVATIZE, '--label', 'late').notices).toContainEqual({
      code: 'settings-kept',
      message: expect.stringContaining('"label"'),
    });
    expect(read(path('p.fairness.json'))).toBe(leftover);
  });
});

describe('a written file', () => {
  it('is no more readable than its source', () => {
    const { json, path } = workspace({ 't.csv': applicants(40) });
    chmodSync(path('t.csv'), 0o600);
    json(...PRIVATIZE, '--label', 'late', '--report', 'r.md');
    for (const name of ['p.csv', 'p.fairness.json', 'r.md'])
      expect(statSync(path(name)).mode & 0o777).toBe(0o600);
  });

  it('leaves nothing behind after Ctrl-C', async () => {
    const { path } = workspace({ 't.csv': `sex,y\n${'f,1\nm,0\n'.repeat(300_000)}` });
    const child = spawn(process.execPath, [CLI, ...PRIVATIZE, '--label', 'y', '--keep', 'y'], {
      cwd: path('.'),
    });
    const watcher = watch(path('.')).once('change', () => child.kill('SIGINT'));
    const [, signal] = await once(child, 'exit');
    watcher.close();
    expect({ signal, files: readdirSync(path('.')) }).toEqual({ signal: 'SIGINT', files: ['t.csv'] });
  });

  it('is taken back if the one that goes with it cannot be written', async () => {
    const { path } = workspace();
    const files = [path('a'), path('a')].map((name) => ({ path: name, pieces: ['text'] }));
    await expect(writeNewFiles(files)).rejects.toThrow('already exists');
    expect(readdirSync(path('.'))).toEqual([]);
  });

  it.each(['p.fairness.json', 'folder/', 'x'.repeat(300)])(
    'is not begun where the report cannot be: %s',
    (report) => {
      const { cli, path } = workspace({ 't.csv': applicants(40) });
      expect(cli(...PRIVATIZE, '--report', report).status).toBe(2);
      expect(existsSync(path('p.csv'))).toBe(false);
    },
  );

  it('keeps other columns as they were with --verbatim, which the notice offers', () => {
    const cells = ['+ve', '-5%', '+44 20 7946', '@home', '  padded ', '" a, b "', '" two\nlines"'];
    const table = `note , y,sex\r\n${cells.map((cell) => `${cell}, 1,f\r\n\r\n`).join('')}`;
    const { json, path } = workspace({ 't.csv': table });
    expect(json(...PRIVATIZE).notices).toContainEqual({
      code: 'formulas-escaped',
      message: expect.stringMatching(/2 cells.*--verbatim/),
    });
    json(...PRIVATIZE.with(-1, 'v.csv'), '--verbatim');
    expect(read(path('v.csv')).replace(/,[fm]\n/g, '\n')).toBe(
      `note , y,sex (ldp eps=0.5 k=2)\n${cells.map((cell) => `${cell}, 1\n`).join('')}`,
    );
  });
});

it('privatizes into no more groups than an audit takes', () => {
  const { json, cli, path } = workspace({ 't.csv': applicants(20) });
  const among = (count) =>
    PRIVATIZE.with(7, ['f', 'm', ...Array.from({ length: count - 2 }, (_, at) => `g${at}`)].join());
  expect(cli(...among(1001))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('more than 1,000'),
  });
  expect(existsSync(path('p.csv'))).toBe(false);
  json(...among(1000));
  expect(json('audit', 'p.csv', '--categories', among(1000)[7]).groups).toHaveLength(1000);
});

it('refuses the name of any file that it cannot write before it reads the table', () => {
  const { cli } = workspace({ 't.csv': 'no table', 'old.csv': 'kept' });
  for (const flag of ['--questionnaire', '--rules', '--questions'])
    expect(cli('ways-out', 't.csv', flag, 'old.csv').stderr).toContain('old.csv already exists');
  expect(cli('ways-out', 't.csv', '--rules', 'a.csv', '--questions', './a.csv').stderr).toContain(
    '--rules and --questions name the same file',
  );
});

it('says so where what may be a table of counts is read as one person to a row', () => {
  const { json } = workspace({
    't.csv': 'sex,prediction,label,people\nf,1,1,50\nf,0,0,9\nm,1,0,7\nm,0,1,40\nm,0,1,2\n',
  });
  const isWarned = (...words) => json(...words).notices.some(({ code }) => code === 'count-unused');
  for (const words of [
    ['audit', 't.csv'],
    ['verify', 't.csv', '--label', 'label'],
  ])
    expect([isWarned(...words), isWarned(...words, '--count', 'people')]).toEqual([true, false]);
  expect(isWarned(...PRIVATIZE)).toBe(true);
  expect(isWarned('verify', 't.csv', '--label', 'people')).toBe(false);
});
