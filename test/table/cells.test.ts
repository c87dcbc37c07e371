import { expect, it } from 'vitest';
import { ColumnBuilder, spellingOf } from '../../src/table/formats/cells';
import { asWritten } from '../../src/table/stored-columns';

it.each([
  ['ids that come again', (row) => `A-${row % 70_000}`],
  ['ids, numbers and blanks', (row) => (row % 11 ? (row % 3 ? `A-${row % 90_000}` : row % 90_000) : null)],
  ['amounts and blanks', (row) => (row % 11 ? (row % 90_000) / 8 : null)],
  ['amounts, and then a word', (row) => (row < 100_000 ? row / 8 : 'none')],
  ['values that mostly repeat', (row) => `A-${row >> 2}`],
])('gives each different cell one code among %s', (_, cellAt) => {
  const cells = Array.from({ length: 150_000 }, (_, row) => cellAt(row));
  const builder = new ColumnBuilder(cells.length);
  for (const cell of cells) builder.add(cell);
  const { spellings, codes } = asWritten(builder.finish());
  expect(spellings.join()).toBe([...new Set(cells)].map(spellingOf).join());
  expect(Array.from(codes, (code) => spellings[code]).join()).toBe(cells.map(spellingOf).join());

  const [paged, dictionary] = [new ColumnBuilder(cells.length), ['unused', ...new Set(cells)].reverse()];
  const placeOf = new Map(dictionary.map((cell, place) => [cell, place]));
  const places = Uint32Array.from(cells, (cell) => placeOf.get(cell));
  for (let at = 0; at < cells.length; at += 20_000)
    paged.addAll(dictionary, places.subarray(at, at + 20_000));
  const column = asWritten(paged.finish());
  expect([column.spellings.join(), column.codes.join()]).toEqual([spellings.join(), codes.join()]);
});

it('holds many different amounts as numbers, and ids as they are written', () => {
  const kinds = [8, 1].map((parts) => {
    const builder = new ColumnBuilder(50_000);
    for (let row = 0; row < 50_000; row++) builder.add(row / parts);
    return builder.finish().kind;
  });
  expect(kinds).toEqual(['numeric', 'categorical']);
});
