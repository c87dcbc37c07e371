// When two texts are one value, and which number a text is. A form's answers and a table's cells are read alike.
export type DecimalMark = '.' | ',';

export const WHOLE = /^(0|-?[1-9]\d*)$/;
const TIDY_DECIMAL = /^-?(0|[1-9]\d{0,14})\.\d*[1-9]$/;
const FORMS: Record<DecimalMark, RegExp> = {
  '.': /^([-+−]?)([1-9]\d{0,2}(?:[, \u00A0\u202F'’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i,
  ',': /^([-+−]?)([1-9]\d{0,2}(?:[. \u00A0\u202F'’]\d{3})+|\d*)(?:,(\d*))?(?:e([-+]?\d{1,3}))?$/i,
};

/** These stay values of their own, but do not stop a column from being one of numbers. */
const PLACEHOLDER = /^(|\?|-+|\.|n\/?a|#n\/a|nan|null|none|missing|unknown)$/i;
export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

/** East Asian keyboards type "１２" for "12". NFKC on the whole text would also turn "10²" into "102". */
export function usualWidth(text: string): string {
  return text.replace(/[\uFF01-\uFF9F]+/g, (run) => run.normalize('NFKC'));
}

/**
 * The one spelling of a number, such as "1.5" for "+1,50", or undefined for other text. It works on
 * the digits, so that long account numbers that round to one float stay apart.
 */
export function canonicalNumber(text: string, mark: DecimalMark): string | undefined {
  if (WHOLE.test(text) || (mark === '.' && TIDY_DECIMAL.test(text))) return text;
  const match = FORMS[mark].exec(usualWidth(text));
  if (!match || (!match[2] && !match[3])) return undefined;
  const [, sign, groups, fraction = '', exponent = '0'] = match;
  const whole = groups.replace(/\D/g, '');
  const point = whole.length + Number(exponent);
  if (point > 300) return undefined;
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
  const before = digits.slice(0, Math.max(0, point)).replace(/^0+/, '') || '0';
  const after = digits.slice(Math.max(0, point)).replace(/(?<!0)0+$/, '');
  const magnitude = after ? `${before}.${after}` : before;
  return sign && sign !== '+' && magnitude !== '0' ? `-${magnitude}` : magnitude;
}

/** `canonicalNumber` with either decimal mark. */
export function typedNumber(text: string): string | undefined {
  return canonicalNumber(text, '.') ?? canonicalNumber(text, ',');
}

/** R10 is a code, and R 10 or R10,000 is rand. */
const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|NZD|NOK|SEK|DKK|PLN|CZK|HUF|INR|BRL|MXN|ZAR|HKD|SGD|KRW|kr\.?|Fr\.|R[ps]\.?|RM?(?=\s|\d+[, ]\d{3})|zł|Kč|Ft|[円元]`;
const UNIT = new RegExp(
  String.raw`^([-+−(]?)\s*(?:(${CURRENCY})\s*([^%]+)|(.*?)\s*(${CURRENCY}|%)(\)?))$`,
  'u',
);
/** Matching a unit takes time by the square of a run of spaces. */
const LONGEST_QUANTITY = 60;

/** A number as a spreadsheet dresses it: with a currency or a percent sign, or in brackets if it is negative. */
export interface Quantity {
  /** As `canonicalNumber` gives it. 68.9% is 68.9. */
  number: string;
  /** "" for none. */
  unit: string;
}

/** The unit, and the rest with its sign in front. */
export function splitUnit(text: string): [unit: string, digits: string] {
  const [, sign, before, after, ahead, behind, bracket] =
    (text.length <= LONGEST_QUANTITY && UNIT.exec(usualWidth(text))) || [];
  const rest = sign === undefined ? text : sign + (after ?? ahead + bracket);
  const unit = before ?? behind ?? '';
  // The accounting format writes zero as a dash.
  return [unit, unit && unit !== '%' && rest === '-' ? '0' : rest.replace(/^\((\d.*?)\s*\)$/, '-$1')];
}

export function quantityOf(text: string, mark: DecimalMark): Quantity | undefined {
  const plain = canonicalNumber(text, mark);
  if (plain !== undefined) return { number: plain, unit: '' };
  const [unit, digits] = splitUnit(text);
  const number = canonicalNumber(digits, mark);
  return number === undefined ? undefined : { number, unit };
}

/** `quantityOf` with either decimal mark, that of the column first. */
export function typedQuantity(text: string, mark: DecimalMark = '.'): Quantity | undefined {
  // A plain number may be one that we spelt, with a point.
  const plain = typedNumber(text);
  if (plain !== undefined) return { number: plain, unit: '' };
  return quantityOf(text, mark) ?? quantityOf(text, mark === '.' ? ',' : '.');
}

export function foldCase(text: string, caseSensitive = false): string {
  // The apostrophe that keeps a spreadsheet from running a value is no part of it.
  const bare = /^'[=@+-]/.test(text) ? text.slice(1) : text;
  return (caseSensitive ? bare : usualWidth(bare).toLowerCase()).normalize();
}
