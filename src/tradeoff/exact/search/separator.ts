import type { Checkpoint } from '../budget';
import type { Branch } from './frontier';
import type { Sample } from '../../../table/values/variable';
import { membersOf } from '../partition';

// A mask is a set of features in two 32-bit words, low then high. A list of masks is one flat array.

export const MASK_BITS = 64;

export type Mask = [low: number, high: number];

export function maskOf(features: Iterable<number>): Mask {
  const mask: Mask = [0, 0];
  for (const feature of features) mask[feature >> 5] |= 1 << feature;
  return mask;
}

/** The mask must not be empty. */
function lowestBit(low: number, high: number): number {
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

const STEPS_PER_CHECKPOINT = 50_000;

/** A hitting-set search: can a few more features tell apart the two rows of every listed pair? */
export class Separator {
  /** The pairs that are still together, for each amount of room left. */
  private readonly lists: Int32Array[] = [];
  private steps = 0;

  /** Each pair is the mask of the features in which it differs. Listing the closest first is fastest. */
  constructor(
    private readonly pairs: Int32Array,
    private readonly checkpoint: Checkpoint,
  ) {}

  /** Extensions that separate every pair, if any do within the branch's limit, which must be finite. */
  separate({ set, extensions, limit }: Branch): number[] | undefined {
    const { pairs } = this;
    return this.search(pairs, pairs.length, ...maskOf(set), ...maskOf(extensions), limit - set.length);
  }

  /** Up to `room` free features that separate all the pairs that the taken ones leave together. */
  private search(
    pairs: Int32Array,
    end: number,
    takenLow: number,
    takenHigh: number,
    freeLow: number,
    freeHigh: number,
    room: number,
  ): number[] | undefined {
    this.steps += end / 8;
    if (room === 1) return separateWithOne(pairs, end, takenLow, takenHigh, freeLow, freeHigh);
    if (this.steps >= STEPS_PER_CHECKPOINT) {
      this.checkpoint(this.steps);
      this.steps = 0;
    }

    const together = (this.lists[room] ??= new Int32Array(this.pairs.length));
    let length = 0;
    let fewest = MASK_BITS + 1;
    let closest = 0;
    // Pairs that differ in disjoint features each need one of their own.
    let disjoint = 0;
    let usedLow = 0;
    let usedHigh = 0;
    for (let i = 0; i < end; i += 2) {
      if (((pairs[i] & takenLow) | (pairs[i + 1] & takenHigh)) !== 0) continue;
      const low = pairs[i] & freeLow;
      const high = pairs[i + 1] & freeHigh;
      if (((low & usedLow) | (high & usedHigh)) === 0) {
        if (++disjoint > room || (low | high) === 0) return undefined;
        usedLow |= low;
        usedHigh |= high;
      }
      const size = countBits(low, high);
      if (size < fewest) {
        fewest = size;
        closest = length;
      }
      together[length++] = low;
      together[length++] = high;
    }
    if (length === 0) return [];

    // One of the closest pair's features must be taken. Once tried, a feature is no longer free.
    let low = together[closest];
    let high = together[closest + 1];
    while ((low | high) !== 0) {
      const nextLow = low & -low;
      const nextHigh = low === 0 ? high & -high : 0;
      low ^= nextLow;
      high ^= nextHigh;
      freeLow ^= nextLow;
      freeHigh ^= nextHigh;
      const rest = this.search(together, length, nextLow, nextHigh, freeLow, freeHigh, room - 1);
      if (rest) return [lowestBit(nextLow, nextHigh), ...rest];
    }
    return undefined;
  }
}

function separateWithOne(
  pairs: Int32Array,
  end: number,
  takenLow: number,
  takenHigh: number,
  freeLow: number,
  freeHigh: number,
): number[] | undefined {
  for (let i = 0; i < end; i += 2) {
    if (((pairs[i] & takenLow) | (pairs[i + 1] & takenHigh)) !== 0) continue;
    freeLow &= pairs[i];
    freeHigh &= pairs[i + 1];
    if ((freeLow | freeHigh) === 0) return undefined;
  }
  return (freeLow | freeHigh) === 0 ? [] : [lowestBit(freeLow, freeHigh)];
}

// Leaving pairs out only weakens the pruning, so both the comparisons and the list can be bounded.
const MAX_ROWS = 6000;
const MAX_PAIRS = 2048;

/**
 * The closest pairs of rows with different labels, closest first, each as the mask of the features in which
 * it differs. The sample must have no more features than a mask has bits.
 */
export function closePairs(sample: Sample, checkpoint: Checkpoint): Int32Array {
  const { codes, categories } = sample.label;
  const { start, rows } = membersOf(codes.subarray(0, MAX_ROWS), categories.length);
  const { bits, stride } = packRows(sample, rows);
  const closest = new Closest();
  for (let a = 0; a < rows.length; a++) {
    if (a % 16 === 0) checkpoint(8 * rows.length);
    compareWithRest(bits, stride, a, start[codes[rows[a]] + 1], closest);
  }
  return closest.masks();
}

/** For each row, one mask for each binary digit of its codes: two-valued features need only one. */
function packRows({ features }: Sample, rows: Uint32Array): { bits: Int32Array; stride: number } {
  const digits = 32 - Math.clz32(Math.max(2, ...features.map(({ categories }) => categories.length)) - 1);
  const stride = 2 * digits;
  const bits = new Int32Array(rows.length * stride);
  features.forEach(({ codes }, feature) => {
    for (let i = 0; i < rows.length; i++) {
      for (let code = codes[rows[i]], at = i * stride + (feature >> 5); code > 0; code >>>= 1, at += 2)
        bits[at] |= (code & 1) << feature;
    }
  });
  return { bits, stride };
}

function compareWithRest(bits: Int32Array, stride: number, row: number, from: number, closest: Closest) {
  const a = row * stride;
  for (let b = from * stride; b < bits.length; b += stride) {
    let low = 0;
    let high = 0;
    for (let i = 0; i < stride; i += 2) {
      low |= bits[a + i] ^ bits[b + i];
      high |= bits[a + i + 1] ^ bits[b + i + 1];
    }
    closest.offer(low, high);
  }
}

/** Keeps the smallest masks that it is offered. */
class Closest {
  private readonly bySize = Array.from({ length: MASK_BITS + 1 }, (): number[] => []);
  private largest = MASK_BITS;
  private held = 0;

  offer(low: number, high: number): void {
    const size = countBits(low, high);
    if (size >= this.largest && this.held === MAX_PAIRS) return;
    this.bySize[size].push(low, high);
    if (this.held < MAX_PAIRS) {
      this.held++;
      return;
    }
    while (this.bySize[this.largest].length === 0) this.largest--;
    this.bySize[this.largest].length -= 2;
  }

  masks(): Int32Array {
    return Int32Array.from(this.bySize.flat());
  }
}
