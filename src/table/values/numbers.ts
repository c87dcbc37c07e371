export type DecimalMark = '.' | ',';

export const WHOLE = /^(0|-?[1-9]\d*)$/;
const TIDY_DECIMAL = /^-?(0|[1-9]\d{0,14})\.\d*[1-9]$/;
const FORMS: Record<DecimalMark, RegExp> = {
  '.': /^([-+−]?)([1-9]\d{0,2}(?:[, \u00A0\u202F'’]\d{3})+|\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i,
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
  const after = digits.slice(Math.max(0, point)).replace(/0+$/, '');
  const magnitude = after ? `${before}.${after}` : before;
  return sign && sign !== '+' && magnitude !== '0' ? `-${magnitude}` : magnitude;
}

/** `canonicalNumber` with either decimal mark. */
export function typedNumber(text: string): string | undefined {
  return canonicalNumber(text, '.') ?? canonicalNumber(text, ',');
}

export const isNumber = (text: string): boolean => typedNumber(text) !== undefined;

export const ZERO_PADDED = /^0\d+$/;

/** Two codes that differ only by leading zeros, such as "0401" and "401". Such a column holds no numbers. */
export function paddedTwins(spellings: string[]): [string, string] | undefined {
  if (!spellings.some((text) => ZERO_PADDED.test(text))) return undefined;
  const seen = new Map<string, string>();
  for (const text of spellings.filter((each) => /^\d+$/.test(each))) {
    const digits = text.replace(/^0+/, '');
    const twin = seen.get(digits) ?? text;
    if (twin !== text) return [twin, text];
    seen.set(digits, text);
  }
  return undefined;
}

export interface NumberReading {
  mark: DecimalMark;
  /** For each spelling; undefined for a placeholder. */
  canonical: (string | undefined)[];
  /** A spelling, such as "1.234", that the other mark would read as another number. */
  ambiguous?: string;
}

/** Reads a column as numbers with the first of `marks` that fits every value, if one does. */
export function readNumberColumn(spellings: string[], marks: DecimalMark[]): NumberReading | undefined {
  for (const [rank, mark] of marks.entries()) {
    const canonical = readAll(spellings, mark);
    if (!canonical) continue;
    const marked = spellings.find((text, at) => canonical[at] !== undefined && /[.,]\d/.test(text));
    const fitsOther =
      marked !== undefined && marks.slice(rank + 1).some((other) => readAll(spellings, other));
    return { mark, canonical, ambiguous: fitsOther ? marked : undefined };
  }
  return undefined;
}

function readAll(spellings: string[], mark: DecimalMark): (string | undefined)[] | undefined {
  const canonical: (string | undefined)[] = [];
  for (const text of spellings) {
    const number = canonicalNumber(text, mark);
    if (number === undefined && !isPlaceholder(text)) return undefined;
    canonical.push(number);
  }
  return canonical.some((number) => number !== undefined) ? canonical : undefined;
}

/** A cell's number, with any percent sign taken off. It is NaN where there is none, and Infinity for other text. */
export function numberIn(text: string): number {
  if (isPlaceholder(text)) return NaN;
  return Number(typedNumber(text.replace(/\s*%$/, '')) ?? Infinity);
}
