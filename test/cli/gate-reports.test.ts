import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../support/cli';
import { csv } from '../support/jobs';

const CELLS = [
  [1, 1, 1900],
  [1, 0, 100],
  [0, 1, 1700],
  [0, 0, 300],
];
const table = (...few) =>
  csv([
    ['sex', 'label', 'prediction', 'n'],
    ...['female', 'male'].flatMap((sex) => CELLS.map((cell) => [sex, ...cell])),
    ...few,
  ]);

describe('a gate’s report', () => {
  function reportOf(content, ...flags) {
    const { cli, path } = workspace({ 't.csv': content });
    const { status, stdout } = cli('audit', 't.csv', '--count', 'n', '--gate', '--report', 'r.md', ...flags);
    const text = readFileSync(path('r.md'), 'utf8').replace(/.*SHA-256.*/, '');
    return { status, stdout, text };
  }

  it('is the same whatever three people’s outcomes were, where the gate’s verdict is', () => {
    const [refused, mixed] = [
      reportOf(table(['other', 1, 0, 3])),
      reportOf(table(['other', 1, 0, 2], ['other', 0, 1, 1])),
    ];
    expect(refused.stdout).toMatch(/nobody there has/);
    expect([refused.status, mixed.status]).toEqual([1, 1]);
    expect(refused.text).toMatch(/✕ The gap exceeds/);
    expect(refused.text).toBe(mixed.text);
  });

  it('leaves no space where a sentence about them stood', () => {
    const { status, text } = reportOf(table(['other', 1, 1, 3]));
    expect([status, /\S {2}\S/.test(text)]).toEqual([3, false]);
  });

  it('does not say how a few people fared who gave no group', () => {
    const { status, stdout, text } = reportOf(table(['', 1, 0, 4]), '--tolerance', '0.024');
    expect(stdout.replace(/\s+/g, ' ')).toMatch(/treated unlike/);
    expect([status, /treated|✓ [A-Z]\w+ \w/.test(text)]).toEqual([3, false]);
  });

  it('says why its only table cannot be read', () => {
    const { status, text } = reportOf('');
    expect([status, text]).toEqual([2, expect.stringMatching(/0 of 1 file.*\| t\.csv \|/s)]);
  });

  it('has a new name in each line to paste', () => {
    const asking = csv([
      ['sex', 'area', 'prediction', 'n'],
      ...['F', 'M'].flatMap((sex) => [
        [sex, 'a', 1, 8000],
        [sex, 'a', 0, 2000],
        [sex, 'b', 1, 2000],
        [sex, 'b', 0, 8000],
      ]),
    ]);
    const { cli } = workspace({ 'a.csv': asking, 'b.csv': asking });
    const { stdout } = cli('audit', 'a.csv', 'b.csv', '--count', 'n', '--report=r.md');
    const lines = stdout.match(/^fair-audit audit .*/gm);
    expect(lines.map((line) => cli(...line.split(' ').slice(1)).status)).toEqual([0, 0]);
  });
});
