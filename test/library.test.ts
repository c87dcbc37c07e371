import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import * as library from '../src';
import { FACTS, SETTINGS } from '../src/options/settings';
import { COMMANDS } from '../src/runtime/commands';
import { CLI, workspace } from './support/cli';
import { ROOT, sampleFile } from './support/data';
import { csv, run } from './support/jobs';
import { blocksOf, PAGES } from './support/manual';

const { audit, learn, phi, plan, predict, verify, UserError } = library;
const DECISIONS = sampleFile('loan-decisions.csv');
const asJson = (result) => JSON.parse(JSON.stringify(result));
const manual = (page) => readFileSync(join(ROOT, 'docs', page), 'utf8');

describe('the library', () => {
  it('has a function for each command', () => {
    expect(Object.keys(library).sort()).toEqual([...Object.keys(COMMANDS), 'UserError'].sort());
  });

  it('gives what --json prints, from a path, from bytes, from records and through standard input', async () => {
    const printed = workspace().json('audit', DECISIONS, '--tolerance', '0.1', '--compare', 'male,female');
    const bytes = readFileSync(DECISIONS);
    for (const input of [DECISIONS, new Uint8Array(bytes), parse(bytes, { columns: true, cast: true })])
      expect(asJson(await audit(input, { tolerance: 0.1, compare: ['male', 'female'] }))).toEqual(printed);
    const piped = spawnSync(process.execPath, [CLI, 'audit', '-', '--tolerance', '0.1', '--json'], {
      input: bytes,
    });
    expect(JSON.parse(piped.stdout)).toEqual(printed);
  });

  it('reads numbers, booleans and absent keys in records as a file would give them', async () => {
    const records = Array.from({ length: 60 }, (_, at) => ({
      ...(at % 7 > 0 && { sex: at % 2 ? 'f' : 'm' }),
      score: at === 3 ? null : (at * 0.37) % 1,
      label: at % 3 === 0,
    }));
    const text = csv([
      ['score', 'label', 'sex'],
      ...records.map(({ score, label, sex }) => [score, label, sex]),
    ]);
    const [fromRecords, fromText] = await Promise.all(
      [records, Buffer.from(text)].map((input) => audit(input, { threshold: 0.5 })),
    );
    expect({ ...fromRecords, notices: [] }).toEqual({ ...fromText, notices: [] });
    expect(fromRecords.rows).toBe(59);
    expect(fromRecords.notices.find(({ code }) => code === 'empty-prediction').message).toContain('on row 4');
  });

  it('lays its options over the settings file, which a changed role partly resets', async () => {
    const { path } = workspace({
      't.csv': 'sex,a,b,prediction\nf,1,no,1\nm,0,yes,0\n',
      't.fairness.json': '{ "version": 1, "label": "a", "positive": 0, "tolerance": 0.2 }',
    });
    expect(await audit(path('t.csv'), { label: 'a' })).toMatchObject({
      labelValues: ['1', '0'],
      tolerance: 0.2,
    });
    expect(await audit(path('t.csv'), { label: 'b' })).toMatchObject({ labelValues: ['no', 'yes'] });
  });

  it('writes files, and plans with no table', async () => {
    const { path } = workspace();
    await learn(DECISIONS, { method: 'none', out: path('m.json'), report: path('r.md') });
    expect(readFileSync(path('r.md'), 'utf8')).toContain('fair-audit learn loan-decisions.csv');
    expect(
      await predict(sampleFile('loans.csv'), { model: path('m.json'), out: path('p.csv') }),
    ).toMatchObject({ rows: 2000 });
    expect((await plan(undefined, { epsilon: 1 })).rowsNeeded).toBeGreaterThan(1000);
  });

  it.each([
    ['bad-flag', /"tolerence" is not a known option/, () => audit(DECISIONS, { tolerence: 0.1 })],
    [
      'bad-flag',
      /--tolerance must be from 0 to 1, such as 0.05 for 5%/,
      () => audit(DECISIONS, { tolerance: 5 }),
    ],
    ['bad-flag', /--set is missing/, () => phi(DECISIONS)],
    [
      'bad-flag',
      /--model cannot be used with --prediction/,
      () => audit(DECISIONS, { model: 'm', prediction: 'p' }),
    ],
    ['bad-input', /no table/, () => verify(undefined)],
    ['bad-record', /not an object/, () => verify([{ a: 1, y: 0 }, [1, 1]])],
    ['no-rows', /no records/, () => verify([])],
    ['cannot-read', /no such file/, () => verify('absent.csv')],
  ])('throws a UserError of code %s that says %s', async (code, message, call) => {
    const error = await call().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe('every analysis resolves the same roles', () => {
  const rows = Array.from({ length: 200 }, (_, at) => [
    20 + (at % 3),
    at % 5,
    at % 2,
    (at >> 1) % 2,
    at % 7 < 3 ? 'f' : 'm',
  ]);
  const table = Buffer.from(csv([['age', 'job', 'prediction', 'paid', 'sex'], ...rows]));

  it('where the last column is the group', async () => {
    const labels = [
      await audit(table),
      await verify(table),
      { label: (await run('auditRoles', table)).label.name },
    ].map(({ label }) => label);
    expect(labels).toEqual(['paid', 'paid', 'paid']);
  });

  it('and never take a protected column for the label', async () => {
    expect(
      (await verify(Buffer.from(csv([['age', 'job', 'sex'], ...rows.map((row) => row.toSpliced(2, 2))]))))
        .label,
    ).toBe('job');
  });

  it('where known shares stand beside a column that is named like a group', async () => {
    const settings = { shares: { f: 0.4, m: 0.6 } };
    expect(await run('audit', table, settings)).toEqual(await audit(table, settings));
    expect((await run('auditRoles', table, settings)).groups).toEqual([]);
  });
});

describe('the manual', () => {
  it('lists every key of the settings file', () => {
    const section = manual('columns.md').split('## The settings file')[1].split('\n## ')[0];
    const ofTraining = manual('training.md').split('### Saved choices')[1].split('\n## ')[0];
    const firstCells = (section + ofTraining).match(/^\| `[^|]*/gm).join();
    const listed = [...firstCells.matchAll(/`(\w+)`/g)].map(([, key]) => key);
    expect(listed.sort()).toEqual(Object.keys({ ...SETTINGS, ...FACTS }).sort());
  });

  it('has examples in JavaScript that print what their comments say', () => {
    const { json, path } = workspace({ 'loan-decisions.csv': readFileSync(DECISIONS) });
    mkdirSync(path('node_modules'));
    symlinkSync(ROOT, path('node_modules/fair-audit'), 'junction');
    json('ways-out', sampleFile('loans.csv'), '--questionnaire', 'form.json');
    const browser = `const kept = new Map();
      const localStorage = { getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text) };`;
    const examples = PAGES.flatMap(blocksOf).filter(({ language }) => language === 'js');
    expect(examples).not.toEqual([]);
    for (const { text } of examples) {
      const options = { cwd: path('.'), input: browser + text, encoding: 'utf8' };
      const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
      const [, printed] = /console\.log\(.*; \/\/ (.*)/.exec(text);
      expect({ stderr, stdout }, text).toEqual({
        stderr: '',
        stdout: expect.toBeOneOf(printed.split(' or ').map((line) => `${line}\n`)),
      });
    }
  });

  const python = process.env.FAIR_AUDIT_PYTHON ?? '/usr/bin/python3';
  const hasPandas = spawnSync(python, ['-c', 'import pandas']).status === 0;
  it.runIf(hasPandas || process.env.CI)(
    'has a recipe for pandas that gives the library’s result',
    async () => {
      const [, recipe] = /```python\n([^`]*)```/.exec(manual('command-line.md'));
      const { path } = workspace({ 'loan-decisions.csv': readFileSync(DECISIONS) });
      const script = recipe.replace(
        '"fair-audit"',
        [process.execPath, CLI].map((word) => JSON.stringify(word)).join(),
      );
      const { stdout, stderr } = spawnSync(python, ['-c', `${script}print(json.dumps(result))`], {
        cwd: path('.'),
        encoding: 'utf8',
      });
      expect(stderr).toBe('');
      expect(JSON.parse(stdout.trim().split('\n').at(-1))).toEqual(
        asJson(await audit(DECISIONS, { tolerance: 0.1 })),
      );
    },
  );
});
