// A sample of a column's different values, from which to judge the memory that all of them would take.
import { hashOf } from './bytes';
import { Dictionary } from './dictionary';

const ONE_IN: u32 = 64;
/** A sample that matters holds some 100,000 values, so it is far closer than this to the whole. */
const SURE_SHARE = 0.98;

/** A value is chosen by its hash, so it is in the sample every time or never. */
export function addToSample(sample: Dictionary, first: usize, end: usize, step: usize): void {
  for (let span = first; span < end; span += step) {
    const start = load<usize>(span);
    const length = load<usize>(span, 4);
    if (((inline.always(hashOf(start, length)) >> 32) & (ONE_IN - 1)) === 0) sample.code(start, length);
  }
}

/** The least that a dictionary of them all would take. It keeps the tables that it outgrows. */
export function leastBytes(sample: Dictionary): f64 {
  const values = (sample.size as f64) * ONE_IN * SURE_SHARE;
  let slots: f64 = 0;
  for (let table: f64 = 32; table < 4 * values; table *= 2) slots += table;
  return sample.entryBytes() * ONE_IN * SURE_SHARE + slots * sizeof<usize>();
}
