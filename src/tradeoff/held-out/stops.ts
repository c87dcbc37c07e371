import { type Part, wholePart } from '../../cohort/people/parts';
import { type BinnedColumn, type BinnedRows, binRows } from '../../models/learners/trees/binning';
import { growTree, leavesOf, Router, type TreeNode } from '../../models/learners/trees/grower';

/** A small tree, at some of whose leaves the questions stop, with these chances of each class. */
export interface Stop {
  columns: BinnedColumn[];
  root: TreeNode;
  chances: Map<TreeNode, number[]>;
}

/** The fewest people from whom a rule is drawn. */
const LEAST_PEOPLE = 5;

/** Some people on their way through the questions. Arrays are parallel to the part's rows. */
export class Respondents {
  constructor(
    readonly part: Part,
    private readonly classes: number,
    /** Those who are still being asked. */
    public open = wholePart(part.rows.length).rows,
    readonly chances = new Float64Array(part.rows.length * classes),
    /** How many features each has given. */
    readonly asked = new Float64Array(part.rows.length),
  ) {}

  copy(): Respondents {
    return new Respondents(this.part, this.classes, this.open, this.chances.slice(), this.asked.slice());
  }

  openRows(columns: BinnedColumn[]): BinnedRows {
    const { open, part } = this;
    const rows = new Uint32Array(open.length);
    for (let at = 0; at < rows.length; at++) rows[at] = part.rows[open[at]];
    return binRows(columns, rows);
  }

  apply({ columns, root, chances }: Stop, rows = this.openRows(columns)): void {
    const { open, classes } = this;
    const router = new Router(rows);
    const { order } = router;
    const left = new Uint32Array(open.length);
    let size = 0;
    router.route(root, (leaf, from, to) => {
      const found = chances.get(leaf);
      for (let at = from; at < to; at++) {
        const person = open[order[at]];
        if (!found) left[size++] = person;
        else {
          this.asked[person] = columns.length;
          for (let label = 0; label < classes; label++) this.chances[person * classes + label] = found[label];
        }
      }
    });
    this.open = left.subarray(0, size).sort();
  }

  /** Everyone who is left gives so many features, and gets a model's chances. */
  finish(asked: number, chances: Float64Array): this {
    const { classes } = this;
    for (const person of this.open) {
      this.asked[person] = asked;
      for (let at = person * classes; at < (person + 1) * classes; at++) this.chances[at] = chances[at];
    }
    this.open = new Uint32Array(0);
    return this;
  }

  /**
   * Draws a small tree that stops those for whom `merit` is above 0, as well as so many leaves can, and applies it.
   * A rule's chances are the mean of the `model`'s.
   */
  learn(
    columns: BinnedColumn[],
    model: Float64Array,
    merit: (person: number) => number,
    leaves: number,
  ): Stop[] {
    const { open, part, classes } = this;
    const slopes = new Float64Array(2 * open.length);
    let isWanted = false;
    for (let at = 0; at < open.length; at++) {
      slopes[2 * at + 1] = part.counts ? part.counts[open[at]] : 1;
      slopes[2 * at] = slopes[2 * at + 1] * merit(open[at]);
      isWanted ||= slopes[2 * at] > 0;
    }
    if (!isWanted) return [];
    const rows = this.openRows(columns);
    const { root, order } =
      columns.length > 0
        ? growTree(rows, slopes, { leaves, ridge: 0, leastCurvature: LEAST_PEOPLE })
        : {
            root: { value: 1, from: 0, to: open.length, fork: undefined },
            order: wholePart(open.length).rows,
          };
    prune(root);
    const chances = new Map<TreeNode, number[]>();
    for (const leaf of leavesOf(root).filter(({ value }) => value > 0)) {
      const totals = new Array<number>(classes).fill(0);
      let people = 0;
      for (let at = leaf.from; at < leaf.to; at++) {
        const count = slopes[2 * order[at] + 1];
        people += count;
        for (let label = 0; label < classes; label++)
          totals[label] += count * model[open[order[at]] * classes + label];
      }
      chances.set(
        leaf,
        totals.map((total) => total / people),
      );
    }
    if (chances.size === 0) return [];
    const stop = { columns, root, chances };
    this.apply(stop, rows);
    return [stop];
  }
}

/** A split whose sides are treated alike only lengthens the rules. */
function prune(node: TreeNode): void {
  if (!node.fork) return;
  const { left, right } = node.fork;
  prune(left);
  prune(right);
  if (!left.fork && !right.fork && left.value > 0 === right.value > 0) node.fork = undefined;
}
