import { describe, expect, it } from 'vitest';
import { SQL_DIALECTS } from '../../src/analyses/sql/syntax';
import { quoteName, quoteTable, quoteText } from '../../src/analyses/sql/quoting';
import { workspace } from '../support/cli';
import { sampleFile } from '../support/data';
import { messageOf } from '../support/jobs';
import { queryFor } from './compare';
import { awkwardTables } from './tables';

const tableNamed = (name) => awkwardTables(sampleFile).find((table) => table.name === name);
const withHeader = (...names) => ({ records: [names, names.map(() => '0'), names.map(() => '1')] });

describe('quoting', () => {
  const text = 'a\'"`\\\n$';
  it.each([
    ['spark', "'a\\'\"`\\\\\\u000a\\u0024'", '`a\'"``\\\n$`'],
    ['duckdb', "('a''\"`\\' || chr(10) || '$')", '"a\'""`\\\n$"'],
    ['postgres', "E'a''\"`\\\\\\u000a$'", '"a\'""`\\\n$"'],
    ['bigquery', "'a\\'\"`\\\\\\u000a$'", '`a\'"\\`\\\\\\u000a$`'],
  ])('follows the rules of %s', (dialect, value, name) => {
    expect(quoteText(dialect, text)).toBe(value);
    expect(quoteName(dialect, text)).toBe(name);
  });

  it('quotes each part of a table’s name', () => {
    expect(quoteTable('bigquery', 'my-project.risk.loans')).toBe('`my-project`.`risk`.`loans`');
    expect(quoteTable('postgres', 'risk."v1.2"')).toBe('"risk"."v1.2"');
    expect(quoteTable('duckdb', 'x"; DROP TABLE y')).toBe('"x""; DROP TABLE y"');
    for (const name of ['', 'a..b', 'a.']) expect(() => quoteTable('spark', name)).toThrow(/not the name/);
  });

  it('refuses a name that Spark would fill in', () => {
    expect(() => quoteName('spark', '${env:HOME}')).toThrow(/cannot be written safely/);
  });
});

describe.each(SQL_DIALECTS)('the query for %s', (dialect) => {
  it('groups once, without identifiers', async () => {
    const result = await queryFor(tableNamed('blanks, spellings and identifiers'), dialect);
    expect(result.query.match(/GROUP BY/g)).toHaveLength(1);
    expect(result.query).not.toContain(quoteName(dialect, 'id'));
    expect(messageOf(result, 'sql-read')).toContain('--count people');
  });

  it('finds a free name for the count', async () => {
    expect(
      (await queryFor({ ...withHeader('People', 'people_2', 'y'), settings: { count: '' } }, dialect))
        .countColumn,
    ).toBe('people_3');
  });
});

describe('the query for PostgreSQL', () => {
  it.each(['edges', 'decimal commas', 'Swiss thousands', 'wide digits'])(
    'holds no character that a database’s encoding could lack: %s',
    async (name) => {
      const { query } = await queryFor(tableNamed(name), 'postgres');
      expect(query).not.toMatch(/\P{ASCII}|\\u(?!00[0-7])/u);
    },
  );

  it('matches a missing value outside ASCII by its bytes', async () => {
    const { query } = await queryFor(tableNamed('Swiss thousands'), 'postgres');
    expect(query).toContain(String.raw`'UTF8'), 'escape') IN (E'\\342\\200\\224')`);
  });

  it('spells an unseen space in a way that SQL_ASCII takes', () => {
    expect(quoteText('postgres', 'a\u00A0')).toBe(`('a' || CONVERT_FROM(DECODE('c2a0', 'hex'), 'UTF8'))`);
  });

  it('makes text of a boolean, which would be exported as t or f', async () => {
    const { query } = await queryFor(tableNamed('booleans'), 'postgres');
    expect(query).toContain('CAST(t."label" AS TEXT) AS');
  });

  it('bounds a number before it makes a double of it', async () => {
    const { query } = await queryFor(tableNamed('a cut-off'), 'postgres');
    expect(query.match(/END AS DOUBLE PRECISION|DOUBLE PRECISION|NUMERIC/g)).toEqual([
      'END AS DOUBLE PRECISION',
      'NUMERIC',
    ]);
  });
});

it('refuses the columns of a joined file, unless none is read', () => {
  const { cli } = workspace({
    't.csv': 'id,job,prediction,label\np1,a,0,0\np2,b,1,1\np3,a,1,0\n',
    'people.csv': 'id,town\np1,x\np2,y\np3,x\n',
  });
  const sql = (...flags) =>
    cli(
      'sql',
      't.csv',
      '--join',
      'people.csv',
      '--on',
      'id',
      '--dialect',
      'duckdb',
      '--table',
      't',
      ...flags,
    );
  for (const flags of [[], ['--group', 'town', '--exclude', 'town']])
    expect(sql(...flags)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/cannot read "town" from the joined/),
    });
  expect(sql('--exclude', 'town')).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining('t."town"'),
  });
});

describe('naming limits', () => {
  it('says what BigQuery does to a privatized header', async () => {
    const result = await queryFor(tableNamed('loan decisions'), 'bigquery');
    expect(result.query).toContain('t.`sex _ldp eps=1_5 k=2_`');
    expect(messageOf(result, 'sql-renamed')).toContain('declares no ε');
  });

  it('cuts a name for PostgreSQL between characters', async () => {
    const result = await queryFor(withHeader('é'.repeat(40), 'y'), 'postgres');
    expect(result.query).toContain(`AS "${'é'.repeat(31)}"`);
    expect(result.query).toContain(`t."${'é'.repeat(40)}"`);
    expect(messageOf(result, 'sql-renamed')).toContain('63 bytes');
  });

  it('refuses names that the database cannot tell apart', async () => {
    await expect(queryFor(withHeader('a', 'A', 'y'), 'duckdb')).rejects.toThrow(/cannot tell/);
    expect((await queryFor(withHeader('a', 'A', 'y'), 'postgres')).query).toContain('"A"');
  });
});
