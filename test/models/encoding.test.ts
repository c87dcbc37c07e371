import { describe, expect, it } from 'vitest';
import { encoder, fitEncoding, widthOf } from '../../src/models/learners/encoding';
import { asWritten, columnOf, range } from './support';

const rowsTo = (length) => Uint32Array.from(range(length));

function dense({ rows, width, starts, inputs, values }) {
  return range(rows).map((row) => {
    const line = new Array(width).fill(0);
    for (let at = starts[row]; at < starts[row + 1]; at++) line[inputs[at]] = values[at];
    return line;
  });
}

describe('an encoding', () => {
  const encoding = fitEncoding(
    [columnOf('age', [10, 30, '', 99], true), columnOf('town', ['b', 'a', 'b', 'c'])],
    rowsTo(3),
  );

  it('learns from the training rows alone', () => {
    expect(encoding).toEqual([
      {
        column: 'age',
        kind: 'number',
        mean: expect.closeTo(20, 9),
        scale: expect.closeTo(10, 9),
        levels: [''],
      },
      { column: 'town', kind: 'category', levels: ['a', 'b'] },
    ]);
  });

  it('matches levels by key, reads numbers from text, and gives zeros for unseen values', () => {
    const features = [columnOf('age', [40, '', '?']), columnOf('town', ['A', 'b', 'c'])];
    expect(dense(encoder(encoding, features, (text) => text.toLowerCase())(rowsTo(3)))).toEqual([
      [expect.closeTo(2, 9), 0, 1, 0],
      [0, 1, 0, 1],
      [0, 0, 0, 0],
    ]);
  });

  it('standardizes constant and enormous columns', () => {
    const features = [columnOf('same', [0.1, 0.1], true), columnOf('vast', [-1e300, 1e300], true)];
    expect(dense(encoder(fitEncoding(features, rowsTo(2)), features, asWritten)(rowsTo(2)))).toEqual([
      [0, -1],
      [0, 1],
    ]);
  });

  it('keeps only the commonest levels of a wide column', () => {
    const wide = fitEncoding([columnOf('code', [...range(1000), 999])], rowsTo(1001));
    expect(widthOf(wide)).toBe(300);
    expect(wide[0].levels).toContain('999');
  });

  it('refuses more than 500 columns of numbers', () => {
    expect(() =>
      fitEncoding(
        range(501).map((at) => columnOf(`c${at}`, [1], true)),
        rowsTo(1),
      ),
    ).toThrow(expect.objectContaining({ code: 'too-many-features' }));
  });
});
