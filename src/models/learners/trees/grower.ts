import type { BinnedRows } from './binning';
import { bestSplit, type GradientSums, type Penalties, type Split } from './split';
import { FIRST_ADDRESS, type Loops, workspaceOf } from './workspace';

export interface TreeShape extends Penalties {
  leaves: number;
}

/** A tree over bins. A node's rows are those from `from` up to `to` in the order that growing it left. */
export interface TreeNode {
  /** The Newton step for its rows. */
  value: number;
  from: number;
  to: number;
  fork: { split: Split; left: TreeNode; right: TreeNode } | undefined;
}

interface Leaf {
  node: TreeNode;
  sums: GradientSums;
  histogram: Float64Array;
  split: Split | undefined;
}

/**
 * Grows a regression tree, always splitting the leaf that gains most. `slopes` hold each row's descent and then its
 * curvature, both weighted. The order lasts until the next tree is grown or routed.
 */
export function growTree(
  rows: BinnedRows,
  slopes: Float64Array,
  shape: TreeShape,
): { root: TreeNode; order: Int32Array } {
  const router = new Router(rows, slopes, shape.leaves);
  const leafOf = (from: number, to: number, sums: GradientSums, histogram: Float64Array): Leaf => ({
    node: { value: sums.descent / (sums.curvature + shape.ridge) || 0, from, to, fork: undefined },
    sums,
    histogram,
    split:
      sums.curvature < 2 * shape.leastCurvature
        ? undefined
        : bestSplit(rows.columns, router.starts, histogram, sums, shape),
  });
  const whole = router.histogramOf(0, 0, rows.size);
  const leaves = [leafOf(0, rows.size, router.totalOf(whole), whole)];
  const root = leaves[0].node;
  while (leaves.length < shape.leaves) {
    const parent = leaves.reduce((a, b) => ((b.split?.gain ?? 0) > (a.split?.gain ?? 0) ? b : a));
    const { node, sums, split, histogram } = parent;
    if (!split) break;
    const middle = router.partition(split, node.from, node.to);
    // Only the smaller side is counted: the larger is what remains of the parent.
    const isLeftSmaller = middle - node.from < node.to - middle;
    const small = router.histogramOf(
      leaves.length,
      isLeftSmaller ? node.from : middle,
      isLeftSmaller ? middle : node.to,
    );
    router.subtract(histogram, small);
    const { descent, curvature } = split;
    const rest = { descent: sums.descent - descent, curvature: sums.curvature - curvature };
    const left = leafOf(node.from, middle, { descent, curvature }, isLeftSmaller ? small : histogram);
    const right = leafOf(middle, node.to, rest, isLeftSmaller ? histogram : small);
    node.fork = { split, left: left.node, right: right.node };
    leaves.splice(leaves.indexOf(parent), 1, left, right);
  }
  return { root, order: router.order };
}

export function leavesOf(node: TreeNode, leaves: TreeNode[] = []): TreeNode[] {
  if (node.fork) return leavesOf(node.fork.right, leavesOf(node.fork.left, leaves));
  leaves.push(node);
  return leaves;
}

/**
 * Sends rows down one tree, by sorting them so that each node's stand together. All routers share one memory, so
 * making one ends the last. Copying the rows in costs far less than the loops do.
 */
export class Router {
  readonly order: Int32Array;
  /** Where each column's bins start in a histogram. */
  readonly starts: Int32Array;
  private readonly loops: Loops;
  private readonly width: number;
  private readonly slopes: Float64Array;
  private readonly histograms: Float64Array;
  private readonly spare: Int32Array;
  private readonly sides: Uint8Array;
  private readonly bins: Uint8Array;

  /** The slopes, and room for so many histograms, are needed only to grow a tree. */
  constructor(
    { columns, size, bins }: BinnedRows,
    slopes: Float64Array = new Float64Array(0),
    histograms = 0,
  ) {
    const width = (this.width = columns.length);
    const starts = [0];
    for (const column of columns) starts.push(starts.at(-1)! + 2 * column.bins);
    const floats = slopes.length + histograms * starts[width];
    const integers = 2 * size + starts.length;
    const { buffer, loops } = workspaceOf(FIRST_ADDRESS + 8 * floats + 4 * integers + 256 + bins.length);
    const after = ({ byteOffset, byteLength }: ArrayBufferView): number => byteOffset + byteLength;
    this.loops = loops;
    this.slopes = new Float64Array(buffer, FIRST_ADDRESS, slopes.length);
    this.histograms = new Float64Array(buffer, after(this.slopes), floats - slopes.length);
    this.order = new Int32Array(buffer, after(this.histograms), size);
    this.spare = new Int32Array(buffer, after(this.order), size);
    this.starts = new Int32Array(buffer, after(this.spare), starts.length);
    this.sides = new Uint8Array(buffer, after(this.starts), 256);
    this.bins = new Uint8Array(buffer, after(this.sides), bins.length);
    this.slopes.set(slopes);
    this.starts.set(starts);
    this.bins.set(bins);
    loops.reset(this.order.byteOffset, size);
  }

  /** Returns where the right side starts. */
  partition({ column, cut, blanksLeft }: Split, from: number, to: number): number {
    const { order, bins, width, sides, spare } = this;
    sides.fill(0);
    if (typeof cut === 'number') sides.fill(1, 1, cut);
    else for (const bin of cut) sides[bin] = 1;
    sides[0] = Number(blanksLeft);
    const first = bins.byteOffset + column;
    return this.loops.partition(order.byteOffset, from, to, first, width, sides.byteOffset, spare.byteOffset);
  }

  /** Visits each leaf with its stretch of `order`. */
  route(
    node: TreeNode,
    visit: (leaf: TreeNode, from: number, to: number) => void,
    from = 0,
    to = this.order.length,
  ): void {
    if (!node.fork) return visit(node, from, to);
    const middle = this.partition(node.fork.split, from, to);
    this.route(node.fork.left, visit, from, middle);
    this.route(node.fork.right, visit, middle, to);
  }

  histogramOf(slot: number, from: number, to: number): Float64Array {
    const { order, bins, width, slopes, starts } = this;
    const histogram = this.histograms.subarray(slot * starts[width], (slot + 1) * starts[width]);
    const arrays = [slopes.byteOffset, starts.byteOffset, histogram.byteOffset];
    this.loops.count(order.byteOffset, from, to, bins.byteOffset, width, ...arrays);
    return histogram;
  }

  subtract(histogram: Float64Array, part: Float64Array): void {
    this.loops.subtract(histogram.byteOffset, part.byteOffset, histogram.byteLength);
  }

  /** Any one column's bins hold every row. */
  totalOf(histogram: Float64Array): GradientSums {
    const sums = { descent: 0, curvature: 0 };
    for (let at = 0; at < this.starts[1]; at += 2) {
      sums.descent += histogram[at];
      sums.curvature += histogram[at + 1];
    }
    return sums;
  }
}
