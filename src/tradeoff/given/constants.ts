import type { GivenInput } from '../../cohort/given-model';
import { headcountByCategory } from '../../cohort/people/by-person';
import type { Part } from '../../cohort/people/parts';
import type { Counting } from '../../cohort/people/persons';
import { roundest } from '../../common/arithmetic';
import { CROWD, isFew } from '../../common/crowd';
import type { Trial } from './trial';

const COMMON_CATEGORIES = 11;
const COMMON_AMOUNTS = 2;
/** The middle comes first, since the first of equals is chosen. */
const QUANTILES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.05, 0.95];
/** A round number for a quantile lies within this share of people of it. */
const NEAR = 0.03;
/** Fewer rows than this say little of which constant is the best. */
const FIRST_ROUND_ROWS = 500;

/**
 * What might stand in for an input: the common values and the quantiles among some people, and a missing value.
 * None is a value that under five of `everyone` share.
 */
export function candidatesFor(input: GivenInput, some: Part, everyone: Counting): string[] {
  const { categories, isAmount, numbers } = input;
  const holders = headcountByCategory(input, everyone);
  const people = headcountByCategory(input, { counts: some.counts }, some.rows);
  const held: number[] = [];
  people.forEach((count, category) => count > 0 && held.push(category));
  const common = held
    .filter((category) => holders[category] >= CROWD && input.takes(categories[category]))
    .sort((a, b) => people[b] - people[a])
    .map((category) => categories[category]);
  const values =
    isAmount && numbers
      ? [...quantilesOf(input, held, people, holders), ...common.slice(0, COMMON_AMOUNTS)]
      : common.slice(0, COMMON_CATEGORIES);
  return [...new Set([...values, ''])].filter((value) => input.takes(value));
}

/** Where few hold a quantile, a round number near it serves, if it is not itself the amount of a few. */
function quantilesOf(
  input: GivenInput,
  held: number[],
  people: Float64Array,
  holders: Float64Array,
): string[] {
  const numbers = input.numbers!;
  const ascending = held.filter((at) => Number.isFinite(numbers[at])).sort((a, b) => numbers[a] - numbers[b]);
  let total = 0;
  const reached = ascending.map((category) => (total += people[category]));
  const at = (share: number): number => ascending[reached.findIndex((count) => count >= share * total)];
  return (total > 0 ? QUANTILES : []).flatMap((share) => {
    if (holders[at(share)] >= CROWD) return input.categories[at(share)];
    const [low, own, high] = [share - NEAR, share, share + NEAR].map((near) => numbers[at(near)]);
    const round = roundest(low, high);
    // Among whole numbers that are all taken, only a fraction is nobody's.
    for (const number of [round, Math.floor(own) + 0.5]) {
      const category = numbers.indexOf(number);
      if (category < 0) return String(number);
      if (!isFew(holders[category])) return input.categories[category];
    }
    return [];
  });
}

export interface Constant {
  fill: string;
  /** The trial's decisions with it. */
  after: Float64Array;
}

/**
 * The candidate that changes the fewest decisions, by successive halving: the better half go on to twice the rows.
 * The trial's rows must be in a random order.
 */
export async function bestConstant(trial: Trial, input: number, candidates: string[]): Promise<Constant> {
  const rows = trial.before.length;
  let remaining = candidates.map((fill, rank) => ({ fill, rank, after: trial.before.slice(), changed: 0 }));
  for (let done = 0; done < rows;) {
    const roundsLeft = Math.max(1, Math.ceil(Math.log2(remaining.length)));
    const upTo = Math.min(
      rows,
      Math.max(FIRST_ROUND_ROWS, 2 * done, Math.ceil(rows / 2 ** (roundsLeft - 1))),
    );
    for (const candidate of remaining) {
      await trial.update(candidate.after, new Map([[input, candidate.fill]]), new Map(), done, upTo);
      candidate.changed = trial.changedPeople(candidate.after, upTo);
    }
    remaining.sort((a, b) => a.changed - b.changed || a.rank - b.rank);
    remaining = remaining.slice(0, Math.ceil(remaining.length / 2));
    done = upTo;
  }
  return remaining[0];
}
