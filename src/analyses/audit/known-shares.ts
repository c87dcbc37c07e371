import type { Cohort } from '../../cohort/cohort';
import type { KnownShares } from '../../cohort/groups/shares';
import { tally } from '../../cohort/totals/tally';
import { conditionsOf, needsLabel } from '../../stats/rates/criteria';
import { boundsFromShares } from '../../stats/rates/bounds';
import { peopleTallied } from '../../stats/rates/tally';
import { auditOptions, type Comparison, gapCriterionOf } from './options';
import type { KnownSharesResult } from './result';
import { outcomesOf, unlabelledNotices } from './summaries';

/** What can be said of a gap with no group column at all. */
export function boundGap(cohort: Cohort, known: KnownShares, chosen: Comparison): KnownSharesResult {
  const { names } = known;
  const criterion = gapCriterionOf(
    { criterion: chosen.criterion ?? known.criterion },
    cohort.label !== undefined,
    'Known shares work',
  );
  const shares = conditionsOf(criterion).map((condition) => [condition, known.among(condition)]);
  const counted = tally(cohort);
  const options = auditOptions(chosen, known);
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
    ...(cohort.persons && { person: cohort.persons.column }),
    groups: names.map((name) => ({ name })),
    bounds,
    notices: [...cohort.notices, ...unlabelledNotices(cohort, counted)],
  };
}
