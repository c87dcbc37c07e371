import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLightGbm } from '../../src/models/imported/trees/lightgbm';
import { readXgBoost } from '../../src/models/imported/trees/xgboost';
import { ROOT } from './data';

export const modelFile = (name) => join(ROOT, 'test', 'fixtures', 'models', name);
export const modelText = (name) => readFileSync(modelFile(name), 'utf8');

export const readTrees = (name, text = modelText(name)) =>
  (name.endsWith('.txt') ? readLightGbm : readXgBoost)(text, name);

/** A fixture's columns by name, as text. */
export function fixtureColumns(name): Record<string, string[]> {
  const [names, ...rows] = modelText(name)
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return Object.fromEntries(names.map((column, at) => [column, rows.map((row) => row[at])]));
}

/** Scores rows that hold a number for each input. */
export async function scoreRows(model, rows: number[][], fills?): Promise<number[]> {
  const columns = model.inputs.map((_, input) => ({ values: Float64Array.from(rows, (row) => row[input]) }));
  const scorer = await model.scorerOf(columns);
  return [...(await scorer(Uint32Array.from(rows.keys()), fills))];
}
