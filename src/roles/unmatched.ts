// Values that the user gave, and that match nothing. They would otherwise be ignored in silence.
import { unlessRefused, UserError } from '../common/errors';
import { optionName, quotedColumn, quotedValue, quotedValues, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import { NAMES } from '../options/kinds';
import type { Options } from '../options/option';
import type { Settings } from '../options/settings';
import { lookUpField } from '../table/names';
import type { Value } from '../table/reading';
import { asWritten, type StoredColumn } from '../table/stored-columns';
import { findCategory, matcherOf } from '../table/values/categories';
import { isPlaceholder } from '../table/values/numbers';
import type { Column, TableInput } from './column';
import { isRefusal } from './vocabulary';

function isInAny(columns: StoredColumn[], value: Value, caseSensitive?: boolean): boolean {
  const matches = matcherOf([value], caseSensitive);
  // A mark for a missing value is soonest found among few values.
  return columns
    .map((column) => asWritten(column).spellings)
    .sort((a, b) => a.length - b.length)
    .some((spellings) => spellings.some(matches));
}

/** These are no errors, since one settings file serves many tables. */
export function unmatchedNotices(settings: Settings, columns: Column[], groups: Column[]): Notice[] {
  const { missing = [], didNotSay = [], caseSensitive } = settings;
  const read = columns.filter((column) => column.isLoaded).map((column) => column.stored());
  const unused = missing.map(String).filter((value) => value && !isInAny(read, value, caseSensitive));
  const absent = (values: Value[], among: Column[]): string[] =>
    values
      .map(String)
      .filter((value) => value && among.every((column) => findCategory(column.values(), value) < 0));
  const unsaid = groups.length === 0 ? [] : absent(didNotSay, groups);
  const ownNotices = Object.entries(settings.columns ?? {}).flatMap(([name, facts]) => {
    const field = lookUpField({ names: columns.map((column) => column.name) }, name);
    const own = groups.includes(columns[field]) ? absent(facts.didNotSay ?? [], [columns[field]]) : [];
    const message = say`No row has ${quotedValues(own)} in ${quotedColumn(name)}, where it would mean that a person did not say.`;
    return noticeIf(own.length > 0, 'did-not-say-unused', message);
  });
  return [
    ...noticeIf(
      unused.length > 0 && read.length > 0,
      'missing-unused',
      say`No column that was read has ${quotedValues(unused)}, which would count as empty.`,
    ),
    ...noticeIf(
      unsaid.length > 0,
      'did-not-say-unused',
      say`No group column has ${quotedValues(unsaid)}, which would mean that a person did not say.`,
    ),
    ...ownNotices,
  ];
}

/** PowerShell hands a,b over as "a b". So a value that matches nothing is refused if its words do. */
export async function rejectJoinedLists(table: TableInput, declared: Options, given: object): Promise<void> {
  const { frame, settings, monitor } = table;
  for (const [key, values] of Object.entries(given)) {
    const { form, schema, namesColumns = schema === NAMES.schema } = declared[key] ?? {};
    const spaced = form === 'list' ? (values as string[]).filter((value) => value.includes(' ')) : [];
    if (spaced.length === 0) continue;
    const cells = namesColumns ? [] : await unlessRefused(() => frame.load([...frame.names.keys()], monitor));
    const isColumn = (text: string): boolean => lookUpField(frame, text) >= 0;
    const isCell = (text: string): boolean => isInAny(cells ?? [], text, settings.caseSensitive);
    const isCondition = (text: string): boolean =>
      /^[^=]+(=|<|>=)[^=]*$/.test(text) && isColumn(text.split(/[=<>]/)[0]);
    const matches = namesColumns ? isColumn : key === 'where' ? isCondition : isCell;
    for (const value of spaced) {
      const words = value.split(/ +/);
      // Of several marks for a missing value, a table may well have only one.
      const isMark = (word: string): boolean =>
        (isPlaceholder(word) || isRefusal(word) || /^-?9\d*$/.test(word)) && matches(word);
      if (matches(value)) continue;
      const items = itemsOf(words, matches) ?? (matches === isCell && words.some(isMark) ? words : undefined);
      if (!items) continue;
      throw new UserError(
        'joined-list',
        say`Nothing matches ${quotedValue(value)}, which was given for ${optionName(key)}. It may be a list whose commas became spaces, as they do in PowerShell.`,
        say`Give ${optionName(key)} once for each of ${quotedValues(items)}, or put quotes around the list.`,
      );
    }
  }
}

/** The words as runs that each match, if they can be. */
function itemsOf(words: string[], matches: (text: string) => boolean): string[] | undefined {
  const upTo: (string[] | undefined)[] = [[]];
  for (let end = 1; end <= words.length; end++) {
    const start = upTo.findIndex((items, at) => items && matches(words.slice(at, end).join(' ')));
    upTo.push(start < 0 ? undefined : [...upTo[start]!, words.slice(start, end).join(' ')]);
  }
  return upTo.at(-1);
}
