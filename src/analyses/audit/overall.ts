import type { Cohort } from '../../cohort/cohort';
import type { Groups } from '../../cohort/groups/groups';
import type { Monitor } from '../../common/progress';
import { namesOf } from '../../common/words';
import { firstReports } from '../../stats/channels/reports';
import { type Criterion, needsLabel } from '../../stats/rates/criteria';
import { tableCaveats } from './caveats';
import { byClass, isJudged, oneClassNeeded, RATIO_CAVEATS } from './classes';
import { compareGroups } from './compare';
import { boundGap } from './known-shares';
import type { Comparison } from './options';
import { adjustedOf, distanceFromZero, judgedBy } from './reading';
import type { AuditReading, Caveat, GroupAudit, Readings } from './result';
import { type Sized, smallGroupCaveats } from './small-groups';
import { SEVERITY, verdictUnder } from './verdict';

/** Gives what adds strata or controls to each reading of a cohort. It refuses a cohort that cannot have them. */
export type Refiner = (cohort: Cohort) => (reading: GroupAudit, groups: Groups) => GroupAudit;

/** One for each grouping, and where the label is only a guess, another by selection rates. */
export function readingsOf(
  cohort: Cohort,
  options: Comparison & { floor: number },
  monitor: Monitor,
  refiners: Refiner[] = [],
): AuditReading[] {
  if (cohort.shares) {
    if (cohort.classes) throw oneClassNeeded(cohort, 'Known shares bound the gap of');
    // Strata and controls are refused here, and not passed over.
    for (const refiner of refiners) refiner(cohort);
    return [boundGap(cohort, cohort.shares, options)];
  }

  const read = (criterion?: Criterion): GroupAudit[] =>
    byClass(cohort, { ...options, criterion }, (own, chosen) => {
      const steps = refiners.map((refiner) => refiner(own));
      return reportedGroupings(own).map((groups) =>
        steps.reduce(
          (reading, refine) => refine(reading, groups),
          compareGroups(own, groups, chosen, monitor),
        ),
      );
    });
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

/** A stratum that exceeds ranks just under a gap that does so over everyone. */
export function severityOf(reading: AuditReading): number {
  const hasFailure = reading.basis === 'groups' && reading.caveats.some(({ effect }) => effect === 'exceeds');
  return Math.max(SEVERITY[reading.verdict], hasFailure ? SEVERITY.exceeds - 0.5 : 0);
}

/** How large the raw gap surely is, where controls leave none that clearly exceeds. */
function explained(reading: AuditReading): number {
  const adjusted = adjustedOf(reading);
  if (!adjusted || reading.verdict === 'exceeds' || judgedBy(reading).change) return 0;
  return Math.max(0, ...adjusted.groups.map(({ raw }) => distanceFromZero(raw)));
}

function sizedOf(reading: AuditReading): Sized[] {
  const tooSmall = adjustedOf(reading)?.tooSmall;
  if (!tooSmall || reading.basis !== 'groups' || reading.change?.isUnchanged) return [];
  const { groupColumns, groups } = reading;
  const compared = groups.filter((group) => group.compared);
  return [{ columns: namesOf(groupColumns), groups: groups.length, compared, tooSmall }];
}

/**
 * The worst reading leads. Among equals, one that rests on no guess comes first, then a raw gap that controls explain, and then the surest gap. `doubts` are
 * about the table as a whole.
 */
export function combineReadings(
  readings: AuditReading[],
  cohort: Cohort,
  doubts: Caveat[] = [],
): Readings & { lead: AuditReading } {
  const least = (reading: AuditReading): number => {
    const { change, ratio } = judgedBy(reading);
    return ratio ? -ratio.high : (change ?? reading).gap.low;
  };
  const judged = readings.filter((reading) => isJudged(cohort, reading));
  const [lead] = judged.toSorted(
    (a, b) =>
      severityOf(b) - severityOf(a) ||
      Number(restsOnGuess(a, cohort)) - Number(restsOnGuess(b, cohort)) ||
      explained(b) - explained(a) ||
      least(b) - least(a) ||
      (judgedBy(a).ratio?.estimate ?? 1) - (judgedBy(b).ratio?.estimate ?? 1),
  );

  const all = [
    ...doubts,
    ...tableCaveats(cohort, restsOnGuess(readings[0], cohort)),
    ...[lead, ...judged].flatMap((each) => (each.basis === 'groups' ? each.caveats : [])),
    ...(lead.verdict === 'exceeds' ? [] : smallGroupCaveats(judged.flatMap(sizedOf))),
  ];
  // Of the ratios of many columns and classes, one is enough to say.
  const keyOf = ({ code, message, effect }: Caveat): string =>
    RATIO_CAVEATS.includes(code) ? effect : JSON.stringify(message);
  const { criterion, gap } = lead;
  const columns = lead.basis === 'groups' ? namesOf(lead.groupColumns) : [];
  const controls = adjustedOf(lead)?.controls;
  return {
    lead,
    overall: {
      ...verdictUnder(lead.verdict, all, keyOf),
      columns,
      criterion,
      gap,
      ...(controls && { controls }),
      ...judgedBy(lead),
    },
    otherReadings: readings.filter((reading) => reading !== lead) as GroupAudit[],
  };
}
