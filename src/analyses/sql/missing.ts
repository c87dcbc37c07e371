import { type Categories, foldCase } from '../../table/values/categories';
import { canonicalNumber } from '../../table/values/numbers';
import type { Settings } from '../../options/settings';
import { isAmong } from './characters';
import { hasUnits } from './reading';
import type { SqlDialect } from './syntax';
import { numberLiteral } from './quoting';

export function missingNumbers({ missing = [] }: Settings): number[] {
  return missing
    .map((value) => String(value).trim())
    .map((text) => Number(canonicalNumber(text, '.') ?? canonicalNumber(text, ',')))
    .filter(Number.isFinite);
}

/** Conditions under which a value counts as missing. */
export function missingTests(
  dialect: SqlDialect,
  { text, number }: { text: string; number: string },
  { column, categoryOf, values }: Categories,
  settings: Settings,
): string[] {
  const { missing = [], caseSensitive } = settings;
  const words = missing.map((value) => foldCase(String(value).trim(), caseSensitive));
  // Databases differ over the lower case of letters outside ASCII, and a query reads no units, so such spellings are listed as found.
  const found = column.spellings.filter(
    (spelling, at) => values[categoryOf[at]] === '' && (/[^ -~]/.test(spelling) || hasUnits(spelling)),
  );
  const numbers = [...new Set(missingNumbers(settings))].map(numberLiteral);
  return [
    ...(words.length > 0 ? [isAmong(dialect, caseSensitive ? text : `LOWER(${text})`, words)] : []),
    ...(found.length > 0 ? [isAmong(dialect, text, found)] : []),
    ...(numbers.length > 0 ? [`${number} IN (${numbers.join(', ')})`] : []),
  ];
}
