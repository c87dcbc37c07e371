import type { Counting } from '../../cohort/people/persons';
import { sum } from '../../common/arithmetic';
import { peopleByCategory } from '../../table/values/variable';
import { candidatesFor } from './constants';
import { distance, type Trial } from './trial';

/** Each value costs a pass over everyone. */
const MOST_VALUES = 50;

export interface Dependence {
  /** Those who were tried. */
  trial: Trial;
  /** How many values everyone was given. */
  values: number;
  /** Whether those are all that the table holds and the model takes. If not, more may depend on it. */
  isEveryValue: boolean;
  /** Those of them whose decision depends on it. Where the model draws, that is a chance, and this the expected number. */
  people: number;
  isExpected: boolean;
  /** For each of the trial's rows: how far apart its decisions are. */
  spread: Float64Array;
}

/**
 * Gives everyone each value of an input in turn. Where it has many, the commonest serve, or the quantiles of an amount.
 * `triedFor` gives the people who can be afforded for so many values.
 */
export async function dependenceOn(
  whole: Trial,
  position: number,
  everyone: Counting,
  triedFor: (values: number) => Promise<Trial>,
): Promise<Dependence> {
  const input = whole.model.inputs[position];
  const people = peopleByCategory(input, everyone.counts);
  const all = [...input.categories.keys()]
    .filter((category) => input.takes(input.categories[category]))
    .sort((a, b) => people[b] - people[a])
    .map((category) => input.categories[category]);
  const isEveryValue = all.length <= MOST_VALUES;
  const values =
    input.isAmount && !isEveryValue
      ? candidatesFor(input, whole.part, everyone).filter((value) => value !== '')
      : all.slice(0, MOST_VALUES);
  const trial = input.isRead ? await triedFor(values.length) : whole;
  const [least, most] = [trial.before.slice(), trial.before.slice()];
  for (const value of input.isRead ? values : []) {
    const after = await trial.with(new Map([[position, value]]));
    for (let at = 0; at < after.length; at++) {
      if (after[at] < least[at]) least[at] = after[at];
      else if (after[at] > most[at]) most[at] = after[at];
    }
  }
  const spread = least.map((own, at) => distance(own, most[at]));
  const isExpected = spread.some((own) => own > 0 && own < 1);
  return { trial, values: values.length, isEveryValue, people: peopleOf(trial, spread), isExpected, spread };
}

/** A person with several rows counts by the one that depends on it most. */
function peopleOf({ part: { rows, persons }, counts }: Trial, spread: Float64Array): number {
  const most = new Float64Array(persons?.count ?? rows.length);
  spread.forEach((own, at) => {
    const person = persons ? persons.codes[rows[at]] : at;
    most[person] = Math.max(most[person], own * counts[at]);
  });
  return Math.ceil(sum(most));
}
