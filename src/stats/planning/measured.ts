import { upperQuantile } from '../distributions';
import { auditCriterion } from '../rates/audit';
import type { Criterion } from '../rates/criteria';
import { estimatesOf } from '../rates/estimates';
import { differenceLimit } from '../rates/mover';
import { comparedGroups, simultaneousQuantile } from '../rates/options';
import { centre } from '../rates/rate';
import type { AuditVerdict, Interval } from '../rates/results';
import { designEffect, peopleTallied, type Tally } from '../rates/tally';
import { assumptionsFrom } from './assumptions';
import { rowsNeeded } from './planner';
import type { Goal } from './power';

/** An audit, and the rows that would settle it if the true rates are the measured ones; null if none would. */
export function planForMeasuredGap(
  tally: Tally,
  criterion: Criterion,
  goal: Goal,
): { verdict: AuditVerdict; gap: Interval; rowsNeeded: number | null } {
  const { verdict, gap, conditions, widest } = auditCriterion(tally, criterion, goal);
  const { estimate } = gap;
  const { all, nonReporters } = peopleTallied(tally);
  const rows = all - nonReporters;
  if (verdict !== 'inconclusive') return { verdict, gap, rowsNeeded: rows };
  if (estimate === null || estimate === goal.tolerance) return { verdict, gap, rowsNeeded: null };
  const rates = conditions.map((each) => each.rates.map(centre));
  if (estimate < goal.tolerance)
    return {
      verdict,
      gap,
      rowsNeeded: rowsNeeded(
        { ...assumptionsFrom(tally, criterion), rates },
        tally.channel,
        goal,
        designEffect(tally),
      ),
    };
  // The lower limit must pass the tolerance. Its distance from the estimate falls with the root of the rows.
  const z = simultaneousQuantile(
    goal.confidence,
    conditions.length,
    comparedGroups(goal, tally.channel.groups).length,
  );
  const { simultaneous } = estimatesOf(tally, criterion, goal).find(
    ({ moments }) => moments.condition === widest!.condition,
  )!;
  const margin =
    (estimate - differenceLimit(simultaneous, widest!.higher, widest!.lower)) *
    (1 + upperQuantile(1 - goal.power) / z);
  return { verdict, gap, rowsNeeded: Math.ceil(rows * (margin / (estimate - goal.tolerance)) ** 2) };
}
