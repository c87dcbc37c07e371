import { format, getFormatInfo, tokenize } from 'numfmt';
import type { TypedCell } from '../cells';

const [MINUTE, DAY] = [60_000, 86_400_000];
/** 31 December 9999. */
const LAST_DAY = 2_958_466;
/** Excel's own limit. */
const LONGEST_PATTERN = 255;
const OF_AMOUNTS = ['POINT', 'GROUP', 'SCALE', 'PERCENT', 'EXP', 'SLASH', 'CURRENCY'];

/** A time of day, or a length of time. */
export class Clock {
  constructor(
    readonly milliseconds: number,
    readonly showsFraction: boolean,
  ) {}
}

/** A date and time whose format shows fractions of a second. */
class FineDate extends Date {}

export type Shown = TypedCell | Clock;

/** What a stored number means under a format. An amount keeps all its digits, however few are shown. */
export function meaningUnder(pattern: string, is1904: boolean): (stored: number) => Shown {
  if (pattern.length > LONGEST_PATTERN) return Number;
  const { isDate, type } = getFormatInfo(pattern);
  const tokens: string[] = tokenize(pattern).map((token) => token.type);
  if (!isDate)
    return isPadding(tokens)
      ? (stored) => (Number.isSafeInteger(stored) && stored >= 0 ? format(pattern, stored) : stored)
      : Number;
  const isElapsed = tokens.includes('DURATION');
  const showsFraction = /s\]?\.0/i.test(pattern);
  return (days) => {
    if (Math.abs(days) >= LAST_DAY) return days;
    const milliseconds = Math.round(days * DAY);
    // A format that shows only the time may hide a date.
    if (isElapsed || (type === 'time' && days <= 366)) return new Clock(milliseconds, showsFraction);
    // Excel counts a 29 February 1900, which never was.
    const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days >= 1 && days < 60 ? 31 : 30);
    return new (showsFraction ? FineDate : Date)(epoch + milliseconds);
  };
}

/** As for a postcode, 00000, or a number with dashes, 000-00-0000. One that ends in a unit is an amount. */
function isPadding(tokens: string[]): boolean {
  const first = tokens.includes('BREAK') ? tokens.slice(0, tokens.indexOf('BREAK')) : tokens;
  const isDigit = (token?: string): boolean => token === 'ZERO' || token === 'HASH';
  return (
    isDigit(first.at(-1)) &&
    first.some((token, at) => token === 'ZERO' && isDigit(first[at + 1])) &&
    !first.some((token) => OF_AMOUNTS.includes(token))
  );
}

/**
 * A column's cells, with its times as they were typed. Filling a series down makes them drift by milliseconds, so if
 * all are within half a second of a whole minute, they are whole minutes, unless their format shows the difference.
 */
export function asTyped(cells: Shown[]): TypedCell[] {
  const timeOf = (cell: Shown): number =>
    cell instanceof Clock ? cell.milliseconds : cell instanceof Date ? cell.getTime() : 0;
  const toMinute = (cell: Shown): number => Math.round(timeOf(cell) / MINUTE) * MINUTE;
  const isFine = (cell: Shown): boolean =>
    cell instanceof FineDate || (cell instanceof Clock && cell.showsFraction);
  const isMinutes = cells.every((cell) => Math.abs(timeOf(cell) - toMinute(cell)) < (isFine(cell) ? 1 : 500));
  const isSeconds = cells.every((cell) => timeOf(cell) % 1000 === 0);
  const pattern = `[hh]:mm${isMinutes ? '' : isSeconds ? ':ss' : ':ss.000'}`;
  return cells.map((cell) => {
    if (cell instanceof Clock) return format(pattern, (isMinutes ? toMinute : timeOf)(cell) / DAY);
    return cell instanceof Date && isMinutes ? new Date(toMinute(cell)) : cell;
  });
}
