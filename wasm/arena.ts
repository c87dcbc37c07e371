const LARGEST_STEP: usize = 1 << 26;

let free: usize = 0;
let left: usize = 0;
let step: usize = 1 << 15;

/**
 * Room for one small thing, with 32 bytes of slack after it. It comes from the heap in large steps, because near its limit
 * the heap grows by no more than it is asked for, and each growth sets off V8's garbage collector.
 */
export function take(length: usize): usize {
  const rounded = (length + 3) & ~3;
  if (rounded > left) {
    step = min(step << 1, LARGEST_STEP);
    left = max(step, rounded);
    free = heap.alloc(left + 32);
  }
  left -= rounded;
  free += rounded;
  return free - rounded;
}
