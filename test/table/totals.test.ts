import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { audit, privatize } from '../../src';
import { OpenFile } from '../../src/runtime/open-file';
import { workspace } from '../support/cli';
import { duckdb, readPath, workbook } from '../support/formats';
import { runs } from '../support/fuzz';
import { csv, frameOf, recordsOf } from '../support/jobs';

const rowsOf = (text) => text.split(' / ').map((row) => row.split(','));
/** 5 of 20 women are selected, and 15 of 20 men. */
const PEOPLE = Array.from({ length: 40 }, (_, at) => [
  `Name${at}`,
  at % 2 ? 'm' : 'f',
  String(Number(at % 8 < 2 !== (at % 2 === 1))),
]);
const TABLE = [['surname', 'sex', 'prediction'], ...PEOPLE];

async function expectRead(written, kept) {
  const cells = written.map((row) =>
    row.map((text) => (/^[\d.]+$/.test(text) ? Number(text) : text || null)),
  );
  const records = cells
    .slice(1)
    .map((row) => Object.fromEntries(row.map((cell, at) => [written[0][at], cell])));
  const { path } = workspace({
    'a.csv': csv(written),
    'a.xlsx': workbook(cells),
    'a.json': JSON.stringify(records),
  });
  await duckdb(
    `COPY (FROM read_csv('${path('a.csv')}', header = true, all_varchar = true)) TO '${path('a.parquet')}'`,
  );
  for (const name of ['a.csv', 'a.xlsx', 'a.json', 'a.parquet'])
    expect(await readPath(path(name)), name).toEqual(kept);
}

describe('a row of totals is no person', () => {
  it.each([
    'Total,,20',
    'Grand Total,40,20',
    'TOTAL:,,0.5',
    ',Gesamt,20',
    '合計,,20',
    'Total,,20 / Average,,0.5',
  ])('at the foot: %s', (foot) => expectRead([...TABLE, ...rowsOf(foot)], TABLE));

  it('above a footnote', () =>
    expectRead([...TABLE, ...rowsOf('Total,,20 / Source: us,,')], [...TABLE, ['Source: us', '', '']]));

  it('below a person of that name', async () => {
    const table = TABLE.with(5, ['Total', 'f', '0']);
    await expectRead([...table, ['Total', '', '20']], table);
  });

  const COUNTS = 'sex,hired,n / f,yes,10 / f,no,30 / m,yes,25 / m,no,15';
  it.each([
    `${COUNTS} / Total,,80`,
    'sex,hired,n / Total,,80 / f,yes,10 / f,no,30 / m,yes,25 / m,no,15',
    'sex,hired,n / f,yes,10 / f,no,30 / f Total,,40 / m,yes,25 / m,no,15 / m Total,,40 / Grand Total,,80',
    'sex,hired,n / f,yes,10 / f,no,30 / Subtotal,,40 / m,yes,25 / m,no,15 / Subtotal,,40',
    `${COUNTS} / f,Total,40 / m,Total,40 / Total,yes,35 / Total,no,45 / Total,Total,80`,
    `${COUNTS} / All,yes,35 / All,no,45`,
    `${COUNTS} / All applicants,yes,35 / All applicants,no,45`,
    `${COUNTS} / Both sexes,yes,35 / Both sexes,no,45`,
    `${COUNTS} / (all),(all),80`,
    `${COUNTS} / Total,yes,40 / Total,no,45`,
    `${COUNTS} / Total,Total,85`,
  ])('in the counts %s', (text) => expectRead(rowsOf(text), rowsOf(COUNTS)));

  it('where it includes the answer Both', () => {
    const counts = 'sex,shift,n / f,Day,10 / f,Night,30 / f,Both,7 / m,Day,25 / m,Night,15 / m,Both,3';
    return expectRead(rowsOf(`${counts} / f,Total,47 / m,Total,43`), rowsOf(counts));
  });

  it('in the last row group of a large Parquet file', async () => {
    const file = workspace({}).path('a.parquet');
    const people = `SELECT range AS place, ['f', 'm'][range % 2 + 1] AS sex, range % 2 AS prediction FROM range(400000)`;
    await duckdb(`COPY (${people} UNION ALL SELECT 400000, 'Total', 200000 ORDER BY 1) TO '${file}'`);
    const { rows, notices } = await audit(file);
    expect(rows).toBe(400000);
    expect(notices.find(({ code }) => code === 'total-rows-skipped').message).toContain('on row 400,001');
  });

  it('in a copy of a Parquet file', async () => {
    const { path } = workspace({ 'a.csv': csv([TABLE[0], ['Total', '', '20'], ...PEOPLE]) });
    await duckdb(
      `COPY (SELECT sex, prediction, [prediction] AS list, IF(sex IS NULL, surname, 'a') AS office FROM '${path('a.csv')}') TO '${path('a.parquet')}'`,
    );
    await privatize(path('a.parquet'), {
      column: 'sex',
      categories: ['f', 'm'],
      epsilon: 1,
      out: path('b.parquet'),
    });
    const copied = await duckdb(`SELECT list[1]::TEXT FROM '${path('b.parquet')}'`);
    expect(copied.flat().sort()).toEqual(PEOPLE.map((row) => row[2]).sort());
  });

  it('where the other key is a code', () => {
    const counts = 'sex,hired,n / f,1,10 / f,0,30 / m,1,25 / m,0,15';
    return expectRead(rowsOf(`${counts} / Total,1,35 / Total,0,45`), rowsOf(counts));
  });

  it.each(['utf8', 'utf16le'])(
    'at the end of a long file of scores in %s, with a notice',
    async (encoding) => {
      const rows = Array.from({ length: 4000 }, (_, at) => [at % 2 ? 'm' : 'f', (at / 4000).toFixed(5)]);
      const text = csv([['sex', 'score'], ...rows, ['Total', '1999.5']]);
      const result = await audit(Buffer.from(text, encoding), { threshold: 0.5, encoding });
      expect([result.rows, result.groups.length, result.gap.estimate]).toEqual([4000, 2, 0]);
      expect(result.notices).toContainEqual({
        code: 'total-rows-skipped',
        message: 'Left out 1 row of totals, on line 4,002: a total is no person.',
      });
    },
  );

  it('when it is typed in the editor, nor lost when it becomes one', async () => {
    const file = new OpenFile('a.csv', { kind: 'text', text: csv(TABLE) });
    for (const [last, rows] of [
      ['Ng,f,1', 41],
      ['Total,,20', 40],
      ['Ng,f,1', 41],
    ]) {
      file.update({ kind: 'text', text: `${csv(TABLE)}${last}\n` });
      expect(await recordsOf((await file.open({})).frame)).toHaveLength(1 + rows);
    }
  });
});

describe('a person is kept', () => {
  it.each([1, 3, 40])('whose surname is Total, in row %i', (at) => {
    const table = TABLE.with(at, TABLE[at].with(0, 'Total'));
    return expectRead(table, table);
  });

  it('whose surname is Total, with only codes beside it', () => {
    const table = [
      TABLE[0],
      ...PEOPLE.map(([name, sex, chosen]) => [name, sex === 'f' ? '1' : '2', chosen]),
      ['Total', '2', '1'],
    ];
    return expectRead(table, table);
  });

  it('where Total is a category of a table of counts', () => {
    const table = rowsOf(
      'sex,disability,n / f,Partial,10 / f,None,30 / f,Total,40 / m,Partial,25 / m,None,15 / m,Total,4',
    );
    return expectRead(table, table);
  });

  it.each([
    'sex,shift,n / f,Day,10 / f,Night,30 / f,Both,55 / m,Day,25 / m,Night,15 / m,Both,30',
    'sex,shift,n / f,Day,101 / f,Night,300 / f,All day,410 / m,Day,250 / m,Night,150 / m,All day,395',
    'sex,cover,n / f,Partial,100 / f,Total,105 / m,Partial,100 / m,Total,100',
  ])('where rounding does not make a category a sum: %s', (text) => expectRead(rowsOf(text), rowsOf(text)));

  it.each([1, 4])('where the last %i rows of a table of codes have the category Total', (count) => {
    const rows = PEOPLE.map((_, at) => [
      at < 20 ? 'None' : at < 40 - count ? 'Partial' : 'Total',
      String(at % 2),
      String(at % 3),
    ]);
    return expectRead([['disability', 'sex', 'claims'], ...rows], [['disability', 'sex', 'claims'], ...rows]);
  });

  it('where Total is one category among others', async () => {
    const person = fc.tuple(
      fc.constantFrom('Total', 'Partial', 'All', 'Total loss', 'Average'),
      fc.constantFrom('0', '1'),
      fc.constantFrom('0', '1', '2', '3', ''),
    );
    const property = fc.asyncProperty(fc.array(person, { minLength: 30, maxLength: 60 }), async (people) => {
      const table = [['cover', 'sex', 'claims'], ['Total', '1', '3'], ['Average', '0', '0'], ...people];
      expect(await recordsOf(frameOf(csv(table)))).toEqual(table);
    });
    await fc.assert(property, runs(100));
  });
});
