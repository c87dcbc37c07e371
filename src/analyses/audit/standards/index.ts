import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { tally } from '../../../cohort/totals/tally';
import { UserError } from '../../../common/errors';
import { noticeIf } from '../../../common/notice';
import { namesOf } from '../../../common/words';
import type { Settings } from '../../../options/settings';
import type { GroupChoices } from '../../../roles/roles';
import { peopleByReport } from '../../../stats/rates/tally';
import type { GroupAudit } from '../reading';
import { type Filing, impactTable, SMALL_SHARE } from './tables';

export { filingRecords } from './records';

/** The tables set every category against the highest, but for small ones that the auditor leaves out. */
export function forStandard(cohort: Cohort, { excludeSmall }: { excludeSmall?: boolean }): Cohort {
  if (cohort.surveyWeights || cohort.shares) {
    throw new UserError(
      'no-standard',
      `These tables count each category’s applicants, which ${cohort.surveyWeights ? 'survey weights' : 'known shares'} do not give.`,
      'Use a table with a group, or its count, for every applicant.',
    );
  }
  const groupings = cohort.groupings.map((groups) => ({
    ...groups,
    compare: excludeSmall ? largeCategories(cohort, groups) : undefined,
    reference: undefined,
  }));
  return { ...cohort, groupings };
}

/** Nothing is left out of a table that would then have no two categories. */
function largeCategories(cohort: Cohort, groups: Groups): string[] | undefined {
  const sizes = groups.channel.invert(peopleByReport(tally(cohort, groups)));
  const large = groups.names.filter((_, group) => sizes[group] >= SMALL_SHARE * cohort.total);
  return large.length > 1 ? large : undefined;
}

type Details = Pick<Settings, 'standard' | 'auditor' | 'auditDate' | 'dataSource' | 'justification'>;

export function filingOf(cohort: Cohort, readings: GroupAudit[], options: Details & GroupChoices): Filing {
  const { groupings, total, decisions } = cohort;
  const [{ chances, channel, cutOff }] = decisions;
  const isUncertain = channel !== undefined || chances.some((chance) => chance % 1 !== 0);
  const tables = groupings.flatMap(({ columns, channel: { isPlain } }) => {
    const names = (all: { name: string }[]): string => JSON.stringify(namesOf(all));
    const reading = readings.find(({ groupColumns }) => names(groupColumns) === names(columns));
    return reading ? [impactTable(reading, total, isUncertain || !isPlain)] : [];
  });
  const notices = noticeIf(
    [options, ...groupings].some(({ compare, reference }) => compare ?? reference),
    'all-categories',
    'These tables set every category against the highest, whichever groups were chosen for comparing.',
  );
  const { auditor = null, auditDate = null, dataSource = null, justification = null } = options;
  const details = { auditor, auditDate, dataSource, justification };
  return {
    standard: { name: options.standard!, people: total, median: cutOff?.median ?? null, notices, ...details },
    tables,
  };
}
