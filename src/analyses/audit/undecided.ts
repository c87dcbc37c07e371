import type { Cohort } from '../../cohort/cohort';
import { tally } from '../../cohort/totals/tally';
import { unlessRefused } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { auditCriterion } from '../../stats/rates/audit';
import { caveatIf } from './caveats';
import { isJudged } from './classes';
import { auditOptions, type Comparison } from './options';
import { reportedGroupings } from './overall';
import type { AuditReading, Caveat } from './result';
import { SEVERITY } from './verdict';

/** Whether one group clearly has more empty decisions than another. */
export function areUnevenlyDecided({ withUndecided, shares }: Cohort, options: Comparison): boolean {
  if (!withUndecided || shares) return false;
  const isEven = unlessRefused(() => {
    const { isUndecided, given } = withUndecided();
    const everyone = given(0);
    const blanks = { ...everyone, label: undefined, decisions: [{ chances: isUndecided }] };
    return reportedGroupings(everyone).every(
      (groups) =>
        auditCriterion(tally(blanks, groups), 'demographic-parity', auditOptions(options, groups)).gap.low <=
        0,
    );
  });
  return !isEven;
}

/**
 * Those with an empty decision undo a pass if the result is worse with all of them refused, or all accepted. Where no group
 * clearly has more of them than another, it must be a clear failure: more people alone can widen an interval.
 */
export function undecidedCaveats(
  cohort: Cohort,
  readings: AuditReading[],
  options: Comparison,
  read: (cohort: Cohort) => AuditReading[],
): Caveat[] {
  const { withUndecided, shares, decisions } = cohort;
  if (!withUndecided || shares) return [];
  const worstOf = (some: AuditReading[]): number =>
    Math.max(...some.filter((each) => isJudged(cohort, each)).map(({ verdict }) => SEVERITY[verdict]));
  const isHarmless = unlessRefused(() => {
    const { given } = withUndecided();
    const worst = worstOf([given(0), given(1)].flatMap(read));
    return worst <= worstOf(readings) || (worst < SEVERITY.exceeds && !areUnevenlyDecided(cohort, options));
  });
  return caveatIf(
    !isHarmless,
    'undecided-differ',
    'unsettled',
    say`Those for whom ${quotedColumn(decisions[0].name)} is empty are left out, and they differ by group enough to hide a failure. Fill in their decisions${decisions[0].values && !cohort.classes ? say`, or say that a blank is a no${flagHint('blank', 'other')}` : ''}.`,
  );
}
