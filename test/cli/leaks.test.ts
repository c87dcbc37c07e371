import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { quoteName } from '../../src/analyses/sql/quoting';
import { seededRandom } from '../../src/common/random';
import { privatize, verify } from '../../src/index';
import { parseSettings } from '../../src/options/file';
import { table } from '../../src/render/table';
import { toTerminal } from '../../src/render/terminal';
import { CLI, workspace } from '../support/cli';

const read = (path) => readFileSync(path, 'utf8');

/** Sorted by site and then sex. One column marks a group of 6%, and half of the addresses are one person's. */
function staff() {
  const random = seededRandom(1);
  const rows = Array.from({ length: 600 }, (_, row) => {
    const race = row < 3 ? 'Tiny' : random() < 0.06 ? 'c' : random() < 0.5 ? 'a' : 'b';
    const email = row % 2 ? `own${row}@example.org` : `desk${row % 10}@example.org`;
    const score = Math.floor(random() * 10);
    const label = Number(random() < score / 10);
    return [Math.floor(row / 10), row % 10 < 5 ? 'f' : 'm', race, race === 'c', email, score, label];
  });
  return ['site,sex,race,club,contact,score,label', ...rows, ''].join('\n');
}
const TABLE = staff();

describe('a report’s command, beside the table alone', () => {
  const saved = {
    group: 'sex',
    prediction: 'score',
    threshold: 4,
    features: ['score'],
    bins: { score: [3, 7] },
  };
  it.each([
    'audit --tolerance 0.2',
    'plan',
    'phi --set score',
    'verify',
    'ways-out',
    'minimize',
    'learn --method none --out m.json',
    'sweep --epsilons 4 --seeds 1',
    'sql --dialect duckdb --table t',
  ])('repeats %s', (line) => {
    const [name, ...flags] = line.split(' ');
    const first = workspace({ 't.csv': TABLE, 't.fairness.json': JSON.stringify({ version: 1, ...saved }) });
    const { stdout, status } = first.cli(name, 't.csv', ...flags, '--report', 'r.md');
    const [, words] = /^ {4}fair-audit (.*)$/m.exec(read(first.path('r.md')));
    const cwd = workspace({ 't.csv': TABLE }).path('.');
    const again = spawnSync(`"${process.execPath}" "${CLI}" ${words}`, {
      shell: true,
      cwd,
      encoding: 'utf8',
    });
    const untimed = (text) => text.replace(/(under\s)?[\d.]+\sm?s\b/g, '').replace(/\s+/g, ' ');
    expect([status, untimed(again.stdout)]).toEqual([0, untimed(stdout)]);
  });
});

describe('what few people share', () => {
  it('stays out of a model, SARIF and a report, unless it is asked for', () => {
    const { cli, path } = workspace({ 't.csv': TABLE });
    const written = (name, ...asked) => {
      const audit = ['audit', 't.csv', '--group', 'race', '--threshold', '5', ...asked];
      cli('learn', 't.csv', '--group', 'race', '--method', 'none', '--out', `${name}.json`, ...asked);
      const sarif =
        cli(...audit, '--format', 'sarif', '--report', `${name}.html`).stdout +
        cli('verify', 't.csv', '--format', 'sarif', ...asked).stdout;
      return [read(path(`${name}.json`)), sarif, read(path(`${name}.html`))];
    };
    const holdsRare = (text) => /own\d+@|Tiny/.test(text);
    expect(written('plain').map(holdsRare)).toEqual([false, false, false]);
    expect(written('asked', '--include-rows').map(holdsRare)).toEqual([true, true, true]);
  });
});

describe('privatize', () => {
  const run = (column, categories, epsilon) => {
    const { path } = workspace({ 't.csv': TABLE });
    const keep = ['club', 'contact'];
    const options = { column, categories, epsilon, keep, out: path('p.csv'), report: path('r.md') };
    return privatize(path('t.csv'), options).then((result) => ({ ...result, report: read(options.report) }));
  };

  it('reports only the names of a column that marks one group and of addresses', async () => {
    const { exposedBy, report } = await run('race', ['a', 'b', 'c', 'Tiny'], 1);
    expect(exposedBy).toEqual(['club', 'contact']);
    expect(report).toContain('"club" and "contact"');
    expect(report).not.toMatch(/picks out|guess right/);
    expect(report).not.toContain(createHash('sha256').update(TABLE).digest('hex'));
  });

  it('shuffles rows that are sorted within sites, and warns of an ε that protects nobody', async () => {
    const { notices } = await run('sex', ['f', 'm'], 10);
    expect(JSON.stringify(notices)).toMatch(/Shuffled the rows.*protects nobody/);
  });
});

describe('odd text', () => {
  it('is cut short in a terminal, made inert in a report, and refused in a query', async () => {
    expect(toTerminal([table('t', ['Group'], [['x'.repeat(1e6)], ['y']])]).length).toBeLessThan(1000);
    expect(() => quoteName('duckdb', 'a\x1B[2J')).toThrow('safely');
    const { path } = workspace({ 't.csv': 'a\u202Eb,y\n0,0\n1,1\n' });
    await verify(path('t.csv'), { report: path('r.html'), features: ['a\u202Eb'] });
    expect(read(path('r.html'))).not.toContain('\u202E');
  });

  it.each([
    ['{"version":1,"label":"a","label":"b"}', 'given twice'],
    ['['.repeat(1e5), 'nested'],
    ['{"version":1,"bins":{"__proto__":-3}}', '__proto__'],
  ])('in the settings is refused with its cause (%#)', (text, cause) => {
    expect(() => parseSettings(text)).toThrow(cause);
  });
});
