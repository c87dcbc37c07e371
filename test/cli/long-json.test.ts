import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonPieces } from '../../src/cli/long-json';
import { LazyList } from '../../src/common/listing';

it('prints lazy lists as JSON.stringify prints arrays', () => {
  fc.assert(
    fc.property(
      fc.jsonValue(),
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom(0, 1, 2, 2048, 4097),
      (other, item, length) => {
        const lazy = new LazyList(length, (at) => (at % 2 ? at : item));
        const holding = (list) => ({ other, absent: undefined, list, sets: [{ list }] });
        expect([...jsonPieces(holding(lazy))].join('')).toBe(JSON.stringify(holding(lazy.slice()), null, 2));
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
