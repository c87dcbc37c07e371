import type { Groups } from '../../cohort/groups/groups';
import type { Part } from '../../cohort/people/parts';
import { tally } from '../../cohort/totals/tally';
import { namesOf } from '../../common/words';
import type { Model } from '../../models/files/model';
import { decisionsToAudit, finalChances, type Fit } from '../../models/fit';
import { errorRate } from '../../models/methods';
import type { Method } from '../../models/options';
import type { TrainingSet } from '../../models/training-set';
import { firstReports } from '../../stats/channels/reports';
import { auditCriterion } from '../../stats/rates/audit';
import { singleQuantile } from '../../stats/rates/comparisons';
import type { Criterion } from '../../stats/rates/criteria';
import { groupRate } from '../../stats/rates/intervals';
import { momentsOf } from '../../stats/rates/moments';
import type { Interval } from '../../stats/rates/results';
import { groupingName, type OfColumn } from '../by-group';

/** A model must beat always giving the commoner label by this much to count as better. */
const LEAST_GAIN = 0.005;

export interface Measured {
  error: number;
  errorInterval: Interval;
  gap: Interval;
}

export interface Harms {
  isNoBetterThanConstant: boolean;
  /** Whether it gives up over half of the baseline's lead on a constant answer. */
  losesMostOfLead: boolean;
  /** Whether it measures worse than the baseline in both error and gap. */
  isWorseOnBoth: boolean;
}

export interface Candidate extends Measured, Harms {
  method: Method;
  /** Null where there is no constraint. */
  tolerance: number | null;
  /** Where the tolerance was widened by its noise: the largest difference that it then allowed. */
  widenedTo: number | null;
  /** By each protected column that it was not trained for. */
  otherGaps: (OfColumn & { gap: Interval })[];
  model: Model;
}

export function measure(
  set: TrainingSet,
  test: Part,
  fit: Fit,
  { criterion, confidence }: { criterion: Criterion; confidence: number },
): Measured {
  const [groups] = set.groupings;
  const reports = firstReports(groups.reports);
  const decisions = decisionsToAudit(fit, reports, groups.channel);
  const { gap } = auditCriterion(tally({ ...set, decisions: [decisions] }, groups, test), criterion, {
    confidence,
    tolerance: 0,
    postProcessing: decisions.postProcessing,
  });
  const final = finalChances(fit, reports);
  const error = errorRate(set, test, (row) => final[row]);
  // With no groups, everyone counts as not having reported.
  const [{ nonReporters }] = momentsOf(
    tally({ ...set, decisions: [{ chances: final }] }, undefined, test),
    'accuracy-parity',
  );
  const { low, high } = groupRate(nonReporters, singleQuantile(confidence));
  return { error, errorInterval: { estimate: error, low, high }, gap };
}

/** A report's noise has nothing to do with another column's groups, so the final chances serve for those. */
export function otherGaps(
  set: TrainingSet,
  test: Part,
  fit: Fit,
  { criterion, confidence }: { criterion: Criterion; confidence: number },
): Candidate['otherGaps'] {
  const [trained, ...others] = set.groupings;
  // The parts of an intersection are covered by its own gap.
  const isOther = ({ columns }: Groups): boolean =>
    !columns.some(({ name }) => namesOf(trained.columns).includes(name));
  const decisions = [{ chances: finalChances(fit, firstReports(trained.reports)) }];
  return others.filter(isOther).map((groups) => ({
    column: groupingName(groups),
    gap: auditCriterion(tally({ ...set, decisions }, groups, test), criterion, { confidence, tolerance: 0 })
      .gap,
  }));
}

export function harmsOf({ error, gap }: Measured, baseline: Measured, constantError: number): Harms {
  const lead = constantError - baseline.error;
  return {
    isNoBetterThanConstant: error > constantError - LEAST_GAIN,
    losesMostOfLead: lead > LEAST_GAIN && error - baseline.error > lead / 2,
    isWorseOnBoth: error > baseline.error && (gap.estimate ?? 0) > (baseline.gap.estimate ?? 1),
  };
}
