import { UserError } from '../../../common/errors';
import { givenFor, say } from '../../../common/message';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** Each way to read a text as a year, a month and a day. There is none for "Spring 2026", which is the user's to write. */
function readingsOf(text: string): number[][] {
  const parts = text
    .trim()
    .toLowerCase()
    .split(/[-/., ]+/);
  const monthOf = (part: string): number => MONTHS.indexOf(part.slice(0, 3)) + 1;
  if (parts.length !== 3 || !parts.every((part) => /^\d{1,4}$/.test(part) || monthOf(part))) return [];
  const [a, b, c] = parts.map((part) => monthOf(part) || Number(part));
  if (parts.filter(monthOf).length > 1) return [];
  if (/^\d{4}$/.test(parts[0])) return [[a, b, c]];
  const yearLast = [
    [c, a, b],
    [c, b, a],
  ];
  return /^\d{4}$/.test(parts[2]) ? yearLast : [...yearLast, [a, b, c]];
}

function exists([year, month, day]: number[]): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

export function requireDates(dates: Record<string, string | undefined>): void {
  for (const [key, text = ''] of Object.entries(dates)) {
    const readings = readingsOf(text);
    if (readings.length > 0 && !readings.some(exists))
      throw new UserError(
        'bad-flag',
        say`There is no such date as ${text}${givenFor(key)}.`,
        'Write it like 2026-01-31.',
      );
  }
}
