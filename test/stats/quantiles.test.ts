import fc from 'fast-check';
import { expect, it } from 'vitest';
import { quantilePositions } from '../../src/stats/quantiles';
import { runs } from '../support/fuzz';

it('takes either side of a median that falls between two values', () => {
  const weights = Float64Array.of(0.5, 1.5, 2);
  expect(quantilePositions(weights, 2, 'lower')).toEqual([1]);
  expect(quantilePositions(weights, 2, 'upper')).toEqual([2]);
});

it('gives the quantiles of the people, listed one by one', () => {
  const counts = fc.array(fc.nat(6)).filter((each) => each.some(Boolean));
  fc.assert(
    fc.property(counts, fc.integer({ min: 1, max: 30 }), (weights, parts) => {
      const people = weights.flatMap((count, at) => Array(count).fill(at));
      const cuts = Array.from({ length: parts - 1 }, (_, at) => (people.length * (at + 1)) / parts);
      const found = (side) => quantilePositions(Float64Array.from(weights), parts, side);
      expect(found('lower')).toEqual([...new Set(cuts.map((cut) => people[Math.ceil(cut) - 1]))]);
      expect(found('upper')).toEqual([...new Set(cuts.map((cut) => people[Math.floor(cut)]))]);
    }),
    runs(300),
  );
});
