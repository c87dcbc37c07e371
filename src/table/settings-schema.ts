import * as v from 'valibot';

export const SETTINGS_VERSION = 1;

/** On a tie the earlier one wins: commas turn up inside values far more often than the others do. */
export const DELIMITERS = ['\t', ';', '|', ','] as const;

/** A key that may be left out. Each message below finishes the sentence "The key must be …". */
function setting<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.optional(v.pipe(schema, v.description(description)));
}

const text = v.string('text in quotes');
const texts = v.array(text, 'a list, such as ["a", "b"]');
const flag = v.boolean('true or false');
const number = v.number('a number');
const positive = v.pipe(number, v.gtValue(0, 'above 0'));
const whole = (least: number, most: number) => {
  const message = `a whole number from ${least} to ${most}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
};
const oneOf = <const Options extends readonly string[]>(options: Options) =>
  v.picklist(options, `one of ${options.map((option) => JSON.stringify(option)).join(', ')}`);
const byColumn = <Schema extends v.GenericSchema>(value: Schema) =>
  v.record(text, value, 'an object keyed by column');

const reading = {
  encoding: setting(text, 'The encoding of the table, such as windows1252 or utf16le. Default: UTF-8.'),
  delimiter: setting(oneOf(DELIMITERS), 'The separator. Default: found from the first rows.'),
  header: setting(
    flag,
    'false if the table has no header row; its columns are then column1, column2 and so on.',
  ),
  decimal: setting(oneOf(['.', ',']), 'The decimal mark. Default: the one that fits each column.'),
  missing: setting(texts, 'Values that count as empty, such as "NA" or "?". Default: none.'),
  caseSensitive: setting(flag, 'true to keep apart values that differ only in letter case.'),
};

const roles = {
  label: setting(text, 'The column to predict. Default: the one named like a label, else the last.'),
  features: setting(
    texts,
    'The only columns to use as features. One named here is kept even if it is an identifier.',
  ),
  exclude: setting(texts, 'Columns not to use as features.'),
  count: setting(text, 'The column that says how many people each row stands for.'),
  bins: setting(
    byColumn(
      v.union([whole(2, 1000), v.array(number)], 'a number of bins from 2 to 1000, or a list of edges'),
    ),
    'For a column of numbers: how many quantile bins, or the edges between bins.',
  ),
};

const search = {
  budget: setting(positive, 'Seconds that a search may take. Default: 10.'),
};

export const SettingsSchema = v.strictObject({ ...reading, ...roles, ...search });
export type Settings = v.InferOutput<typeof SettingsSchema>;

export const SettingsFileSchema = v.strictObject({
  $schema: v.optional(text),
  version: v.pipe(
    v.literal(SETTINGS_VERSION, String(SETTINGS_VERSION)),
    v.description('The format of this file.'),
  ),
  ...SettingsSchema.entries,
});
