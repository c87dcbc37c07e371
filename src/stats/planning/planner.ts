import { sum } from '../../common/arithmetic';
import type { Channel } from '../channels/channel';
import { checkEpsilon } from '../channels/response';
import { upperQuantile } from '../distributions';
import { auditCriterion } from '../rates/audit';
import { comparedGroups, simultaneousQuantile } from '../rates/comparisons';
import type { Criterion } from '../rates/criteria';
import { estimatesOf } from '../rates/estimates';
import { centre, clipped, differenceLimit, residualVariance } from '../rates/intervals';
import { momentsOf } from '../rates/moments';
import type { AuditVerdict, Interval } from '../rates/results';
import { peopleByReport, peopleTallied, type Tally } from '../rates/tally';
import { type Assumptions, assumptionsFrom, type Goal, sufficiency } from './power';

/** Above the largest, a channel is a plain column to within rounding. */
const EPSILONS = { least: 1e-9, most: 64, precision: 1e-6 };

/** The fewest rows with which an audit is likely to find the gap within the tolerance, or null if none do. */
export function rowsNeeded(
  assumptions: Assumptions,
  channel: Channel,
  goal: Goal,
  designEffect = 1,
): number | null {
  const suffices = sufficiency(assumptions, channel, goal);
  let tooFew = 0;
  let enough = Number.MAX_SAFE_INTEGER;
  if (!suffices?.(enough)) return null;
  while (enough - tooFew > 1) {
    const middle = tooFew + Math.floor((enough - tooFew) / 2);
    if (suffices(middle)) enough = middle;
    else tooFew = middle;
  }
  return Math.ceil(enough * designEffect);
}

/** The smallest ε at which these rows are enough, or null if even a plain column needs more. */
export function epsilonNeeded(
  assumptions: Assumptions,
  channelAt: (epsilon: number) => Channel,
  rows: number,
  goal: Goal,
): number | null {
  const suffices = (epsilon: number): boolean =>
    sufficiency(assumptions, channelAt(epsilon), goal)?.(rows) ?? false;
  if (!suffices(Infinity)) return null;
  let tooSmall = EPSILONS.least;
  let enough = EPSILONS.most;
  while (enough / tooSmall > 1 + EPSILONS.precision) {
    const middle = Math.sqrt(tooSmall * enough);
    if (suffices(middle)) enough = middle;
    else tooSmall = middle;
  }
  return enough;
}

/** e^ε / (e^ε − 1): the factor by which privacy widens the learning guarantees of Mozannar et al. (2020). */
export function priceOfPrivacy(epsilon: number): number {
  checkEpsilon(epsilon);
  return Math.min(Number.MAX_VALUE, -1 / Math.expm1(-epsilon));
}

/**
 * So many of these people tell as much as one who has one row and no weight. Unequal weights raise it, by Kish's
 * factor, and several rows lower it as far as they differ.
 */
export function designEffect(tally: Tally, criterion: Criterion): number {
  const { channel, people, squares, products, favourable, persons } = tally;
  const rows = peopleByReport(tally);
  if (!persons) return squares ? sum(peopleByReport({ people: squares })) / sum(rows) : 1;
  const variances = (counted: Tally): number[] =>
    momentsOf(counted, criterion).map(({ groups }) =>
      sum(
        groups.map((group) => {
          const { successes, failures } = clipped(group);
          const size = successes + failures;
          return size > 0 ? residualVariance(group, (successes + 0.5) / (size + 1)) / size ** 2 : 0;
        }),
      ),
    );
  const [byPerson, byRow] = [tally, { channel, people, products, favourable }].map(variances);
  const effect = Math.max(...byPerson.map((variance, at) => variance / byRow[at] || 0));
  const rowsEach = sum(rows.subarray(0, -1)) / peopleTallied(tally).reporters;
  return effect / rowsEach || 1;
}

/** An audit, and the rows that would settle it if the true rates are the measured ones; null if none would. */
export function planForMeasuredGap(
  tally: Tally,
  criterion: Criterion,
  goal: Goal,
): { verdict: AuditVerdict; gap: Interval; rowsNeeded: number | null } {
  const { verdict, gap, conditions, widest } = auditCriterion(tally, criterion, goal);
  const { estimate } = gap;
  const rows = peopleTallied(tally).reporters;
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
        designEffect(tally, criterion),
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
