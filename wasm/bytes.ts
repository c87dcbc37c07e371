// Runs of bytes are hashed and compared 32 at a time, with those past the end masked. Most values take one step, so
// the processor has no length to guess.
export const STEP: usize = 32;

/** Odd, with their bits well spread. */
const FIRST: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;
const SECOND: u64 = ((0xbf58476d as u64) << 32) | 0x1ce4e5b9;
const THIRD: u64 = ((0x94d049bb as u64) << 32) | 0x133111eb;
const FOURTH: u64 = ((0xd6e8feb8 as u64) << 32) | 0x6659fd93;

/** 32 bytes of ones, then 32 of zeros. */
const MASKS = memory.data<i64>([-1, -1, -1, -1, 0, 0, 0, 0]);

/** The address of the mask for so many of a step's bytes. */
function maskFor(length: usize): usize {
  return MASKS + STEP - length;
}

/** The top bits are the well-mixed ones. */
export function hashOf(start: usize, length: usize): u64 {
  let hash: u64 = 0;
  let at: usize = 0;
  do hash = inline.always(hashOfStep(start + at, min(length - at, STEP), hash));
  while ((at += STEP) < length);
  return hash;
}

/** The same for a run of at most one step, after those that gave `before`. */
export function hashOfStep(start: usize, length: usize, before: u64): u64 {
  const mask = maskFor(length);
  const hash =
    before ^
    ((load<u64>(start) & load<u64>(mask)) * FIRST +
      rotl<u64>((load<u64>(start, 8) & load<u64>(mask, 8)) * SECOND, 48) +
      rotl<u64>((load<u64>(start, 16) & load<u64>(mask, 16)) * THIRD, 32) +
      rotl<u64>((load<u64>(start, 24) & load<u64>(mask, 24)) * FOURTH, 16));
  return (hash ^ (hash >> 32)) * FIRST;
}

export function areEqual(one: usize, other: usize, length: usize): bool {
  let at: usize = 0;
  do if (!inline.always(areEqualInStep(one + at, other + at, min(length - at, STEP)))) return false;
  while ((at += STEP) < length);
  return true;
}

export function areEqualInStep(one: usize, other: usize, length: usize): bool {
  const mask = maskFor(length);
  const low = v128.and(v128.xor(v128.load(one), v128.load(other)), v128.load(mask));
  const high = v128.and(v128.xor(v128.load(one, 16), v128.load(other, 16)), v128.load(mask, 16));
  return !v128.any_true(v128.or(low, high));
}

export const WORD: usize = 8;

/** A run of at most a word, as numbers mostly are. */
export function wordOf(start: usize, length: usize): u64 {
  return load<u64>(start) & load<u64>(maskFor(length));
}

/** What `hashOf` gives for such a run. */
export function hashOfWord(word: u64): u64 {
  const hash = word * FIRST;
  return (hash ^ (hash >> 32)) * FIRST;
}
