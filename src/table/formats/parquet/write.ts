import type { SchemaElement } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import type { Monitor } from '../../../common/progress';
import type { CodedColumn, CodedTable } from '../../coded-table';
import { canonicalNumber, WHOLE } from '../../values/numbers';
import { isDecimal } from './values';

/** The value that a cell's text is stored as, or undefined where the type cannot hold it. */
type Parser = (text: string) => unknown;

const GROUP_ROWS = 100_000;
const TEXT: SchemaElement = { name: '', type: 'BYTE_ARRAY', converted_type: 'UTF8' };
const INFERRED = (['BOOLEAN', 'INT64', 'DOUBLE'] as const).map((type): SchemaElement => ({ name: '', type }));
const TIME = /^(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d:\d\d)(?:\.(\d+))?)?$/;
const DIGITS: Record<string, number> = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** A column keeps the type that it had under its name, if its values still fit. Any other gets the narrowest that does. */
export function parquetBytes(
  { header, columns }: CodedTable,
  types: (SchemaElement | undefined)[] = [],
  monitor: Monitor,
): Uint8Array {
  const stage = 'Writing the file';
  const typed = columns.map((column, field) => {
    monitor({ stage, fraction: 0 });
    // pandas knows its index by this name.
    const name = header[field] || `__index_level_${field}__`;
    const before = types.find((type) => type?.name.trim().normalize() === name);
    const { element, data } = typedColumn(spellingsInUse(column), before && writable(before));
    return { element: { ...element, name, repetition_type: 'OPTIONAL' as const }, data };
  });
  const schema = [{ name: 'root', num_children: typed.length }, ...typed.map(({ element }) => element)];
  const writer = new ByteWriter();
  const file = new ParquetWriter({ writer, schema: schema as never });
  for (let from = 0, rows = columns[0].codes.length; from < rows; from += GROUP_ROWS) {
    monitor({ stage, fraction: from / rows });
    const columnData = typed.map(({ element: { name }, data }, field) => ({
      name,
      data: Array.from(columns[field].codes.subarray(from, from + GROUP_ROWS), (code) => data[code]),
    }));
    void file.write({ columnData, rowGroupSize: GROUP_ROWS });
  }
  void file.finish();
  return new Uint8Array(writer.getBuffer());
}

/** A spelling that no row holds must not decide the column's type, so it is made a blank. */
function spellingsInUse({ spellings, codes }: CodedColumn): string[] {
  const isUsed = new Uint8Array(spellings.length);
  for (let row = 0; row < codes.length; row++) isUsed[codes[row]] = 1;
  return spellings.map((text, code) => (isUsed[code] ? text : ''));
}

function typedColumn(texts: string[], before?: SchemaElement): { element: SchemaElement; data: unknown[] } {
  for (const element of [...(before ? [before] : []), ...(texts.some(Boolean) ? INFERRED : [])]) {
    const parse = parserOf(element, element === before);
    const data: unknown[] = [];
    if (texts.every((text) => data[data.push(text === '' ? null : parse(text)) - 1] !== undefined))
      return { element, data };
  }
  return { element: TEXT, data: texts.map((text) => text || null) };
}

/** Spark's old timestamps become today's, and raw bytes the text that they were read as. */
function writable(element: SchemaElement): SchemaElement {
  if (element.type === 'INT96')
    return {
      name: '',
      type: 'INT64',
      logical_type: { type: 'TIMESTAMP', unit: 'NANOS', isAdjustedToUTC: false },
    };
  // The library writes an integer's width in a way that other readers refuse. The older annotation says the same.
  if (element.logical_type?.type === 'INTEGER') return { ...element, logical_type: undefined };
  const isBytes = element.type === 'BYTE_ARRAY' || element.type === 'FIXED_LEN_BYTE_ARRAY';
  return isBytes && !isDecimal(element) && !['UUID', 'FLOAT16'].includes(element.logical_type?.type ?? '')
    ? TEXT
    : element;
}

function parserOf(element: SchemaElement, isKept: boolean): Parser {
  const { type, converted_type, logical_type, scale = 0 } = element;
  const unit =
    logical_type?.type === 'TIMESTAMP'
      ? logical_type.unit
      : /^TIMESTAMP_(.*)/.exec(converted_type ?? '')?.[1];
  if (unit) return (text) => ticksOf(text, DIGITS[unit]);
  if (converted_type === 'DATE')
    return (text) => (text.length === 10 && TIME.test(text) ? new Date(text) : undefined);
  if (isDecimal(element)) return (text) => scaled(text, scale);
  if (logical_type?.type === 'UUID') return (text) => (/^[\da-f-]{36}$/.test(text) ? text : undefined);
  if (type === 'BYTE_ARRAY') return (text) => text;
  if (type === 'BOOLEAN') return (text) => (/^(true|false)$/i.test(text) ? /^t/i.test(text) : undefined);
  if (type === 'INT32')
    return (text) => (WHOLE.test(text) && Math.abs(Number(text)) < 2 ** 31 ? Number(text) : undefined);
  const isUnsigned = converted_type === 'UINT_64';
  if (type === 'INT64')
    return (text) =>
      WHOLE.test(text) && (isUnsigned ? BigInt.asUintN : BigInt.asIntN)(64, BigInt(text)) === BigInt(text)
        ? BigInt(text)
        : undefined;
  return (text) => ((isKept ? !Number.isNaN(Number(text)) : isDouble(text)) ? Number(text) : undefined);
}

/** Whether a double loses nothing of it: no leading zero of a code, and no digit of a long id. */
function isDouble(text: string): boolean {
  return (
    /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i.test(text) &&
    canonicalNumber(text, '.') === canonicalNumber(String(Number(text)), '.') &&
    Number.isFinite(Number(text))
  );
}

function scaled(text: string, scale: number): bigint | undefined {
  const [, whole, fraction = ''] = /^(-?\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  return whole === undefined || fraction.length > scale
    ? undefined
    : BigInt(whole + fraction.padEnd(scale, '0'));
}

function ticksOf(text: string, digits: number): bigint | undefined {
  const [, date, time = '00:00:00', fraction = ''] = TIME.exec(text) ?? [];
  const seconds = Date.parse(`${date}T${time}Z`) / 1000;
  if (Number.isNaN(seconds) || fraction.length > digits) return undefined;
  return BigInt(seconds) * 10n ** BigInt(digits) + BigInt(fraction.padEnd(digits, '0'));
}
