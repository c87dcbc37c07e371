import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { partsByCategory } from '../../../cohort/people/parts';
import type { Strata } from '../../../cohort/people/strata';
import { UserError } from '../../../common/errors';
import { flagHint, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { strataTaken } from '../../../roles/check';
import { bareName } from '../../../table/names';
import type { GroupAudit } from '../result';
import { strataCaveats } from './caveats';
import { auditStrata } from './compare';

/** Gives what adds the strata to a reading. A column is not compared within itself. */
export function stratifier(
  cohort: Cohort,
  strata: Strata,
  monitor: Monitor,
): (reading: GroupAudit, groups: Groups) => GroupAudit {
  const isGroup = ({ columns }: Groups): boolean =>
    columns.some(({ name }) => name === bareName(strata.name));
  const [model] = cohort.decisions;
  const obstacle = obstacleIn(cohort);
  if (obstacle)
    throw new UserError(
      'no-strata',
      obstacle,
      say`Leave out the strata${flagHint('by')}, or choose a column of groups.`,
    );
  if (cohort.groupings.every(isGroup) || strata.name === model.name) throw strataTaken(strata);
  const parts = partsByCategory(strata, cohort.counts);
  return (reading, groups) => {
    const audited = isGroup(groups)
      ? undefined
      : auditStrata(cohort, groups, reading, strata, parts, monitor);
    if (!audited) return reading;
    return {
      ...reading,
      strata: audited,
      caveats: [...reading.caveats, ...strataCaveats(reading, audited)],
      notices: [...reading.notices, ...strata.notices],
    };
  };
}

function obstacleIn({ decisions: [model], groupings: [first] }: Cohort): string | undefined {
  if (!first) return 'Known shares of the groups say nothing of who is in which stratum.';
  if (first.channel.faceValue)
    return 'Probabilities of the groups cannot be compared within strata: ones that are right over everyone need not be right within a stratum.';
  return (
    model.postProcessing &&
    'A two-step model cannot be compared within strata on the privatized column that it reads.'
  );
}
