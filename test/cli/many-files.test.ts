import { chmodSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { audit, verify } from '../../src/index';
import { problemSection, writeSummaryReport } from '../../src/runtime/summary-report';
import { workspace } from '../support/cli';
import { csv, FOUR_ROWS, run } from '../support/jobs';

/** Each group's people, and how many of them are selected. */
const table = (groups) =>
  csv([
    ['sex', 'selected', 'n'],
    ...Object.entries(groups).flatMap(([name, [people, selected]]) => [
      [name, 'yes', selected],
      [name, 'no', people - selected],
    ]),
  ]);
const FILES = {
  'within.csv': table({ F: [9000, 4500], M: [9000, 4590] }),
  'unsure.csv': table({ F: [100, 50], M: [100, 55] }),
  'wide.csv': table({ F: [1000, 500], M: [1000, 650] }),
  'wider.csv': table({ F: [1000, 500], M: [1000, 800] }),
  'asks.csv': 'a,b,n\nx,y,10\ny,x,10\n',
};
const NAMES = [...Object.keys(FILES), 'gone.csv'];
const WORST_FIRST = ['asks.csv', 'gone.csv', 'wider.csv', 'wide.csv', 'unsure.csv', 'within.csv'];

const rowsIn = (markdown) =>
  [...markdown.split('## ')[0].matchAll(/^\| (.*) \|$/gm)].slice(2).map(([, row]) => row.split(' | '));

async function reportOf(files, options = {}, name = 'r.md') {
  const { path } = workspace(files);
  await audit(Object.keys(files).map(path), { count: 'n', ...options, report: path(name) });
  return readFileSync(path(name), 'utf8');
}

describe('many files', () => {
  it('give one table first, the worst at the top, in the terminal and in one report', () => {
    const { cli, path } = workspace(FILES);
    const { status, stdout } = cli('audit', ...NAMES, '--count', 'n', '--gate', '--report', 'r.md');
    expect(status).toBe(2);
    expect(stdout).toMatch(/^✕ 1 of 6 files passed/);
    expect(stdout.match(/(?<=^ {2})\w+\.csv/gm)).toEqual(WORST_FIRST);
    const report = readFileSync(path('r.md'), 'utf8');
    const rows = rowsIn(report);
    expect(rows.map(([file]) => file)).toEqual(WORST_FIRST);
    expect(rows.map(([, verdict]) => verdict).join()).toBe(
      '? Asks first,✕ Error,✕ Exceeds,✕ Exceeds,? Inconclusive,✓ Within',
    );
    expect(rows[2].slice(2)).toEqual([
      expect.stringMatching(/^30\.0 points \(2\d\.\d to 3\d\.\d\)$/),
      'gap by sex',
    ]);
    expect(report.match(/<summary>\n\n.*\.csv/g)).toHaveLength(6);
    expect(report).toContain('fair-audit audit wider.csv --count n');
  });

  it('give the library the list that --json prints, and a report in HTML', async () => {
    const { cli, path } = workspace(FILES);
    const paths = NAMES.map(path);
    const list = await audit(paths, { count: 'n', report: path('r.html') });
    expect(JSON.parse(JSON.stringify(list))).toEqual(
      JSON.parse(cli('audit', ...paths, '--count', 'n', '--json').stdout),
    );
    expect(list[0]).toEqual({ file: paths[0], ...(await audit(paths[0], { count: 'n' })) });
    expect(list.at(-1)).toMatchObject({ problem: { code: 'cannot-read' } });
    expect(readFileSync(path('r.html'), 'utf8')).toMatch(/1 of 6 files passed[^]*<details[^]*<svg/);
  });

  it('are verified likewise', async () => {
    const { path } = workspace({ 'none.csv': 'a,label\n0,0\n1,1\n', 'forced.csv': FOUR_ROWS });
    await verify(['none.csv', 'forced.csv'].map(path), { report: path('r.md') });
    expect(rowsIn(readFileSync(path('r.md'), 'utf8')).map((row) => row.slice(0, 2))).toEqual([
      ['forced.csv', '✕ Trade-off'],
      ['none.csv', expect.stringMatching(/No trade-off|Not a pass/)],
    ]);
  });

  it('give the editor the same report, a table at a time', async () => {
    const { path } = workspace();
    const section = await run('auditSection', FILES['wide.csv'], { count: 'n' }, { path: 'wide.csv' });
    const problem = { code: 'cannot-read', message: 'It is gone.', remedy: 'Restore it.' };
    const parts = [section, { path: 'gone.csv', problem }];
    await run('saveSummary', FOUR_ROWS, {}, { parts, out: path('r.md') });
    expect(rowsIn(readFileSync(path('r.md'), 'utf8'))).toEqual([
      ['gone.csv', '✕ Error', '', 'It is gone.'],
      ...rowsIn(await reportOf({ 'wide.csv': FILES['wide.csv'] })),
    ]);
  });

  it('lead with an amount where that has the verdict', async () => {
    const pay = 'sex,pay,n\nF,70,500\nF,90,500\nM,90,600\nM,110,600';
    expect(rowsIn(await reportOf({ 'pay.csv': pay }, { amount: 'pay' }))).toEqual([
      ['pay.csv', '✕ Exceeds', expect.stringMatching(/^20\.0% \(/), 'gap in pay by sex'],
    ]);
  });

  it('state the standing gap beside a tick for no growth', async () => {
    const text = 'sex,new,old,n\nF,yes,yes,30\nF,no,no,70\nM,yes,yes,60\nM,no,no,40';
    const report = await reportOf({ 't.csv': text }, { prediction: 'new', against: 'old', maxIncrease: 0 });
    expect(rowsIn(report)).toEqual([
      ['t.csv', '✓ Not grown', '0 points', 'change in the gap by sex, which is still 30.0 points'],
    ]);
  });
});

describe('the report of many files', () => {
  it('never replaces a file, and is refused before any work', () => {
    const { cli, path } = workspace(FILES);
    expect(cli('audit', 'wide.csv', 'wider.csv', '--report', 'wide.csv')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('already exists'),
    });
    expect(readFileSync(path('wide.csv'), 'utf8')).toBe(FILES['wide.csv']);
  });

  it.runIf(process.platform !== 'win32')('is as private as the most private of them', async () => {
    const { path } = workspace(FILES);
    chmodSync(path('wide.csv'), 0o600);
    await audit(NAMES.map(path), { count: 'n', report: path('r.md') });
    expect(statSync(path('r.md')).mode & 0o777).toBe(0o600);
  });

  it('holds nothing that under five people share, unless it is asked to', async () => {
    const files = {
      'few.csv': table({ M: [1000, 900], Xylophonist: [3, 0] }),
      'stray.csv': `${FILES['wide.csv'].trim()}\nF,yes,Xylophonist\n`,
    };
    const report = await reportOf(files);
    expect(report).not.toMatch(/xylophon/i);
    expect(rowsIn(report)[1].slice(0, 3)).toEqual(['few.csv', '✕ Exceeds', 'left out']);
    const whole = await reportOf(files, { includeRows: true });
    expect(rowsIn(whole).join()).toMatch(/Xylophonist.*90\.0 points/);
  });

  it('lets none of the users’ text come alive on GitHub', async () => {
    const names = ['@kim #12 GH-3', 'www.a.org https://b.org c@d.org', '<img src=x> [a](b) :tada: 1a2b3c4d'];
    const groups = Object.fromEntries(names.map((name, at) => [name, [1000, 200 * (at + 1)]]));
    const report = await reportOf({ '@team #1 <b>.csv': table(groups) });
    const prose = report.replace(/^( {4}.*|<details><summary>|<\/summary>|<\/details>)$/gm, '');
    expect(prose.replace(/\\./g, '')).not.toMatch(/[<[]/);
    // GitHub looks for these once the backslashes are gone.
    const rendered = prose.replace(/\\(.)/g, '$1');
    expect(rendered).not.toMatch(/[@#]\w|GH-3|www\.|:\/\/|:tada:|1a2b3c4d/);
    for (const name of names) expect(rendered.replaceAll('\u200B', '')).toContain(name);
  });

  it('fits a comment in Markdown, gives up the best files’ details first, and says so', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 40 }, (_, at) => [
        `${at}.csv`,
        table({ F: [1000, 500], M: [1000, 500 + 10 * at] }),
      ]),
    );
    const report = await reportOf(files);
    expect(report.length).toBeGreaterThan(55_000);
    expect(report.length).toBeLessThan(65_536);
    expect(rowsIn(report)).toHaveLength(40);
    const whole = report.match(/(?<=fair-audit audit )\d+/g).map(Number);
    expect(whole).toEqual(whole.map((_, at) => 39 - at));
    expect(report).toContain(`leaves out the details of the last ${40 - whole.length} files`);
  });

  it('fits however many there are', async () => {
    const { path } = workspace();
    const problem = { code: 'cannot-read', message: '表'.repeat(100), remedy: '' };
    const sections = await Promise.all(
      Array.from({ length: 1000 }, (_, at) => problemSection(`${at}.csv`, problem)),
    );
    await writeSummaryReport(sections, path('r.md'));
    const report = readFileSync(path('r.md'), 'utf8');
    expect(Buffer.byteLength(report)).toBeLessThan(65_536);
    expect(report).toContain(`the last ${1000 - rowsIn(report).length} rows of the table`);
  });
});
