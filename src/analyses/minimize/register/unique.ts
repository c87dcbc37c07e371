import type { People } from '../../../cohort/people/people';
import { headcountOf } from '../../../cohort/people/persons';
import { headcountByCategory } from '../../../cohort/people/by-person';
import type { Variable } from '../../../table/values/variable';
import { splitAtOnce } from '../../../tradeoff/exact/partition';

export interface Crowding {
  /** The share of people who have a row that is like nobody else's. */
  unique: number;
  smallestCell: number;
}

/** Counts the people whom sets of columns single out. `tick` is called between passes over the rows. */
export class UniqueCounter {
  readonly headcount: number;

  constructor(
    private readonly people: People,
    private readonly tick: () => void,
  ) {
    this.headcount = people.persons?.count ?? people.total;
  }

  on(columns: Variable[]): Crowding {
    return this.crowding(this.cellsOf(columns));
  }

  /** For any column: the share who are unique on the known ones with it, and not without it. */
  addedTo(known: Variable[]): (column: Variable) => number {
    const cells = this.cellsOf(known);
    const { unique } = this.crowding(cells);
    const without = this.withoutEach(known, this.cellsOf([]));
    return (column) =>
      known.includes(column)
        ? unique - without[known.indexOf(column)]
        : this.on([cells, column]).unique - unique;
  }

  /** Each half is left out in turn from the cells of the other, so n columns take n log n splits. */
  private withoutEach(columns: Variable[], others: Variable): number[] {
    if (columns.length <= 1 || others.categories.length === others.codes.length) {
      const { unique } = this.crowding(others);
      return columns.map(() => unique);
    }
    const halves = [columns.slice(0, columns.length >> 1), columns.slice(columns.length >> 1)];
    return halves.flatMap((half, at) => this.withoutEach(half, this.cellsOf([others, ...halves[1 - at]])));
  }

  /** One column whose values are the combinations of these. */
  private cellsOf(columns: Variable[]): Variable {
    if (columns.length === 1) return columns[0];
    const { count, cellOf } = splitAtOnce(columns, new Uint32Array(this.people.rows.length), this.tick);
    return { name: '', categories: new Array(count), codes: cellOf };
  }

  private crowding(cells: Variable): Crowding {
    const { people } = this;
    const sizes = headcountByCategory(cells, people);
    let [alone, smallestCell] = [0, Infinity];
    for (let cell = 0; cell < sizes.length; cell++) {
      if (sizes[cell] === 1) alone++;
      if (sizes[cell] < smallestCell) smallestCell = sizes[cell];
    }
    // One person may be alone in several cells.
    if (people.persons) alone = headcountOf(people, (row) => sizes[cells.codes[row]] === 1);
    return { unique: alone / this.headcount, smallestCell };
  }
}
