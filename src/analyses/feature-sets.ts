import { type Dataset, DATASET_SETTINGS, type ManyNumbers, readDataset } from '../cohort/dataset';
import type { TableInput } from '../cohort/input';
import { type Place, UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Frame } from '../data/frame';
import { findField } from '../data/names';

const latest = new WeakMap<Frame, { key: string; datasets: Partial<Record<ManyNumbers, Dataset>> }>();

/** It is kept until the table or a setting that shapes it changes, so paging costs little. */
export async function datasetOf(
  input: TableInput,
  manyNumbers: ManyNumbers = 'categories',
): Promise<Dataset> {
  const key = JSON.stringify(DATASET_SETTINGS.map((setting) => input.settings[setting]));
  if (latest.get(input.frame)?.key !== key) latest.set(input.frame, { key, datasets: {} });
  return (latest.get(input.frame)!.datasets[manyNumbers] ??= await readDataset(input, manyNumbers));
}

/** The positions of the named features in the dataset, in the file's order. */
export function featureSet(frame: Frame, dataset: Dataset, names: string[], setting = 'set'): number[] {
  const set = names.map((name) => {
    const field = findField(frame, name, setting);
    const feature = dataset.features.findIndex((candidate) => candidate.field === field);
    if (feature >= 0) return feature;
    const isLabel = field === dataset.label.field;
    throw new UserError(
      'not-a-feature',
      say`${quotedColumn(name)} is ${isLabel ? 'the label' : 'left out'}, so it cannot be in a feature set.`,
      isLabel
        ? 'Choose another label, or another set.'
        : say`Name it among the features${flagHint('features')} to keep it.`,
    );
  });
  return [...new Set(set)].sort((a, b) => a - b);
}

export function featureNames({ features }: Dataset, set: number[]): string[] {
  return set.map((feature) => features[feature].name);
}

/** `isRow` is there where the table has no lines, so that a result's lines count its rows. */
export type Lines = Pick<Place, 'isRow'>;

export function linesOf(frame: Frame): Lines {
  return frame.placeOf(0).isRow ? { isRow: true } : {};
}

/** A row of the dataset as the user knows it. */
export interface RowPlace {
  /** Counted from 1, without the header. */
  row: number;
  line: number;
}

export function rowPlace(frame: Frame, { rows }: Dataset, at: number): RowPlace {
  return { row: rows[at] + 1, line: frame.placeOf(rows[at]).line };
}

export function valuesAt({ features }: Dataset, set: number[], at: number): string[] {
  return set.map((feature) => features[feature].categories[features[feature].codes[at]]);
}
