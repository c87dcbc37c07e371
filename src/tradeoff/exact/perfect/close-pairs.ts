import type { Checkpoint } from '../budget';
import type { Sample } from '../../../table/values/variable';
import { membersOf } from '../partition';
import { MASK_BITS, countBits } from './masks';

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
