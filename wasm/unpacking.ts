// What Snappy and Zstandard share. A copy may write up to 15 bytes past its end.

export function ensure(isSound: bool): void {
  if (!isSound) unreachable();
}

/** Up to 32 of them. */
export function lowBits(bits: u64, count: u32): u32 {
  return u32(bits & ((u64(1) << count) - 1));
}

export function copy(to: usize, from: usize, count: u32): void {
  for (let at: u32 = 0; at < count; at += 16) v128.store(to + at, v128.load(from + at));
}

/** Writes again what was written so far back, though not before `first`. The two may overlap. */
export function repeat(to: usize, back: u32, count: u32, first: usize): void {
  ensure(back - 1 < u32(to - first));
  if (back >= 8) for (let at: u32 = 0; at < count; at += 8) store<u64>(to + at, load<u64>(to + at - back));
  else for (let at: u32 = 0; at < count; at++) store<u8>(to + at, load<u8>(to + at - back));
}
