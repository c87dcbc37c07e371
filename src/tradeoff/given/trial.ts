import type { GivenInput, GivenModel } from '../../cohort/given-model';
import { type Part, peopleIn, splitPeople } from '../../cohort/people/parts';
import { sum } from '../../common/arithmetic';
import { cached } from '../../common/cache';
import type { Random } from '../../common/random';

/** By an input's position: the constant that everyone has in its place. */
export type Fills = ReadonlyMap<number, string>;

/** The people whom a model decides about between two looks at the monitor. */
const BLOCK = 4096;

/** How far two decisions differ: 0 or 1, and in between for a model that draws. */
export const distance = (a: number, b: number): number => Math.min(1, Math.abs(a - b));

/** About so many of a part's rows, at random. Rows are drawn and not persons, so that nearly all persons stay. */
export function sampleOf(part: Part, mostRows: number, random: Random): Part {
  const { rows, counts, persons } = part;
  if (rows.length <= mostRows) return part;
  const [, drawn] = splitPeople({ rows, counts }, mostRows / peopleIn({ rows, counts }), random);
  return { ...drawn, persons };
}

/** Some people, and what a model decides about them as they are. Arrays are parallel to the part's rows. */
export class Trial {
  readonly counts: Float64Array;
  readonly total: number;
  readonly before: Float64Array;

  private constructor(
    readonly model: GivenModel,
    readonly part: Part,
    private readonly tick: () => void,
  ) {
    this.counts = part.counts ?? new Float64Array(part.rows.length).fill(1);
    this.total = sum(this.counts);
    this.before = new Float64Array(part.rows.length);
  }

  static async of(model: GivenModel, part: Part, tick: () => void): Promise<Trial> {
    const trial = new Trial(model, part, tick);
    await trial.decideInto(
      trial.before,
      part.rows.map((_, at) => at),
    );
    return trial;
  }

  /** The decisions once `added` are filled, where `known` are those under the fills `already`. */
  async with(added: Fills, already: Fills = new Map(), known = this.before): Promise<Float64Array> {
    const after = known.slice();
    await this.update(after, added, already, 0, after.length);
    return after;
  }

  /** The same in place, for some of the rows. Those who hold the constants anyway need no new decision. */
  async update(
    decisions: Float64Array,
    added: Fills,
    already: Fills,
    from: number,
    to: number,
  ): Promise<void> {
    const { rows } = this.part;
    const isAltered = new Uint8Array(to - from);
    for (const [input, value] of added) {
      const { codes, hasSpellings } = this.model.inputs[input];
      const own = hasSpellings ? -1 : categoryOf(this.model.inputs[input], value);
      for (let at = from; at < to; at++) if (codes[rows[at]] !== own) isAltered[at - from] = 1;
    }
    const altered = new Uint32Array(to - from);
    let count = 0;
    for (let at = from; at < to; at++) if (isAltered[at - from]) altered[count++] = at;
    // A scorer is quicker about the very rows that it has seen, which outweighs leaving out a few.
    const isWorthIt = count < (to - from) * Math.min(0.8, 15 / this.model.inputs.length);
    if (!isWorthIt) for (count = 0; count < altered.length; count++) altered[count] = from + count;
    await this.decideInto(decisions, altered.subarray(0, count), new Map([...already, ...added]));
  }

  /** How many people's decisions differ from those before, in the first rows. */
  changedPeople(after: Float64Array, rows = after.length): number {
    let changed = 0;
    for (let at = 0; at < rows; at++) changed += this.counts[at] * distance(this.before[at], after[at]);
    return changed;
  }

  /** The cohort's rows whose decisions differ from those before, and by how much. */
  changes(after: Float64Array): Map<number, number> {
    const { before, part } = this;
    const changes = new Map<number, number>();
    for (let at = 0; at < after.length; at++)
      if (after[at] !== before[at]) changes.set(part.rows[at], distance(before[at], after[at]));
    return changes;
  }

  private async decideInto(decisions: Float64Array, positions: Uint32Array, fills?: Fills): Promise<void> {
    const { rows } = this.part;
    for (let start = 0; start < positions.length; start += BLOCK) {
      this.tick();
      const block = positions.subarray(start, start + BLOCK);
      const people = new Uint32Array(block.length);
      for (let at = 0; at < block.length; at++) people[at] = rows[block[at]];
      const decided = await this.model.decide(people, fills);
      for (let at = 0; at < block.length; at++) decisions[block[at]] = decided[at];
    }
  }
}

/** A column may have a million values, and each constant is looked up many times. */
const categoryOf = (input: GivenInput, value: string): number =>
  cached(input, `category ${value}`, '', () => input.categories.indexOf(value));
