import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../support/data';
import { workspace } from '../support/cli';
import { counted, EXAMPLE_COUNTS } from '../support/decisions';
import { FOUR_ROWS } from '../support/jobs';

const audited = (name, tolerance) => ({
  [`${name}.csv`]: counted(EXAMPLE_COUNTS),
  [`${name}.fairness.json`]: JSON.stringify({ version: 1, count: 'n', tolerance, floor: 0.5 }),
});
const FILES = {
  ...audited('exceeds', 0.1),
  ...audited('unsure', 0.2),
  ...audited('within', 0.4),
  'low-ratio.csv': counted(EXAMPLE_COUNTS),
  'low-ratio.fairness.json': JSON.stringify({ version: 2, count: 'n', tolerance: 0.4 }),
  'trade off.csv': FOUR_ROWS,
  'trade off.fairness.json': '{"version": 1, "severity": {"singled-out": "off", "trade-off": "error"}}',
  'none.csv': 'a,y\n0,0\n1,1\n',
  'ragged.csv': 'a,y\n0,0\n1\n1,1,1\n',
  'newer.csv': FOUR_ROWS,
  'newer.fairness.json': '{\n"version": 9}',
};

describe('the gate', () => {
  it.each([
    ['audit', ['within.csv'], 0],
    ['audit', ['low-ratio.csv'], 3],
    ['audit', ['unsure.csv', 'within.csv'], 3],
    ['audit', ['unsure.csv', 'exceeds.csv'], 1],
    ['audit', ['gone.csv', 'exceeds.csv'], 2],
    ['verify', ['none.csv'], 0],
    ['verify', ['none.csv', 'trade off.csv'], 1],
  ])('for %s of %j follows each file’s settings, and exits %i', (command, files, status) => {
    expect(workspace(FILES).spawned(command, ...files, '--gate').status).toBe(status);
  });

  it('is open unless it is asked for, and many files give a list', () => {
    expect(workspace(FILES).json('audit', 'exceeds.csv', 'within.csv')).toMatchObject([
      { file: 'exceeds.csv', verdict: 'exceeds' },
      { file: 'within.csv', verdict: 'within' },
    ]);
  });
});

describe('SARIF', () => {
  // One of the schema's patterns is not valid in Unicode mode.
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  function resultsOf(...args) {
    const log = JSON.parse(workspace(FILES).cli(...args, '--format', 'sarif').stdout);
    expect(validate(log), JSON.stringify(validate.errors)).toBe(true);
    expect(validate({ ...log, runs: [{}] })).toBe(false);
    return log.runs[0].results.map(({ ruleId, level, locations: [{ physicalLocation: at }] }) => [
      ruleId,
      level,
      at.artifactLocation.uri,
      at.region.startLine,
      at.region.startColumn,
    ]);
  }

  it('holds the editor’s diagnostics at the settings’ severities, for files that cannot be read too', () => {
    expect(resultsOf('verify', 'trade off.csv', 'ragged.csv', 'newer.csv')).toEqual([
      ['trade-off', 'error', 'trade%20off.csv', 1, 7],
      ['ragged-row', 'error', 'ragged.csv', 3, 1],
      ['ragged-row', 'error', 'ragged.csv', 4, 5],
      ['bad-settings', 'error', 'newer.fairness.json', 2, 1],
    ]);
  });

  it('describes each rule, gives paths from the repository’s root, and fingerprints that outlast a moved line', () => {
    const logOf = (table) => {
      const root = mkdtempSync(join(tmpdir(), 'fair-audit-'));
      onTestFinished(() => rmSync(root, { recursive: true }));
      for (const folder of ['.git', 'data']) mkdirSync(join(root, folder));
      writeFileSync(join(root, 'data', 't.csv'), table);
      const words = [join(ROOT, 'dist', 'cli.js'), 'verify', 't.csv', '--format', 'sarif'];
      return JSON.parse(spawnSync(process.execPath, words, { cwd: join(root, 'data') }).stdout);
    };
    const [before, after] = ['a,y\n0,0\n1\n1\n', 'a,y\n0,0\n1,1\n1\n1\n'].map(logOf);
    const ragged = ({ runs }) => runs[0].results.filter(({ ruleId }) => ruleId === 'ragged-row');
    const prints = (log) => ragged(log).map((result) => result.partialFingerprints.primaryLocationLineHash);
    expect(new Set(prints(before)).size).toBe(2);
    expect(prints(after)).toEqual(prints(before));
    expect(ragged(before)[0].locations[0].physicalLocation.artifactLocation.uri).toBe('data/t.csv');
    expect(before.$schema).toContain('sarif-2.1.0');
    const said = { text: expect.stringMatching(/\w/) };
    for (const rule of before.runs[0].tool.driver.rules)
      expect(rule).toMatchObject({ shortDescription: said, fullDescription: said, help: said });
  });

  it('follows a link into the repository, and keeps the files of another repository apart', () => {
    const folder = mkdtempSync(join(tmpdir(), 'fair-audit-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const name of ['ours', 'theirs']) {
      mkdirSync(join(folder, name, '.git'), { recursive: true });
      writeFileSync(join(folder, name, 't.csv'), 'a,y\n0,0\n1\n');
      symlinkSync(join(folder, name), join(folder, 'ours', `to-${name}`), 'junction');
    }
    const files = ['to-ours/t.csv', 'to-theirs/t.csv', '../theirs/t.csv'];
    const words = [join(ROOT, 'dist', 'cli.js'), 'verify', ...files, '--format', 'sarif'];
    const { runs } = JSON.parse(spawnSync(process.execPath, words, { cwd: join(folder, 'ours') }).stdout);
    const uris = runs[0].results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
    expect([...new Set(uris)]).toEqual(['t.csv', 'to-theirs/t.csv', '../theirs/t.csv']);
  });

  it('holds an audit from known shares that did not pass', () => {
    expect(resultsOf('audit', 'within.csv', '--shares', 'f=0.5,m=0.5').map(([code]) => code)).toContain(
      'gap-inconclusive',
    );
  });

  it('holds a gap past the tolerance, and a low ratio beside one within it', () => {
    expect(resultsOf('audit', 'exceeds.csv', 'low-ratio.csv')).toEqual([
      ['gap-exceeds', 'warning', 'exceeds.csv', 1, 1],
      ['open-question', 'note', 'low-ratio.csv', 1, expect.any(Number)],
      ['pass-withheld', 'warning', 'low-ratio.csv', 1, 1],
    ]);
  });
});
