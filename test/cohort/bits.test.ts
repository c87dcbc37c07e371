import { expect, it } from 'vitest';
import { audit, estimate } from '../../src';
import { seededRandom } from '../../src/common/random';

const BITS = { groupBits: ['a', 'b', 'c'] };

function drawn(people, ownBit, otherBit, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: people }, (_, at) => {
    const [a, b, c] = [0, 1, 2].map((bit) => Number(random() < (at % 3 === bit ? ownBit : otherBit)));
    return { a, b, c, prediction: at % 2 };
  });
}

it.each([audit, estimate])('refuses chances that are swapped, either way round', async (command) => {
  await expect(command(drawn(900, 0.75, 0.25), { ...BITS, ownBit: 0.25, otherBit: 0.75 })).rejects.toThrow(
    /own bit must be likelier/,
  );
  await expect(command(drawn(900, 0.25, 0.75), { ...BITS, ownBit: 0.75, otherBit: 0.25 })).rejects.toThrow(
    /add up to (19|20)\d%/,
  );
});

it('refuses no honest sample, however small, nor chances that were rounded', async () => {
  const declared = { ...BITS, ownBit: 0.5, otherBit: 0.27 };
  for (let seed = 1; seed <= 60; seed++)
    expect((await estimate(drawn(3 + seed, 0.5, 0.2689, seed), declared)).rows).toBe(3 + seed);
  const counted = [...Array(8).keys()].map((bits) => {
    const [a, b, c] = [bits & 1, (bits >> 1) & 1, bits >> 2];
    const chance = (bit) => (bit ? 0.2689 : 0.7311);
    return { a, b, c, n: Math.round(1e8 * 0.5 * chance(b) * chance(c)) };
  });
  expect((await estimate(counted, { ...declared, count: 'n' })).rows).toBeGreaterThan(9e7);
});

it('counts a person’s one draw once, however many rows repeat it', async () => {
  const rows = [0, 1, 2, 3].flatMap((id) => Array(200).fill({ id, a: 1, b: id % 2, c: 1 }));
  const options = { ...BITS, ownBit: 0.75, otherBit: 0.25 };
  expect((await estimate(rows, { ...options, person: 'id' })).rows).toBe(4);
  await expect(estimate(rows, { ...options, person: '' })).rejects.toMatchObject({ code: 'unfit-bits' });
});
