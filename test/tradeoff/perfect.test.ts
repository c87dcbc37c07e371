import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { closePairs, countBits, maskOf, Separator } from '../../src/tradeoff/exact/search/separator';
import { range } from '../models/support';
import { below, coinFlipRows, sampleOf, shuffled } from '../support/samples';
import { namesOf, witnesses } from './brute-force';
import { expectBalanced, randomTables, search, tickingClock } from './support';

const AT_ONCE = { screenAfter: 0 };
const NEVER = { screenAfter: Infinity };

/** The label becomes the sum of the planted features, modulo the number of labels. */
const plant = (rows, planted, labels) =>
  rows.map((row) => row.with(-1, planted.reduce((sum, feature) => sum + row[feature], 0) % labels));

/** Coin flips, at times with a three-valued or a repeated feature, a planted witness or one spoiled row. */
function smallTable(random, labels) {
  let rows = coinFlipRows(random, 20 + below(random, 70), 6).map((row) =>
    row.with(-1, below(random, labels)),
  );
  if (random() < 0.3) rows = rows.map((row) => row.with(0, below(random, 3)));
  if (random() < 0.3) rows = rows.map((row) => row.with(1, row[2]));
  if (random() < 0.8) rows = plant(rows, shuffled(random, range(6)).slice(0, 1 + below(random, 4)), labels);
  if (random() < 0.2) rows[0] = rows[0].with(-1, (rows[0].at(-1) + 1) % labels);
  return rows;
}

describe('a search that screens every branch', () => {
  test.each([2, 3])('finds what brute force finds on coin flips with %i labels', (labels) => {
    const random = seededRandom(labels);
    const seen = { withWitness: 0, shortened: 0 };
    for (let table = 0; table < 120; table++) {
      const rows = smallTable(random, labels);
      const counts = table % 2 ? rows.map(() => 20 * (1 + below(random, 3))) : undefined;
      const result = search(rows, 'full', { counts, ...AT_ONCE });
      expect(result.witnesses).toEqual(witnesses(rows, counts));
      expectBalanced(result.search, 6);
      expect(result.search.skipped.unexplored).toBe('0');
      const unscreened = search(rows, 'full', { counts, ...NEVER });
      if (result.witnesses.length > 0) seen.withWitness++;
      if (Number(result.search.examined) < Number(unscreened.search.examined)) seen.shortened++;
    }
    expect(seen.withWitness).toBeGreaterThan(40);
    expect(seen.shortened).toBeGreaterThan(5);
  });

  test('finds what brute force finds on tables with γ < 1 too', () => {
    for (const rows of randomTables(11, 1000))
      expect(search(rows, 'full', AT_ONCE).witnesses).toEqual(witnesses(rows));
  });

  test.each([2, 3])('accounts for every set wherever it is stopped, with %i labels', (labels) => {
    const rows = plant(coinFlipRows(seededRandom(12), 150, 8), [1, 4, 6], labels);
    const within = (ticks) =>
      search(rows, 'full', { budgetSeconds: ticks / 1000, clock: tickingClock(), ...AT_ONCE });
    const finished = within(Infinity).search;
    for (let ticks = 0; ticks < finished.milliseconds; ticks += 5) {
      const { failures, witnesses, search: statistics } = within(ticks);
      expectBalanced(statistics, 8);
      expect(`${failures.length + witnesses.length}`).toBe(statistics.examined);
    }
  });
});

describe('wide tables of coin flips', () => {
  const PLANTED = [3, 11, 17, 24, 31, 38];

  test.each([
    [5000, 40, 1],
    [5000, 40, 20],
    [2000, 50, 1],
  ])('%i rows of %i, each counted %i times, are settled in a few thousand sets', (length, width, count) => {
    const rows = coinFlipRows(seededRandom(13), length, width);
    const { verdict, search: statistics } = search(rows, 'full', { counts: rows.map(() => count) });
    expect(verdict).toBe('trade-off');
    expect(Number(statistics.examined)).toBeLessThan(5000);
    expectBalanced(statistics, width);
  });

  test.each([2, 3])('a planted sum of six features modulo %i is the only witness', (labels) => {
    const result = search(plant(coinFlipRows(seededRandom(14), 5000, 40), PLANTED, labels), 'full');
    expect(result.witnesses).toEqual([{ features: namesOf(PLANTED), gamma: '1', alone: 0 }]);
    expect(result.search.skipped.unexplored).toBe('0');
  });
});

test('the close pairs are the closest with different labels, whatever the number of categories', () => {
  const random = seededRandom(15);
  const rows = range(150).map(() => range(65).map((column) => below(random, 2 + (column % 5))));
  const differences = rows
    .flatMap((a, i) => rows.slice(0, i).flatMap((b) => (a[64] === b[64] ? [] : [[a, b]])))
    .map(([a, b]) => range(64).filter((feature) => a[feature] !== b[feature]))
    .sort((a, b) => a.length - b.length);
  const words = closePairs(sampleOf(rows), () => {});
  const masks = range(words.length / 2).map((i) => [words[2 * i], words[2 * i + 1]]);
  expect(masks.map(([low, high]) => countBits(low, high))).toEqual(
    differences.slice(0, 2048).map(({ length }) => length),
  );
  const known = new Set(differences.map((features) => maskOf(features).join()));
  expect(masks.filter((mask) => !known.has(mask.join()))).toEqual([]);
});

test('the separator finds features exactly when some within the limit separate every pair', () => {
  const random = seededRandom(16);
  const features = [0, 5, 30, 31, 32, 33, 62, 63];
  for (let trial = 0; trial < 500; trial++) {
    const pairs = range(1 + below(random, 12)).map(() => features.filter(() => random() < 0.4));
    const [taken, , ...free] = shuffled(random, features);
    const room = 1 + below(random, 4);
    const works = (added) =>
      added.length <= room && pairs.every((pair) => pair.some((f) => f === taken || added.includes(f)));
    const choices = range(2 ** free.length).map((bits) => free.filter((_, i) => (bits >> i) & 1));
    const separator = new Separator(Int32Array.from(pairs.flatMap(maskOf)), () => {});
    const found = separator.separate({ set: [taken], extensions: Uint32Array.from(free), limit: 1 + room });
    expect(found !== undefined).toBe(choices.some(works));
    if (found) expect(works(found.filter((feature) => free.includes(feature)))).toBe(true);
  }
});
