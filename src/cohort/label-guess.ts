import type { Categories } from '../data/categories';
import type { Columns } from '../data/columns';
import type { Frame } from '../data/frame';
import { lookUpField, optionalField } from '../data/names';
import type { Settings } from '../settings/options';
import {
  fieldsNamed,
  GROUP_NAMES,
  isLabelName,
  isOutcomeName,
  isPlainLabelName,
  modelOutputs,
} from './guesses';
import { distinctWords, filled, strayValues, withOutcomes } from './outcome-column';
import { privatizedFields } from './privatized';
import { weighingFields } from './spread-fields';
import { fortuneOf } from './vocabulary';

export interface LabelCandidate {
  field: number;
  isProtected: boolean;
}

/** The columns that could be the label, from the last. */
export function labelCandidates(frame: Frame, settings: Settings): LabelCandidate[] {
  const taken = [
    optionalField(frame, settings, 'count'),
    ...weighingFields(frame, settings),
    ...privatizedFields(frame, settings).filter((field) => !isLabelName(frame.names[field])),
    ...modelOutputs(frame, settings),
  ];
  const groups = [
    ...[settings.group ?? []].flat().map((name) => lookUpField(frame, name)),
    ...fieldsNamed(frame, GROUP_NAMES),
  ];
  const free = [...frame.names.keys()].filter((field) => !taken.includes(field));
  // A joined file's last column is not the table's last.
  const isJoined = (field: number): number => Number(field >= (frame.ownColumns ?? Infinity));
  return free
    .sort((a, b) => isJoined(a) - isJoined(b) || b - a)
    .map((field) => ({ field, isProtected: groups.includes(field) }));
}

/** The fields whose values `knownLabel` must see. Where a name settles it, no other column need be read. */
export function fieldsToInspect({ names }: Frame, candidates: LabelCandidate[]): number[] {
  const fields = candidates.map(({ field }) => field);
  const plain = fields.findIndex((field) => isPlainLabelName(names[field]));
  return plain < 0
    ? fields
    : [...fields.slice(0, plain).filter((field) => isOutcomeName(names[field])), fields[plain]];
}

/**
 * The one guess that every analysis shares: the last column that is known for a label by its name, or failing that by
 * its words, such as repaid and defaulted. Being last, or holding 0 and 1, proves nothing.
 */
export function knownLabel(
  frame: Frame,
  columns: Columns,
  candidates: LabelCandidate[],
  settings: Settings,
): number | undefined {
  const fields = fieldsToInspect(frame, candidates);
  const outcomes = withOutcomes(columns, fields, settings);
  const hasTwoSides = (column: Categories): boolean =>
    [1, 2].includes(distinctWords(filled(column)).length - strayValues(column).length);
  const isNamed = (field: number): boolean =>
    isPlainLabelName(frame.names[field]) ||
    (isOutcomeName(frame.names[field]) && hasTwoSides(outcomes.categories(field)));
  const saysOutcome = (field: number): boolean => {
    const { values } = columns.categories(field);
    return (
      values.length <= 12 &&
      [true, false].every((fortune) => values.some((value) => fortuneOf(value) === fortune))
    );
  };
  return fields.find(isNamed) ?? fields.find(saysOutcome);
}

/** Whether a column has two values, or the same few as the predictions. */
export function fitsAsLabel(columns: Columns, label: number, prediction?: number): boolean {
  const labels = new Set(distinctWords(filled(columns.categories(label))));
  if (labels.size <= 2) return labels.size === 2;
  const predictions =
    labels.size <= 20 && prediction !== undefined && !columns.numbers(prediction)
      ? filled(columns.categories(prediction))
      : [];
  return predictions.length > 2 && predictions.every((value) => labels.has(value));
}
