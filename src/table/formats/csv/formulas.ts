import { isNumber } from '../../values/numbers';

const SIGN = String.raw`[A-Z]{0,3}\p{Sc}`;
const DIGITS = String.raw`[.,]?\d[\d.,'’\s]*`;
/** A currency's letters stand apart before the digits, since -USD20 names a cell. */
const AMOUNT = new RegExp(
  String.raw`^[+-]\s?(?:${SIGN}\s?|\p{L}{1,3}\.?\s)?${DIGITS}(?:[%‰]|${SIGN}|\p{L}{1,3}\.?)?$`,
  'u',
);
const TELEPHONE = /^\+\s?\(?\d[\d\s()./-]{5,}\d(?:\s?(?:x|ext\.?)\s?\d+)?$/i;
const INFINITY = /^[+-]inf(inity)?$/i;

/** Whether a spreadsheet would run it. Numbers, sums of money, percentages, telephone numbers and a lone sign are only values. */
function isFormula(text: string): boolean {
  return text.length > 1 && !isNumber(text) && ![AMOUNT, TELEPHONE, INFINITY].some((form) => form.test(text));
}

/**
 * An apostrophe makes text of a cell that would run as a formula. Some spreadsheets pass over spaces before the sign.
 * It goes after those, so that the cell is still read as the same value.
 */
export function escapeFormula(cell: string): string {
  const sign = /^\s*[=@+-]/.exec(cell);
  if (!sign || !isFormula(cell.trim())) return cell;
  const at = sign[0].length - 1;
  return `${cell.slice(0, at)}'${cell.slice(at)}`;
}
