import type { Sample } from '../../table/values/variable';
import type { FeatureSet } from './results';
import { type Members, membersOf } from './partition';

/** Finds one row's cell without splitting the whole sample, by looking among those who share its rarest value. */
export class CellFinder {
  private readonly members: Members[] = [];
  private everyone?: Uint32Array;

  constructor(private readonly sample: Sample) {}

  /** The rows that agree with this one on the set, itself among them; at most `most`. */
  cellOf(row: number, set: FeatureSet, most: number): number[] {
    const { features, label } = this.sample;
    const sharing = set.map((feature) => this.sharing(row, feature)).sort((a, b) => a.length - b.length);
    const candidates = sharing[0] ?? (this.everyone ??= Uint32Array.from(label.codes.keys()));
    const columns = set.map((feature) => features[feature].codes);
    const cell: number[] = [];
    for (let at = 0; at < candidates.length && cell.length < most; at++) {
      const other = candidates[at];
      let same = 0;
      while (same < columns.length && columns[same][other] === columns[same][row]) same++;
      if (same === columns.length) cell.push(other);
    }
    return cell;
  }

  private sharing(row: number, feature: number): Uint32Array {
    const { codes, categories } = this.sample.features[feature];
    const { start, rows } = (this.members[feature] ??= membersOf(codes, categories.length));
    return rows.subarray(start[codes[row]], start[codes[row] + 1]);
  }
}
