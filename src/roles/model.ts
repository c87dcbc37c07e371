import { UserError } from '../common/errors';
import { flagHint, quotedColumns, quotedValue, say } from '../common/message';
import { applyChange, factChange, factsUnder, keysNaming } from '../options/changes';
import type { Settings } from '../options/settings';
import { type Frame, HEADER } from '../table/frame';
import { bareName, hasPrivatizedHeader, lookUpField } from '../table/names';
import type { Value } from '../table/reading';
import { foldCase } from '../table/values/categories';
import { quantityKey } from '../table/values/numbers';
import type { Column } from './column';
import type { DeclaredRoles } from './declared';
import { type ModelRoles, namesGroup, type Roles } from './roles';

/** A model reads values as it did in training, and brings its label and its group unless others are named. */
export function withModelRoles(
  frame: Frame,
  settings: Settings,
  { label, groups, reading }: ModelRoles,
): Settings {
  const isLabelOpen = settings.label === undefined && !settings.unlabelled;
  const bringsGroup =
    !namesGroup(settings) || (!namesGroup({ ...settings, protected: undefined }) && hasGroups(frame, groups));
  return {
    ...withRecoding(frame, settings, reading),
    ...(isLabelOpen &&
      (lookUpField(frame, label.column) < 0 ? { unlabelled: true } : { label: label.column })),
    ...(bringsGroup && groups),
    ...readingAs(reading, settings),
  };
}

export const readingAs = (
  { caseSensitive, missing }: ModelRoles['reading'],
  settings: Settings,
): Pick<Settings, 'caseSensitive' | 'missing'> => ({
  caseSensitive,
  missing: [...missing, ...(settings.missing ?? [])],
});

export function hasGroups(frame: Frame, groups: ModelRoles['groups']): boolean {
  return Object.values(groups)
    .flat()
    .every((name) => lookUpField(frame, bareName(name)) >= 0);
}

/** A column that the table's own settings recode is read as they say, and never recoded twice. */
export function withRecoding(
  frame: Frame,
  settings: Settings,
  { recode = {} }: ModelRoles['reading'],
): Settings {
  const changes = Object.entries(recode).flatMap(([trained, values]) => {
    const name = frame.names[lookUpField(frame, trained)] as string | undefined;
    if (name === undefined || factsUnder(settings, frame.names, name).recode) return [];
    // Privatizing writes the new values.
    if (hasPrivatizedHeader(name) && !hasPrivatizedHeader(trained)) return [];
    return factChange(keysNaming(settings, frame.names, name).at(0) ?? name, { recode: values });
  });
  return changes.reduce(applyChange, settings);
}

/** New people's outcomes are often a column that is still empty. */
export function hasNoOutcomes(declared: DeclaredRoles, { label }: Settings): boolean {
  return (
    label === undefined &&
    !!declared
      .named('label', false)
      ?.values()
      .values.every((value) => value === '')
  );
}

/** With its label, where the table has that. */
export function modelInputs(declared: DeclaredRoles, { inputs }: ModelRoles): (Column | undefined)[] {
  const columns = inputs.map((name) => declared.find(name, 'model', false));
  const absent = inputs.filter((_, at) => !columns[at]);
  if (absent.length === 0) return [...columns, declared.named('label', false)];
  throw missingColumns(absent, declared.table.frame);
}

export const missingColumns = (absent: string[], frame: Frame): UserError =>
  new UserError(
    'missing-columns',
    say`The model needs ${quotedColumns(absent, 20)}, which this table lacks.`,
    'Add them, or rename the columns that hold them.',
    frame.placeOf(HEADER),
  );

/** What was said in training holds wherever the table's own settings are silent. */
export function addModelFacts(
  declared: DeclaredRoles,
  label: Column | undefined,
  settings: Settings,
  model: ModelRoles,
): void {
  const { blank } = model.question;
  for (const column of declared.columns) column.facts = { blank, ...column.facts };
  for (const [name, facts] of model.facts) {
    const column = declared.find(name, 'model', false);
    if (column) column.facts = { ...facts, ...column.facts };
  }
  for (const [name, bins] of model.bins) {
    const column = declared.find(name, 'model', false);
    if (column) column.trainedBins = bins;
  }
  const positive = label?.facts.positive ?? settings.positive;
  if (positive !== undefined && !isSameValue(positive, model.label.positive)) {
    throw new UserError(
      'other-positive',
      say`The model counts ${quotedValue(model.label.positive)} as positive, not ${quotedValue(String(positive))}.`,
      say`Choose no positive label${flagHint('positive')}.`,
    );
  }
  if (label) label.facts.positive = model.label.positive;
}

/** As `selectPeople` takes them. */
export function requiredBy({ required }: ModelRoles, roles: Roles): Record<string, Column> {
  return Object.fromEntries(
    Object.entries(required).map(([role, name]) => [role, roles.find(name, 'model')]),
  );
}

export function isSameValue(typed: Value, value: string): boolean {
  const text = String(typed).trim();
  return (quantityKey(text) ?? text) === (quantityKey(value) ?? value) || foldCase(text) === foldCase(value);
}
