import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ranksOf } from '../../src/stats/scores/ranks';
import { runs } from '../support/fuzz';

it.each([
  ['of any size', fc.double({ noNaN: true })],
  ['that tie', fc.integer({ min: -9, max: 9 }).map((tenths) => tenths / 10)],
  ['at the edges of what a number holds', fc.constantFrom(0, -0, 5e-324, 1e-323, 1e308, -1e308, Infinity)],
])('ranks scores %s by how many different ones are lower', (_, score) => {
  fc.assert(
    fc.property(fc.array(score, { maxLength: 40 }), (scores) => {
      const { values, ranks } = ranksOf(Float64Array.from(scores));
      const distinct = [...new Set(scores)].sort((a, b) => a - b);
      expect([...values].map((value) => value + 0)).toEqual(distinct);
      expect([...ranks]).toEqual(scores.map((own) => distinct.filter((other) => other < own).length));
    }),
    runs(100),
  );
});
