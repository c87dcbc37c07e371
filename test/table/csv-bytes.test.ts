import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atRows, byColumns } from '../../src/table/coded-table';
import { csvBytes, csvText } from '../../src/table/formats/csv/write';

/** A piece lasts only until the next. */
function written(pieces) {
  let [text, formulas] = ['', 0];
  for (const piece of pieces) {
    text += Buffer.from(piece.content).toString();
    formulas += piece.formulas;
  }
  return { text, formulas };
}

test('a table is written the same by columns as by records', () => {
  const unit = fc.constantFrom(...'ab1 ,;|\t"\r\n=-@é😀', 'a longer run of text');
  const records = fc.integer({ min: 1, max: 4 }).chain((width) =>
    fc.array(fc.array(fc.string({ unit, maxLength: 4 }), { minLength: width, maxLength: width }), {
      minLength: 1,
    }),
  );
  const style = fc.record({ delimiter: fc.constantFrom(...',;|\t'), verbatim: fc.boolean() });
  fc.assert(
    fc.property(records, style, (all, chosen) => {
      expect(written(csvBytes(byColumns(all), chosen))).toEqual(written(csvText(all, chosen)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a table of many pieces, with rows longer than a piece, loses nothing', () => {
  const rows = Array.from({ length: 70_000 }, (_, row) => [
    `row number ${row} of many`,
    row % 3 ? 'x' : '=y',
  ]);
  for (const all of [rows, rows.slice(0, 9).with(4, ['a'.repeat(2 ** 20), 'b'.repeat(2 ** 20)])]) {
    const pieces = Array.from(csvBytes(byColumns(all), { delimiter: ',' }), ({ fraction }) => fraction);
    expect(pieces.length).toBeGreaterThan(2);
    expect(pieces.at(-1)).toBe(1);
    expect(written(csvBytes(byColumns(all), { delimiter: ',' }))).toEqual(
      written(csvText(all, { delimiter: ',' })),
    );
  }
});

test('rows can be left out, repeated and reordered', () => {
  const { header, columns } = byColumns([['x'], ['a'], ['b'], ['c']]);
  const picked = (...rows) =>
    written(
      csvBytes({ header, columns: atRows(columns, Uint32Array.from(rows)) }, { delimiter: ',' }),
    ).text.replaceAll('\n', '');
  expect([picked(0, 1, 2), picked(0, 1), picked(0, 0, 2), picked(2, 1, 0)]).toEqual([
    'xabc',
    'xab',
    'xaac',
    'xcba',
  ]);
});
