import type { Checkpoint } from '../budget';
import { type CellBuffer, CellPath, type Cells, extremes, phiText, Refiner, summarize } from '../cells';
import { compareFractions } from '../count-fractions';
import type { Merged } from '../merge';
import type { Failure, RowPower, Witness } from '../results';
import type { Shortlist } from '../sets';
import type { Ledger } from './ledger';

/** What a search has to show so far. */
export interface SearchRecord {
  ledger: Ledger;
  witnesses: Shortlist<Witness>;
  failures: Shortlist<Failure>;
}

/** Tests candidates on the two clauses, and records the outcome. */
export class Examiner {
  readonly refiner: Refiner;
  readonly path: CellPath;
  private subsetBuffer?: CellBuffer;

  constructor(
    readonly merged: Merged,
    readonly record: SearchRecord,
    readonly checkpoint: Checkpoint,
  ) {
    this.refiner = new Refiner(merged.sample, checkpoint);
    this.path = new CellPath(this.refiner);
  }

  /** Returns the candidate's cells, which last as long as those of `path` do. */
  examine(candidate: number[]): Cells {
    const cells = this.path.cellsOf(candidate);
    const set = candidate.toSorted((a, b) => a - b);
    const failure = this.clause1(set, cells) ?? this.clause2(set, cells);
    if (failure) this.record.failures.offer(set, failure);
    else this.record.witnesses.offer(set, () => this.witness(set, cells));
    this.record.ledger.examine(set.length);
    return cells;
  }

  /** Every row must have the same Φ. Most proofs are never shown, so they are written out on demand. */
  private clause1(set: number[], cells: Cells): (() => Failure) | undefined {
    const { lowest, highest } = extremes(cells);
    if (lowest === highest) return undefined;
    return () => ({
      features: this.names(set),
      clause: 1,
      lower: this.rowPower(cells, cells.cellOf.indexOf(lowest)),
      higher: this.rowPower(cells, cells.cellOf.indexOf(highest)),
    });
  }

  /** No row may do as well with less. The highest Φ never falls as a set grows: dropping one feature is enough. */
  private clause2(set: number[], cells: Cells): (() => Failure) | undefined {
    this.subsetBuffer ??= this.refiner.allocate();
    for (let dropped = set.length - 1; dropped >= 0; dropped--) {
      const subset = set.toSpliced(dropped, 1);
      const coarser = this.refiner.cellsOf(subset, this.subsetBuffer);
      const { highest } = extremes(coarser);
      if (compareFractions(coarser.top[highest], coarser.size[highest], cells.top[0], cells.size[0]) < 0)
        continue;
      return () => ({
        features: this.names(set),
        clause: 2,
        at: this.rowPower(cells, coarser.cellOf.indexOf(highest)),
        subset: this.names(subset),
        subsetPhi: phiText(coarser, highest),
      });
    }
    return undefined;
  }

  private witness(set: number[], cells: Cells): Witness {
    const { mean, alone } = summarize(cells);
    // With a divisor above 1, even a cell of weight 1 holds several people.
    return { features: this.names(set), gamma: mean, alone: this.merged.divisor === 1 ? alone : 0 };
  }

  private rowPower(cells: Cells, row: number): RowPower {
    return { row: this.merged.origin[row], phi: phiText(cells, cells.cellOf[row]) };
  }

  private names(set: number[]): string[] {
    return set.map((feature) => this.merged.sample.features[feature].name);
  }
}
