import type { SchemaElement } from 'hyparquet';
import type { CodedColumn } from '../../coded-table';
import { canonicalNumber, WHOLE } from '../../values/numbers';
import type { Value } from './stored';

type Type = Omit<SchemaElement, 'name'>;

/** A type, and the value that it stores for a text: undefined where that would not be written the same again. */
type Candidate = [Type, (text: string) => Value | undefined];

const DECIMAL_DIGITS = 18;

/** The narrowest type that changes none of a column's cells, and the value of each code in it. */
export function inferType(column: CodedColumn): { type: Type; values: Value[] } {
  const { spellings, holds, emptyText } = column;
  const texts = spellingsInUse(column);
  const isText = holds === 'text' || holds === 'json' || !texts.some(Boolean);
  for (const [type, parse] of isText ? [] : candidates(texts, holds === 'numbers')) {
    const values: (Value | undefined)[] = [];
    if (texts.every((text) => values[values.push(text === '' ? null : parse(text)) - 1] !== undefined))
      return { type, values: values as Value[] };
  }
  return {
    type: { type: 'BYTE_ARRAY', converted_type: holds === 'json' ? 'JSON' : 'UTF8' },
    values: spellings.map((text, code) => (text === '' && code !== emptyText ? null : text)),
  };
}

/** A spelling that no row holds must not decide the column's type, so it is made a blank. */
function spellingsInUse({ spellings, codes }: CodedColumn): string[] {
  const isUsed = new Uint8Array(spellings.length);
  for (let row = 0; row < codes.length; row++) isUsed[codes[row]] = 1;
  return spellings.map((text, code) => (isUsed[code] ? text : ''));
}

/** Where the cells are known to be numbers, 1.50 and 1.5 are one value. */
function candidates(texts: string[], areNumbers: boolean): Candidate[] {
  const scale = /\.(\d*)/.exec(texts.find(Boolean)!)?.[1].length ?? 0;
  const fixed = new RegExp(`^-?(0|[1-9]\\d*)\\.\\d{${scale}}$`);
  const hasPointZero = texts.some((text) => text.endsWith('.0'));
  const fitsDouble = (text: string): boolean =>
    areNumbers
      ? isDouble(text)
      : doubleSpellings(Number(text), hasPointZero).includes(text.replace(/e([-+])0/, 'e$1'));
  return [
    [{ type: 'BOOLEAN' }, (text) => (text === 'true' || text === 'false' ? text === 'true' : undefined)],
    [
      { type: 'INT64' },
      (text) =>
        WHOLE.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text) ? BigInt(text) : undefined,
    ],
    [{ type: 'DOUBLE' }, (text) => (fitsDouble(text) ? Number(text) : undefined)],
    [
      { type: 'INT64', converted_type: 'DECIMAL', precision: DECIMAL_DIGITS, scale },
      (text) =>
        scale > 0 &&
        fixed.test(text) &&
        text.replace(/\D/g, '').length <= DECIMAL_DIGITS &&
        !/^-[0.]*$/.test(text)
          ? BigInt(text.replace('.', ''))
          : undefined,
    ],
  ];
}

/** How programs print a double. Some end a whole number in ".0", and a column must do so always or never. */
function doubleSpellings(value: number, hasPointZero: boolean): string[] {
  if (!Number.isFinite(value)) return [];
  const plain = Object.is(value, -0) ? '-0' : String(value);
  // Past 2^53 a whole number is an id that happens to survive.
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return [value.toExponential()];
  if (Number.isInteger(value)) return [hasPointZero ? `${plain}.0` : plain];
  return Math.abs(value) < 1e-4 ? [plain, value.toExponential()] : [plain];
}

/** Whether a double loses no digit of it. */
function isDouble(text: string): boolean {
  const shortest = String(Number(text));
  return text === shortest || (canonicalNumber(text, '.') ?? text) === canonicalNumber(shortest, '.');
}
