import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { audit, verify } from '../../src';
import { describeProblem } from '../../src/common/errors';
import { openPath } from '../../src/runtime/open-path';
import { joinFrames } from '../../src/table/compose/join-frame';
import { CLI, workspace } from '../support/cli';
import { duckdb, fixture, fixtureBytes, readPath, workbook } from '../support/formats';
import { runs } from '../support/fuzz';
import { codesOf, FOUR_ROWS } from '../support/jobs';

const NAMES = ['sex', 'town', 'years', 'score', 'label'];
const TYPES = "{sex: 'VARCHAR', town: 'VARCHAR', years: 'BIGINT', score: 'DOUBLE', label: 'BOOLEAN'}";
const FIRST = [
  ['f', 'Oslo', 1, 0.25, true],
  ['m', 'Oslo', 2, 0.75, false],
];
const person = fc.tuple(
  fc.constantFrom('f', 'm', 'm', null),
  fc.constantFrom('Oslo', 'a, "b"', 'two\nlines', '<é&😀>', '0401', '401', 'NaN', '}]', null),
  fc.constantFrom(-1, 0, 7, 2 ** 40, null),
  fc.integer({ min: 0, max: 1000 }).map((score) => score / 1000),
  fc.boolean(),
);

/** Without what depends on the layout or the clock. */
async function resultOf(input) {
  const results = [
    await audit(input, { threshold: 0.5 }),
    await verify(input, { features: ['town', 'years'] }),
  ];
  const incidental = ['milliseconds', 'notices', 'line', 'lines', 'isRow'];
  return JSON.parse(JSON.stringify(results, (key, value) => (incidental.includes(key) ? undefined : value)));
}

it('gives one result for one table in every format', async () => {
  const { path } = workspace();
  const property = fc.asyncProperty(fc.array(person, { minLength: 8, maxLength: 40 }), async (people) => {
    const rows = [...FIRST, ...people];
    const records = rows.map((row) => Object.fromEntries(NAMES.map((name, at) => [name, row[at]])));
    const csv = (some, delimiter = ',') =>
      stringify([NAMES, ...some], { delimiter, cast: { boolean: String } });
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
    mkdirSync(path('parts'), { recursive: true });
    const files = {
      'a.csv': csv(rows),
      'a.tsv.gz': gzipSync(csv(rows, '\t')),
      'a.jsonl': lines,
      'a.jsonl.gz': gzipSync(lines),
      'a.json': JSON.stringify(records, null, 1),
      'a.xlsx': workbook([NAMES, ...rows]),
      'parts/part-0.csv': csv(rows.slice(0, 5)),
      'parts/part-1.csv': csv([]),
      'parts/part-2.csv.gz': gzipSync(csv(rows.slice(5))),
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);
    await duckdb(
      `COPY (FROM read_csv('${path('a.csv')}', header = true, columns = ${TYPES})) TO '${path('a.parquet')}'`,
    );

    const expected = await resultOf(path('a.csv'));
    for (const name of ['a.tsv.gz', 'a.jsonl', 'a.jsonl.gz', 'a.json', 'a.xlsx', 'a.parquet', 'parts']) {
      expect(await readPath(path(name)), name).toEqual(await readPath(path('a.csv')));
      expect(await resultOf(path(name)), name).toEqual(expected);
    }
    for (const input of [records, readFileSync(path('a.parquet')), files['a.xlsx'], files['a.jsonl.gz']])
      expect(await resultOf(input)).toEqual(expected);
  });
  await fc.assert(property, runs(8));
});

describe('a file that another program wrote', () => {
  const lowerCase = (rows) =>
    rows.map((row) => row.map((cell) => cell.replace(/^(True|False)$/, (word) => word.toLowerCase())));

  it.each([
    'pandas.parquet',
    'pandas-named-index.parquet',
    'pandas-range-index.parquet',
    'pandas.jsonl.gz',
    'openpyxl.xlsx',
    ...['none', 'gzip', 'brotli', 'lz4', 'zstd'].map((codec) => `pyarrow-${codec}.parquet`),
  ])('%s holds the table that pandas wrote as CSV', async (name) => {
    expect(await readPath(fixture(name))).toEqual(lowerCase(await readPath(fixture('pandas.csv'))));
    const { gap } = await audit(fixture('pandas.csv'), { threshold: 0.7 });
    expect((await audit(fixture(name), { threshold: 0.7 })).gap).toEqual(gap);
  });

  it.each(['pandas-index.parquet', 'pandas-named-index.parquet', 'pandas-range-index.parquet'])(
    '%s has an index, which is no feature',
    async (name) => {
      const { label, features, notices } = await verify(fixture(name), { exclude: ['applied'] });
      expect([label, features]).toEqual(['label', ['sex', 'zip']]);
      expect(codesOf({ notices })).toContain('index');
    },
  );

  it('keeps every digit of decimals, times and 64-bit numbers, and leaves out a list', async () => {
    expect(await readPath(fixture('pyarrow-types.parquet'))).toEqual([
      ['id', 'amount', 'at', 'small', 'large', 'ratio', 'code', 'sex'],
      [
        '100000000000000000001',
        '-0.05',
        '2024-02-01 09:30:00.123456',
        '1',
        '18446744073709551615',
        '',
        '1',
        'f',
      ],
      ['', '12.50', '', '', '0', '1', '2', 'm'],
      ['-7', '', '1969-12-31 23:59:59.500', '-3', '', '', '', 'f'],
    ]);
    expect((await readPath(fixture('pyarrow-int96.parquet')))[1]).toEqual(['2024-02-01 09:30:00.123456']);
    expect(codesOf(await verify(fixture('pyarrow-types.parquet')))).toContain('nested-column');
  });

  it('is read across row groups, with more values than two bytes can number', async () => {
    const { path } = workspace();
    await duckdb(
      `COPY (SELECT 'k' || range AS k, range % 300 AS few FROM range(70000)) TO '${path('a.parquet')}' (ROW_GROUP_SIZE 20000)`,
    );
    const rows = (await readPath(path('a.parquet'))).slice(1);
    expect(rows.length).toBe(70000);
    expect(rows.findIndex(([key, few], at) => key !== `k${at}` || few !== String(at % 300))).toBe(-1);
  });
});

describe('a workbook', () => {
  it('says which sheet it read, and names a cell of the one chosen', async () => {
    const { notices } = await audit(fixture('openpyxl.xlsx'), { threshold: 0.5 });
    expect(notices.find(({ code }) => code === 'sheet-guessed').message).toMatch(/"People".*"Counts"/);
    const refusal = await audit(fixture('openpyxl.xlsx'), { sheet: 'counts', count: 'n' }).catch(
      describeProblem,
    );
    expect(refusal).toMatch(/^Cell C3: .*"many"/);
  });

  it('lists its sheets when one is not there', async () => {
    await expect(audit(fixture('openpyxl.xlsx'), { sheet: 'Staff' })).rejects.toMatchObject({
      code: 'unknown-sheet',
      remedy: 'Use one of "About", "People" and "Counts" (--sheet).',
    });
  });

  it('skips a title and a second header as CSV does', async () => {
    const rows = Array.from({ length: 10 }, (_, at) => [at % 2, at, 1]);
    const { path } = workspace({
      'a.xlsx': workbook([['Run on', 'Monday'], [], ['V1', 'V2', 'V3'], ['SEX', 'AGE', 'HIRED'], ...rows]),
    });
    expect(await readPath(path('a.xlsx'))).toEqual([
      ['V1', 'V2', 'V3'],
      ...rows.map((row) => row.map(String)),
    ]);
    expect((await readPath(path('a.xlsx'), { headerRow: 4 }))[0]).toEqual(['SEX', 'AGE', 'HIRED']);
  });
});

it('reads JSON with absent keys, NaN, long ids and a nested column', async () => {
  const { path } = workspace({
    'a.jsonl':
      '\uFEFF{"id": 9007199254740993, "x": NaN, "note": "NaN: 12345678901234567", "more": {}}\r\n\r\n{"x": 0.12345678901234566}',
  });
  expect(await readPath(path('a.jsonl'))).toEqual([
    ['id', 'x', 'note'],
    ['9007199254740993', '', 'NaN: 12345678901234567'],
    ['', '0.12345678901234566', ''],
  ]);
});

describe('a folder', () => {
  it('takes a column from the names of its partitions, and passes over Spark’s markers', async () => {
    const { path } = workspace({ 'out.fairness.json': '{ "version": 1, "threshold": 0.7 }' });
    await duckdb(
      `COPY (FROM '${fixture('pyarrow-none.parquet')}') TO '${path('out')}' (FORMAT parquet, PARTITION_BY (sex, zip))`,
    );
    for (const name of ['_SUCCESS', '.part-0.parquet.crc']) writeFileSync(path(`out/${name}`), 'x');
    const [parts, whole] = [
      await audit(`${path('out')}/`),
      await audit(fixture('pandas.csv'), { threshold: 0.7 }),
    ];
    expect([parts.rows, parts.gap]).toEqual([whole.rows, whole.gap]);
    expect((await readPath(path('out'))).map(([, zip]) => zip)).toContain('Zoë');
  });

  it('names the part that is at fault', async () => {
    const { path } = workspace({ 'a.csv': 'x,y\n1,2\n', 'b.csv': 'y,x\n3,4\n' });
    expect(await readPath(path('.'))).toEqual([
      ['x', 'y'],
      ['1', '2'],
      ['4', '3'],
    ]);
    writeFileSync(path('c.csv'), 'x,y\n1,2\n1\n');
    expect(await readPath(path('.')).catch(describeProblem)).toMatch(/^Line 3 of c\.csv: /);
    writeFileSync(path('c.csv'), 'x,z\n1,2\n');
    await expect(readPath(path('.'))).rejects.toMatchObject({ code: 'parts-differ' });
  });
});

describe('the command line', () => {
  it.each(['pandas.parquet', 'openpyxl.xlsx', 'pandas.jsonl.gz'])(
    'reads %s from standard input',
    async (name) => {
      const { stdout } = spawnSync(process.execPath, [CLI, 'audit', '-', '--threshold', '0.7', '--json'], {
        input: fixtureBytes(name),
      });
      expect(JSON.parse(stdout).gap).toEqual((await audit(fixture('pandas.csv'), { threshold: 0.7 })).gap);
    },
  );

  it('expands wildcards, leaving out settings files', () => {
    const table = fixtureBytes('pandas.csv');
    const { cli, json } = workspace({
      'q (1).csv': table,
      'q (2).csv': table,
      'q (2).fairness.json': '{ "version": 1 }',
    });
    expect(json('audit', 'q (?).*', '--threshold', '0.5').map(({ file }) => file)).toEqual([
      'q (1).csv',
      'q (2).csv',
    ]);
    expect(cli('audit', 'z*.csv').stderr).toContain('z*.csv: there is no such file');
    expect(cli('minimize', '*.csv').stderr).toContain('2 files match');
  });
});

it.each(['a.jsonl', 'a.xlsx', 'a.parquet', 'parts'])('%s holds several scores as numbers', async (name) => {
  const rows = [1, 2, 3].map((id) => [id, id / 4, id / 8]);
  const lines = rows.map(([id, p, q]) => JSON.stringify({ id, p, q })).join('\n');
  const { path } = workspace({ 'a.jsonl': lines, 'a.xlsx': workbook([['id', 'p', 'q'], ...rows]) });
  mkdirSync(path('parts'));
  writeFileSync(path('parts/0.jsonl'), lines);
  await duckdb(`COPY (FROM '${path('a.jsonl')}') TO '${path('a.parquet')}'`);
  const open = async () => (await openPath(path(name), {})).frame;
  const valuesOf = async (frame, fields) =>
    (await frame.load(fields, undefined, ...fields)).map(({ values }) => values && [...values]);
  const both = [
    [0.25, 0.5, 0.75],
    [0.125, 0.25, 0.375],
  ];
  expect(await valuesOf(await open(), [1, 2])).toEqual(both);
  const { frame } = await joinFrames(await open(), { name, frame: await open() }, 'id');
  expect(await valuesOf(frame, [1, 2, 3, 4])).toEqual([...both, ...both]);
});

it('speaks of rows where a table has no lines', () => {
  const rows = FOUR_ROWS.trim()
    .split('\n')
    .map((line) => line.split(','));
  const { cli } = workspace({ 'a.csv': FOUR_ROWS, 'a.xlsx': workbook([['A title'], [], ...rows]) });
  expect(cli('verify', 'a.csv').stdout).toContain('line 2 (0)');
  expect(cli('verify', 'a.xlsx').stdout).toContain('row 4 (0)');
  for (const words of [['verify'], ['verify', '--privacy', 'count'], ['phi', '--set', 'f1']]) {
    const { stdout } = cli(...words, 'a.xlsx');
    expect(stdout).toContain('The table starts on row 3');
    expect(stdout).not.toMatch(/\bline\b/i);
  }
});
