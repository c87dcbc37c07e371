import type { Cohort } from '../../cohort/cohort';
import type { KnownShares } from '../../cohort/shares';
import { tally } from '../../cohort/tally';
import type { Notice } from '../../common/notice';
import { conditionsOf, type Criterion, needsLabel } from '../../stats/rates/criteria';
import { boundsFromShares } from '../../stats/rates/known-shares';
import type { AuditVerdict, Bounds, Interval } from '../../stats/rates/results';
import { peopleTallied } from '../../stats/rates/tally';
import { auditOptions, type Comparison, gapCriterionOf } from './options';
import { type Outcomes, outcomesOf, unlabelledNotices } from './summaries';

export interface KnownSharesResult extends Outcomes {
  basis: 'shares';
  verdict: AuditVerdict;
  criterion: Criterion;
  rows: number;
  /** With no group column there is no estimate, only bounds. */
  gap: Interval;
  uncorrectedGap: null;
  tolerance: number;
  confidence: number;
  groups: { name: string }[];
  bounds: Bounds;
  notices: Notice[];
}

/** What can be said of a gap with no group column at all. */
export function boundGap(cohort: Cohort, known: KnownShares, settings: Comparison): KnownSharesResult {
  const { names } = known;
  const criterion = gapCriterionOf(
    { criterion: settings.criterion ?? known.criterion },
    cohort.label !== undefined,
    'Known shares work',
  );
  const shares = conditionsOf(criterion).map((condition) => [condition, known.among(condition)]);
  const counted = tally(cohort);
  const options = auditOptions(settings, names);
  const bounds = boundsFromShares(counted, criterion, Object.fromEntries(shares), options);
  return {
    basis: 'shares',
    verdict: bounds.verdict,
    criterion,
    rows: peopleTallied(counted, needsLabel(criterion) ? [0, 1] : undefined).all,
    gap: { estimate: null, low: bounds.gap.low, high: bounds.gap.high },
    uncorrectedGap: null,
    tolerance: options.tolerance,
    confidence: options.confidence,
    ...outcomesOf(cohort),
    groups: names.map((name) => ({ name })),
    bounds,
    notices: [...cohort.notices, ...unlabelledNotices(cohort, counted)],
  };
}
