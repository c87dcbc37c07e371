import { headcountByCategory } from '../../cohort/people/by-person';
import type { Persons } from '../../cohort/people/persons';
import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { grouped } from '../../common/words';
import type { Attribute, Codes } from '../../table/values/variable';
import type { Design } from './design';

/** A number gives one standardized input. Each level, which for a number is a blank or a placeholder, gives an indicator. */
export type FeatureEncoding =
  | { column: string; kind: 'number'; mean: number; scale: number; levels: string[] }
  | { column: string; kind: 'category'; levels: string[] };

/** A Newton step takes time in proportion to the cube of the width. */
const USUAL_WIDTH = 300;
const MOST_NUMBERS = 500;
/** Many number columns must not crowd out every category. */
const LEAST_LEVELS = 100;

/** `rows` index the features' codes, and `counts` are parallel to `rows`. A value that fewer than `least` people hold is not named. */
export function fitEncoding(
  features: Attribute[],
  rows: Uint32Array,
  counts?: Float64Array,
  least = 0,
  persons?: Persons,
): FeatureEncoding[] {
  const numberColumns = features.filter(({ numbers }) => numbers).length;
  if (numberColumns > MOST_NUMBERS) {
    throw new UserError(
      'too-many-features',
      `There are ${grouped(numberColumns)} columns of numbers, and training takes at most ${MOST_NUMBERS}.`,
      'Ignore the columns that the model does not need.',
    );
  }
  const people = features.map((feature) => headcountByCategory(feature, { counts, persons }, rows));
  const levels = commonestLevels(
    features,
    people,
    Math.max(LEAST_LEVELS, USUAL_WIDTH - numberColumns),
    least,
  );
  return features.map(({ name: column, numbers }, at) =>
    numbers
      ? { column, kind: 'number', ...standardization(numbers, people[at], least), levels: levels[at] }
      : { column, kind: 'category', levels: levels[at] },
  );
}

function commonestLevels(
  features: Attribute[],
  people: Float64Array[],
  most: number,
  least: number,
): string[][] {
  const seen = features.flatMap(({ categories, numbers }, feature) =>
    categories
      .map((level, category) => ({ feature, level, people: people[feature][category] }))
      .filter((held, category) => held.people > 0 && !Number.isFinite(numbers?.[category]))
      .filter((held) => held.people >= least || held.level === '' || 'bins' in features[feature]),
  );
  // Ties go by name, so that the order of the rows does not matter.
  seen.sort((a, b) => b.people - a.people || a.feature - b.feature || (a.level < b.level ? -1 : 1));
  const levels = features.map((): string[] => []);
  for (const { feature, level } of seen.slice(0, most)) levels[feature].push(level);
  return levels.map((kept) => kept.sort());
}

function standardization(
  numbers: Float64Array,
  people: Float64Array,
  least: number,
): { mean: number; scale: number } {
  const held = [...numbers.keys()].filter(
    (category) => people[category] > 0 && Number.isFinite(numbers[category]),
  );
  // In units of the largest value no square overflows, and a constant column has no spread at all.
  const unit = held.reduce((largest, category) => Math.max(largest, Math.abs(numbers[category])), 0);
  if (unit === 0) return { mean: 0, scale: 1 };
  const total = sum(held.map((category) => people[category]));
  // The mean of so few would tell their amounts.
  if (total < least) return { mean: 0, scale: 10 ** Math.floor(Math.log10(unit)) };
  const average = (of: (value: number) => number): number =>
    sum(held.map((category) => people[category] * of(numbers[category] / unit))) / total;
  const mean = average((value) => value);
  return { mean: mean * unit, scale: Math.sqrt(average((value) => (value - mean) ** 2)) * unit || 1 };
}

/** The number of inputs, without the intercept. */
export function widthOf(encoding: FeatureEncoding[]): number {
  return sum(encoding.map(({ kind, levels }) => levels.length + (kind === 'number' ? 1 : 0)));
}

/** `features` are parallel to `encoding`. A category matches a level when their keys are equal. */
export function encoder(
  encoding: FeatureEncoding[],
  features: Attribute[],
  keyOf: (text: string) => string,
): (rows: Uint32Array) => Design {
  let width = 0;
  const entries = encoding.map((feature, at) => {
    const first = width;
    width += widthOf([feature]);
    return entriesOf(feature, features[at], first, keyOf);
  });
  return (rows) => {
    const inputs = new Uint16Array(rows.length * entries.length);
    const values = new Float64Array(inputs.length);
    entries.forEach((own, at) =>
      spread(own, features[at].codes, rows, { inputs, values }, at, entries.length),
    );
    const starts = dropZeros({ inputs, values }, rows.length, entries.length);
    const size = starts[rows.length];
    return {
      rows: rows.length,
      width,
      starts,
      inputs: inputs.subarray(0, size),
      values: values.subarray(0, size),
    };
  };
}

type Entries = Pick<Design, 'inputs' | 'values'>;

/** Puts one feature's entry in each row. */
function spread(
  byCategory: Entries,
  codes: Codes,
  rows: Uint32Array,
  into: Entries,
  first: number,
  step: number,
): void {
  const [{ inputs, values }, { inputs: allInputs, values: allValues }] = [byCategory, into];
  for (let row = 0, at = first; row < rows.length; row++, at += step) {
    const category = codes[rows[row]];
    allInputs[at] = inputs[category];
    allValues[at] = values[category];
  }
}

/** Closes up the entries, and returns where each row's start. */
function dropZeros({ inputs, values }: Entries, rows: number, step: number): Uint32Array {
  const starts = new Uint32Array(rows + 1);
  for (let row = 0, at = 0, size = 0; row < rows; starts[++row] = size) {
    for (const end = at + step; at < end; at++) {
      if (values[at] === 0) continue;
      inputs[size] = inputs[at];
      values[size++] = values[at];
    }
  }
  return starts;
}

/** For each category, the one input that it sets and the value that it gives it, which is 0 if it is unseen. */
function entriesOf(
  feature: FeatureEncoding,
  { categories, numbers }: Attribute,
  first: number,
  keyOf: (text: string) => string,
): Entries {
  const firstLevel = feature.kind === 'number' ? first + 1 : first;
  const inputByKey = new Map(feature.levels.map((level, at) => [keyOf(level), firstLevel + at]));
  const inputs = new Uint16Array(categories.length);
  const values = new Float64Array(categories.length);
  categories.forEach((text, category) => {
    const number = numbers?.[category] ?? (text.trim() === '' ? NaN : Number(text));
    if (feature.kind === 'number' && Number.isFinite(number)) {
      inputs[category] = first;
      values[category] = number / feature.scale - feature.mean / feature.scale;
      return;
    }
    const input = inputByKey.get(keyOf(text));
    if (input === undefined) return;
    inputs[category] = input;
    values[category] = 1;
  });
  return { inputs, values };
}
