// A mask is a set of features in two 32-bit words, low then high. A list of masks is one flat array.

export const MASK_BITS = 64;

export type Mask = [low: number, high: number];

export function maskOf(features: Iterable<number>): Mask {
  const mask: Mask = [0, 0];
  for (const feature of features) mask[feature >> 5] |= 1 << feature;
  return mask;
}

/** The mask must not be empty. */
export function lowestBit(low: number, high: number): number {
  return low !== 0 ? 31 - Math.clz32(low & -low) : 63 - Math.clz32(high & -high);
}

export function countBits(low: number, high: number): number {
  const nibbles = countByNibble(low) + countByNibble(high);
  return Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24;
}

function countByNibble(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  return (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
}
