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
