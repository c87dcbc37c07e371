import type { BinnedRows } from './binning';
import { Router } from './router';
import { bestSplit, type Penalties, type Split, type GradientSums } from './split';

export interface TreeShape extends Penalties {
  leaves: number;
}

/** A tree over bins. A node's rows are those from `from` up to `to` in the order that growing it left. */
export interface Node {
  /** The Newton step for its rows. */
  value: number;
  from: number;
  to: number;
  fork: { split: Split; left: Node; right: Node } | undefined;
}

interface Leaf {
  node: Node;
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
): { root: Node; order: Int32Array } {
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

export function leavesOf(node: Node, leaves: Node[] = []): Node[] {
  if (node.fork) return leavesOf(node.fork.right, leavesOf(node.fork.left, leaves));
  leaves.push(node);
  return leaves;
}
