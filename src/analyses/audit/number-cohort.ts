import type { Cohort } from '../../cohort/cohort';
import type { Groups } from '../../cohort/groups';
import { readNumbers } from '../../cohort/numbers';
import type { Part, Parts } from '../../common/message';
import { findField } from '../../data/names';
import { applyChange, type SettingsChange } from '../../settings/changes';
import { firstReports } from '../../stats/channels/reports';
import type { Context } from '../analysis';
import { type OPTIONS, readAudited } from './index';
import { groupsBehind, namesFirstGroup } from './leading';

export type ViewContext = Context<typeof OPTIONS>;

export interface NumberCohort {
  cohort: Cohort;
  groupings: Groups[];
  /** The column, and each person's number in it. */
  name: string;
  numbers: Float64Array;
}

/** These are about the decisions of the stand-in cut-off. */
const UNTRUE = ['one-sided-threshold', 'no-label'];

/** The people who have a score or an amount, read as an audit reads them. They have no decisions. */
export async function readNumberCohort(
  context: ViewContext,
  key: 'score' | 'amount',
  change: SettingsChange,
): Promise<NumberCohort> {
  const field = findField(context.frame, context.settings[key]!, key);
  const [name, all] = [context.frame.names[field], await readNumbers(context, field)];
  const settings = {
    ...applyChange(context.settings, change),
    prediction: name,
    threshold: 0.5,
    model: undefined,
  };
  const cohort = await readAudited({ ...context, settings: settings as ViewContext['settings'] });
  groupsBehind(cohort, [], `Comparing ${key}s`);
  const hasReporters = ({ reports, names }: Groups, at: number): boolean =>
    at === 0 || firstReports(reports).some((report) => report < names.length);
  const renamed = (piece: string | Part): string | Part =>
    typeof piece === 'string' ? piece.replace('an empty prediction', `an empty ${key}`) : piece;
  const notices = [
    ...cohort.notices
      .filter(({ code }) => !UNTRUE.includes(code) && !namesFirstGroup(cohort, code))
      .map((notice) => ({
        ...notice,
        message: typeof notice.message === 'string' ? notice.message : (notice.message.map(renamed) as Parts),
      })),
    ...(cohort.subgroup ? [{ code: 'subgroup', message: cohort.subgroup }] : []),
  ];
  return {
    cohort: { ...cohort, notices },
    groupings: (cohort.groupings as Groups[]).filter(hasReporters),
    name,
    numbers: new Float64Array(cohort.rows.length).map((_, at) => all[cohort.rows[at]]),
  };
}
