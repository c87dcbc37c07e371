import type { TableInput } from '../../cohort/input';
import { declaredBy, privatizationOf } from '../../cohort/privatized';
import { quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { bareName, lookUpField } from '../../data/names';
import type { Model } from '../../learn/model/model';
import { applyChange, type SettingsChange, withResets } from '../../settings/changes';
import type { Declaration } from '../../settings/declaration';
import type { Settings } from '../../settings/options';
import { needsLabel } from '../../stats/rates/criteria';

/** The question that the model was trained for, as far as this table can answer it and its settings ask no other. */
export function questionOf(input: TableInput, model: Model): { settings: Settings; notices: Notice[] } {
  const { frame, settings } = input;
  const has = (column: string): boolean => lookUpField(frame, column) >= 0;
  const groups = model.groupColumns.map(({ column }) => bareName(column));
  const label = settings.unlabelled
    ? undefined
    : has(model.label.column)
      ? model.label.column
      : settings.label;
  const isOwnLabel = label !== undefined && label !== model.label.column;
  const isReplaced =
    label === model.label.column && lookUpField(frame, settings.label ?? label) !== lookUpField(frame, label);
  const criterion = settings.criterion ?? model.criterion;
  const bins = model.groupColumns.flatMap(({ column, bins }) => (bins ? [[column, bins.edges]] : []));
  const change: SettingsChange = {
    // With no label, a stray column could be guessed for one.
    ...(label === undefined ? { unlabelled: true, label: null } : { label }),
    ...(!isOwnLabel && { positive: model.label.positive }),
    ...(isReplaced && { favourable: model.question?.favourable ?? null }),
    criterion: label === undefined && needsLabel(criterion) ? null : criterion,
    group: settings.group ?? (groups.every(has) ? (groups.length > 1 ? groups : groups[0]) : null),
    bins: { ...Object.fromEntries(bins), ...settings.bins },
    privatized: declarations(input, groups),
  };
  const message = say`The model was trained for the groups of ${quotedColumns(groups)}, which this table lacks, so an audit of the copy cannot use them.`;
  return {
    settings: applyChange(settings, change),
    notices: noticeIf(!change.group, 'no-model-group', message),
  };
}

/** The settings' declarations, and what the flags say of the model's group. */
function declarations({ frame, settings }: TableInput, groups: string[]): Settings['privatized'] {
  const field = lookUpField(frame, groups[0]);
  if (!declaredBy(settings) || groups.length > 1 || field < 0) return settings.privatized;
  const declared = { ...privatizationOf(frame, settings, field, true), k: undefined } as Declaration;
  const others = Object.entries(settings.privatized ?? {}).filter(
    ([name]) => lookUpField(frame, name) !== field,
  );
  return { ...Object.fromEntries(others), [groups[0]]: declared };
}

/** The new column takes the place of any prediction that the table had. */
export function outputRoles({ postProcessing, groupColumns }: Model): SettingsChange {
  const readsNoise =
    postProcessing !== null && groupColumns.some(({ epsilon, matrix }) => epsilon !== null || matrix);
  return withResets({ prediction: 'prediction', predictionReadsGroup: readsNoise || null });
}
