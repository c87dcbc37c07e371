import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { OpenFile } from '../../src/runtime/open-file';
import { runs } from '../support/fuzz';
import { csv, recordsOf, frameOf } from '../support/jobs';

const opened = async (file) => (await file.open({})).frame;

async function outcome(open) {
  try {
    const table = await open();
    const records = await recordsOf(table);
    const isTidy = (await table.load([...table.layout.names.keys()])).every(
      ({ spellings, codes }) => [...new Set(codes)].join() === [...spellings.keys()].join(),
    );
    return { records, lines: [...table.lines], isTidy };
  } catch ({ code, place }) {
    return { code, place };
  }
}

it('a table that follows edits equals the table read afresh', async () => {
  const cell = fc.constantFrom('0', '1', 'é', '', '"a\nb"', '"x,y"');
  const row = fc
    .tuple(cell, cell, cell, fc.constantFrom('\n', '\r\n', '\r', '\n\n'))
    .map(([a, b, c, end]) => `${a},${b},${c}${end}`);
  const edit = fc.tuple(
    fc.nat(400),
    fc.nat(8),
    fc.oneof(row, fc.constantFrom('', '7', 'new', '"', ',', '\n', '\r')),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { minLength: 1, maxLength: 40, size: 'max' }),
      fc.array(edit, { maxLength: 6 }),
      async (rows, edits) => {
        let text = `a,b,y\n${rows.join('')}`;
        const file = new OpenFile('t.csv', { kind: 'text', text });
        for (const [position, removed, inserted] of [[0, 0, ''], ...edits]) {
          const at = position % (text.length + 1);
          const edited = text.slice(0, at) + inserted + text.slice(at + removed);
          file.update({ kind: 'text', text: edited });
          const expected = await outcome(() => frameOf(edited));
          expect(await outcome(() => opened(file))).toEqual(expected);
          if (expected.records) text = edited;
        }
      },
    ),
    runs(500),
  );
});

it('an edit to one cell reads no other record, and keeps the other columns', async () => {
  const text = csv([['a', 'y'], ...Array.from({ length: 5000 }, (_, row) => [row, 'p'])]);
  const file = new OpenFile('t.csv', { kind: 'text', text });
  const [a] = await (await opened(file)).load([0, 1]);
  file.update({ kind: 'text', text: text.replace('\n2500,p', '\n2500,q') });
  const monitor = vi.fn();
  const [sameA, y] = await (await opened(file)).load([0, 1], monitor);
  expect(monitor).not.toHaveBeenCalled();
  expect(sameA).toBe(a);
  expect(y.codes.indexOf(1)).toBe(2500);
});
