// Runs of bytes are hashed and compared 32 at a time, with those past the end masked. Most values take one step, so
// the processor has no length to guess.
const STEP: usize = 32;

/** Odd, with their bits well spread. */
const FIRST: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;
const SECOND: u64 = ((0xbf58476d as u64) << 32) | 0x1ce4e5b9;
const THIRD: u64 = ((0x94d049bb as u64) << 32) | 0x133111eb;
const FOURTH: u64 = ((0xd6e8feb8 as u64) << 32) | 0x6659fd93;

/** 32 bytes of ones, then 32 of zeros. */
const MASKS = memory.data<i64>([-1, -1, -1, -1, 0, 0, 0, 0]);

/** The address of a step's mask, when so many bytes are left. */
function maskFor(left: usize): usize {
  return MASKS + STEP - min(left, STEP);
}

/** The top bits are the well-mixed ones. */
export function hashOf(start: usize, length: usize): u64 {
  let hash: u64 = 0;
  let at: usize = 0;
  do {
    const bytes = start + at;
    const mask = maskFor(length - at);
    hash ^=
      (load<u64>(bytes) & load<u64>(mask)) * FIRST +
      rotl<u64>((load<u64>(bytes, 8) & load<u64>(mask, 8)) * SECOND, 48) +
      rotl<u64>((load<u64>(bytes, 16) & load<u64>(mask, 16)) * THIRD, 32) +
      rotl<u64>((load<u64>(bytes, 24) & load<u64>(mask, 24)) * FOURTH, 16);
    hash = (hash ^ (hash >> 32)) * FIRST;
  } while ((at += STEP) < length);
  return hash;
}

export function areEqual(one: usize, other: usize, length: usize): bool {
  let at: usize = 0;
  do {
    const mask = maskFor(length - at);
    const low = v128.and(v128.xor(v128.load(one + at), v128.load(other + at)), v128.load(mask));
    const high = v128.and(v128.xor(v128.load(one + at, 16), v128.load(other + at, 16)), v128.load(mask, 16));
    if (v128.any_true(v128.or(low, high))) return false;
  } while ((at += STEP) < length);
  return true;
}

export const WORD: usize = 8;

/** A run of at most a word, as numbers mostly are. */
export function wordOf(start: usize, length: usize): u64 {
  return load<u64>(start) & load<u64>(MASKS + STEP - length);
}

/** What `hashOf` gives for such a run. */
export function hashOfWord(start: usize, length: usize): u64 {
  const hash = inline.always(wordOf(start, length)) * FIRST;
  return (hash ^ (hash >> 32)) * FIRST;
}
