import { mkdirSync, readFileSync } from 'node:fs';
import { tableFromIPC } from '@uwdata/flechette';
import fc from 'fast-check';
import { parquetMetadata } from 'hyparquet';
import { describe, expect, it } from 'vitest';
import { learn, minimize, predict, privatize } from '../../src';
import { openPath } from '../../src/runtime/open-path';
import { escapeFormula } from '../../src/table/formats/csv/formulas';
import { workspace } from '../support/cli';
import { duckdb, fixture, typesOf, workbook } from '../support/formats';
import { runs } from '../support/fuzz';
import { csv } from '../support/jobs';

const SEX = { column: 'sex', epsilon: 1, categories: ['f', 'm'] };

/** Awkward values of each of DuckDB's types. */
const FLAT = {
  BOOLEAN: ['true', 'false'],
  TINYINT: ['-128', '7'],
  UINTEGER: ['4294967295', '0'],
  BIGINT: ['-9223372036854775808', '9007199254740993'],
  UBIGINT: ['18446744073709551615', '1'],
  FLOAT: ['0.1', '-0.0', '0.0', 'nan'],
  DOUBLE: ['0.1', '-0.0', '0.0', 'nan', '-inf', '5e-324', '2'],
  'DECIMAL(4,2)': ['1.50', '-0.05'],
  'DECIMAL(38,10)': ['-1234567890123456789012345678.0123456789', '0'],
  VARCHAR: [
    '',
    ' ',
    ' a',
    'a ',
    '007',
    '1.50',
    'True',
    'a, "b"',
    'two\nlines ',
    '\tx',
    'é😀',
    'a\\b',
    '=1+1',
  ],
  BLOB: ['', '\\x00\\xFF', '\\xC4', '\\xD6', 'plain', '\\x5Cx00'],
  UUID: ['00000000-0000-0000-0000-000000000001', 'ffffffff-0000-4000-8000-00000000abcd'],
  DATE: ['0001-01-01', '9999-12-31'],
  TIME: ['09:30:00', '23:59:59.999999', '00:00:00', '24:00:00'],
  TIMESTAMP: ['9999-12-31 23:59:59.999999', '1969-12-31 23:59:59.5'],
  TIMESTAMP_NS: ['2024-02-01 09:30:00.123456789', '2024-02-01'],
  TIMESTAMPTZ: ['2024-02-01 09:30:00+05', '2024-02-01 00:00:00+00'],
};
const NESTED = {
  INTERVAL: ['14 months 3 days 1.5 seconds', '0 days'],
  JSON: ['{"a": 1.50}', '[]'],
  'BIGINT[]': ['[]', '[NULL]', '[9007199254740993, -1]'],
  'VARCHAR[][]': [`[[], NULL, [' a', '']]`, '[]'],
  'STRUCT(a DOUBLE, b DATE[])': ['{a: NULL, b: NULL}', '{a: 0.1, b: [2024-02-01, NULL]}'],
  'MAP(VARCHAR, STRUCT(c UBIGINT))': ['{}', '{k={c: 18446744073709551615}, l=NULL}'],
};
const VALUES = { ...FLAT, ...NESTED };
const TYPES = Object.keys(VALUES);
const nameOf = (type) => `c${TYPES.indexOf(type)}`;
const literal = (text) => (text === null ? 'NULL' : `'${text.replaceAll("'", "''")}'`);

/** Each is the row of a woman and of a man, so that nothing gives sex away. */
const rows = fc.array(fc.tuple(...TYPES.map((type) => fc.constantFrom(null, ...VALUES[type]))), {
  minLength: 20,
  maxLength: 30,
});

async function createTable(cells) {
  const all = cells.flatMap((row, at) =>
    ['f', 'm'].map((sex, twin) => `(${2 * at + twin}, '${sex}', ${at % 3}, ${at % 2}, ${row.map(literal)})`),
  );
  await duckdb(`CREATE OR REPLACE TABLE t AS
    SELECT id, sex, years, label, ${TYPES.map((type) => `${nameOf(type)}::VARCHAR::${type} AS ${nameOf(type)}`)}
    FROM (VALUES ${all}) v(id, sex, years, label, ${TYPES.map(nameOf)})`);
}

const from = (path) =>
  path.endsWith('.csv')
    ? `read_csv('${path}', header = true, delim = ',', quote = '"', escape = '"', all_varchar = true, allow_quoted_nulls = false)`
    : `'${path}'`;

/** As text, in which NaN is NaN and −0 is not 0. `minimize` drops the ids, and keeps the order. */
async function cellsOf(path, types, { order, cast = (...[name]) => name }) {
  const columns = types.map((type) => `(${cast(nameOf(type), type)})::VARCHAR`);
  return duckdb(`SELECT ${columns} FROM ${from(path)} ${order}`);
}

const inOwnType = (name, type) =>
  type === 'INTERVAL'
    ? `regexp_replace(${name}, 'P(.*)M(.*)DT(.*)S', '\\1 months \\2 days \\3 seconds')::INTERVAL`
    : `${name}${type in NESTED ? '::JSON' : ''}::${type}`;

describe('an independent reader finds the other columns of a copy as they were', () => {
  const model = async (path) => {
    const people = Array.from({ length: 200 }, (_, at) => [
      'fm'[at % 2],
      at % 3,
      Number(at % 3 > 0 && at % 7 > 0),
    ]);
    const training = workspace({ 't.csv': csv([['sex', 'years', 'label'], ...people]) }).path('t.csv');
    await learn(training, { keep: ['years'], out: path });
    return path;
  };
  const roles = { label: 'label', verbatim: true };
  const commands = {
    privatize: {
      types: TYPES,
      order: 'ORDER BY id::INT',
      run: (table, out) => privatize(table, { ...SEX, verbatim: true, out }),
    },
    predict: {
      types: TYPES,
      order: 'ORDER BY id::INT',
      run: (table, out, model) => predict(table, { model, verbatim: true, out }),
    },
    minimize: {
      types: Object.keys(FLAT),
      order: '',
      run(table, out) {
        const keep = Object.keys(FLAT).map(nameOf);
        return minimize(table, { ...roles, features: keep, keep, out });
      },
    },
  };

  it.each(Object.keys(commands))('from %s', async (command) => {
    const { types, order, run } = commands[command];
    const trained = command === 'predict' && (await model(workspace().path('model.json')));
    const layouts = fc.constantFrom(
      '',
      ', COMPRESSION zstd, PARQUET_VERSION v2',
      ', DICTIONARY_SIZE_LIMIT 0',
    );
    const property = fc.asyncProperty(rows, layouts, async (cells, layout) => {
      const { path } = workspace();
      const copy = async (table, name) => (await run(table, path(name), trained), path(name));
      const [parquet, text, parts] = ['a.parquet', 'a.csv', 'parts'].map(path);
      await createTable(cells);
      await duckdb(`COPY t TO '${parquet}' (FORMAT parquet${layout})`);
      await duckdb(`COPY t TO '${text}'`);
      mkdirSync(parts);
      for (const [at, test] of ['id < 8', 'id >= 8'].entries())
        await duckdb(`COPY (FROM t WHERE ${test}) TO '${parts}/${at}.parquet'`);

      const [typed, before] = [await cellsOf(parquet, types, { order }), await typesOf(parquet)];
      for (const out of [await copy(parquet, 'b.parquet'), await copy(parts, 'c.parquet')]) {
        expect(await cellsOf(out, types, { order })).toEqual(typed);
        expect(await typesOf(out)).toMatchObject(
          Object.fromEntries(types.map((type) => [nameOf(type), before[nameOf(type)]])),
        );
      }
      expect(await cellsOf(await copy(parquet, 'd.csv'), types, { order, cast: inOwnType })).toEqual(typed);
      for (const name of ['e.csv', 'f.parquet'])
        expect(await cellsOf(await copy(text, name), types, { order })).toEqual(
          await cellsOf(text, types, { order }),
        );
    });
    await fc.assert(property, { ...runs(4), endOnFailure: true });
  });
});

/** The lines of a copy, without the privatized column, which comes first. */
async function copied(name, content, options = {}) {
  const { path } = workspace({ [name]: content });
  await privatize(path(name), { ...SEX, ...options, out: path('copy.csv') });
  return readFileSync(path('copy.csv'), 'utf8').replace(/^(sex \(.*?\)|[fm]),/gm, '');
}

describe('a copy in text', () => {
  it('keeps names as they were written, and spaces in records of every kind', async () => {
    const body = `sex,age,age, padded ,,note\nf, 1,2 ,"",," a, ""b"" "\nm,\t3 , "4" ,,x,5'10" \n`;
    expect(await copied('a.csv', `\uFEFF${body}`)).toBe(
      `age,age, padded ,,note\n 1,2 ,"",," a, ""b"" "\n\t3 ,4,,x,"5'10"" "\n`,
    );
  });

  it('keeps the digits of JSON, and its lists and objects in their places', async () => {
    const lines = [
      '{"sex":"f","tags":[1.50, {"a":12345678901234567890}],"n":1.50,"id":12345678901234567890,"s":" a"}',
      '{"sex":"m","tags":"x,}","n":NaN,"id":1e3,"s":""}',
      '{"sex":"m"}',
    ];
    expect(await copied('a.jsonl', lines.join('\n'))).toBe(
      'tags,n,id,s\n"[1.50, {""a"":12345678901234567890}]",1.50,12345678901234567890, a\n"""x,}""",,1e3,""\n,,,\n',
    );
  });

  it('keeps the spaces of a sheet, and its repeated names', async () => {
    const book = workbook([
      ['sex', 'a', 'a'],
      ['f', ' x', 1],
      ['m', 'x ', 2],
      ['m', 'x', 3],
    ]);
    expect(await copied('a.xlsx', book)).toBe('a,a\n x,1\nx ,2\nx,3\n');
  });

  it('merges counted rows only where all that it keeps agrees', async () => {
    const records = [{ s: 'a' }, { s: 'a ' }, { s: '' }, {}, { tags: [1] }, { tags: [2] }].flatMap((record) =>
      ['f', 'm'].map((sex) => JSON.stringify({ sex, n: 50, ...record })),
    );
    const people = {};
    for (const line of (await copied('a.jsonl', records.join('\n'), { count: 'n' }))
      .split('\n')
      .slice(1, -1)) {
      const [n, ...rest] = line.split(',');
      people[rest.join()] = (people[rest.join()] ?? 0) + Number(n);
    }
    expect(people).toEqual({ 'a,': 100, 'a ,': 100, '"",': 100, ',': 100, ',[1]': 100, ',[2]': 100 });
  });

  it.each([
    ...[
      '+44 20 7946 0958',
      '+1 (555) 010-9999',
      '+49 30/123456',
      '+1-555-010-9999 x12',
      '-1.5%',
      '+3 %',
      '-$20',
    ],
    ...[
      '-€1.234,50',
      '-20 €',
      '-R$ 5',
      '-1,200.50 USD',
      '-CHF 20',
      ' -5',
      '-1e-7',
      '-',
      ' + ',
      '-inf',
      'a=b',
      '\tx',
    ],
  ])('leaves %j as it is', (cell) => expect(escapeFormula(cell)).toBe(cell));

  it.each([
    '=1',
    '@home',
    '+ve',
    '-2+3',
    '-A1',
    '-1-A1',
    '+1+cmd|a!A0',
    '-SUM(1)',
    '-$A$1',
    '+44 20 7946 0958&A1',
  ])('escapes %j, also after spaces', (cell) => {
    for (const spaces of ['', '  ', '\t', '\r', '\u00A0'])
      expect(escapeFormula(spaces + cell)).toBe(`${spaces}'${cell}`);
  });
});

describe('a copy in Parquet', () => {
  it.each([
    ['BIGINT', '1', '-20'],
    ['DOUBLE', '0.5', '2.0'],
    ['DOUBLE', '1e-07', '0.25'],
    ['DECIMAL(18,2)', '1.50', '-2.25'],
    ['BOOLEAN', 'true', 'false'],
    ...[
      ['007', '7'],
      ['1.50', '1.5'],
      ['2', '2.0'],
      [' 1', '2'],
      ['True', 'False'],
      ['-0.00', '1.50'],
      ['1e3', '1'],
      ['100000000000000000000', '1'],
    ].map((cells) => ['VARCHAR', ...cells]),
  ])('takes %s for the text %j and %j', async (type, ...cells) => {
    const { path } = workspace({ 'a.csv': `sex,x\nf,${cells[0]}\nm,${cells[1]}\nf,\n` });
    await privatize(path('a.csv'), { ...SEX, out: path('b.parquet') });
    expect((await typesOf(path('b.parquet'))).x).toBe(type);
    expect((await duckdb(`SELECT x::VARCHAR FROM '${path('b.parquet')}'`)).flat()).toEqual([...cells, null]);
  });

  it('makes no fraction of thousands that a point sets apart', async () => {
    const { path } = workspace({ 'a.csv': 'sex;pay;share\nf;1.234;0,5\nm;2.567;0,25\n' });
    await privatize(path('a.csv'), { ...SEX, out: path('b.parquet') });
    expect((await typesOf(path('b.parquet'))).pay).toBe('VARCHAR');
  });

  it('keeps the kinds of JSON, and of records', async () => {
    const records = [
      { sex: 'f', code: '1', n: 1.5, ok: true, tags: [1n] },
      { sex: 'm', code: '', n: 2, ok: null, tags: { a: NaN } },
    ];
    const out = workspace().path('b.parquet');
    await privatize(records, { ...SEX, out });
    expect(await typesOf(out)).toMatchObject({ code: 'VARCHAR', n: 'DOUBLE', ok: 'BOOLEAN', tags: 'JSON' });
    expect(await duckdb(`SELECT code, n, ok, tags FROM '${out}'`)).toEqual([
      ['1', 1.5, true, '[1]'],
      ['', 2, null, '{"a":"NaN"}'],
    ]);
  });

  it('holds all the values of parts that differ in type or lack a list, and of their folders', async () => {
    const { path } = workspace();
    const parts = {
      '007': `1::INT AS n, NULL::INT AS day, [1] AS tags`,
      '8': `${2 ** 40} AS n, DATE '2024-02-01' AS day`,
    };
    for (const [zip, columns] of Object.entries(parts)) {
      mkdirSync(path(`t/zip=${zip}`), { recursive: true });
      await duckdb(
        `COPY (SELECT unnest(['f', 'm']) AS sex, ${columns}) TO '${path(`t/zip=${zip}/0.parquet`)}'`,
      );
    }
    await privatize(path('t'), { ...SEX, out: path('b.parquet') });
    expect(await typesOf(path('b.parquet'))).toMatchObject({ n: 'BIGINT', day: 'DATE', tags: 'INTEGER[]' });
    expect(await duckdb(`SELECT DISTINCT zip, n, day, tags FROM '${path('b.parquet')}' ORDER BY 1`)).toEqual([
      ['007', '1', null, [1]],
      ['8', String(2 ** 40), '2024-02-01', null],
    ]);
    const { nested } = (await openPath(path('t'), {})).frame;
    const [{ spellings, codes }] = await nested.load([nested.names.indexOf('tags')]);
    expect(Array.from(codes, (code) => spellings[code])).toEqual(['[1]', '[1]', '', '']);
  });

  it('carries what Arrow and pandas noted of the columns that it keeps, and nothing of the others', async () => {
    const notesOf = (path) => {
      const all = parquetMetadata(new Uint8Array(readFileSync(path)).buffer).key_value_metadata;
      const [arrow, pandas] = ['ARROW:schema', 'pandas'].map(
        (key) => all.find((each) => each.key === key).value,
      );
      const { fields, metadata } = tableFromIPC(new Uint8Array(Buffer.from(arrow, 'base64'))).schema;
      expect(metadata.get('pandas')).toBe(pandas);
      return { fields, ...JSON.parse(pandas) };
    };
    const [table, out] = [fixture('pandas-notes.parquet'), workspace().path('b.parquet')];
    await privatize(table, { ...SEX, categories: ['female', 'male'], out });
    const [before, after] = [table, out].map(notesOf);
    expect(after.fields.slice(1)).toEqual(before.fields.slice(1));
    expect([after.columns, after.index_columns]).toEqual([before.columns.slice(1), ['id']]);
    expect([table, out].map((path) => readFileSync(path).includes('withheld'))).toEqual([true, false]);
    // The order of the categories is that of the dictionary.
    expect(readFileSync(out, 'latin1')).toMatch(/low.{1,6}unused.{1,6}high/s);
  });
});
