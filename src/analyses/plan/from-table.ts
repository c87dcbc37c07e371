import type { Cohort } from '../../cohort/cohort';
import type { Groups } from '../../cohort/groups/groups';
import { UserError } from '../../common/errors';
import type { Monitor } from '../../common/progress';
import { namesOf } from '../../common/words';
import { type Channel, channelOf } from '../../stats/channels/channel';
import { holdsTrueValues } from '../../stats/channels/mechanism';
import { designEffect, planForMeasuredGap } from '../../stats/planning/planner';
import { assumptionsFrom } from '../../stats/planning/power';
import { peopleTallied, type Tally } from '../../stats/rates/tally';
import type { Host } from '../analysis';
import { cohortOfReading } from '../audit/classes';
import { auditOptions, gapCriterionOf } from '../audit/options';
import { combineReadings, readingsOf } from '../audit/overall';
import { tallyGroups } from '../audit/summaries';
import { groupsBehind } from '../audit/views';
import type { PlanOptions } from './options';
import { plan, type PlanResult } from './plan';

export function planFromTable(table: Cohort, options: PlanOptions, { monitor }: Host): PlanResult {
  const { cohort, groups } = leadingReading(table, options, monitor);
  const { counted, notices } = tallyGroups(cohort, groups);
  const { channel, names } = groups;
  const criterion = gapCriterionOf(options, cohort.label !== undefined, 'The planner works');
  refuseUnplannable(groups, counted);

  // Another ε replaces that of each privatized column; where none is privatized, the groups are as one column.
  const channelAt = (epsilon: number): Channel =>
    channelOf(
      channel.responses.map((response) =>
        channel.isPlain || !holdsTrueValues(response)
          ? { categories: response.categories, epsilon }
          : response,
      ),
    );
  const planned = plan(options, monitor, {
    criterion,
    groups: names,
    compare: groups.compare,
    assumptions: assumptionsFrom(counted, criterion),
    channelAt,
    channel,
    epsilon: Math.min(...channel.responses.map(({ epsilon }) => epsilon)),
    rows: peopleTallied(counted).reporters,
    designEffect: designEffect(counted, criterion),
    notices: [...notices, ...groups.notices],
  });
  const goal = { ...auditOptions(options, groups), power: planned.power };
  return {
    ...planned,
    groupColumns: namesOf(groups.columns),
    ...(cohort.persons && { person: cohort.persons.column }),
    audited: planForMeasuredGap(counted, criterion, goal),
  };
}

/** Of several protected columns and classes, those that the audit's headline is about. */
function leadingReading(
  cohort: Cohort,
  options: PlanOptions,
  monitor: Monitor,
): { cohort: Cohort; groups: Groups } {
  const { groupings, classes } = cohort;
  if (groupings.length === 1 && !classes) return { cohort, groups: groupings[0] };
  const { lead, overall } = combineReadings(readingsOf(cohort, options, monitor), cohort);
  return {
    cohort: cohortOfReading(cohort, lead),
    groups: groupsBehind(cohort, overall.columns, 'A plan from a table'),
  };
}

function refuseUnplannable({ columns }: Groups, { outcomeChannels }: Tally): void {
  const has = (design: string): boolean => columns.some((column) => column.design === design);
  const what =
    (has('probabilities') && 'probabilities, whose two estimates do not draw together as people are added') ||
    (has('unary') && columns.length > 1 && 'unary encoding within an intersection') ||
    (outcomeChannels && 'a privatized decision or label');
  if (what)
    throw new UserError(
      'cannot-plan',
      `The planner cannot plan for ${what}.`,
      'Plan from assumed shares, with no file.',
    );
}
