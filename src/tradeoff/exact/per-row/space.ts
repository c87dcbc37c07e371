import { allocateCodes, type Sample, type Variable } from '../../../table/values/variable';
import type { Checkpoint } from '../budget';
import { type Cells, Refiner } from '../cells';
import { type Merged, sharedMerge } from '../merge';
import { firstRows } from '../partition';
import type { Assignment } from '../results';
import { type PricedSet, Prices } from './prices';

/** The set that each row of the merged sample holds so far. */
export type Held = (PricedSet | undefined)[];

/** What the searches for each row's own set share. Rows are those of the merged sample. */
export class SearchSpace {
  readonly merged: Merged;
  readonly prices: Prices;
  readonly refiner: Refiner;
  /** Rows that agree on every feature fare alike under every set, so one stands for them all. */
  readonly representatives: Uint32Array;
  readonly finest: Cells;
  readonly whole: { top: number; size: number };
  examined = 0;
  largestCandidate = 0;

  constructor(
    original: Sample,
    costs: number[],
    readonly checkpoint: Checkpoint,
  ) {
    this.merged = sharedMerge(original, checkpoint);
    this.prices = new Prices(costs);
    this.refiner = new Refiner(this.merged.sample, checkpoint);
    this.representatives = firstRows(this.merged.finest);
    this.finest = this.refiner.tally(this.merged.finest);
    const { top, size } = this.refiner.cellsOf([]);
    this.whole = { top: top[0], size: size[0] };
  }

  get rows(): number {
    return this.merged.origin.length;
  }

  countExamined(features: number): void {
    this.examined++;
    this.largestCandidate = Math.max(this.largestCandidate, features);
  }

  /** Gives each original row the set that its representative holds. Every representative must hold one. */
  assignment(held: Held): Assignment {
    const sets: number[][] = [];
    const byText = new Map<string, number>();
    const byRepresentative = Int32Array.from(this.representatives, (row) => {
      const set = held[row]!.set;
      const text = set.join();
      if (!byText.has(text)) byText.set(text, sets.push(set) - 1);
      return byText.get(text)!;
    });
    return { sets, setOf: Int32Array.from(this.merged.finestOfOriginal, (cell) => byRepresentative[cell]) };
  }
}

export function askNothing({ label }: Sample): Assignment {
  return { sets: [[]], setOf: new Int32Array(label.codes.length) };
}

/** Some rows of a sample, with its first `width` features. Whole cells keep their Φ. */
export function subsample({ features, label, counts }: Sample, rows: Uint32Array, width: number): Sample {
  const shorten = ({ name, categories, codes }: Variable): Variable => ({
    name,
    categories,
    codes: gather(codes, rows, allocateCodes(rows.length, categories.length)),
  });
  return {
    features: features.slice(0, width).map(shorten),
    label: shorten(label),
    counts: counts && gather(counts, rows, new Float64Array(rows.length)),
  };
}

/** Unlike `pick` it copies nothing in, so a few rows of a long column cost little. */
export function gather<T extends Record<number, number>>(
  from: ArrayLike<number>,
  rows: Uint32Array,
  into: T,
): T {
  const picked: Record<number, number> = into;
  for (let i = 0; i < rows.length; i++) picked[i] = from[rows[i]];
  return into;
}
