import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { audit, verify } from '../../src';
import { describeProblem } from '../../src/common/errors';
import { joinFrames } from '../../src/table/compose/join-frame';
import { workspace } from '../support/cli';
import { duckdb, fixture, workbookParts, zipped } from '../support/formats';
import { runs } from '../support/fuzz';
import { codesOf, csv, frameOf, recordsOf } from '../support/jobs';

const IDS = Array.from({ length: 40 }, (_, at) => at);
const chosen = (id) => Number(id % 8 < 2 !== (id % 2 === 1));
/** 5 of 20 women are selected, and 15 of 20 men. */
const DECISIONS = csv([['id', 'years', 'prediction'], ...IDS.map((id) => [id, id % 3, chosen(id)])]);
const people = (ids = IDS, key = 'id') =>
  csv([[key, 'sex'], ...ids.toReversed().map((id) => [id, 'fm'[id % 2]])]);

async function joined(table, other, on = 'id') {
  return recordsOf((await joinFrames(frameOf(table), { name: 'b.csv', frame: frameOf(other) }, on)).frame);
}

const tagged = (keys) => csv([['id', 'tag'], ...keys.map((key, at) => [key, `t${at}`])]);
const tagsOf = async (own, other) =>
  (await joined(csv([['id', 'x'], ...own.map((key) => [key, 'x'])]), tagged(other)))
    .slice(1)
    .map((row) => row[2]);

it('matches whole keys with those that pandas wrote as floats', async () => {
  expect(await tagsOf(['1', '007', '2', 'A'], ['2.0', '', '7.0', '1.0'])).toEqual(['t3', '', 't0', '']);
  const many = Array.from({ length: 400 }, (_, at) => at);
  expect(
    await tagsOf(
      many.map((id) => `${id}.0`),
      many,
    ),
  ).toEqual(many.map((id) => `t${id}`));
});

it('keeps 1.0 apart from 1 where a file has both, or its keys are versions', async () => {
  expect(await tagsOf(['1', '1.0'], ['1.0', '2.0'])).toEqual(['', 't0']);
  expect(await tagsOf(['1', '1.1'], ['1.0', '1.1'])).toEqual(['', 't1']);
});

it.each(['9007199254740992.0', '1.2345678901234568e+16', '1.23457E+15'])(
  'refuses the key %s, which may have been rounded',
  (key) =>
    expect(tagsOf(['1', '9007199254740992'], ['1.0', key])).rejects.toMatchObject({ code: 'rounded-key' }),
);

it('gives each row the one row whose key has the same text', async () => {
  const number = fc.nat(2000).map(String);
  const odd = fc.constantFrom('', '07', '7', '7.0', 'a', 'A', '9007199254740992', '9007199254740993');
  // Past 256 values, whole keys are held as numbers.
  const keys = fc.tuple(
    fc.array(number, { minLength: 400, maxLength: 600 }),
    fc.array(odd, { maxLength: 3 }),
  );
  const property = fc.asyncProperty(keys, keys, async (own, other) => {
    const [left, right] = [[...own.flat(), '7'], [...new Set([...other.flat(), '7'])]];
    const rows = await joined(
      csv([['id', 'x'], ...left.map((key) => [key, 1])]),
      csv([['id', 'at'], ...right.map((key, at) => [key, at])]),
    );
    expect(rows.slice(1)).toEqual(
      left.map((key) => [key, '1', key && right.includes(key) ? String(right.indexOf(key)) : '']),
    );
  });
  await fc.assert(property, { ...runs(30), endOnFailure: true });
});

it('joins by flags, from the current folder', () => {
  const { json } = workspace({ 'a.csv': DECISIONS, 'b.csv': people(IDS, 'person') });
  const { rows, gap } = json('audit', 'a.csv', '--join', 'b.csv', '--on', 'id=person');
  expect([rows, gap.estimate]).toEqual([40, 0.5]);
});

it('joins by the settings file, from the table’s folder, and counts those with no match as not reporting', async () => {
  const { path } = workspace({
    'a.csv': DECISIONS,
    'b.csv': `${people(IDS.slice(8))}99,x\n`,
    'a.fairness.json': '{ "version": 1, "join": "b.csv", "on": "id" }',
    'one.csv': csv([['sex', 'prediction'], ...IDS.map((id) => [id < 8 ? '' : 'fm'[id % 2], chosen(id)])]),
  });
  const [both, one] = [await audit(path('a.csv')), await audit(path('one.csv'))];
  expect({ ...both, notices: [] }).toEqual({ ...one, notices: [] });
  expect(both.notices.find(({ code }) => code === 'unmatched').message).toContain(
    '8 of 40 rows, the first on line 2',
  );
});

it('matches 64-bit keys in Parquet with their text in a workbook', async () => {
  const { path } = workspace();
  await duckdb(
    `COPY (SELECT applicant, score FROM '${fixture('pyarrow-none.parquet')}' ORDER BY score) TO '${path('a.parquet')}'`,
  );
  const both = await audit(path('a.parquet'), {
    join: fixture('openpyxl.xlsx'),
    on: 'applicant',
    sheet: 'People',
    threshold: 0.7,
  });
  expect(both.gap).toEqual((await audit(fixture('pandas.csv'), { threshold: 0.7 })).gap);
  expect(codesOf(both)).not.toContain('unmatched');
  expect(both.notices.find(({ code }) => code === 'repeated-name').message).toContain('"score~2"');
});

it.each([
  [`${people()}7,f\n`, 'id', /^Line 42 of b\.csv: The key "7" is also on line 34/],
  [
    people(IDS.map((id) => `00${id}`)),
    'id',
    /^No key of the table, such as "0" and "1", is among those of b\.csv/,
  ],
  [people(), 'person', /The table has no column "person" to match by.*Both have "id"/],
  [`${people()}50\n`, 'id', /^Line 42 of b\.csv: This row has 1 field/],
  ['', 'id', /^In b\.csv: The file is empty/],
])('names what is wrong with a second file (%#)', async (other, on, message) => {
  expect(await joined(DECISIONS, other, on).catch(describeProblem)).toMatch(message);
});

it('asks for the key, and offers the columns that both files have', async () => {
  const { path } = workspace({ 'a.csv': DECISIONS, 'b.csv': people() });
  const { answers } = await audit(path('a.csv'), { join: path('b.csv') }).catch((error) => error);
  expect(answers.map(({ settings }) => settings)).toEqual([{ on: 'id' }]);
});

it('honours what the second file’s settings declare', async () => {
  const { path } = workspace({ 'a.csv': DECISIONS, 'b.csv': people() });
  const options = { join: path('b.csv'), on: 'id' };
  const declared = await audit(path('a.csv'), { ...options, epsilon: 2 });
  writeFileSync(path('b.fairness.json'), '{ "version": 1, "privatized": { "sex": { "epsilon": 2 } } }');
  expect(declared.gap.estimate).toBeGreaterThan(0.6);
  expect((await audit(path('a.csv'), options)).gap).toEqual(declared.gap);
});

it('does not take the second file’s last column for the label', async () => {
  const { path } = workspace({
    'a.csv': csv([['id', 'years', 'kept'], ...IDS.map((id) => [id, id % 3, chosen(id)])]),
    'b.csv': csv([['id', 'veteran'], ...IDS.map((id) => [id, id % 2])]),
  });
  expect((await verify(path('a.csv'), { join: path('b.csv'), on: 'id' })).label).toBe('kept');
});

describe('a joined workbook whose first sheet is a read-me', () => {
  const READ_ME = {
    name: 'Read me',
    rows: [
      ['Field', 'Meaning'],
      ['id', 'who'],
      ['sex', 'as told'],
      ['year', '2025'],
    ],
  };
  const sheetOf = (name, sexes) => ({ name, rows: [['id', 'sex'], ...IDS.map((id) => [id, sexes[id % 2]])] });
  const book = (...sheets) => zipped(workbookParts(sheets));
  const folder = mkdtempSync(join(tmpdir(), 'fair-audit-join-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const put = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));
  const groups = put('groups.xlsx', book(READ_ME, sheetOf('Told', 'fm'), sheetOf('Guessed', 'wx')));
  const rates = ({ groups: all }) => all.map(({ name, size }) => [name, size]);

  it('is read from the first sheet that has the key', async () => {
    const result = await audit(put('a.csv', DECISIONS), { join: groups, on: 'id' });
    expect(rates(result)).toEqual([
      ['f', 20],
      ['m', 20],
    ]);
    expect(result.notices.map(({ message }) => message).join()).toContain('Read the sheet "Told"');
  });

  it('is read from the sheet that is named, also where the table is a workbook too', async () => {
    const rows = [['id', 'prediction'], ...IDS.map((id) => [id, chosen(id)])];
    const table = put('a.xlsx', book(READ_ME, { name: 'Decisions', rows }));
    const options = { sheet: 'Decisions', join: groups, on: 'id' };
    expect(rates(await audit(table, { ...options, joinSheet: 'Guessed' }))).toEqual([
      ['w', 20],
      ['x', 20],
    ]);
    const { answers } = await audit(table, { ...options, joinSheet: 'Gone' }).catch((error) => error);
    expect(answers.map(({ settings }) => settings)).toEqual(
      ['Read me', 'Told', 'Guessed'].map((joinSheet) => ({ joinSheet })),
    );
  });
});

it('offers no answer about the second file that would change how the table is read', async () => {
  const other = 'id,7,7\n1,f,1\n2,m,0\n';
  const alone = await recordsOf(frameOf(other)).catch((error) => error);
  expect(alone.answers[0].settings).toEqual({ header: false });
  const { code, place, answers } = await joined(DECISIONS, other).catch((error) => error);
  expect([code, place.part, answers]).toEqual([alone.code, 'b.csv', undefined]);
});
