import type { BinnedRows } from './binning';
import { type GradientSums, type Leaves, type Penalties, Router, type Split, type TreeNode } from './router';

export interface TreeShape extends Penalties {
  leaves: number;
}

interface Leaf {
  number: number;
  node: TreeNode;
  sums: GradientSums;
  split: Split | undefined;
}

/** Grows a regression tree, always splitting the leaf that gains most. Its leaves also come by their numbers. */
export function grow(rows: Leaves, shape: TreeShape): { root: TreeNode; leaves: TreeNode[] } {
  const leaves: TreeNode[] = [];
  const leafOf = (number: number, from: number, to: number, sums: GradientSums, isCounted: boolean): Leaf => {
    const node = { value: sums.descent / (sums.curvature + shape.ridge) || 0, from, to, fork: undefined };
    leaves[number] = node;
    const canSplit = isCounted && sums.curvature >= 2 * shape.leastCurvature;
    return { number, node, sums, split: canSplit ? rows.bestSplit(number, sums, shape) : undefined };
  };
  // From left to right, which settles ties.
  const open = [leafOf(0, 0, rows.size, rows.total(), true)];
  const [root] = leaves;
  for (let added = 1; added < shape.leaves; added++) {
    const parent = open.reduce((a, b) => ((b.split?.gain ?? 0) > (a.split?.gain ?? 0) ? b : a));
    const { number, node, sums, split } = parent;
    if (!split) break;
    const isCounted = added + 1 < shape.leaves;
    const middle = node.from + rows.divide(number, added, split, isCounted);
    const { descent, curvature } = split;
    const rest = { descent: sums.descent - descent, curvature: sums.curvature - curvature };
    const left = leafOf(number, node.from, middle, { descent, curvature }, isCounted);
    const right = leafOf(added, middle, node.to, rest, isCounted);
    node.fork = { split, left: left.node, right: right.node };
    open.splice(open.indexOf(parent), 1, left, right);
  }
  return { root, leaves };
}

/** `slopes` hold each row's descent and then its curvature, both weighted. The order lasts until the next tree is grown or routed. */
export function growTree(
  rows: BinnedRows,
  slopes: Float64Array,
  shape: TreeShape,
): { root: TreeNode; order: Int32Array } {
  const router = new Router(rows, shape.leaves);
  router.slopes.set(slopes);
  router.countRoot();
  return { root: grow(router, shape).root, order: router.order };
}

export function leavesOf(node: TreeNode, leaves: TreeNode[] = []): TreeNode[] {
  if (node.fork) return leavesOf(node.fork.right, leavesOf(node.fork.left, leaves));
  leaves.push(node);
  return leaves;
}
