import type { SchemaElement } from 'hyparquet';
import { DEFAULT_PARSERS, parseFloat16 } from 'hyparquet/src/convert.js';
import { type TypedCell, spellingOf } from '../cells';
import { ensure } from './checks';

/** What makes a cell of a stored value. */
type CellReader = (value: never) => Exclude<TypedCell, Date | null | undefined>;

const DAY_SECONDS = 86_400;
const JULIAN_EPOCH = 2_440_588;
const DIGITS: Record<string, number> = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** Of a type's two annotations, the newer where there is one: "TIMESTAMP", "DECIMAL", "STRING". */
export const meaningOf = ({ converted_type = '' as never, logical_type }: SchemaElement): string =>
  logical_type?.type ?? converted_type.replace(/_(MILLIS|MICROS)$/, '').replace('UTF8', 'STRING');

function digitsOf({ logical_type, converted_type = '' as never }: SchemaElement): number {
  return DIGITS[logical_type && 'unit' in logical_type ? logical_type.unit : converted_type.split('_')[1]];
}

/** The cell that an analysis sees. Different values give different cells. */
export function cellReader(element: SchemaElement): CellReader {
  const { type, converted_type, logical_type } = element;
  const meaning = meaningOf(element);
  const isUnsigned =
    logical_type?.type === 'INTEGER' ? !logical_type.isSigned : converted_type?.startsWith('UINT');
  if (meaning === 'DECIMAL') {
    const scale = (logical_type?.type === 'DECIMAL' ? logical_type.scale : element.scale) ?? 0;
    ensure(scale >= 0 && scale <= MOST_PLACES, 'a decimal has an impossible scale');
    return (value) => decimalText(value, scale);
  }
  switch (type) {
    case 'INT32':
      if (meaning === 'DATE') return (days: number) => timeText(BigInt(days * DAY_SECONDS), 0);
      return isUnsigned ? (value: number) => value >>> 0 : (value) => value;
    case 'INT64':
      if (meaning === 'TIMESTAMP') return (ticks) => timeText(ticks, digitsOf(element));
      return isUnsigned ? (value) => numberIfSafe(BigInt.asUintN(64, value)) : numberIfSafe;
    case 'INT96':
      return (bytes) => timeText(sparkNanoseconds(bufferOf(bytes)), 9);
    case 'FLOAT':
      return shortestOfSingle;
    case 'BYTE_ARRAY':
      return ['STRING', 'ENUM', 'JSON'].includes(meaning) ? textOf : bytesText;
    case 'FIXED_LEN_BYTE_ARRAY':
      if (meaning === 'FLOAT16') return shortestOfHalf;
      return meaning === 'UUID' ? DEFAULT_PARSERS.uuidFromBytes : (bytes) => bufferOf(bytes).toString('hex');
    default:
      return (value) => value;
  }
}

/** The cell that a copy in text holds. It has no type to say what a time is, so the text says it. */
export function writtenReader(element: SchemaElement): CellReader {
  const [cellOf, meaning, { logical_type }] = [cellReader(element), meaningOf(element), element];
  if (meaning === 'TIME') {
    return (ticks: number | bigint) => {
      const [day, time = '00:00:00'] = timeText(BigInt(ticks), digitsOf(element)).split(' ');
      return day === '1970-01-02' ? `24${time.slice(2)}` : time;
    };
  }
  if (meaning === 'INTERVAL') {
    return (bytes) => {
      const [months, days, milliseconds] = [0, 4, 8].map((at) => bufferOf(bytes).readUInt32LE(at));
      return `P${months}M${days}DT${milliseconds / 1000}S`;
    };
  }
  if (logical_type?.type !== 'TIMESTAMP' || !logical_type.isAdjustedToUTC) return cellOf;
  return (ticks) =>
    String(cellOf(ticks)).replace(
      /(-\d\d-\d\d)( .*)?$/,
      (_, day, time = ' 00:00:00') => `${day}${time}+00:00`,
    );
}

/** A timestamp with all of its digits, which a Date would cut to milliseconds. One past any calendar is its count. */
function timeText(ticks: bigint, digits: number): string {
  const perSecond = 10n ** BigInt(digits);
  const part = ((ticks % perSecond) + perSecond) % perSecond;
  const date = new Date(Number((ticks - part) / perSecond) * 1000);
  if (Number.isNaN(date.getTime())) return String(ticks);
  if (part === 0n) return spellingOf(date);
  const fraction = String(part)
    .padStart(digits, '0')
    .replace(/(000)+$/, '');
  return `${spellingOf(new Date(date.getTime() + 1)).slice(0, -3)}${fraction}`;
}

const sparkNanoseconds = (bytes: Buffer): bigint =>
  BigInt((bytes.readInt32LE(8) - JULIAN_EPOCH) * DAY_SECONDS) * 10n ** 9n + bytes.readBigInt64LE();

const bufferOf = ({ buffer, byteOffset, length }: Uint8Array): Buffer =>
  Buffer.from(buffer, byteOffset, length);

/** As DuckDB writes bytes: \xC4 for each that is not printable, and for a backslash. */
const escaped = (bytes: Uint8Array): string =>
  bufferOf(bytes)
    .toString('latin1')
    .replace(/[^ -[\]-~]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

function textOf(bytes: Uint8Array): string {
  const text: string = DEFAULT_PARSERS.stringFromBytes(bytes);
  return text.includes('\uFFFD') && !Buffer.from(text).equals(bytes) ? escaped(bytes) : text;
}

/** Older programs store text as plain bytes. */
function bytesText(bytes: Uint8Array): string {
  const text = textOf(bytes);
  return /[\p{Cc}\\]/u.test(text) ? escaped(bytes) : text;
}

/** A map finds a number far faster than a BigInt. */
export function numberIfSafe(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** PostgreSQL's limit, which is the highest. */
const MOST_PLACES = 1000;

function decimalText(stored: number | bigint | Uint8Array, scale: number): string {
  const whole =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString('hex')}`))
      : BigInt(stored);
  const digits = String(whole < 0n ? -whole : whole).padStart(scale + 1, '0');
  const point = digits.length - scale;
  return `${whole < 0n ? '-' : ''}${digits.slice(0, point)}${scale > 0 ? '.' : ''}${digits.slice(point)}`;
}

/** A 32-bit 0.7 widens to 0.699999988, which a cut-off of 0.7 would reject. This gives the number that it prints as. */
function shortestOfSingle(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const exponent = Math.floor(Math.log10(Math.abs(value)));
  for (let digits = 6; digits <= 9; digits++) {
    const places = digits - 1 - exponent;
    // Up to 10^22 a power of ten is exact, so the quotient is the nearest double.
    const short =
      places >= 0 && places <= 22
        ? Math.round(value * POWERS[places]) / POWERS[places]
        : Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Likewise for 16 bits, in which 0.1 is 0.09998. */
function shortestOfHalf([low, high]: Uint8Array): number {
  const [below, value, above] = [-1, 0, 1].map((step) => {
    const bits = low + (high << 8) + step;
    return parseFloat16(Uint8Array.of(bits, bits >> 8))!;
  });
  // Whole numbers are exact, and 65,500 would be no better a name for 65,504.
  if (Number.isInteger(value) || !Number.isFinite(value)) return value;
  for (let digits = 1; ; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.abs(short - value) < Math.min(Math.abs(short - below), Math.abs(short - above))) return short;
  }
}
