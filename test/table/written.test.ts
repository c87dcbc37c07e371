import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { audit, learn, minimize, predict, privatize } from '../../src';
import { workspace } from '../support/cli';
import { duckdb, fixture, readPath } from '../support/formats';
import { codesOf, csv } from '../support/jobs';

const typesOf = async (path) =>
  Object.fromEntries(await duckdb(`SELECT column_name, column_type FROM (DESCRIBE FROM '${path}')`));
const SEX = { column: 'sex', epsilon: 1, categories: ['f', 'm'] };

it.each(['pyarrow-types.parquet', 'pandas.parquet'])(
  'keeps the types and values of %s in a copy',
  async (name) => {
    const out = workspace().path('copy.parquet');
    const { header, notices } = await privatize(fixture(name), { ...SEX, out });
    const { sex, tags, ...others } = await typesOf(fixture(name));
    expect(await typesOf(out)).toEqual({ ...others, ...(tags && { tags: 'VARCHAR' }), [header]: sex });
    expect(codesOf({ notices }).includes('nested-column')).toBe(tags !== undefined);
    const kept = Object.keys(others).map((column) => `nullif("${column}"::VARCHAR, 'nan')`);
    expect(await duckdb(`SELECT ${kept} FROM '${out}' ORDER BY ALL`)).toEqual(
      await duckdb(`SELECT ${kept} FROM '${fixture(name)}' ORDER BY ALL`),
    );
  },
);

it('gives the columns of a CSV the narrowest type that loses nothing', async () => {
  const { path } = workspace({
    'a.csv': 'sex,n,x,zip,id,ok,note\nf,1,0.5,0401,123456789012345678901,True,=1+1\nm,,2,401,1,False,b\n',
  });
  await privatize(path('a.csv'), { ...SEX, out: path('b.parquet') });
  expect(Object.values(await typesOf(path('b.parquet')))).toEqual([
    'VARCHAR',
    'BIGINT',
    'DOUBLE',
    'VARCHAR',
    'VARCHAR',
    'BOOLEAN',
    'VARCHAR',
  ]);
  expect((await readPath(path('b.parquet')))[1].slice(1)).toEqual([
    '1',
    '0.5',
    '0401',
    '123456789012345678901',
    'true',
    '=1+1',
  ]);
  await expect(privatize(path('a.csv'), { ...SEX, out: path('c.xlsx') })).rejects.toMatchObject({
    code: 'cannot-write',
  });
});

const IDS = Array.from({ length: 200 }, (_, at) => at);
const FILES = {
  'a.csv': csv([['id', 'years', 'label'], ...IDS.map((id) => [id, id % 5, Number(id % 5 > 2)])]),
  'b.csv': csv([['id', 'sex'], ...IDS.map((id) => [id, 'fm'[id % 2]])]),
};

it('never writes a joined column, and hashes both files in a report', async () => {
  const { path } = workspace(FILES);
  const join = { join: path('b.csv'), on: 'id' };
  await learn(path('a.csv'), { ...join, keep: ['years'], out: path('model.json') });
  await predict(path('a.csv'), { ...join, model: path('model.json'), out: path('c.parquet') });
  expect((await readPath(path('c.parquet')))[0]).toEqual([
    'id',
    'years',
    'label',
    'probability',
    'prediction',
  ]);
  await minimize(path('a.csv'), { ...join, out: path('d.parquet') });
  expect((await readPath(path('d.parquet')))[0]).toEqual(['years', 'label']);
  await expect(privatize(path('a.csv'), { ...join, ...SEX, out: path('e.csv') })).rejects.toMatchObject({
    code: 'joined-column',
  });

  await audit(path('c.parquet'), { ...join, report: path('report.md') });
  for (const name of ['c.parquet', 'b.csv'])
    expect(readFileSync(path('report.md'), 'utf8')).toContain(
      createHash('sha256')
        .update(readFileSync(path(name)))
        .digest('hex'),
    );
});

it('takes the edges of bins from the command line', () => {
  const { json } = workspace(FILES);
  const byFlag = (edges) => json('phi', 'a.csv', '--set', 'years', '--bins', `years=${edges}`);
  const bySettings = (edges) =>
    json('phi', 'a.csv', '--set', 'years', '--settings', JSON.stringify({ bins: { years: edges } }));
  expect(byFlag('2:')).toEqual(bySettings([2]));
  expect(byFlag('1:3')).toEqual(bySettings([1, 3]));
  expect(byFlag('1:3')).not.toEqual(byFlag('2:'));
});
