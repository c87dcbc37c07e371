import { type Bins, withBins } from '../../cohort/bins';
import { readGroupColumn } from '../../cohort/group-column';
import { groupName } from '../../cohort/crossing';
import type { TableInput } from '../../cohort/input';
import { bitsOf } from '../../cohort/outcomes';
import { type Attribute, attributeOf, type People, readEveryone } from '../../cohort/people';
import { cutOff, scoresOf } from '../../cohort/predictions';
import { privatizationOf } from '../../cohort/privatized';
import { wholePart } from '../../cohort/split';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedColumns, quotedValue, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { plural } from '../../common/words';
import { type Categories, firstPlaceOf, foldCase } from '../../data/categories';
import type { Columns } from '../../data/columns';
import { type Frame, HEADER } from '../../data/frame';
import { lookUpField } from '../../data/names';
import { canonicalNumber, isPlaceholder, ZERO_PADDED } from '../../data/numbers';
import type { Settings } from '../../settings/options';
import type { Design } from '../learners/design';
import { encoder } from '../learners/encoding';
import type { KeyOf } from '../learners/learner';
import { BLOCK_ROWS } from '../learners/trees/row-sets';
import { treeScorer } from '../learners/trees/scorer';
import type { Fit } from './decisions';
import { probabilities } from './mixture';
import type { Base, Model } from './model';
import { treeInputs } from './tree-inputs';

/** A model reads values as they were read when it was trained, and keeps what was said of them then. */
export function withModelReading(settings: Settings, { reading, question }: Model): Settings {
  return { ...question, ...settings, ...reading, missing: [...reading.missing, ...(settings.missing ?? [])] };
}

export interface Applied extends Fit {
  notices: Notice[];
  people: People;
  columns: Columns;
  count?: number;
  /** For a model that reads the group: each person's position in its groups, or their number for one who did not report. */
  groups?: { reports: Uint32Array; notices: Notice[] };
}

/** Everyone's chance of a 1 from the base classifier. `others` are fields to load in the same pass. */
export async function applyModel(input: TableInput, model: Model, others: number[] = []): Promise<Applied> {
  const { base, postProcessing, groupColumns } = model;
  const read = [...('encoding' in base ? base.encoding : [base]), ...(postProcessing ? groupColumns : [])];
  const everyone = await readEveryone(input, [...fieldsOf(input.frame, read), ...others]);
  const { people, columns } = everyone;
  const scored = baseChances(input, columns, base, people);
  return {
    ...everyone,
    ...scored,
    base,
    postProcessing,
    groups: postProcessing ? modelReports(input, columns, model, people) : undefined,
  };
}

function fieldsOf(frame: Frame, columns: { column: string }[]): number[] {
  const names = columns.map(({ column }) => column);
  const fields = names.map((name) => lookUpField(frame, name));
  const absent = names.filter((_, at) => fields[at] < 0);
  if (absent.length > 0) {
    throw new UserError(
      'missing-columns',
      say`The model needs ${quotedColumns(absent, 20)}, which this table lacks.`,
      'Add them, or rename the columns that hold them.',
      frame.placeOf(HEADER),
    );
  }
  return fields;
}

function baseChances(
  { frame, settings, monitor }: TableInput,
  loaded: Columns,
  base: Base,
  people: People,
): Pick<Applied, 'chances' | 'scores' | 'notices'> {
  const columnOf = ({ column }: { column: string }): Categories =>
    loaded.categories(lookUpField(frame, column));
  if ('column' in base) {
    const column = columnOf(base);
    const sideOf = (value: string): number =>
      base.kind === 'score'
        ? value === ''
          ? -1
          : 0
        : [base.zeros, base.ones].findIndex((some) => some.map(column.keyOf).includes(column.keyOf(value)));
    const sides = column.values.map(sideOf);
    rejectValue(frame, column, sides.indexOf(-1), 'a prediction that the model knows');
    if (base.kind === 'values')
      return { chances: bitsOf({ column, sides: Uint8Array.from(sides) }, people), notices: [] };
    const { chances } = cutOff(frame, loaded, column.field, people, base.threshold, base.below);
    const byRow = scoresOf(frame, column);
    return { chances, scores: Float64Array.from(people.rows, (row) => byRow[row]), notices: [] };
  }

  const columns = base.encoding.map(columnOf);
  const levels = base.encoding.flatMap((feature) => ('levels' in feature ? feature.levels : []));
  const codes = new Set(levels.filter((level) => ZERO_PADDED.test(level)));
  const keyOf = (text: string): string =>
    (codes.has(text) ? text : canonicalNumber(text, '.')) ?? foldCase(text, settings.caseSensitive);
  const unseen: string[] = [];
  const features = base.encoding.map((feature, at) => {
    const column = columns[at];
    const bins = feature.kind === 'category' ? feature.bins : undefined;
    if ((feature.kind === 'number' || bins) && !column.numbers) {
      const isText = (value: string): boolean => !isPlaceholder(value) && !canonicalNumber(value, '.');
      rejectValue(frame, column, column.values.findIndex(isText), 'a number');
    }
    const attribute = inBins(column, people, bins);
    // Trees have a side for every blank in a column of numbers.
    if (!('levels' in feature)) return attribute;
    const known = new Set(feature.levels.map(keyOf));
    const isNew = (value: string, category: number): boolean =>
      !(feature.kind === 'number' && Number.isFinite(attribute.numbers?.[category])) &&
      !known.has(keyOf(value));
    if (attribute.categories.some(isNew)) unseen.push(feature.column);
    return attribute;
  });
  const inputsOf =
    base.kind === 'trees' ? treeEncoder(base, features, keyOf) : encoder(base.encoding, features, keyOf);
  const { rows } = wholePart(people.rows.length);
  const chances = new Float64Array(rows.length);
  for (let from = 0; from < rows.length; from += BLOCK_ROWS) {
    monitor({ stage: 'Applying the model', fraction: from / rows.length });
    chances.set(probabilities(base.mixture, inputsOf(rows.subarray(from, from + BLOCK_ROWS))), from);
  }
  const message =
    base.kind === 'trees'
      ? say`The model does not know some values of ${quotedColumns(unseen)}, so it treats them as rare ones.`
      : say`The model has no weight for some values of ${quotedColumns(unseen)}, so they count for nothing.`;
  return {
    chances,
    notices: unseen.length > 0 ? [{ code: 'unseen-values', message }] : [],
  };
}

function treeEncoder(
  { label, reports, correction }: Extract<Base, { kind: 'trees' }>,
  features: Attribute[],
  keyOf: KeyOf,
): (rows: Uint32Array) => Design {
  const score = treeScorer([label, ...reports], features, keyOf);
  return (rows) => {
    const [labels, ...others] = score(rows);
    return treeInputs(labels, others, correction);
  };
}

function inBins(column: Categories, people: People, bins?: Bins): Attribute {
  return bins ? withBins(attributeOf(column, people), bins) : attributeOf(column, people);
}

function rejectValue(frame: Frame, column: Categories, category: number, wanted: string): void {
  if (category < 0) return;
  throw new UserError(
    'bad-value',
    say`${quotedValue(column.values[category])} in ${quotedColumn(column.name)} is not ${wanted}.`,
    'Correct it, or remove the row.',
    firstPlaceOf(frame, column, category),
  );
}

function modelReports(
  { frame, settings }: TableInput,
  loaded: Columns,
  model: Model,
  people: People,
): Applied['groups'] {
  const columns = model.groupColumns.map(({ column }) => loaded.categories(lookUpField(frame, column)));
  const parts = model.groupColumns.map(({ categories, epsilon, bins, matrix }, at) => {
    const column = columns[at];
    const declared = privatizationOf(frame, settings, column.field, columns.length === 1);
    const variable = inBins(column, people, bins);
    const privatization = { ...declared, categories };
    const part = readGroupColumn(
      frame,
      { variable, keyOf: column.keyOf, privatization, didNotSay: settings.didNotSay },
      people,
    );
    const rounded = (rows?: number[][]): string => String(rows?.flat().map((chance) => chance.toFixed(4)));
    if (
      part.response.design === 'unary' ||
      rounded(matrix) !== rounded('matrix' in part.response ? part.response.matrix : undefined)
    ) {
      throw new UserError(
        'other-channel',
        say`This model was fitted to reports of another design than is declared for ${quotedColumn(column.name)}.`,
        say`Collect the column as in training, and declare that${flagHint('design')}.`,
        frame.placeOf(HEADER, column.field),
      );
    }
    const found = part.response.epsilon;
    if (found === (epsilon ?? Infinity) || Math.abs(found - (epsilon ?? Infinity)) < 1e-6) return part;
    const holds = (value: number): string => (value === Infinity ? 'true values' : `reports at ε = ${value}`);
    throw new UserError(
      'other-channel',
      say`This model was fitted to ${holds(epsilon ?? Infinity)}, but ${quotedColumn(column.name)} is declared to hold ${holds(found)}.`,
      say`Privatize the column as in training, or declare its ε${flagHint('epsilon')}.`,
      frame.placeOf(HEADER, column.field),
    );
  });
  const groupByName = new Map(model.groups.map((name, group) => [name, group]));
  const reports = people.rows.map(
    (_, at) =>
      groupByName.get(groupName(parts.map((part) => part.names[part.reports[at]] ?? ''))) ??
      model.groups.length,
  );
  const without = reports.filter((group) => group === model.groups.length).length;
  const message = `In ${plural(without, 'row')} there is no group that the model knows, so they are decided without one.`;
  return { reports, notices: without > 0 ? [{ code: 'no-report', message }] : [] };
}
