import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { audit, learn, minimize, predict, privatize } from '../../src';
import { workspace } from '../support/cli';
import { duckdb, fixture, readPath, typesOf } from '../support/formats';
import { csv } from '../support/jobs';

const SEX = { column: 'sex', epsilon: 1, categories: ['f', 'm'] };

it.each(['pyarrow-types.parquet', 'pandas.parquet', 'pandas-notes.parquet', 'spark-int96.parquet'])(
  'keeps the types and values of %s in a copy',
  async (name) => {
    const out = workspace().path('copy.parquet');
    const { header } = await privatize(fixture(name), {
      ...SEX,
      categories: name.includes('notes') ? ['female', 'male'] : ['f', 'm'],
      out,
    });
    const { sex, ...others } = await typesOf(fixture(name));
    expect(await typesOf(out)).toEqual({ ...others, [header]: sex });
    const kept = Object.keys(others).map((column) => `"${column}"::VARCHAR`);
    expect(await duckdb(`SELECT ${kept} FROM '${out}' ORDER BY ALL`)).toEqual(
      await duckdb(`SELECT ${kept} FROM '${fixture(name)}' ORDER BY ALL`),
    );
  },
);

it('writes no workbook', async () => {
  const out = workspace().path('c.xlsx');
  await expect(privatize(fixture('pandas.csv'), { ...SEX, out })).rejects.toMatchObject({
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
