// The loops that growing a tree spends its time in, in AssemblyScript. src/models/learners/trees/grower.ts lays out
// the arrays. A row's descent and curvature stand side by side, as do a bin's, so one instruction adds both.

type Bytes = StaticArray<u8>;
type Integers = StaticArray<u32>;

export function reset(order: Integers, rows: u32): void {
  for (let row: u32 = 0; row < rows; row++) order[row] = row;
}

/** Adds the slopes of the rows from `from` up to `to` to their bins. `starts` count numbers, two for each bin. */
export function count(
  order: Integers,
  from: u32,
  to: u32,
  bins: Bytes,
  width: u32,
  slopes: usize,
  starts: Integers,
  histogram: usize,
): void {
  memory.fill(histogram, 0, starts[width] << 3);
  for (let at = from; at < to; at++) {
    const row = order[at];
    const pair = v128.load(slopes + (row << 4));
    const first = row * width;
    for (let column: u32 = 0; column < width; column++) {
      const bin = histogram + (starts[column] << 3) + (u32(bins[first + column]) << 4);
      v128.store(bin, f64x2.add(v128.load(bin), pair));
    }
  }
}

export function subtract(histogram: usize, part: usize, bytes: u32): void {
  for (let at: u32 = 0; at < bytes; at += 16)
    v128.store(histogram + at, f64x2.sub(v128.load(histogram + at), v128.load(part + at)));
}

/**
 * Moves the rows that go left to the front, in order, and returns where the others start. Each row is written to
 * both sides, so the processor has no branch to guess.
 */
export function partition(
  order: Integers,
  from: u32,
  to: u32,
  column: Bytes,
  width: u32,
  sides: Bytes,
  spare: Integers,
): u32 {
  let left = from;
  let right: u32 = 0;
  for (let at = from; at < to; at++) {
    const row = order[at];
    const side = u32(sides[column[row * width]]);
    order[left] = row;
    spare[right] = row;
    left += side;
    right += 1 - side;
  }
  memory.copy(changetype<usize>(order) + (left << 2), changetype<usize>(spare), right << 2);
  return left;
}

// The loops that scoring with trees spends its time in. src/models/learners/trees/sums.ts lays out the arrays.
// A set has a bit for each row of a block. The rows that reach a node are a list of only those 64-bit words of their set
// that are not empty, so a deep tree costs no more than sending each row down it alone.
//
// A fork in the program is a count of sets, where its right child starts, those sets, whose rows go left, and then its
// left child. A leaf is -1 and its value.

/** An entry of a list is a word, and then its offset in a set. */
const ENTRY: usize = 16;

let program: usize = 0;
let sets: usize = 0;
let setBytes: usize = 0;
let sums: usize = 0;
let isSingle: bool = false;

export function layOut(programAt: usize, setsAt: usize, bytes: usize, sumsAt: usize, single: bool): void {
  program = programAt;
  sets = setsAt;
  setBytes = bytes;
  sums = sumsAt;
  isSingle = single;
}

/** Adds to each of so many sets the rows of the one before it. */
export function nest(first: usize, count: usize, bytes: usize): void {
  for (let at = first + bytes; at < first + count * bytes; at += 16)
    v128.store(at, v128.or(v128.load(at), v128.load(at - bytes)));
}

/** Adds each row's leaf to its sum. From `list` on there must be room for a list at each level of the tree. */
export function addTree(start: usize, list: usize, rows: u32): void {
  let end = list;
  for (let row: u32 = 0; row < rows; row += 64, end += ENTRY) {
    store<u64>(end, ~u64(0) >> (64 - min(64, rows - row)));
    store<usize>(end, row >> 3, 8);
  }
  descend(program + (start << 2), list, end);
}

/** Each word is written to both sides, and kept where it has rows, so the processor has no branch to guess. */
function descend(node: usize, list: usize, end: usize): void {
  const leftList = list + 2 * setBytes;
  const firstSet = sets;
  const bytes = setBytes;
  while (load<i32>(node) >= 0) {
    const leftChild = node + 8 + (load<usize>(node) << 2);
    let left = leftList;
    let right = list;
    for (let entry = list; entry < end; entry += ENTRY) {
      const rows = load<u64>(entry);
      const offset = load<usize>(entry, 8);
      let wanted: u64 = 0;
      for (let set = node + 8; set < leftChild; set += 4)
        wanted |= load<u64>(firstSet + offset + load<usize>(set) * bytes);
      left = append(left, rows & wanted, offset);
      right = append(right, rows & ~wanted, offset);
    }
    if (left > leftList) descend(leftChild, leftList, left);
    if (right === list) return;
    end = right;
    node = program + (load<usize>(node, 4) << 2);
  }
  addLeaf(load<f64>(node, 4), list, end);
}

function append(end: usize, rows: u64, offset: usize): usize {
  store<u64>(end, rows);
  store<usize>(end, offset, 8);
  return end + usize(rows !== 0) * ENTRY;
}

function addLeaf(value: f64, list: usize, end: usize): void {
  const single = isSingle;
  for (let entry = list; entry < end; entry += ENTRY) {
    const first = sums + (load<usize>(entry, 8) << 6);
    for (let rows = load<u64>(entry); rows !== 0; rows &= rows - 1) {
      const sum = first + (usize(ctz(rows)) << 3);
      const total = load<f64>(sum) + value;
      store<f64>(sum, single ? f64(f32(total)) : total);
    }
  }
}
