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

// The loops that scoring with trees spends its time in. A set has a bit for each row of a block, in so many bytes.

export function unite(into: usize, one: usize, other: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(into + at, v128.or(v128.load(one + at), v128.load(other + at)));
}

/** Moves the rows that are in `wanted` out of `from`, and says whether there were any. */
export function take(from: usize, wanted: usize, into: usize, bytes: usize): bool {
  let found = i64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const rows = v128.load(from + at);
    const taken = v128.and(rows, v128.load(wanted + at));
    v128.store(from + at, v128.xor(rows, taken));
    v128.store(into + at, taken);
    found = v128.or(found, taken);
  }
  return v128.any_true(found);
}

/** Adds the value to the sum of each row in the set. */
export function addTo(sums: usize, rows: usize, value: f64, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 8) {
    const first = sums + 64 * at;
    for (let bits = load<u64>(rows + at); bits !== 0; bits &= bits - 1) {
      const sum = first + ((ctz(bits) as usize) << 3);
      store<f64>(sum, load<f64>(sum) + value);
    }
  }
}
