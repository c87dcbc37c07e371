import type { Checkpoint } from '../budget';
import type { Branch } from '../frontier';
import { lowestBit, maskOf, MASK_BITS, countBits } from './masks';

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
