import {
  type DecimalMark,
  isPlaceholder,
  quantityOf,
  typedNumber,
  typedQuantity,
} from '../../collect/spellings';

export {
  canonicalNumber,
  type DecimalMark,
  isPlaceholder,
  quantityOf,
  splitUnit,
  typedNumber,
  typedQuantity,
  usualWidth,
  WHOLE,
} from '../../collect/spellings';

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

/** What two spellings of one quantity have in common, where no column says how to read them. */
export function quantityKey(text: string): string | undefined {
  const quantity = quantityOf(text, '.');
  return quantity && quantity.number + quantity.unit;
}

export interface NumberReading {
  mark: DecimalMark;
  /** For each spelling; undefined for a placeholder. */
  canonical: (string | undefined)[];
  /** A spelling with each unit that there is. A plain zero fits any. */
  units: Map<string, string>;
}

/** Reads a column as numbers with the first of `marks` that fits every value, if one does. */
export function readNumberColumn(spellings: string[], marks: DecimalMark[]): NumberReading | undefined {
  nextMark: for (const mark of marks) {
    const [canonical, units] = [[] as NumberReading['canonical'], new Map<string, string>()];
    for (const text of spellings) {
      const quantity = quantityOf(text, mark);
      if (!quantity && !isPlaceholder(text)) continue nextMark;
      if (quantity && (quantity.unit || quantity.number !== '0') && !units.has(quantity.unit))
        units.set(quantity.unit, text);
      canonical.push(quantity?.number);
    }
    // Forms number their answers (1), (2) and so on.
    if (spellings.some((text, at) => canonical[at] !== undefined && !/^\(\d+\)$/.test(text)))
      return { mark, canonical, units };
  }
  return undefined;
}

/** A cell's number, with any unit taken off. It is NaN where there is none, and Infinity for other text. */
export function numberIn(text: string): number {
  return isPlaceholder(text) ? NaN : Number(typedQuantity(text)?.number ?? Infinity);
}
