import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups';
import type { TableInput } from '../../../cohort/input';
import { twoRoles } from '../../../cohort/roles';
import { partsOf, readStrata } from '../../../cohort/strata';
import { UserError } from '../../../common/errors';
import { flagHint, say } from '../../../common/message';
import { bareName, optionalField } from '../../../data/names';
import type { GroupAudit } from '../reading';
import { strataCaveats } from './caveats';
import { auditStrata } from './compare';

/** Reads the strata once, and gives what adds them to a reading. A column is not compared within itself. */
export async function stratifier(
  input: TableInput,
  by: string,
  cohort: Cohort,
): Promise<(reading: GroupAudit, groups: Groups) => GroupAudit> {
  const strata = await readStrata(input, by, cohort);
  const isGroup = ({ columns }: Groups): boolean =>
    columns.some(({ name }) => name === bareName(strata.name));
  const [model] = cohort.models;
  const obstacle = obstacleIn(cohort);
  if (obstacle)
    throw new UserError(
      'no-strata',
      obstacle,
      say`Leave out the strata${flagHint('by')}, or choose a column of groups.`,
    );
  if (
    (cohort.groupings as Groups[]).every(isGroup) ||
    strata.name === model.name ||
    strata.field === optionalField(input.frame, input.settings, 'count')
  ) {
    throw twoRoles(
      strata.name,
      'The strata must be another column than the group, the prediction and the count.',
    );
  }
  const parts = partsOf(strata, cohort.counts);
  return (reading, groups) => {
    const audited = isGroup(groups)
      ? undefined
      : auditStrata(cohort, groups, reading, strata, parts, input.monitor);
    if (!audited) return reading;
    return {
      ...reading,
      strata: audited,
      caveats: [...reading.caveats, ...strataCaveats(reading, audited)],
      notices: [...reading.notices, ...strata.notices],
    };
  };
}

function obstacleIn({ models: [model], groupings: [first] }: Cohort): string | undefined {
  if (first.kind !== 'reported') return 'Known shares of the groups say nothing of who is in which stratum.';
  if (first.channel.faceValue)
    return 'Probabilities of the groups cannot be compared within strata: ones that are right over everyone need not be right within a stratum.';
  return (
    model.postProcessing &&
    'A two-step model cannot be compared within strata on the privatized column that it reads.'
  );
}
