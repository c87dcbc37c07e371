import { type Part, wholePart } from '../../cohort/people/parts';
import { type BinnedColumn, type BinnedRows, binRows } from '../../models/learners/trees/binning';
import { growTree, leavesOf } from '../../models/learners/trees/grower';
import { Router, type TreeNode } from '../../models/learners/trees/router';

/** A small tree, at some of whose leaves the questions stop, with these chances of each class. */
export interface Stop {
  columns: BinnedColumn[];
  root: TreeNode;
  chances: Map<TreeNode, number[]>;
  /** Whether it stops only those of whom the trees are sure. */
  isEarly?: boolean;
}

/** The fewest people from whom a rule is drawn. One for a handful, such as a score of 693 to 694, only copies noise. */
const LEAST_PEOPLE = 20;

/** Some people on their way through the questions. Arrays are parallel to the part's rows. */
export class Respondents {
  constructor(
    readonly part: Part,
    private readonly classes: number,
    /** The columns that have been asked for, by their place in a fit. None is asked before something reads it. */
    readonly order: number[],
    /** Those who are still being asked. */
    public open = wholePart(part.rows.length).rows,
    readonly chances = new Float64Array(part.rows.length * classes),
    /** How many of the `order` each has given. */
    readonly asked = new Float64Array(part.rows.length),
  ) {}

  copy(): Respondents {
    const { part, classes, order, open, chances, asked } = this;
    return new Respondents(part, classes, [...order], open, chances.slice(), asked.slice());
  }

  openRows(columns: BinnedColumn[]): BinnedRows {
    const { open, part } = this;
    const rows = new Uint32Array(open.length);
    for (let at = 0; at < rows.length; at++) rows[at] = part.rows[open[at]];
    return binRows(columns, rows);
  }

  /** How many people each open row is. One person's rows add up to 1, so that they alone never fill a leaf. */
  private openPeople(): Float64Array {
    const { open, part } = this;
    const { rows, counts, persons } = part;
    const people = new Float64Array(open.length);
    for (let at = 0; at < open.length; at++) people[at] = counts ? counts[open[at]] : 1;
    if (!persons) return people;
    const totals = new Float64Array(persons.count);
    open.forEach((row, at) => (totals[persons.codes[rows[row]]] += people[at]));
    return people.map((count, at) => count && count / totals[persons.codes[rows[open[at]]]]);
  }

  apply(stop: Stop, rows = this.openRows(stop.columns)): void {
    const { root, chances } = stop;
    const { open, classes } = this;
    const asked = askFor(stop, this.order);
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
          this.asked[person] = asked.get(leaf)!;
          for (let label = 0; label < classes; label++) this.chances[person * classes + label] = found[label];
        }
      }
    });
    this.open = left.subarray(0, size).sort();
  }

  /** Everyone who is left gives the columns that a model `reads`, and gets its chances. */
  finish(reads: number[], chances: Float64Array): this {
    const { classes, order } = this;
    order.push(...reads.filter((column) => !order.includes(column)));
    for (const person of this.open) {
      this.asked[person] = order.length;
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
    const { open, classes } = this;
    const shares = this.openPeople();
    const slopes = new Float64Array(2 * open.length);
    let isWanted = false;
    for (let at = 0; at < open.length; at++) {
      slopes[2 * at + 1] = shares[at];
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

/**
 * Adds the columns that a stop's rules read to the `order` of the questions. It returns the rules' leaves in the order
 * in which to try them, with the number of questions by then: first the rule that needs the fewest new answers.
 */
export function askFor({ root, chances }: Stop, order: number[]): Map<TreeNode, number> {
  const rulesUnder = (node: TreeNode, reads: number[]): { leaf: TreeNode; reads: number[] }[] => {
    if (!node.fork) return chances.has(node) ? [{ leaf: node, reads }] : [];
    const { left, right, split } = node.fork;
    return [left, right].flatMap((side) => rulesUnder(side, [...reads, split.column]));
  };
  const unasked = ({ reads }: { reads: number[] }): number[] =>
    [...new Set(reads)].filter((column) => !order.includes(column)).sort((a, b) => a - b);
  const asked = new Map<TreeNode, number>();
  for (let waiting = rulesUnder(root, []); waiting.length > 0;) {
    const needs = waiting.map(unasked);
    order.push(...needs.reduce((a, b) => ((b.length - a.length || b[0] - a[0]) < 0 ? b : a)));
    for (const rule of waiting) if (unasked(rule).length === 0) asked.set(rule.leaf, order.length);
    waiting = waiting.filter(({ leaf }) => !asked.has(leaf));
  }
  return asked;
}

/** The columns on which any of these trees splits, in ascending order. */
export function columnsRead(trees: TreeNode[]): number[] {
  const read = new Set<number>();
  const visit = ({ fork }: TreeNode): void => {
    if (!fork) return;
    read.add(fork.split.column);
    visit(fork.left);
    visit(fork.right);
  };
  trees.forEach(visit);
  return [...read].sort((a, b) => a - b);
}

/** A split whose sides are treated alike only lengthens the rules. */
function prune(node: TreeNode): void {
  if (!node.fork) return;
  const { left, right } = node.fork;
  prune(left);
  prune(right);
  if (!left.fork && !right.fork && left.value > 0 === right.value > 0) node.fork = undefined;
}
