import { UserError } from '../common/errors';
import { type Message, quotedColumn, say } from '../common/message';
import type { Categories } from '../data/categories';
import { type Columns, loadColumns } from '../data/columns';
import type { Frame } from '../data/frame';
import { findField, lookUpField, optionalField } from '../data/names';
import type { Settings } from '../settings/options';
import { namesTheGroups } from './calibration';
import { DECISION_NAMES, fieldsNamed, GROUP_NAMES, isLabelName, modelOutputs, wordsOf } from './guesses';
import type { TableInput } from './input';
import { fieldsToInspect, fitsAsLabel, knownLabel, labelCandidates } from './label-guess';
import { withOutcomes } from './outcome-column';
import { looksPrivatized, privatizedFields } from './privatized';
import { fieldsOf, spreadFields, weighingFields } from './spread-fields';

/** A role that the settings left open, and the column that was taken for it. */
export interface Guess {
  role: 'group' | 'prediction' | 'label';
  column: string;
}

/** The columns that could be the group, likeliest first: privatized ones, then those named like one. */
function groupCandidates(frame: Frame, settings: Settings): number[] {
  const hinted = [...frame.names.keys()].filter((field) => looksPrivatized(frame.names[field]));
  const outcomes = [settings.label, settings.prediction].map((name) =>
    name === undefined ? -1 : lookUpField(frame, name),
  );
  const privatized = [...privatizedFields(frame, settings), ...hinted].filter(
    (field) => !outcomes.includes(field) && !isNamedLikeOutcome(frame, field),
  );
  const by = settings.by === undefined ? -1 : lookUpField(frame, settings.by);
  const all = [...new Set([...privatized, ...fieldsNamed(frame, GROUP_NAMES)])];
  return all.sort((a, b) => Number(a === by) - Number(b === by));
}

export function groupFields(frame: Frame, settings: Settings): number[] {
  const spread = spreadFields(frame, settings);
  if (settings.group === undefined && spread.length === 0)
    return groupCandidates(frame, settings).slice(0, 1);
  const named = [settings.group ?? []].flat().map((name) => findField(frame, name, 'group'));
  return [...new Set([...named, ...spread])];
}

/** With probabilities: the columns that may hold the true group of some rows. */
export function trueGroupFields(frame: Frame, settings: Settings): number[] {
  if (!settings.groupProbabilities?.length) return [];
  if (settings.trueGroup !== undefined) return [findField(frame, settings.trueGroup, 'trueGroup')];
  const taken = [...spreadFields(frame, settings), ...privatizedFields(frame, settings)];
  const named = [...frame.names.keys()].filter((field) =>
    wordsOf(frame.names[field]).some((word) => GROUP_NAMES.includes(word)),
  );
  return [...new Set([...groupFields(frame, settings), ...named])].filter((field) => !taken.includes(field));
}

/** Whether the names and the settings alone give a group audit its two columns. */
export function namesGroupAndDecision(frame: Frame, settings: Settings): boolean {
  const groups = groupFields(frame, settings);
  const decisions = [...modelOutputs(frame, settings), ...fieldsNamed(frame, DECISION_NAMES)];
  return (
    (groups.length > 0 || usesKnownShares(settings)) && decisions.some((field) => !groups.includes(field))
  );
}

/** Whether the user gave the groups' shares in place of a group column. */
export function usesKnownShares(settings: Settings): boolean {
  const { shares, positiveShares, group, groupProbabilities, groupBits } = settings;
  return (
    (shares ?? positiveShares) !== undefined &&
    ![group, groupProbabilities, groupBits].some((named) => named?.length)
  );
}

/** The fields that a cohort is read from, loaded. */
export interface Roles {
  groups: number[];
  /** With no group named: the other protected columns. */
  otherGroups: number[];
  trueGroups: number[];
  prediction?: number;
  label?: number;
  /** Whether the user named the label, or its name or words say what it is. */
  isLabelConfirmed: boolean;
  count?: number;
  guesses: Guess[];
  columns: Columns;
}

export async function resolveRoles(input: TableInput): Promise<Roles> {
  const { frame, settings } = input;
  const groups = groupFields(frame, settings);
  const count = optionalField(frame, settings, 'count');
  const by = optionalField(frame, settings, 'by');
  const chosenLabel = settings.unlabelled ? undefined : optionalField(frame, settings, 'label');
  const [weighing, trueGroups] = [weighingFields(frame, settings), trueGroupFields(frame, settings)];
  const isGroupNamed = settings.group !== undefined || spreadFields(frame, settings).length > 0;
  const free = [...frame.names.keys()].filter(
    (field) => ![...groups, ...weighing, ...trueGroups, count, chosenLabel].includes(field),
  );
  const [score, amount, against] = [settings.score, settings.amount, settings.against].map((name) =>
    name === undefined ? -1 : lookUpField(frame, name),
  );
  const isScoreCut = settings.prediction === undefined && settings.threshold !== undefined && score >= 0;
  const predictions = [
    ...(isScoreCut ? [score] : []),
    ...modelOutputs(frame, settings).filter(
      (field) => settings.prediction !== undefined || free.includes(field),
    ),
    ...fieldsNamed(frame, DECISION_NAMES, free),
    ...(free.includes(score) ? [score] : []),
  ];
  const prediction =
    (settings.prediction === undefined && !isScoreCut
      ? predictions.find((field) => field !== against)
      : undefined) ?? predictions.at(0);
  const labels = labelCandidates(frame, settings).filter(
    ({ field, isProtected }) =>
      !settings.unlabelled &&
      !isProtected &&
      ![prediction, by, score, amount, against].includes(field) &&
      free.includes(field),
  );
  const otherGroups = !isGroupNamed
    ? groupCandidates(frame, settings).filter((field) => free.includes(field) && field !== prediction)
    : [];
  const inspected = chosenLabel === undefined ? fieldsToInspect(frame, labels) : [chosenLabel];
  const scores = settings.threshold === undefined ? undefined : prediction;
  const loaded = await loadColumns(
    input,
    [...groups, ...otherGroups, ...trueGroups, ...weighing, prediction, count, by, ...inspected],
    scores,
    ...weighing.filter((field) => !fieldsOf(frame, settings, 'groupBits').includes(field)),
  );
  const known = chosenLabel ?? knownLabel(frame, loaded, labels, settings);
  const likeliest = known ?? labels.at(0)?.field;
  const columns = withOutcomes(loaded, [likeliest, scores === undefined ? prediction : undefined], settings);
  // A label is optional here, so a column that is merely last is considered only if its values fit.
  const label =
    known ?? (likeliest !== undefined && fitsAsLabel(columns, likeliest, prediction) ? likeliest : undefined);

  const taken = {
    group: isGroupNamed ? undefined : groups.at(0),
    prediction: isScoreCut ? undefined : prediction,
    label,
  };
  const guesses = (['group', 'prediction', 'label'] as const).flatMap((role): Guess[] =>
    settings[role] === undefined && taken[role] !== undefined
      ? [{ role, column: frame.names[taken[role]] }]
      : [],
  );
  return {
    groups,
    otherGroups,
    trueGroups,
    prediction,
    label,
    isLabelConfirmed: known !== undefined,
    count,
    guesses,
    columns,
  };
}

/** A privatized column of such a name takes that role, and is no group. */
function isNamedLikeOutcome(frame: Frame, field: number): boolean {
  return (
    isLabelName(frame.names[field]) ||
    [...modelOutputs(frame, {}), ...fieldsNamed(frame, DECISION_NAMES)].includes(field)
  );
}

export function twoRoles(column: string, remedy: Message): UserError {
  return new UserError('shared-role', say`${quotedColumn(column)} is given two roles.`, remedy);
}

/** Whether one of `trueGroupFields` does hold them: the user said so, or its values are named like the probabilities. */
export function holdsTrueGroups(column: Categories, names: string[], { trueGroup }: Settings): boolean {
  return trueGroup !== undefined || namesTheGroups(column, names);
}
