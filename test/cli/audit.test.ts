import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../support/cli';
import { counted, EXAMPLE_COUNTS, LN_3 } from '../support/decisions';
import { codesOf, csv, recordsOf, frameOf } from '../support/jobs';

describe('fair-audit audit', () => {
  const files = { 't.csv': counted(EXAMPLE_COUNTS, 'z') };
  const ARGS = ['audit', 't.csv', '--group', 'z', '--prediction', 'prediction', '--count', 'n'];

  it.each(['3%', '3'])('says how to write a tolerance of %s', (tolerance) => {
    expect(workspace(files).cli(...ARGS, '--tolerance', tolerance).stderr).toMatch(' 0.03');
  });

  it.each([
    ['0.1', 'exceeds'],
    ['0.2', 'inconclusive'],
    ['0.4', 'within'],
  ])('at a tolerance of %s says %s', (tolerance, verdict) => {
    expect(
      workspace(files).json(
        ...ARGS,
        '--epsilon',
        String(LN_3),
        '--categories',
        'a,b',
        '--tolerance',
        tolerance,
        '--floor',
        '0.5',
      ),
    ).toMatchObject({
      verdict,
      criterion: 'equalized-odds',
      rows: 4800,
      gap: {
        estimate: expect.closeTo(0.25, 6),
        low: expect.closeTo(0.100719, 6),
        high: expect.closeTo(0.377664, 6),
      },
      uncorrectedGap: expect.closeTo(0.1, 6),
      groups: [{ name: 'a' }, { name: 'b' }],
    });
  });

  it.each([
    [['--epsilon', '0'], /--epsilon must be above 0/],
    [['--epsilon', '-1'], /above 0/],
    [['--epsilon', '1', '--categories', 'a,c'], /Line 3: "b" is not one of/],
    [['--reference', 'q'], /no group "q"/],
  ])('refuses %j', (args, message) =>
    expect(workspace(files).cli(...ARGS, ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    }),
  );
});

it('fair-audit plan works from assumed shares, with no file', () => {
  const [women, men] = [14_423 + 1769, 22_732 + 9918];
  const shares = `women=${women / (women + men)},men=${men / (women + men)}`;
  const plan = workspace().json(
    'plan',
    '--shares',
    shares,
    '--base-rates',
    `${1769 / women},${9918 / men}`,
    '--rates',
    '0.06,0.52',
    '--epsilon',
    '1',
    '--rows',
    '50000',
  );
  expect(plan).toMatchObject({
    rowsNeeded: 278_759,
    rowsNeededPlain: 34_131,
    epsilonNeeded: expect.closeTo(2.928, 3),
  });
});

describe('fair-audit privatize', () => {
  const rows = Array.from({ length: 400 }, (_, at) => [at % 2 ? 'F' : 'M', at % 2 ? 'Ms' : 'Mr', at % 7]);
  const table = csv([['sex', 'title', 'x'], ...rows, ['', '"=1+1"', '-5']]);
  const ARGS = ['privatize', 't.csv', '--column', 'sex', '--epsilon', '1', '--categories', 'f,m'];

  it('writes a declared copy in the declared spellings, with a column that was kept knowingly', async () => {
    const { json, path } = workspace({ 't.csv': table });
    const result = json(...ARGS, '--keep', 'title', '--out', 'p.csv');
    const [header, ...written] = await recordsOf(frameOf({ path: path('p.csv') }));
    expect(header).toEqual(['sex (ldp eps=1 k=2)', 'title', 'x']);
    written.sort();
    expect(written.shift()).toEqual(['', "'=1+1", '-5']);
    const others = (some) => some.map((row) => row.slice(1).join()).sort();
    expect(others(written)).toEqual(others(rows));
    expect(new Set(written.map(([sex, title]) => sex + title))).toEqual(
      new Set(['fMs', 'mMs', 'fMr', 'mMr']),
    );
    expect(codesOf(result)).toEqual(['kept-knowingly', 'rows-shuffled', 'formulas-escaped', 'blanks-kept']);
    expect(result.notices[0].message).toMatch(/^"title" is kept, and gives "sex" away/);
    expect(readFileSync(path('t.csv'), 'utf8')).toBe(table);
  });

  it('draws for each person of a counted row, and merges the rows', async () => {
    const { json, path } = workspace({ 't.csv': 'sex,x,n\nf,1,1000\nm,1,500\n' });
    json(...ARGS, '--count', 'n', '--out', 'p.csv');
    const [, ...written] = await recordsOf(frameOf({ path: path('p.csv') }));
    expect(written.map(([sex]) => sex)).toEqual(['f', 'm']);
    expect(Number(written[0][2]) + Number(written[1][2])).toBe(1500);
  });

  it('never overwrites, and leaves nothing behind when it refuses', () => {
    const { cli, path } = workspace({ 't.csv': table });
    expect(cli(...ARGS, '--out', 't.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('never overwrites'),
    });
    expect(cli(...ARGS.slice(0, -1), 'f,x', '--out', 'p.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Line 2: "M"'),
    });
    expect(readdirSync(path('.'))).toEqual(['t.csv']);
    expect(readFileSync(path('t.csv'), 'utf8')).toBe(table);
  });
});

it('fair-audit plan gives declared categories equal shares', () => {
  const { json } = workspace();
  const plan = (...args) => json('plan', '--epsilon', '1', ...args).rowsNeeded;
  expect(plan('--categories', 'a,b,c,d')).toBe(plan('--shares', 'a=0.25,b=0.25,c=0.25,d=0.25'));
});

it('categories that a spreadsheet would run are still known in the privatized file', () => {
  const { json } = workspace({ 't.csv': `blood,prediction\n${'+ve,1\n-ve,0\n+ve,0\n-ve,1\n'.repeat(25)}` });
  json(
    'privatize',
    't.csv',
    '--column',
    'blood',
    '--epsilon',
    '1',
    '--categories',
    '+ve,-ve',
    '--out',
    'p.csv',
  );
  expect(json('audit', 'p.csv', '--categories', '+ve,-ve').groups).toMatchObject([
    { name: '+ve' },
    { name: '-ve' },
  ]);
});
