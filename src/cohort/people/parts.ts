import { clamp, sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { checkSeed, type Random, seededRandom } from '../../common/random';
import { headcount } from '../../common/words';
import { personsIn } from '../../stats/persons';
import { rowsByCategory, type Variable } from '../../table/values/variable';
import { byPerson } from './by-person';
import type { People } from './people';
import type { Persons } from './persons';

/** Some of the people in a dataset: its rows by position, and how many of each row's people. */
export interface Part {
  rows: Uint32Array;
  counts?: Float64Array;
  /** Those of the whole dataset, by row. */
  persons?: Persons;
}

/** Past this many people, a binomial draw is indistinguishable from a normal one. */
const DRAWN_ONE_BY_ONE = 1000;

export function wholePart(rows: number, counts?: Float64Array): Part {
  const all = new Uint32Array(rows);
  for (let row = 0; row < rows; row++) all[row] = row;
  return { rows: all, counts };
}

export function everyoneIn({ rows, counts, persons }: Pick<People, 'rows' | 'counts' | 'persons'>): Part {
  return { ...wholePart(rows.length, counts), persons };
}

export function peopleIn({ rows, counts, persons }: Part): number {
  if (persons) return personsIn(byPerson(persons, counts, rows));
  return counts ? sum(counts) : rows.length;
}

/** Each person goes to the second part with this chance, so a counted row may be in both, and one person's rows never are. */
export function splitPeople({ rows, counts, persons }: Part, chance: number, random: Random): [Part, Part] {
  const moves = persons && Uint8Array.from({ length: persons.count }, () => binomial(1, chance, random));
  const [first, second] = [0, 1].map(() => ({
    rows: new Uint32Array(rows.length),
    counts: counts && new Float64Array(rows.length),
    size: 0,
  }));
  const put = (side: typeof first, row: number, people: number): void => {
    if (!(people > 0)) return;
    if (side.counts) side.counts[side.size] = people;
    side.rows[side.size++] = row;
  };
  for (let at = 0; at < rows.length; at++) {
    const people = counts ? counts[at] : 1;
    const moved = moves ? people * moves[persons.codes[rows[at]]] : binomial(people, chance, random);
    put(first, rows[at], people - moved);
    put(second, rows[at], moved);
  }
  const partOf = (side: typeof first): Part => ({
    rows: side.rows.slice(0, side.size),
    counts: side.counts?.slice(0, side.size),
    persons,
  });
  return [partOf(first), partOf(second)];
}

/** The people to learn from and those to test on. With none held out, both are everyone. */
export function holdOut(people: People, share: number, seed: number): [Part, Part] {
  if (!(share >= 0 && share < 1))
    throw new UserError('bad-holdout', 'The share held out must be from 0 to under 1.', 'Use 0.25, say.');
  const random = seededRandom(checkSeed(seed));
  const whole = everyoneIn(people);
  const [training, held] = share === 0 ? [whole, whole] : splitPeople(whole, share, random);
  if (peopleIn(training) >= 2 && peopleIn(held) >= 1) return [training, held];
  throw new UserError(
    'too-few-rows',
    `With only ${headcount(peopleIn(whole))}, there are too few to learn from some and test on the rest.`,
    'Use a table with more rows: a few thousand give figures that can be trusted.',
  );
}

export function binomial(trials: number, chance: number, random: Random): number {
  if (trials > DRAWN_ONE_BY_ONE) {
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    return clamp(Math.round(trials * chance + normal * Math.sqrt(trials * chance * (1 - chance))), 0, trials);
  }
  let successes = 0;
  for (let trial = 0; trial < trials; trial++) if (random() < chance) successes++;
  return successes;
}

/** The people of a part whose rows pass a test. */
export function those({ rows, counts, persons }: Part, holds: (row: number) => boolean): Part {
  return { rows: rows.filter(holds), counts: counts?.filter((_, at) => holds(rows[at])), persons };
}

/** The people of each category, for `tally`. */
export function partsByCategory(variable: Variable, counts?: Float64Array): Part[] {
  const { starts, rows } = rowsByCategory(variable);
  const people = counts?.map((_, at) => counts[rows[at]]);
  return variable.categories.map((_, at) => ({
    rows: rows.subarray(starts[at], starts[at + 1]),
    counts: people?.subarray(starts[at], starts[at + 1]),
  }));
}

/** How many different people are at these positions in a part. It stops counting at `enough`. */
export function headcountAt(
  { rows, counts, persons }: Part,
  positions: Iterable<number>,
  enough: number,
): number {
  const seen = new Set<number>();
  let people = 0;
  for (const at of positions) {
    const count = counts ? counts[at] : 1;
    if (count > 0) people = persons ? seen.add(persons.codes[rows[at]]).size : people + count;
    if (people >= enough) break;
  }
  return people;
}
