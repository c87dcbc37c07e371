import { correlationOf } from '../rates/estimates';
import type { Moments } from '../rates/moments';
import { differenceLimit, jointRates } from '../rates/mover';
import { verdictOf } from '../rates/options';
import { centre, groupRate } from '../rates/rate';
import type { AuditVerdict, Interval } from '../rates/results';
import { UNKNOWN } from './mantel-haenszel';

/** Rate a minus rate b, with its sign. */
export function differenceOf(moments: Moments, a: number, b: number, z: number): Interval {
  const rates = moments.groups.map((group) => ({ ...groupRate(group, z), uncorrected: null }));
  if (rates[a].unresolved || rates[b].unresolved) return UNKNOWN.gap;
  const joint = jointRates(rates, correlationOf(moments, rates.map(centre)));
  return {
    estimate: rates[a].estimate! - rates[b].estimate!,
    low: Math.max(-1, differenceLimit(joint, a, b)),
    high: Math.min(1, -differenceLimit(joint, b, a)),
  };
}

/** A gap exceeds the tolerance in either direction. */
export function signedVerdict({ low, high }: Interval, tolerance: number): AuditVerdict {
  return verdictOf({ low: Math.max(0, low, -high), high: Math.max(high, -low) }, tolerance);
}
