// Guessing each person's group from the other people in their cell: everyone is held out in turn, with all their rows.
import { sum } from '../../common/arithmetic';

/** A guess is sure if it is wrong at most this often, and makes at most a tenth of the mistakes that the same guess would for anyone. */
const MOST_WRONG = 0.05;
const MOST_MISTAKES_LEFT = 0.1;
/** Guesses are sorted by how well the others agree, in steps of √2 in the chance of a mistake. */
const LEVELS = 24;

/** People who share a value and a group, in the order of their values. Those with a blank group are left out. */
export interface Holders {
  groups: Uint32Array;
  people: Float64Array;
  /** Where anyone has several rows, each row is listed with its person. */
  persons?: { codes: Uint32Array; count: number };
}

/** What a column's cells tell of the people in one group. */
export interface GroupGuesses {
  /** Its people who are found, less the others who are taken for them. */
  gain: number;
  /** Its people who are found by a kind of guess that proved sure. */
  exposed: number;
  /** The log of the odds against those guesses being luck. */
  evidence: number;
}

export interface Guesses {
  /** The people whose group is guessed. */
  right: number;
  groups: GroupGuesses[];
}

interface Guess {
  group: number;
  /** The other people in the cell, and how many of them are in that group. */
  others: number;
  agreeing: number;
  isRight: boolean;
}

/** Cell c holds the holders from `starts[c]` up to `starts[c + 1]`. `sizes` are the people in each group. */
export function guessGroups(holders: Holders, starts: Uint32Array, sizes: Float64Array): Guesses {
  const { persons } = holders;
  const score = new Score(sizes);
  if (!persons) {
    eachGuess(holders, starts, sizes, (_, guess, people) => score.add(guess, people));
    return score.result();
  }
  // One row is enough to give a person away.
  const surest = new Array<{ guess: Guess; people: number } | undefined>(persons.count);
  const rank = (guess: Guess): number => Number(score.isSure(guess)) + 1 - chanceOfMistake(guess);
  eachGuess(holders, starts, sizes, (at, guess, people) => {
    const earlier = surest[persons.codes[at]];
    if (!earlier || rank(guess) > rank(earlier.guess)) surest[persons.codes[at]] = { guess, people };
  });
  for (const each of surest) if (each) score.add(each.guess, each.people);
  return score.result();
}

/** By Laplace's rule of succession. */
const chanceOfMistake = ({ others, agreeing }: Guess): number => (others - agreeing + 1) / (others + 2);

function eachGuess(
  { groups, people, persons }: Holders,
  starts: Uint32Array,
  sizes: Float64Array,
  visit: (holder: number, guess: Guess, people: number) => void,
): void {
  const held = new Float64Array(sizes.length);
  const lastCell = new Uint32Array(persons?.count ?? 0);
  const members = new Uint32Array(groups.length);
  /** A tie goes to the larger group, as does a person who is alone. It must not depend on who is held out. */
  const beats = (group: number, other: number): boolean =>
    (held[group] - held[other] || sizes[group] - sizes[other] || other - group) > 0;
  const commonest = sizes.reduce((best, size, group) => (size > sizes[best] ? group : best), 0);
  for (let cell = 1; cell < starts.length; cell++) {
    let count = 0;
    let size = 0;
    for (let at = starts[cell - 1]; at < starts[cell]; at++) {
      if (persons && lastCell[persons.codes[at]] === cell) continue;
      if (persons) lastCell[persons.codes[at]] = cell;
      // All of a group in a cell are guessed alike, so one stands for them unless persons must be told apart.
      if (persons || held[groups[at]] === 0) members[count++] = at;
      held[groups[at]] += people[at];
      size += people[at];
    }
    let first = commonest;
    let second = commonest;
    for (let member = 0; member < count; member++) {
      const group = groups[members[member]];
      if (beats(group, first)) {
        second = first;
        first = group;
      } else if (group !== first && (second === first || beats(group, second))) second = group;
    }
    for (let member = 0; member < count; member++) {
      const at = members[member];
      const own = groups[at];
      const alike = persons ? people[at] : held[own];
      held[own]--;
      const group = beats(second, first) ? second : first;
      visit(at, { group, others: size - 1, agreeing: held[group], isRight: group === own }, alike);
      held[own]++;
    }
    for (let member = 0; member < count; member++) held[groups[members[member]]] = 0;
  }
}

/** The guesses that were made of one group, at one level or above it. */
interface Tally {
  guesses: number;
  right: number;
  /** The k people of a cell agree with each other only k − 1 times. */
  independent: number;
}

class Score {
  private right = 0;
  private readonly gains: Float64Array;
  private readonly shares: Float64Array;
  private readonly mostWrong: Float64Array;
  private readonly tallies: (Tally[] | undefined)[] = [];

  constructor(sizes: Float64Array) {
    const total = sum(sizes);
    this.gains = new Float64Array(sizes.length);
    this.shares = sizes.map((size) => size / total);
    this.mostWrong = this.shares.map((share) => Math.min(MOST_WRONG, MOST_MISTAKES_LEFT * (1 - share)));
  }

  isSure({ group, others, agreeing }: Guess): boolean {
    return others > 0 && others - agreeing <= this.mostWrong[group] * others;
  }

  add(guess: Guess, people: number): void {
    const { group, others, agreeing, isRight } = guess;
    if (isRight) this.right += people;
    if (2 * agreeing > others) this.gains[group] += isRight ? people : -people;
    if (!this.isSure(guess)) return;
    const level = Math.min(LEVELS, Math.floor(-2 * Math.log2(chanceOfMistake(guess))));
    const tally = ((this.tallies[group] ??= [])[level] ??= { guesses: 0, right: 0, independent: 0 });
    tally.guesses += people;
    tally.right += isRight ? people : 0;
    tally.independent += (people * others) / (others + 1);
  }

  result(): Guesses {
    const groups = Array.from(this.gains, (gain, group) => ({ gain, ...this.provenSure(group) }));
    return { right: this.right, groups };
  }

  /** The most guesses, from the best level down, that together are as seldom wrong as they seemed. */
  private provenSure(group: number): Omit<GroupGuesses, 'gain'> {
    let [guesses, right, independent] = [0, 0, 0];
    let proven = { exposed: 0, evidence: 0 };
    for (const tally of this.tallies[group]?.filter(Boolean).reverse() ?? []) {
      guesses += tally.guesses;
      right += tally.right;
      independent += tally.independent;
      if (guesses - right <= this.mostWrong[group] * guesses)
        proven = { exposed: right, evidence: independent * divergence(right / guesses, this.shares[group]) };
    }
    return proven;
  }
}

/** Kullback and Leibler's, between two coins. n times this is the exponent of Chernoff's bound. */
function divergence(seen: number, expected: number): number {
  const term = (p: number, q: number): number => (p > 0 ? p * Math.log(p / q) : 0);
  return term(seen, expected) + term(1 - seen, 1 - expected);
}
