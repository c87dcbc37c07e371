import type { Cohort } from '../../cohort/cohort';
import type { Groups } from '../../cohort/groups/groups';
import type { Monitor } from '../../common/progress';
import { namesOf } from '../../common/words';
import { firstReports } from '../../stats/channels/reports';
import { type Criterion, needsLabel } from '../../stats/rates/criteria';
import type { AuditVerdict } from '../../stats/rates/results';
import { tableCaveats } from './caveats';
import { compareGroups } from './compare';
import { boundGap } from './known-shares';
import type { Comparison } from './options';
import { judgedBy } from './reading';
import type { AuditReading, GroupAudit, Readings } from './result';

/** One for each grouping, and where the label is only a guess, another by selection rates. */
export function readingsOf(
  cohort: Cohort,
  options: Comparison & { floor: number },
  monitor: Monitor,
  withStrata: (reading: GroupAudit, groups: Groups) => GroupAudit = (reading) => reading,
): AuditReading[] {
  if (cohort.shares) return [boundGap(cohort, cohort.shares, options)];
  const read = (criterion?: Criterion): GroupAudit[] =>
    reportedGroupings(cohort).map((groups) =>
      withStrata(compareGroups(cohort, groups, { ...options, criterion }, monitor), groups),
    );
  const asked = read(options.criterion);
  return restsOnGuess(asked[0], cohort) ? [...asked, ...read('demographic-parity')] : asked;
}

/** The first, and each other in which anyone reported a group. */
export function reportedGroupings({ groupings }: Cohort): Groups[] {
  return groupings.filter(
    ({ reports, names }, at) => at === 0 || firstReports(reports).some((report) => report < names.length),
  );
}

const restsOnGuess = ({ criterion }: AuditReading, { label }: Cohort): boolean =>
  label?.basis === 'open' && needsLabel(criterion);

const SEVERITY: Record<AuditVerdict, number> = { within: 0, inconclusive: 1, exceeds: 2 };

/** The worst reading leads. Among equals, one that rests on no guess comes first, and then the surest gap. */
export function concluded(readings: AuditReading[], cohort: Cohort): Readings & { lead: AuditReading } {
  const surely = (reading: AuditReading): number => {
    const { change, ratio } = judgedBy(reading);
    return ratio ? -ratio.high : (change ?? reading).gap.low;
  };
  const [lead] = readings.toSorted(
    (a, b) =>
      SEVERITY[b.verdict] - SEVERITY[a.verdict] ||
      Number(restsOnGuess(a, cohort)) - Number(restsOnGuess(b, cohort)) ||
      surely(b) - surely(a),
  );
  const all = [
    ...tableCaveats(cohort, restsOnGuess(readings[0], cohort)),
    ...[lead, ...readings].flatMap((each) => (each.basis === 'groups' ? each.caveats : [])),
  ];
  const caveats = [...new Map(all.map((caveat) => [JSON.stringify(caveat.message), caveat])).values()];
  const isUndone = lead.verdict === 'within' && caveats.some(({ effect }) => effect === 'unsettled');
  const verdict = isUndone ? 'inconclusive' : lead.verdict;
  const { criterion, gap } = lead;
  const columns = lead.basis === 'groups' ? namesOf(lead.groupColumns) : [];
  return {
    lead,
    overall: { verdict, isPass: verdict === 'within', columns, criterion, gap, ...judgedBy(lead), caveats },
    otherReadings: readings.filter((reading) => reading !== lead) as GroupAudit[],
  };
}
