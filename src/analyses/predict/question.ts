import { subjectsIn } from '../../cohort/read';
import { quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import type { Model } from '../../models/files/model';
import {
  applyChange,
  factChange,
  factsUnder,
  type SettingsChange,
  underTheirColumns,
} from '../../options/changes';
import { declaredBy } from '../../options/declaration';
import type { Facts, Settings } from '../../options/settings';
import type { Column, TableInput } from '../../roles/column';
import { withRecoding } from '../../roles/model';
import { privatizationOf } from '../../roles/privatization';
import type { Roles } from '../../roles/roles';
import { needsLabel } from '../../stats/rates/criteria';
import { bareName, lookUpField } from '../../table/names';

/**
 * The question that the model was trained for, as far as this table can answer it and its settings ask no other, and
 * what is known of the column of its predictions.
 */
export async function questionOf(
  table: TableInput,
  model: Model,
  roles: Roles,
): Promise<{ settings: Settings; output: Facts; notices: Notice[] }> {
  const { frame } = table;
  const { missing, caseSensitive } = roles.settings;
  const recoded = withRecoding(frame, table.settings, model.reading);
  const settings = { ...underTheirColumns(recoded, await subjectsIn(table)), missing, caseSensitive };
  const columnOf = (name: string): Column | undefined => roles.columns[lookUpField(frame, name)];
  const groups = model.groupColumns.map(({ column }) => bareName(column));
  const label = settings.unlabelled
    ? undefined
    : columnOf(model.label.column)
      ? model.label.column
      : settings.label;
  const criterion = settings.criterion ?? model.criterion;
  const group = settings.group ?? (groups.every(columnOf) ? (groups.length > 1 ? groups : groups[0]) : null);
  const { favourable, blank, didNotSay } = model.question ?? {};
  const own = (name: string): Facts => factsUnder(settings, frame.names, name);
  const outcome = { favourable, positive: model.label.positive };
  const flags = groups.length === 1 && declaredBy(settings);
  const changes: SettingsChange[] = [
    // With no label, a stray column could be guessed for one.
    label === undefined ? { unlabelled: true, label: null } : { label },
    { criterion: label === undefined && needsLabel(criterion) ? null : criterion, group },
    label === undefined
      ? {}
      : factChange(label, {
          favourable,
          blank,
          ...own(label),
          ...(label === model.label.column && { positive: outcome.positive }),
        }),
    ...model.groupColumns.flatMap(({ bins }, at) => {
      const column = columnOf(groups[at]);
      const privatized = flags && column && { ...privatizationOf(column, flags), k: undefined };
      return column
        ? factChange(groups[at], {
            bins: bins?.edges,
            didNotSay,
            ...own(groups[at]),
            ...(privatized && { privatized }),
          })
        : [];
    }),
  ];
  const message = say`The model was trained for the groups of ${quotedColumns(groups)}, which this table lacks, so an audit of the copy cannot use them.`;
  const output = {
    ...(label === undefined && outcome),
    predictionReadsGroup: readsNoise(model) || undefined,
  };
  return {
    settings: changes.reduce(applyChange, settings),
    output,
    notices: noticeIf(!group, 'no-model-group', message),
  };
}

function readsNoise({ postProcessing, groupColumns }: Model): boolean {
  return postProcessing !== null && groupColumns.some(({ epsilon, matrix }) => epsilon !== null || matrix);
}
