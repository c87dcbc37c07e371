import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups';
import { tally } from '../../../cohort/tally';
import { UserError } from '../../../common/errors';
import { flagHint, say } from '../../../common/message';
import { namesOf } from '../../../common/names-of';
import { type Notice, noticeIf } from '../../../common/notice';
import { applyChange } from '../../../settings/changes';
import type { Settings } from '../../../settings/options';
import { peopleByReport } from '../../../stats/rates/tally';
import type { AuditContext } from '../index';
import type { GroupAudit } from '../reading';
import { readTableGroups, tableFields } from './columns';
import { aboveMedian, medianScore } from './median';
import { type ImpactTable, impactTable, SMALL_SHARE } from './tables';

/** The tables that a rule asks for, and what stands beside them. */
export interface Filing {
  standard: {
    name: NonNullable<Settings['standard']>;
    /** Everyone with a decision or a score. */
    people: number;
    /** Where the rates are of scoring above it. */
    median: number | null;
    notices: Notice[];
    /** These are the user's to fill in. */
    auditor: string | null;
    auditDate: string | null;
    dataSource: string | null;
    justification: string | null;
  };
  tables: ImpactTable[];
}

/** An audit with a grouping for each of a rule's tables. */
export interface StandardAudit {
  context: AuditContext;
  cohort: Cohort;
  /** What differs from the settings, for each grouping. */
  choices: Settings[];
  filingOf(readings: GroupAudit[]): Filing;
}

export async function readStandard(
  asked: AuditContext,
  readCohort: (context: AuditContext) => Promise<Cohort>,
): Promise<StandardAudit> {
  const { frame, settings, given } = asked;
  const name = settings.standard!;
  if (settings.where)
    throw new UserError(
      'no-standard',
      'These tables are of everyone who was assessed, not of a subgroup.',
      say`Leave out the conditions${flagHint('where')}.`,
    );
  const fields = tableFields(asked);
  const withSettings = (from: AuditContext, change: Parameters<typeof applyChange>[1]): AuditContext => ({
    ...from,
    settings: applyChange(from.settings, change) as AuditContext['settings'],
  });
  // Strata that were saved for another look at the table must not turn up in a filing.
  const grouped = withSettings(asked, {
    ...(fields && { group: frame.names[fields[0].fields[0]], groupProbabilities: null, groupBits: null }),
    by: given.by ?? null,
    prediction: settings.prediction ?? (name === 'll144' ? (given as Settings).score : null),
    criterion: settings.criterion ?? 'impact-ratio',
    compare: null,
    reference: null,
  });
  const median = name === 'll144' && !settings.model ? await medianScore(grouped) : undefined;
  const context = median ? withSettings(grouped, { threshold: median.threshold, favourable: null }) : grouped;
  const read = await readCohort(context);
  if (read.surveyWeights || read.groupings[0].kind === 'shares') {
    throw new UserError(
      'no-standard',
      `These tables count each category’s applicants, which ${read.surveyWeights ? 'survey weights' : 'known shares'} do not give.`,
      'Use a table with a group, or its count, for every applicant.',
    );
  }
  const groupings = fields ? await readTableGroups(asked, fields, read) : (read.groupings as Groups[]);
  const cohort = { ...(median ? aboveMedian(read, median) : read), groupings };
  const [{ chances, channel }] = cohort.models;
  const isUncertain = channel !== undefined || chances.some((chance) => chance % 1 !== 0);

  function filingOf(readings: GroupAudit[]): Filing {
    const tables = groupings.flatMap(({ columns, channel: { isPlain } }) => {
      const names = (all: { name: string }[]): string => JSON.stringify(namesOf(all));
      const reading = readings.find(({ groupColumns }) => names(groupColumns) === names(columns));
      return reading ? [impactTable(reading, cohort.total, isUncertain || !isPlain)] : [];
    });
    const notices = noticeIf(
      settings.compare ?? settings.reference,
      'all-categories',
      'These tables set every category against the highest, whichever groups were chosen for comparing.',
    );
    const { auditor = null, auditDate = null, dataSource = null, justification = null } = settings;
    const details = { auditor, auditDate, dataSource, justification };
    return {
      standard: { name, people: cohort.total, median: median?.median ?? null, notices, ...details },
      tables,
    };
  }
  const choices = groupings.map((groups) => ({
    ...(median && { favourable: 1 }),
    ...(settings.excludeSmall && { compare: largeCategories(cohort, groups) }),
  }));
  return { context, cohort, choices, filingOf };
}

/** Nothing is left out of a table that would then have no two categories. */
function largeCategories(cohort: Cohort, groups: Groups): string[] | undefined {
  const sizes = groups.channel.invert(peopleByReport(tally(cohort, groups)));
  const large = groups.names.filter((_, group) => sizes[group] >= SMALL_SHARE * cohort.total);
  return large.length > 1 ? large : undefined;
}
