import type { Cohort } from '../../../cohort/cohort';
import { quotedColumns, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { headcount, plural } from '../../../common/words';
import { judgedByChange, largestShift, undecidedChange } from '../change';
import type { Comparison } from '../options';
import type { AuditReading, GroupAudit } from '../result';
import { compareModels } from '.';

/** Each reading with the verdict of its change from the other model. */
export function withPairedChanges(
  cohort: Cohort,
  readings: AuditReading[],
  options: Comparison & { maxIncrease: number },
  monitor: Monitor,
): GroupAudit[] {
  const both = cohort.having.against!;
  return readings.map((reading) => {
    const change = compareModels(both, reading, options, monitor);
    const own = reading as GroupAudit;
    const { undecided, baseline } = change;
    const people = cohort.persons ? plural(undecided, 'row') : headcount(undecided);
    const said = say`The change leaves out ${people} with a decision in only one of ${quotedColumns([own.prediction, baseline.name])}.`;
    return judgedByChange(own, change, undecidedChange(change, largestShift(undecided, own), said));
  });
}
