import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sum } from '../../src/common/arithmetic';
import { boundsFromShares, worstCase } from '../../src/stats/rates/bounds';
import { channel, expectNear, OPTIONS, tallyOf, via } from './support';

/** Every way to share people among groups. */
function divisions(people: number, groups: number): number[][] {
  if (groups === 1) return [[people]];
  return Array.from({ length: people + 1 }, (_, first) =>
    divisions(people - first, groups - 1).map((rest) => [first, ...rest]),
  ).flat();
}

const gapOf = (rates: number[]) => Math.max(...rates) - Math.min(...rates);
const few = (min: number) => fc.integer({ min, max: 4 });

it('bounds every way of giving non-reporters a group, and reaches the worst', () => {
  const groups = fc.array(
    fc.tuple(few(0), few(0)).filter(([s, f]) => s + f > 0),
    { minLength: 2, maxLength: 3 },
  );
  const property = fc.property(groups, few(0), few(0), (known, ones, zeros) => {
    const k = known.length;
    const gaps = divisions(ones, k).flatMap((more) =>
      divisions(zeros, k).map((fewer) =>
        gapOf(known.map(([s, f], a) => (s + more[a]) / (s + f + more[a] + fewer[a]))),
      ),
    );
    const tally = tallyOf(k, [
      [...known.map(([, f]) => f), zeros],
      [...known.map(([s]) => s), ones],
    ]);
    const { gap } = worstCase(via(channel(k), tally), 'demographic-parity', OPTIONS);
    expectNear([gap.most], [Math.max(...gaps)], 1e-12);
    expect(gap.least).toBeLessThanOrEqual(Math.min(...gaps) + 1e-12);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('bounds every table with the known shares, and reaches the worst', () => {
  const property = fc.property(
    fc.array(few(1), { minLength: 2, maxLength: 3 }),
    fc.nat(12),
    (sizes, pick) => {
      const people = sum(sizes);
      const ones = pick % (people + 1);
      const tables = divisions(ones, sizes.length)
        .map((division) => division.map((count, a) => count / sizes[a]))
        .filter((rates) => rates.every((rate) => rate <= 1));
      const tally = tallyOf(
        sizes.length,
        [people - ones, ones].map((count) => [...sizes.map(() => 0), count]),
      );
      const shares = { all: sizes.map((size) => size / people) };
      const { gap, conditions } = boundsFromShares(tally, 'demographic-parity', shares, OPTIONS);
      expectNear([gap.least, gap.most], [0, Math.max(...tables.map(gapOf))], 1e-12);
      conditions[0].rates.forEach(({ least, most }, a) => {
        const rates = tables.map((table) => table[a]);
        expectNear([least, most], [Math.min(...rates), Math.max(...rates)], 1e-12);
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('passes a rare event on shares alone, unless a condition has none', () => {
  const tally = tallyOf(
    2,
    [9900, 100, 9900, 100].map((count) => [0, 0, count]),
  );
  const shares = { positive: [0.5, 0.5] };
  expect(boundsFromShares(tally, 'equal-opportunity', shares, OPTIONS).verdict).toBe('within');
  expect(boundsFromShares(tally, 'equalized-odds', shares, OPTIONS).verdict).toBe('inconclusive');
});
