import { describe, expect, it } from 'vitest';
import { csv, recordsOf, frameOf } from '../support/jobs';

describe.each([
  ['plain records', (value) => value],
  ['records that csv-parse reads', (value) => ` "${value}"`],
])('in %s', (_, written) => {
  const tableWith = (values) => frameOf(csv([['a', 'b'], ...values.map((value) => ['1', written(value)])]));

  it('values of any length that differ in one byte stay apart, and equal ones share a code', async () => {
    const values = Array.from({ length: 40 }, (_, length) => 'x'.repeat(length)).flatMap((same) => [
      same,
      ...[...same].map((_, at) => `${same.slice(0, at)}y${same.slice(at + 1)}`),
    ]);
    const [{ spellings, codes }] = await tableWith([...values, ...values]).load([1]);
    expect(spellings).toEqual(values);
    expect([...codes]).toEqual([...values.keys(), ...values.keys()]);
  });

  it('codes widen as a column passes 256 and 65,536 values, with megabytes of text', async () => {
    const many = Array.from({ length: 70_000 }, (_, at) => `é${at}`.padEnd(70, '.'));
    const values = [...Array(40_000).fill('first'), ...many];
    const [, ...rows] = await recordsOf(tableWith(values));
    expect(rows.map(([, value]) => value).join()).toBe(values.join());
  });

  it('a NUL far down the file is refused on its own line', async () => {
    const values = [...Array(20_000).fill('x'.repeat(60)), 'a\0b', 'c'];
    await expect(tableWith(values).load([1])).rejects.toThrow(
      expect.objectContaining({ code: 'not-text', place: { line: 20_002, field: 1 } }),
    );
  });
});
