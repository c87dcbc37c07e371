import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { parse } from 'csv-parse/sync';
import { afterAll, describe, expect, it } from 'vitest';
import { quoteName, quoteText } from '../../src/analyses/sql/quoting';
import { sampleFile } from '../support/data';
import { assertSameResults, queryFor, RESULTS, stored, TABLE_NAME, typeNames } from './compare';
import { awkwardTables, HOSTILE, PROBABILITIES, WEIGHTED } from './tables';

const folder = mkdtempSync(join(tmpdir(), 'fair-audit-sql-'));
const instance = await DuckDBInstance.create(':memory:', {
  threads: '1',
  autoinstall_known_extensions: 'false',
});
const database = await instance.connect();
afterAll(() => {
  database.closeSync();
  instance.closeSync();
  rmSync(folder, { recursive: true });
});

async function countsOf(table, typed, sample = table) {
  const { names, types, rows } = stored(table, typed);
  const columns = typeNames('duckdb', types).map((type, at) => `${quoteName('duckdb', names[at])} ${type}`);
  await database.run(`CREATE OR REPLACE TABLE ${quoteName('duckdb', TABLE_NAME)} (${columns})`);
  const appender = await database.createAppender(TABLE_NAME);
  for (const row of rows) {
    for (const cell of row) {
      if (cell === null) appender.appendNull();
      else appender.appendVarchar(cell);
    }
    appender.endRow();
  }
  appender.closeSync();
  const { query, countColumn } = await queryFor(sample, 'duckdb', `main.${TABLE_NAME}`);
  const file = join(folder, 'counts.csv');
  await database.run(`COPY (${query}) TO ${quoteText('duckdb', file)} (HEADER)`);
  return { counts: readFileSync(file), countColumn };
}

describe.each([
  ['text', false],
  ['their own types', true],
])('in columns of %s', (_, typed) => {
  it.each(awkwardTables(sampleFile))('counts give the raw result: $name', async (table) => {
    const { counts, countColumn } = await countsOf(table, typed);
    await assertSameResults(table, counts, countColumn);
    if (table.mostCells) expect(parse(counts).length - 1).toBeLessThanOrEqual(table.mostCells);
  });

  it('keeps ten billion people exact', async () => {
    const records = parse(
      'sex,prediction,label,n\nf,1,1,2500000001\nf,1,1,2500000002\nm,0,0,4999999995\nm,1,1,1\nf,0,0,1\n',
    );
    const table = { records, settings: { count: 'n' }, readings: [{}], jobs: ['verify', 'audit'] };
    const { counts } = await countsOf(table, typed);
    expect(String(counts)).toMatch(/,5000000003$/m);
    expect((await RESULTS.verify(counts, { count: 'people' })).rows).toBe(1e10);
    await assertSameResults(table, counts, 'people');
  });

  it.each(['1.5', '-1', '', 'many', '1e30', '12e456'])(
    'does not hide a count of "%s" that the sample lacks',
    async (bad) => {
      const sample = { records: parse('x,label,n\na,0,2\nb,1,3\n'), settings: { count: 'n' } };
      const { counts } = await countsOf({ records: [...sample.records, ['a', '0', bad]] }, typed, sample);
      await expect(RESULTS.verify(counts, { count: 'people' })).rejects.toThrow(/not a number of people/);
    },
  );

  it('bins values that the sample lacks', async () => {
    const sample = {
      records: parse('x,label\n1,n\n20,y\n'),
      settings: { bins: { x: [10] }, missing: ['NA'] },
    };
    const records = parse('x,label\n-400,n\n9.99,n\n10,y\n1e6,y\n na ,y\nNA,y\n?,n\n');
    const { counts } = await countsOf({ records }, typed, sample);
    expect(String(counts).trim().split('\n').slice(1).sort()).toEqual([',y,2', '10,y,2', '9,n,2', '?,n,1']);
  });
});

it('reads back every quoted value', async () => {
  for (const text of [...HOSTILE, '', '\r\n', "\t'\u00A0"]) {
    const result = await database.runAndReadAll(`SELECT ${quoteText('duckdb', text)}`);
    expect(result.getRows()).toEqual([[text]]);
  }
});

it('keeps a faulty weight or probability from passing unseen, and sums from being read without their weight', async () => {
  const [records, groupProbabilities] = [WEIGHTED, PROBABILITIES];
  const settings = { groupProbabilities, weight: 'w' };
  const audited = async (row, reading = settings) => {
    const { counts } = await countsOf({ records: [...records, row], settings }, false, {
      records,
      settings,
    });
    return RESULTS.audit(counts, { ...reading, count: 'people' }).catch(({ code }) => code);
  };
  expect(await audited(['f', '0.5', '0.2', '0.1', '1', '1', '1'])).toBe('bad-probabilities');
  expect(await audited(['f', '0.5', '0.2', '0.3', '-1', '1', '1'])).toBe('bad-weight');
  expect(await audited(records[2], { groupProbabilities })).toBe('bad-sums');
});
