import { expect, it } from 'vitest';
import { ColumnBuilder, spellingOf } from '../../src/table/formats/cells';

it.each([
  ['ids that come again', (row) => `A-${row % 70_000}`],
  ['ids, numbers and blanks', (row) => (row % 11 ? (row % 3 ? `A-${row % 90_000}` : row % 90_000) : null)],
  ['values that mostly repeat', (row) => `A-${row >> 2}`],
])('gives each different cell one code among %s', (_, cellAt) => {
  const cells = Array.from({ length: 150_000 }, (_, row) => cellAt(row));
  const builder = new ColumnBuilder(cells.length);
  for (const cell of cells) builder.add(cell);
  const { spellings, codes } = builder.finish();
  expect(spellings.join()).toBe([...new Set(cells)].map(spellingOf).join());
  expect(Array.from(codes, (code) => spellings[code]).join()).toBe(cells.map(spellingOf).join());
});
