import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { guessGroups } from '../../src/cohort/features/guesses';
import { findProxies } from '../../src/cohort/features/proxies';
import { seededRandom } from '../../src/common/random';
import { runs } from '../support/fuzz';

function attribute(values) {
  const distinct = [...new Set(values)];
  const codeOf = new Map(distinct.map((value, code) => [value, code]));
  const numbers = typeof values[0] === 'number' ? Float64Array.from(distinct) : undefined;
  const codes = Uint32Array.from(values, (value) => codeOf.get(value));
  return { name: 'c', field: 0, categories: distinct.map(String), codes, numbers };
}

/** The proxy that the second of each pair is for the first. */
const proxyOf = (pairs, counting = {}) =>
  findProxies(
    attribute(pairs.map(([group]) => group)),
    [attribute(pairs.map(([, value]) => value))],
    counting,
  )[0];

const times = (length, make) => Array.from({ length }, (_, at) => make(at));

it('guesses each person as the others in their cell would, with that person left out', () => {
  const cells = fc.array(fc.array(fc.nat(3), { minLength: 1, maxLength: 7 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(cells, (all) => {
      const among = (some, group) => some.filter((each) => each === group).length;
      const sizes = Float64Array.from([0, 1, 2, 3], (group) => among(all.flat(), group));
      const guessed = (others) =>
        [0, 1, 2, 3].sort((a, b) => among(others, b) - among(others, a) || sizes[b] - sizes[a] || a - b)[0];
      const right = all.flatMap((cell) => cell.filter((own, at) => guessed(cell.toSpliced(at, 1)) === own));
      const holders = {
        groups: Uint32Array.from(all.flat()),
        people: new Float64Array(all.flat().length).fill(1),
      };
      const starts = Uint32Array.from([...all, []], (_, at) => all.slice(0, at).flat().length);
      expect(guessGroups(holders, starts, sizes).right).toBe(right.length);
    }),
    runs(300),
  );
});

describe('a column gives the attribute away', () => {
  const random = seededRandom(1);
  const coin = () => (random() < 0.5 ? 'a' : 'b');
  const below = (count) => Math.floor(random() * count);

  it.each([
    [0.07, true],
    [0.03, false],
  ])('if it settles it for a twentieth of people: for %f, %s', (share, givesAway) => {
    const proxy = proxyOf(
      times(4000, (at) => (at < share * 4000 ? ['a', 'club'] : [coin(), `v${below(5)}`])),
    );
    expect(proxy?.givesAway ?? false).toBe(givesAway);
    if (givesAway) expect(proxy.exposed).toBe(share);
  });

  it.each([
    [0.7, true],
    [0.4, false],
  ])('if it picks out most of a hundredth: %f of it, %s', (share, givesAway) => {
    const small = times(40, (at) => ['c', at < share * 40 ? 'club' : 'v0']);
    const proxy = proxyOf([...small, ...times(3960, () => [coin(), `v${below(5)}`])]);
    expect(proxy).toMatchObject({ givesAway, marks: 'c' });
  });

  it('by numeric codes in no order, with 3% of people out of place', () => {
    const places = times(300, () => [coin(), below(90_000)]);
    const pairs = times(6000, () => places[below(300)]).map(([group, code]) => [
      random() < 0.06 ? coin() : group,
      code,
    ]);
    expect(proxyOf(pairs).givesAway).toBe(true);
  });

  it('by a range of an amount, and by how a code begins, though no two people share a value', () => {
    const heights = times(2000, (at) =>
      at % 10 ? [coin(), 150 + 30 * random()] : ['a', 180 + 30 * random()],
    );
    const codes = times(2000, coin).map((group, at) => [group, `${group === 'a' ? 'N1' : 'E7'} ${at}`]);
    expect([proxyOf(heights).givesAway, proxyOf(codes).givesAway]).toEqual([true, true]);
  });

  const sentence = () => times(8, () => `w${below(300)}x${below(3)}`).join(' ');
  it.each([
    ['a suffix', (group) => `${below(1e6)}${group}`],
    ['a file’s name', (group) => `cv_${below(1e6)}_${group}.pdf`],
    [
      'a word in a tenth of the notes',
      (group) => `${sentence()} ${group === 'a' && random() < 0.2 ? 'she' : ''}`,
    ],
    [
      'a field of JSON',
      (group) => JSON.stringify({ id: below(1e6), new: random() < 0.5, mum: group === 'a' }),
    ],
    [
      'the postcode in an address',
      (group) => `${below(9999)} Elm St, ${55_000 + 2 * below(50) + Number(group === 'a')}`,
    ],
  ])('by %s', (_, write) => {
    expect(proxyOf(times(1000, coin).map((group) => [group, write(group)])).givesAway).toBe(true);
  });

  it('not by words that are only noise', () => {
    const alarms = [40, 200, 600].flatMap((rows) =>
      [0.5, 0.9].flatMap((share) =>
        times(15, () => proxyOf(times(rows, () => [random() < share ? 'a' : 'b', sentence()]))),
      ),
    );
    expect(alarms.filter((proxy) => proxy?.givesAway)).toEqual([]);
  });

  it('in a table of twelve, if no guess is wrong', () => {
    expect(proxyOf(times(12, (at) => ['ab'[at % 2], 'xy'[at % 2]])).givesAway).toBe(true);
  });

  it('by one of each person’s twelve rows, and not by their id', () => {
    const groups = times(300, coin);
    const persons = { column: 'id', codes: Uint32Array.from(times(3600, (row) => row % 300)), count: 300 };
    const of = (value) => times(3600, (row) => [groups[row % 300], value(row)]);
    const leave = of((row) => (row < 60 && groups[row] === 'a' ? 'maternity' : 'none'));
    expect(proxyOf(leave, { persons }).givesAway).toBe(true);
    const ids = of((row) => row % 300);
    expect([proxyOf(ids, { persons }), proxyOf(ids).givesAway]).toEqual([undefined, true]);
  });

  it('in a count table as in its rows', () => {
    const cells = [
      ['a', 'x', 70],
      ['a', 'y', 430],
      ['b', 'y', 499],
      ['b', 'x', 1],
    ];
    const counts = Float64Array.from(cells, (cell) => cell[2]);
    const proxy = proxyOf(cells, { counts });
    expect(proxy).toMatchObject({ givesAway: true, exposed: 0.07 });
    expect(proxy).toEqual(proxyOf(cells.flatMap((cell) => times(cell[2], () => cell))));
  });

  it('in under 1 of 300 tables where it is only noise', () => {
    const shapes = [0.5, 0.85, 0.97].flatMap((share) =>
      [30, 200, 1000].flatMap((rows) =>
        [2, rows / 10, rows / 3, 1e9].map((values) => ({ share, rows, values })),
      ),
    );
    const alarms = shapes.flatMap(({ share, rows, values }) =>
      times(50, () => proxyOf(times(rows, () => [random() < share ? 'a' : 'b', below(values)]))),
    );
    expect(alarms.filter((proxy) => proxy?.givesAway).length).toBeLessThan(alarms.length / 300);
  });
});
