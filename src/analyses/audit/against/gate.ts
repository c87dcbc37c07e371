import type { Cohort } from '../../../cohort/cohort';
import { quotedColumn, quotedColumns, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { caveatIf } from '../caveats';
import { judgedByChange } from '../change';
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
    const other = quotedColumn(change.baseline.name);
    // The pairing cannot see a gap among those whom only the audited model decided.
    const isWider = (reading.gap.estimate ?? 1) - (change.models[0].gap ?? 0) > options.maxIncrease;
    const undecided = caveatIf(
      both.total < cohort.total,
      'other-undecided',
      isWider ? 'unsettled' : 'none',
      isWider
        ? say`The change leaves out those for whom ${other} is empty, and with them the gap by ${quotedColumns(change.columns)} is larger.`
        : say`The change leaves out those for whom ${other} is empty.`,
    );
    return judgedByChange(reading as GroupAudit, change, undecided);
  });
}
