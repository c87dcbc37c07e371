import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedValue, say } from '../common/message';
import { factChange } from '../options/changes';
import type { Column } from './column';
import { distinctWords, filled } from './outcome-values';

/** Leaving the blanks out would make every rate 100%, and taking them for a no may be wrong too. */
export function askAboutBlanks(source: Column): void {
  const [column, { blank }] = [source.outcomes(), source.facts];
  const [only, ...more] = distinctWords(filled(column));
  if (blank !== undefined || only === undefined || more.length > 0 || !column.values.includes('')) return;
  throw new UserError(
    'value-or-blank',
    say`${quotedColumn(column.name)} is either ${quotedValue(only)} or blank. Does a blank mean the other outcome?`,
    say`Say that it does${flagHint('blank', 'other')}, or that it is not known${flagHint('blank', 'unknown')}.`,
    source.placeOfValue(column, column.values.indexOf('')),
    [
      {
        title: say`A blank is not ${quotedValue(only)}`,
        settings: factChange(column.name, { blank: 'other' }),
      },
      { title: 'A blank is not known', settings: factChange(column.name, { blank: 'unknown' }) },
    ],
  );
}
