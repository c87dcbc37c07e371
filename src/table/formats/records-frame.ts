import { UserError } from '../../common/errors';
import type { Notice } from '../../common/notice';
import type { Monitor } from '../../common/progress';
import type { Frame } from '../frame';
import { checkSize } from '../limits';
import { isIndexName, numberCopies } from '../names';
import { placeOfRow } from '../places';
import { asWritten, type StoredColumn } from '../stored-columns';
import { allNested, ColumnBuilder, keptColumns, nestedNotices, nestedText, type TypedCell } from './cells';
import { fileChanged } from './faults';

/** One object for each row. An absent key, null and NaN are empty cells. */
export type Row = Readonly<Record<string, unknown>>;
export type Records = readonly Row[];

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function frameOfRecords(records: Records): Frame {
  const bad = records.findIndex((record) => !isRow(record));
  if (bad >= 0)
    throw new UserError(
      'bad-record',
      'This is not an object.',
      'Give each row as { column: value }.',
      placeOfRow(bad),
    );
  return frameOfRows(() => records);
}

/** `read` gives the records afresh for each pass, so that a large file is never held as objects. */
export function frameOfRows(
  read: () => Iterable<Row>,
  placeOf = placeOfRow,
  notices = (): Notice[] => [],
): Frame {
  const { keys, nested, rows } = survey(read());
  function fill(
    wanted: string[],
    builders: ColumnBuilder[],
    cellOf: (value: unknown) => TypedCell,
    monitor?: Monitor,
  ): StoredColumn[] {
    let row = 0;
    for (const record of read()) {
      if (row++ % 4096 === 0) monitor?.({ stage: 'Reading the file', fraction: row / rows });
      wanted.forEach((key, at) => builders[at].add(Object.hasOwn(record, key) ? cellOf(record[key]) : null));
    }
    if (row !== rows) throw fileChanged();
    return builders.map((builder) => builder.finish());
  }
  return {
    format: 'json',
    names: numberCopies(keys),
    hasIndex: isIndexName(keys[0]),
    rows,
    nested: {
      names: nested,
      load: async (places, monitor) =>
        fill(
          places.map((place) => nested[place]),
          places.map(() => new ColumnBuilder(rows)),
          nestedText,
          monitor,
        ).map(asWritten),
    },
    load: keptColumns((fields, monitor, scores) =>
      fill(
        fields.map((field) => keys[field]),
        fields.map((field) => new ColumnBuilder(rows, scores.includes(field))),
        (value) => value as TypedCell,
        monitor,
      ),
    ),
    placeOf,
    notices: () => [...nestedNotices(nested), ...notices()],
  };
}

function survey(records: Iterable<Row>): { keys: string[]; nested: string[]; rows: number } {
  const [all, nested] = [new Set<string>(), new Set<string>()];
  let rows = 0;
  for (const record of records) {
    for (const key of Object.keys(record)) {
      const value = record[key];
      all.add(key);
      if (typeof value === 'object' && value !== null && !(value instanceof Date)) nested.add(key);
    }
    checkSize(++rows, all.size);
  }
  if (all.size === 0) throw new UserError('no-rows', 'There are no records.', 'Add one for each person.');
  if (nested.size === all.size) throw allNested([...nested]);
  return { keys: [...all].filter((key) => !nested.has(key)), nested: [...nested], rows };
}
