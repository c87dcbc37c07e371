import { UserError } from '../../common/errors';
import { quotedColumn, quotedValue, say } from '../../common/message';
import type { Settings } from '../../options/settings';
import type { Categories } from '../../table/values/categories';
import { rejectDoubt } from '../../table/values/number-columns';
import { type DecimalMark, isNumber, typedQuantity, usualWidth } from '../../table/values/numbers';
import { inAscii, trimmed } from './characters';
import { storedName } from './names';
import { quoteName, quoteText } from './quoting';
import { type SqlDialect, SYNTAX } from './syntax';

/** A column goes by its position, as `c7` for its text and `n7` for its number, so no name of the user's can clash. */
export interface ReadColumn {
  field: number;
  /** From the table, which is `t`. */
  text: string;
  /** Each is a selection of its own, from the one before, which is `r`. */
  stepsToNumber: string[];
}

/** The minus sign and the separators of thousands that `canonicalNumber` takes, and the same in ASCII. */
const SIGNS = ['−\u00A0\u202F’', '-   '];
const WIDE = '０１２３４５６７８９．，＋－ｅＥ';
/** Longer than any number that is written in earnest, and shorter than any that PostgreSQL refuses. */
const LONGEST_NUMBER = 10_000;

/** The values as the database holds them. */
export function readValues(dialect: SqlDialect, sample: Categories): ReadColumn {
  // PostgreSQL exports a boolean as t or f, unless it is made text first.
  const text =
    dialect === 'postgres' || holdsTAndF(sample) ? asText(dialect, sample) : sourceColumn(dialect, sample);
  return { field: sample.field, text, stepsToNumber: [] };
}

/** The values as the reader of a file would see them. */
export function readTexts(dialect: SqlDialect, sample: Categories, settings: Settings): ReadColumn {
  const text = trimmed(dialect, asText(dialect, sample), 'k.spaces');
  // A database writes its own numbers with a point, whatever the sample has.
  const marked =
    markOf(sample, settings) === '.'
      ? text
      : `CASE WHEN ${SYNTAX[dialect].isText(sourceColumn(dialect, sample))} THEN ${text} ELSE REPLACE(${text}, '.', ',') END`;
  return { field: sample.field, text: marked, stepsToNumber: [] };
}

/** The texts, and the number in each that has a form which `canonicalNumber` takes; else NULL. */
export function readNumbers(
  dialect: SqlDialect,
  sample: Categories,
  settings: Settings,
  bounded = withinDoubles,
): ReadColumn {
  const { field, column } = sample;
  const { matches, anyNumber, double } = SYNTAX[dialect];
  const mark = markOf(sample, settings);
  const wide = column.spellings.some((spelling) => usualWidth(spelling) !== spelling) ? WIDE : '';
  const separators = `${mark === '.' ? ',' : '.'} '`;
  const whole = `([1-9][0-9]{0,2}([${separators}][0-9]{3})+|[0-9]+)`;
  const form = `^[-+]?(${whole}([${mark}][0-9]*)?|[${mark}][0-9]+)([eE][-+]?[0-9]{1,3})?$`;
  const last = `r.n${field}`;
  const fits = `${matches(last, quoteText(dialect, form))} AND LENGTH(${last}) <= ${LONGEST_NUMBER}`;
  const plain = `TRANSLATE(${last}, ${quoteText(dialect, mark + separators)}, '.')`;
  const stepsToNumber = [
    inAscii(dialect, `r.c${field}`, SIGNS[0] + wide, SIGNS[1] + usualWidth(wide)),
    `CASE WHEN ${fits} THEN CAST(${plain} AS ${anyNumber}) END`,
    `CAST(${bounded(last)} AS ${double})`,
  ];
  return { ...readTexts(dialect, sample, settings), stepsToNumber };
}

/** As in a file, what is too small for a double is 0, and what has over 300 digits is no number. */
function withinDoubles(number: string): string {
  return `CASE WHEN ABS(${number}) < 1e-307 THEN 0 WHEN ABS(${number}) < 1e300 THEN ${number} END`;
}

/** Going through text makes one query serve a column of any type. A boolean is spelt as the sample spells it. */
function asText(dialect: SqlDialect, sample: Categories): string {
  const text = `CAST(${sourceColumn(dialect, sample)} AS ${SYNTAX[dialect].text})`;
  return holdsTAndF(sample)
    ? `CASE ${text} WHEN 'true' THEN 't' WHEN 'false' THEN 'f' ELSE ${text} END`
    : text;
}

function holdsTAndF({ column }: Categories): boolean {
  return column.spellings.some(Boolean) && column.spellings.every((spelling) => /^[tf]?$/.test(spelling));
}

/** PostgreSQL is left to cut a long name, since where it does so depends on the database's encoding. */
function sourceColumn(dialect: SqlDialect, { name }: Categories): string {
  return `t.${quoteName(dialect, dialect === 'postgres' ? name : storedName(dialect, name))}`;
}

/** The decimal mark that the sample's numbers were read with. */
const markOf = ({ mark }: Categories, { decimal }: Settings): DecimalMark => mark ?? decimal ?? '.';

/** A query reads plain numbers alone. */
export function rejectUnits(sample: Categories): void {
  rejectDoubt(sample);
  const example = sample.column.spellings.find(
    (text, at) => sample.values[sample.categoryOf[at]] !== '' && hasUnits(text),
  );
  if (example === undefined) return;
  throw new UserError(
    'sql-units',
    say`A query cannot cut or add up ${quotedColumn(sample.name)}, whose numbers are written as in ${quotedValue(example)}.`,
    'Make them plain numbers in a view of the database, and use a sample of that view.',
  );
}

export const hasUnits = (text: string): boolean => !isNumber(text) && typedQuantity(text) !== undefined;
