import type { ParquetParsers, SchemaElement } from 'hyparquet';
import { type TypedCell, spellingOf } from '../cells';

const DAY_MS = 86_400_000;

/** A timestamp with all of its digits, which a Date would cut to milliseconds. */
function timeText(ticks: bigint, digits: number): string {
  const perSecond = 10n ** BigInt(digits);
  const part = ((ticks % perSecond) + perSecond) % perSecond;
  const date = new Date(Number((ticks - part) / perSecond) * 1000);
  if (part === 0n) return spellingOf(date);
  const fraction = String(part)
    .padStart(digits, '0')
    .replace(/(000)+$/, '');
  return `${spellingOf(new Date(date.getTime() + 1)).slice(0, -3)}${fraction}`;
}

export const PARSERS: Partial<ParquetParsers> = {
  dateFromDays: (days) => spellingOf(new Date(days * DAY_MS)),
  timestampFromMilliseconds: (ticks) => timeText(ticks, 3),
  timestampFromMicroseconds: (ticks) => timeText(ticks, 6),
  timestampFromNanoseconds: (ticks) => timeText(ticks, 9),
};

export const isDecimal = ({ converted_type, logical_type }: SchemaElement): boolean =>
  (converted_type ?? logical_type?.type) === 'DECIMAL';

/** The library rounds a decimal to a double, and warehouses keep ids in them. So it is asked for the stored integer. */
export function asStored(element: SchemaElement): SchemaElement {
  return isDecimal(element) ? { ...element, converted_type: undefined, logical_type: undefined } : element;
}

/** What makes a cell of each value that is not null, where it is not one already. */
export function cellReader(element: SchemaElement): ((value: never) => TypedCell) | undefined {
  if (isDecimal(element)) return (value) => decimalText(value, element.scale ?? 0);
  if (element.type === 'FLOAT') return shortestOfSingle;
  if (element.type === 'FIXED_LEN_BYTE_ARRAY')
    return (value: unknown) =>
      value instanceof Uint8Array ? Buffer.from(value).toString('hex') : (value as TypedCell);
  return element.type === 'INT64' ? numberIfSafe : undefined;
}

/** A map finds a number far faster than a BigInt. */
export function numberIfSafe(value: bigint | string): TypedCell {
  return typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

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
