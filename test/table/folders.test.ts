import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { audit, privatize } from '../../src';
import { describeProblem } from '../../src/common/errors';
import { workspace } from '../support/cli';
import { fixtureBytes, readPath } from '../support/formats';

const part = (id) => `id,sex,prediction\n${id},f,1\n${id},m,0\n`;

/** A file's content, or `{ to }` for a link. */
function tree(files) {
  const { path } = workspace();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    if (content.to) symlinkSync(content.to, path(name));
    else writeFileSync(path(name), content);
  }
  return path;
}
const idsIn = async (folder) =>
  (await readPath(folder))
    .slice(1)
    .map(([id]) => id)
    .join('');
const refusalOf = (folder) => readPath(folder).catch(describeProblem);

it('reads plain subfolders, and parts with no ending by their first bytes', async () => {
  const path = tree({
    't/2024/q1/a.csv': part('a'),
    't/2025/000000_0': part('b'),
    't/2025/20250101_000000_00001_abcde_0f1e': gzipSync(part('c')),
    't/d.txt': part('d'),
    't/e': '{"id":"e","sex":"f","prediction":1}\n',
    'p/000000_0': fixtureBytes('pyarrow-none.parquet'),
    'p/more/000001_0': fixtureBytes('pyarrow-zstd.parquet'),
  });
  expect(await idsIn(path('t'))).toBe('aabbccdde');
  expect(await readPath(path('p'))).toHaveLength(1 + 48);
});

it('passes over what holds no rows in silence, and names what may', async () => {
  const silent = [
    'README',
    'README.md',
    '_SUCCESS',
    '.a.csv.crc',
    'a.fairness.json',
    'plot.png',
    '.git/HEAD',
    '~$a.xlsx',
  ];
  const path = tree({
    't/a.csv': part('a'),
    't/_temporary/0/b.csv': part('b'),
    't/_c.csv': part('c'),
    ...Object.fromEntries(silent.map((name) => [`t/${name}`, 'some words\n'])),
  });
  const { rows, notices } = await audit(path('t'));
  expect(rows).toBe(2);
  expect(notices.find(({ code }) => code === 'parts-hidden').message).toMatch(
    /^Passed over "_c.csv" and "_temporary":/,
  );
});

it.each([
  ['notes.txt', 'Exported on Monday\n'],
  ['old/000001_0', 'b,f,1\n'],
  ['part-1.orc', 'ORC\0\0\0'],
  ['more.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
])('refuses %s, which is no part, by name', async (name, content) => {
  expect(await refusalOf(tree({ 't/a.csv': part('a'), [`t/${name}`]: content })('t'))).toContain(name);
});

describe.skipIf(process.platform === 'win32')('a link', () => {
  it('is followed, and nothing is read twice', async () => {
    const path = tree({
      't/a.csv': part('a'),
      't/b.csv': { to: '../store/b' },
      't/c': { to: '../other' },
      't/d.csv': { to: 'a.csv' },
      't/e/loop': { to: '..' },
      't/f': { to: '..' },
      't/g.csv': { to: '../other/c.csv' },
      'store/b': part('b'),
      'store/unlinked.csv': part('x'),
      'other/c.csv': part('c'),
      'other/back': { to: '../t' },
    });
    expect(await idsIn(path('t'))).toBe('aabbcc');
    expect((await audit(path('t'))).notices.map(({ code }) => code)).toContain('parts-repeated');
  });

  it('leaves a partition its own name', async () => {
    const path = tree({
      't/latest': { to: 'year=2025' },
      't/year=2024/a.csv': part('a'),
      't/year=2025/a.csv': part('b'),
    });
    expect(await idsIn(path('t'))).toBe('2024202420252025');
  });

  it.each(['gone.csv', 'b.csv'])('to %s, which leads nowhere, is refused by name', async (to) => {
    expect(await refusalOf(tree({ 't/a.csv': part('a'), 't/b.csv': { to } })('t'))).toMatch(
      /^Cannot read .*b\.csv/,
    );
  });
});

it.each([
  ['Delta', '_delta_log/0.json'],
  ['Hudi', '.hoodie/hoodie.properties'],
  ['Iceberg', 'metadata/00001-a.metadata.json'],
])('refuses a table of %s from above it and from inside', async (kind, marker) => {
  const path = tree({
    'lake/a.csv': part('a'),
    [`lake/hires/${marker}`]: '{}',
    'lake/hires/data/year=2025/b.csv': part('b'),
  });
  for (const folder of ['lake', 'lake/hires', 'lake/hires/data', 'lake/hires/data/year=2025'])
    expect(await refusalOf(path(folder))).toContain(`${kind} table`);
  expect(await refusalOf(path('lake'))).toContain('hires');
});

it('keeps each part’s outer spaces in a copy', async () => {
  const path = tree({
    't/a.csv': 'sex,note\nf, a\nm,b\n',
    't/b.csv': 'note,sex\nc,f\nd,m\n',
    't/c.csv': 'note,sex\ne,f\nf ,m\n',
  });
  await privatize(path('t'), { column: 'sex', categories: ['f', 'm'], epsilon: 1, out: path('out.csv') });
  expect(
    parse(readFileSync(path('out.csv')))
      .map(([, note]) => note)
      .sort(),
  ).toEqual([' a', 'b', 'c', 'd', 'e', 'f ', 'note']);
});
