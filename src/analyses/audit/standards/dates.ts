import { UserError } from '../../../common/errors';
import { givenFor, say } from '../../../common/message';
import { dayOf } from '../../../table/values/dates';

const isMonth = (name: string): boolean => !Number.isNaN(dayOf(`1 ${name} 2000`, true));

/** Whether it is written as a day, a month and a year, and is no date in any order. "Spring 2026" is the user's to write. */
function isImpossible(text: string): boolean {
  const parts = text.trim().split(/[-/., ]+/);
  const names = parts.filter((part) => !/^\d{1,4}$/.test(part));
  if (parts.length !== 3 || names.length > 1 || !names.every(isMonth)) return false;
  const [a, b, c] = parts;
  return [`${a}-${b}-${c}`, `${b}-${a}-${c}`, `${c}-${b}-${a}`].every((date) =>
    Number.isNaN(dayOf(date, true)),
  );
}

export function requireDates(dates: Record<string, string | undefined>): void {
  for (const [key, text = ''] of Object.entries(dates)) {
    if (isImpossible(text))
      throw new UserError(
        'bad-flag',
        say`There is no such date as ${text}${givenFor(key)}.`,
        'Write it like 2026-01-31.',
      );
  }
}
