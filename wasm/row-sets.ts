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
