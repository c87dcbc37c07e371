import type { Period } from '../reading';

const DAY = 86_400_000;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const TIME = String.raw`(?:[T ,:]+\d{1,2}:\d\d.*)?$`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?${TIME}`);
const PACKED = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T ]\d\d:?\d\d.*)?$/;
const YEAR_LAST = new RegExp(String.raw`^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)${TIME}`);
const DAY_THEN_NAME = new RegExp(String.raw`^(\d\d?)[- ]?([a-z]{3})[a-z]*\.?[- ]?(\d{4}|\d\d)${TIME}`, 'i');
const NAME_THEN_DAY = new RegExp(String.raw`^([a-z]{3})[a-z]*\.? (?:(\d\d?),? )?(\d{4})${TIME}`, 'i');

/** The day of a date, as milliseconds at its start in UTC, or NaN. A time and its zone are not read. */
export function dayOf(written: string, isDayFirst: boolean): number {
  const text = written.replace(WEEKDAY, '');
  const named = (month: string): number => MONTHS.indexOf(month.toLowerCase()) + 1;
  let parts;
  if ((parts = YEAR_FIRST.exec(text) ?? PACKED.exec(text)))
    return timeOf(parts[1], +parts[2], +(parts[3] ?? 1));
  if ((parts = YEAR_LAST.exec(text)))
    return timeOf(parts[4], +parts[isDayFirst ? 3 : 1], +parts[isDayFirst ? 1 : 3]);
  if ((parts = DAY_THEN_NAME.exec(text))) return timeOf(parts[3], named(parts[2]), +parts[1]);
  if ((parts = NAME_THEN_DAY.exec(text))) return timeOf(parts[3], named(parts[1]), +(parts[2] ?? 1));
  return NaN;
}

/** A year of two digits is from 1969 to 2068, as in POSIX. */
function timeOf(year: string, month: number, day: number): number {
  const century = year.length > 2 ? 0 : +year < 69 ? 2000 : 1900;
  const time = Date.UTC(century + +year, month - 1, day);
  return new Date(time).getUTCMonth() === month - 1 ? time : NaN;
}

/** Whether 3/4/2025 is in April, by the column's other dates. Undefined where they do not tell. */
export function isDayFirst(texts: string[]): boolean | undefined {
  const dates = texts
    .map((text) => YEAR_LAST.exec(text.replace(WEEKDAY, '')))
    .filter((parts) => parts !== null);
  if (dates.some((parts) => +parts[1] > 12)) return true;
  if (dates.some((parts) => +parts[3] > 12)) return false;
  // No country writes the month first with dots, and 1/1 is the same either way.
  return dates.every((parts) => parts[2] === '.' || +parts[1] === +parts[3]) || undefined;
}

/** The first day of the period that holds a day. Weeks begin on Monday. */
export function startOf(day: number, period: Period): number {
  const date = new Date(day);
  if (period === 'day') return day;
  if (period === 'week') return day - ((date.getUTCDay() + 6) % 7) * DAY;
  const months = { month: 1, quarter: 3, year: 12 }[period];
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() - (date.getUTCMonth() % months));
}

export const isoDate = (day: number): string => new Date(day).toISOString().slice(0, 10);

export function periodName(start: number, period: Period): string {
  const date = isoDate(start);
  if (period === 'quarter') return `${date.slice(0, 4)} Q${new Date(start).getUTCMonth() / 3 + 1}`;
  return date.slice(0, { day: 10, week: 10, month: 7, year: 4 }[period]);
}
