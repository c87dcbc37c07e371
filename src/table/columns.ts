import type { Place } from '../common/errors';
import { quotedColumns, say } from '../common/message';
import type { Notice } from '../common/notice';
import type { Monitor } from '../common/progress';
import type { Frame } from './frame';
import { copiesOf } from './names';
import type { Reading } from './reading';
import { asWritten, type StoredColumn } from './stored-columns';
import { type Categories, categorize } from './values/categories';
import { markOfFile } from './values/number-columns';

/** Some columns of a frame, loaded, and read by the user's rules when they are first asked for. */
export interface LoadedColumns {
  categories(field: number): Categories;
  stored(field: number): StoredColumn;
  /** Each row's number, NaN where it is empty, if the frame holds numbers that no rule reads otherwise. */
  numbers(field: number): Float64Array | undefined;
}

export async function loadColumns(
  { frame, settings, monitor }: { frame: Frame; settings: Reading; monitor: Monitor },
  wanted: Iterable<number | undefined>,
  ...scores: (number | undefined)[]
): Promise<LoadedColumns> {
  const fields = [...wanted].filter((field) => field !== undefined);
  const mark = settings.decimal ?? (scores.some((field) => field !== undefined) && markOfFile(frame));
  const isAsHeld = !settings.missing?.length && mark !== ',';
  const loaded = await frame.load(
    fields,
    monitor,
    ...(isAsHeld ? scores.filter((field) => field !== undefined) : []),
  );
  const columns = new Map(loaded.map((column, at) => [fields[at], column]));
  return {
    categories: (field) => categorize(frame, field, asWritten(columns.get(field)!), settings),
    stored: (field) => columns.get(field)!,
    numbers(field) {
      const column = columns.get(field)!;
      return isAsHeld && column.kind === 'numeric' ? column.values : undefined;
    },
  };
}

/** What the user should know about how these columns were read. */
export function readingNotices(frame: Frame, columns: Categories[], numeric?: number): Notice[] {
  return [
    ...frame.notices(columns, numeric),
    ...repeatedNameNotices(frame, columns),
    ...columns.flatMap(({ notices }) => notices),
  ];
}

function repeatedNameNotices({ names }: Frame, columns: Categories[]): Notice[] {
  const used = columns.filter(({ name }) => name.includes('~')).map(({ name }) => copiesOf(names, name));
  const lists = used.filter((copies) => copies.length > 1).map((copies) => quotedColumns(copies));
  return [...new Set(lists)].map((list) => ({
    code: 'repeated-name',
    message: say`Columns that share a name are read as ${list}, from the left.`,
  }));
}

export function firstPlaceOf(
  frame: Frame,
  { column, categoryOf, field }: Categories,
  category: number,
): Place {
  return frame.placeOf(
    column.codes.findIndex((code) => categoryOf[code] === category),
    field,
  );
}
