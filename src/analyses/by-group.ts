import type { Dataset } from '../cohort/dataset';
import { type GroupMean, groupMeans } from '../cohort/group-means';
import { type Groups, readGroups } from '../cohort/groups';
import type { TableInput } from '../cohort/input';
import { groupFields } from '../cohort/roles';
import { wholePart } from '../cohort/split';
import { weighingFields } from '../cohort/spread-fields';
import { causeAndRemedy, toProblem, UserError } from '../common/errors';
import { say } from '../common/message';
import type { Notice } from '../common/notice';
import { loadColumns } from '../data/columns';

export interface GroupedBy {
  fields: number[];
  groups?: Groups;
  notices: Notice[];
  /** A figure's corrected mean in each group, or null with no group column. */
  means(figureOf: (row: number) => number, most?: number): GroupMean[] | null;
}

/** A group column that is only a guess must not stop the job. */
export async function groupedBy(input: TableInput, dataset: Dataset): Promise<GroupedBy> {
  const { frame, settings } = input;
  const fields = groupFields(frame, settings).filter(
    (field) => settings.group !== undefined || field !== dataset.label.field,
  );
  const none = { fields, notices: [], means: () => null };
  if (fields.length === 0) return none;
  try {
    const groups = readGroups(
      input,
      await loadColumns(input, [...fields, ...weighingFields(frame, settings)]),
      fields,
      dataset,
    );
    const everyone = wholePart(dataset.rows.length, dataset.counts);
    return {
      fields,
      groups,
      notices: groups.notices,
      means: (figureOf, most) => groupMeans(groups, everyone, figureOf, most),
    };
  } catch (error) {
    if (!(error instanceof UserError) || settings.group !== undefined) throw error;
    const message = say`There are no figures by group. ${causeAndRemedy(toProblem(error))}`;
    return { ...none, notices: [{ code: 'groups-unread', message }] };
  }
}
