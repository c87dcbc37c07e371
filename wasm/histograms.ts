// The loops that growing a tree spends its time in. src/models/learners/trees/router.ts lays out the arrays. A row's
// descent and curvature stand side by side, as do a bin's, so one instruction adds both.

type Bytes = StaticArray<u8>;
type Integers = StaticArray<u32>;

export function reset(order: Integers, rows: u32): void {
  for (let row: u32 = 0; row < rows; row++) order[row] = row;
}

function addTo(bin: usize, pair: v128): void {
  v128.store(bin, f64x2.add(v128.load(bin), pair));
}

/**
 * Adds the slopes of the rows from `from` up to `to` to their bins. `starts` are in bytes. Four rows at a time are a
 * third faster than one.
 */
export function count(
  order: Integers,
  from: u32,
  to: u32,
  bins: usize,
  width: u32,
  slopes: usize,
  starts: Integers,
  histogram: usize,
): void {
  memory.fill(histogram, 0, starts[width]);
  let at = from;
  for (; at + 4 <= to; at += 4) {
    const pairA = v128.load(slopes + (order[at] << 4));
    const pairB = v128.load(slopes + (order[at + 1] << 4));
    const pairC = v128.load(slopes + (order[at + 2] << 4));
    const pairD = v128.load(slopes + (order[at + 3] << 4));
    const rowA = bins + order[at] * width;
    const rowB = bins + order[at + 1] * width;
    const rowC = bins + order[at + 2] * width;
    const rowD = bins + order[at + 3] * width;
    for (let column: u32 = 0; column < width; column++) {
      const first = histogram + starts[column];
      const binA = first + (u32(load<u8>(rowA + column)) << 4);
      const binB = first + (u32(load<u8>(rowB + column)) << 4);
      const binC = first + (u32(load<u8>(rowC + column)) << 4);
      const binD = first + (u32(load<u8>(rowD + column)) << 4);
      addTo(binA, pairA);
      addTo(binB, pairB);
      addTo(binC, pairC);
      addTo(binD, pairD);
    }
  }
  for (; at < to; at++) {
    const pair = v128.load(slopes + (order[at] << 4));
    const row = bins + order[at] * width;
    for (let column: u32 = 0; column < width; column++)
      addTo(histogram + starts[column] + (u32(load<u8>(row + column)) << 4), pair);
  }
}

export function add(histogram: usize, part: usize, bytes: u32): void {
  for (let at: u32 = 0; at < bytes; at += 16) addTo(histogram + at, v128.load(part + at));
}

export function subtract(histogram: usize, part: usize, bytes: u32): void {
  for (let at: u32 = 0; at < bytes; at += 16) addTo(histogram + at, f64x2.neg(v128.load(part + at)));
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
