import * as v from 'valibot';
import type { Kind } from './option';

export const kind = <Value>(form: Kind<Value>['form'], schema: v.GenericSchema<Value>): Kind<Value> => ({
  form,
  schema,
});

const text = v.string('text in quotes');
const number = v.number('a number');
const boolean = v.boolean('true or false');
const value = v.union([text, number, boolean], 'a value from the table');
const listOf = <Item>(item: v.GenericSchema<Item>) => v.array(item, 'a list, such as ["a", "b"]');
const positive = v.pipe(number, v.gtValue(0, 'above 0'));
const probability = v.pipe(number, v.gtValue(0, 'between 0 and 1'), v.ltValue(1, 'between 0 and 1'));

export const TEXT = kind('text', text);
export const NEW_FILE: Kind<string> = { ...TEXT, isNewFile: true };
export const NAMES = kind('list', listOf(text));
export const COLUMN: Kind<string> = { ...TEXT, namesColumns: 'together' };
export const COLUMN_SET: Kind<string[]> = { ...NAMES, namesColumns: 'together' };
export const COLUMNS: Kind<string[]> = { ...NAMES, namesColumns: 'each' };
export const CROSSED_COLUMNS: Kind<string | string[]> = {
  ...kind('list', v.union([text, NAMES.schema], 'a column, or a list of columns')),
  namesColumns: 'together',
};
export const VALUE = kind('text', value);
export const VALUES = kind('list', listOf(value));
export const CONDITIONS = kind(
  'list',
  v.union([NAMES.schema, v.record(text, value)], 'a value for each of some columns'),
);
export const SWITCH = kind('switch', boolean);
export const NUMBER = kind('number', number);
export const NUMBERS = kind('numbers', v.array(number, 'a list of numbers'));
export const POSITIVE = kind('number', positive);
export const PROBABILITY = kind('number', probability);
export const CONFIDENCE = kind('number', v.pipe(probability, v.minValue(0.5, 'from 0.5 to under 1')));
export const EPSILON = kind('epsilon', positive);
export const SHARE = upTo('1');
const chances = v.array(SHARE.schema, 'a list of chances');
/** A flag gives it flat, row after row. */
export const MATRIX = kind(
  'numbers',
  v.union([v.array(chances), chances], 'a list of rows of chances from 0 to 1'),
);
export const BINS = kind(
  'number',
  v.union([whole(2, 1000).schema, v.array(number)], 'a number of bins from 2 to 1000, or a list of edges'),
);

/** A path, or a file that has been read already. */
export const FILE = kind('text', v.union([text, v.object({ name: text, text })], 'a path'));
export type FileOption = v.InferOutput<typeof FILE.schema>;

export function upTo(most: string): Kind<number> {
  const message = `from 0 to ${most}`;
  const tooLarge = ({ input }: { input: number }): string =>
    input > 1 && input / 100 <= Number(most) && Number(most) <= 1
      ? `${message}, such as ${Number(`${input}e-2`)} for ${input}%`
      : message;
  return kind('number', v.pipe(number, v.minValue(0, message), v.maxValue(Number(most), tooLarge)));
}

export function whole(least: number, most: number): Kind<number> {
  const message = `a whole number from ${least} to ${most}`;
  return kind(
    'number',
    v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message)),
  );
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): Kind<Choice> {
  const message = `one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`;
  return { ...kind('text', v.picklist(choices, message)), choices };
}

export function keyedBy<Item>(
  key: 'column' | 'group' | 'answer' | 'new value',
  { schema }: Pick<Kind<Item>, 'schema'>,
): Kind<Record<string, Item>> {
  return kind('numbersByName', v.record(text, schema, `an object keyed by ${key}`));
}
