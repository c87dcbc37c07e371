import { FIRST_ADDRESS, type Loops, type Workspace, workspaceOf } from './workspace';

export interface Penalties {
  /** Added to a leaf's curvature, which shrinks its value. */
  ridge: number;
  /** The least curvature on each side of a split. */
  leastCurvature: number;
}

/** Sums over rows of the loss's descent and curvature. A histogram holds such a pair for each bin. */
export interface GradientSums {
  descent: number;
  curvature: number;
}

/** The sums are those of the left side. */
export interface Split extends GradientSums {
  column: number;
  gain: number;
  /** Of a number, the first bin on the right; of a category, the bins on the left. */
  cut: number | number[];
  blanksLeft: boolean;
}

/** A tree over bins. A node's rows are those from `from` up to `to` in the order that growing it left. */
export interface TreeNode {
  /** The Newton step for its rows. */
  value: number;
  from: number;
  to: number;
  fork: { split: Split; left: TreeNode; right: TreeNode } | undefined;
}

/** Rows in the leaves of a tree that is being grown. Leaves are numbered from 0. */
export interface Leaves {
  readonly size: number;
  /** Of leaf 0, which starts with all the rows, counted. */
  total(): GradientSums;
  /** Moves a leaf's right side to a new one, and returns how many rows stay. Only counted leaves can be split again. */
  divide(leaf: number, added: number, split: Split, isCounted: boolean): number;
  bestSplit(leaf: number, sums: GradientSums, penalties: Penalties): Split | undefined;
}

/** As much of `BinnedRows` as a router reads. With no bins, the rows are in its place already. */
export interface RoutedRows {
  columns: { kind: 'number' | 'category'; bins: number }[];
  size: number;
  bins?: Uint8Array;
}

const PAIR_BYTES = 16;
const MOST_BINS = 256;

/** Where each of a router's arrays starts, and where it ends. Only a tree that is grown needs room for `leaves`. */
function layoutOf({ columns, size }: RoutedRows, leaves: number, address: number) {
  const place = (bytes: number): number => {
    const start = address;
    address += PAIR_BYTES * Math.ceil(bytes / PAIR_BYTES);
    return start;
  };
  const histogramBytes = PAIR_BYTES * columns.reduce((total, { bins }) => total + bins, 0);
  return {
    histogramBytes,
    histograms: place(leaves * histogramBytes),
    slopes: place(leaves > 0 ? PAIR_BYTES * size : 0),
    /** Of each leaf: where its rows start and end in the order, and which histogram is its own. */
    leaves: place(12 * leaves),
    order: place(4 * size),
    spare: place(4 * size),
    bins: place(size * columns.length),
    starts: place(4 * (columns.length + 1)),
    areCategories: place(columns.length),
    sides: place(MOST_BINS),
    found: place(8 * 5),
    taken: place(MOST_BINS),
    ranked: place(PAIR_BYTES * MOST_BINS),
    end: address,
  };
}

/** Where a router ends that starts at this address. */
export const addressAfter = (rows: RoutedRows, leaves: number, address: number): number =>
  layoutOf(rows, leaves, address).end;

/**
 * Sends rows down one tree, by sorting them so that each node's stand together. All its state is in its place, where
 * another thread's router may go on with it. Routers with no place of their own share one, so making one ends the last.
 * Copying the rows in costs far less than the loops do.
 */
export class Router implements Leaves {
  readonly size: number;
  readonly order: Int32Array;
  /** Each row's descent and then its curvature, both weighted. */
  readonly slopes: Float64Array;
  private readonly columns: RoutedRows['columns'];
  private readonly at: ReturnType<typeof layoutOf>;
  private readonly loops: Loops;
  private readonly bytes: Uint8Array;
  private readonly leaves: Int32Array;
  private readonly found: Float64Array;

  constructor(rows: RoutedRows, leaves = 0, place?: Workspace & { address: number }) {
    const { columns, size, bins } = rows;
    const at = (this.at = layoutOf(rows, leaves, place?.address ?? FIRST_ADDRESS));
    const { buffer, loops } = place ?? workspaceOf(at.end);
    this.size = size;
    this.columns = columns;
    this.loops = loops;
    this.bytes = new Uint8Array(buffer);
    this.order = new Int32Array(buffer, at.order, size);
    this.slopes = new Float64Array(buffer, at.slopes, leaves > 0 ? 2 * size : 0);
    this.leaves = new Int32Array(buffer, at.leaves, 3 * leaves);
    this.found = new Float64Array(buffer, at.found, 5);
    if (!bins) return;
    const starts = new Int32Array(buffer, at.starts, columns.length + 1);
    starts[0] = 0;
    for (let column = 0; column < columns.length; column++) {
      starts[column + 1] = starts[column] + PAIR_BYTES * columns[column].bins;
      this.bytes[at.areCategories + column] = Number(columns[column].kind === 'category');
    }
    this.bytes.set(bins, at.bins);
    loops.reset(at.order, size);
  }

  /** Visits each leaf with its stretch of `order`. */
  route(
    node: TreeNode,
    visit: (leaf: TreeNode, from: number, to: number) => void,
    from = 0,
    to = this.size,
  ): void {
    if (!node.fork) return visit(node, from, to);
    this.setSides(node.fork.split);
    const middle = this.partition(node.fork.split.column, from, to);
    this.route(node.fork.left, visit, from, middle);
    this.route(node.fork.right, visit, middle, to);
  }

  /** Where a leaf's rows start in `order`. */
  from(leaf: number): number {
    return this.leaves[3 * leaf];
  }

  to(leaf: number): number {
    return this.leaves[3 * leaf + 1];
  }

  /** Starts a tree, once the slopes are set. */
  countRoot(): void {
    this.loops.reset(this.at.order, this.size);
    this.setLeaf(0, 0, this.size, 0);
    this.count(0);
  }

  divide(leaf: number, added: number, split: Split, isCounted: boolean): number {
    this.setSides(split);
    this.divideBySides(leaf, added, split.column, isCounted);
    return this.to(leaf) - this.from(leaf);
  }

  /** Marks the bins that go left. */
  setSides({ cut, blanksLeft }: Split): void {
    const { bytes } = this;
    const { sides } = this.at;
    bytes.fill(0, sides, sides + MOST_BINS);
    if (typeof cut === 'number') bytes.fill(1, sides, sides + cut);
    else for (const bin of cut) bytes[sides + bin] = 1;
    bytes[sides] = Number(blanksLeft);
  }

  divideBySides(leaf: number, added: number, column: number, isCounted: boolean): void {
    const from = this.from(leaf);
    const to = this.to(leaf);
    const parent = this.leaves[3 * leaf + 2];
    const middle = this.partition(column, from, to);
    // Only the smaller side is counted: the larger is what remains of the parent.
    const isLeftSmaller = middle - from < to - middle;
    this.setLeaf(leaf, from, middle, isLeftSmaller ? added : parent);
    this.setLeaf(added, middle, to, isLeftSmaller ? parent : added);
    if (!isCounted) return;
    const small = isLeftSmaller ? leaf : added;
    const large = isLeftSmaller ? added : leaf;
    this.count(small);
    this.loops.subtract(this.histogramOf(large), this.histogramOf(small), this.at.histogramBytes);
  }

  bestSplit(leaf: number, sums: GradientSums, { ridge, leastCurvature }: Penalties): Split | undefined {
    const { at, columns, found, bytes } = this;
    const column = this.loops.bestSplit(
      this.histogramOf(leaf),
      at.starts,
      at.areCategories,
      columns.length,
      sums.descent,
      sums.curvature,
      ridge,
      leastCurvature,
      at.found,
      at.taken,
      at.ranked,
    );
    if (column < 0) return undefined;
    let cut: Split['cut'] = found[3] | 0;
    if (columns[column].kind === 'category') {
      const taken: number[] = [];
      while (taken.length < cut) taken.push(bytes[at.taken + taken.length]);
      cut = taken;
    }
    return {
      column,
      gain: found[0],
      descent: found[1],
      curvature: found[2],
      cut,
      blanksLeft: found[4] === 1,
    };
  }

  /** Makes its first histogram the sum of a leaf's in these routers, which share its memory. */
  gather(routers: Router[], leaf: number): void {
    const { histograms, histogramBytes } = this.at;
    // Counting no rows empties it.
    this.count(0);
    for (const router of routers) this.loops.add(histograms, router.histogramOf(leaf), histogramBytes);
  }

  /** Any one column's bins hold every row. */
  total(): GradientSums {
    const pairs = new Float64Array(this.bytes.buffer, this.histogramOf(0), 2 * (this.columns[0]?.bins ?? 0));
    const sums = { descent: 0, curvature: 0 };
    for (let at = 0; at < pairs.length; at += 2) {
      sums.descent += pairs[at];
      sums.curvature += pairs[at + 1];
    }
    return sums;
  }

  /** Returns where the right side starts. */
  private partition(column: number, from: number, to: number): number {
    const { order, bins, sides, spare } = this.at;
    return this.loops.partition(order, from, to, bins + column, this.columns.length, sides, spare);
  }

  private setLeaf(leaf: number, from: number, to: number, histogram: number): void {
    this.leaves[3 * leaf] = from;
    this.leaves[3 * leaf + 1] = to;
    this.leaves[3 * leaf + 2] = histogram;
  }

  private histogramOf(leaf: number): number {
    return this.at.histograms + this.leaves[3 * leaf + 2] * this.at.histogramBytes;
  }

  private count(leaf: number): void {
    const { order, bins, slopes, starts } = this.at;
    const width = this.columns.length;
    this.loops.count(
      order,
      this.from(leaf),
      this.to(leaf),
      bins,
      width,
      slopes,
      starts,
      this.histogramOf(leaf),
    );
  }
}
