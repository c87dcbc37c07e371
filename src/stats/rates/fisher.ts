import { sum } from '../../common/arithmetic';
import type { EventCounts } from './moments';

/** Tables this much likelier than the one seen count as equally likely: the rest is rounding. */
const ROUNDING = 1e-7;

/** Fisher's exact test of two samples, two-sided: the chance of a table with these margins and no likelier. */
export function fisherTest(first: EventCounts, second: EventCounts): number {
  const [size, otherSize] = [first, second].map(({ successes, failures }) => successes + failures);
  const events = first.successes + second.successes;
  const mode = Math.floor(((size + 1) * (events + 1)) / (size + otherSize + 2));
  /** The chance of k + 1 successes in the first sample over that of k. */
  const step = (k: number): number => ((size - k) * (events - k)) / ((k + 1) * (otherSize - events + k + 1));
  const chances = new Map([[mode, 1]]);
  // Outwards from the mode nothing overflows, and both loops end where the chances underflow.
  for (let k = mode, chance = 1; (chance *= step(k)) > 1e-300; k++) chances.set(k + 1, chance);
  for (
    let k = mode - 1, chance = 1;
    k >= Math.max(0, events - otherSize) && (chance /= step(k)) > 1e-300;
    k--
  )
    chances.set(k, chance);
  const seen = (chances.get(first.successes) ?? 0) * (1 + ROUNDING);
  return sum([...chances.values()].filter((chance) => chance <= seen)) / sum(chances.values());
}
