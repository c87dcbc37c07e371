import { UserError } from '../../common/errors';
import type { Notice } from '../../common/notice';
import type { Frame } from '../frame';
import { checkSize } from '../limits';
import { isIndexName, numberCopies } from '../names';
import { placeOfRow } from '../places';
import { ColumnBuilder, keptColumns, type TypedCell } from './cells';
import { allNested, nestedColumns, nestedNotices } from './nested';
import { fileChanged } from './faults';
import { isSummaryLabel } from './totals';
import { withoutTotals } from './without-totals';

/** One object for each row. An absent key, null and NaN are empty cells. */
export type Row = Readonly<Record<string, unknown>>;
export type Records = readonly Row[];

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export async function frameOfRecords(records: Records): Promise<Frame> {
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

/**
 * `read` gives the records afresh for each pass, so that a large file is never held as objects. For a copy, it is given
 * the way to keep what parsing a record's text has lost.
 */
export async function frameOfRows(
  read: (restore?: (text: string, parsed: Row) => Row) => Iterable<Row>,
  placeOf = placeOfRow,
  notices = (): Notice[] => [],
): Promise<Frame> {
  const { all, nested, rows, ends } = survey(read());
  const keys = all.filter((key) => !nested.includes(key));
  const names = numberCopies(keys);
  const original: Frame['original'] = async (wanted, monitor) => {
    const { columnsOfRecords, recordAsWritten } = await import('./json/original');
    const chosen = all
      .map((key) => {
        const isNested = nested.includes(key);
        return {
          key,
          isNested,
          name: isNested ? apart.names[nested.indexOf(key)] : names[keys.indexOf(key)],
        };
      })
      .filter(({ name }) => wanted.includes(name));
    return columnsOfRecords(read(recordAsWritten), rows, chosen, monitor).map((column, at) => ({
      name: chosen[at].name,
      written: chosen[at].key,
      ...column,
    }));
  };
  const apart = nestedColumns(nested, names, original);
  const frame: Frame = {
    format: 'json',
    names,
    hasIndex: isIndexName(keys[0]),
    rows,
    original,
    nested: apart,
    load: keptColumns((fields, monitor, scores) => {
      const builders = fields.map((field) => new ColumnBuilder(rows, scores.includes(field)));
      let row = 0;
      for (const record of read()) {
        if (row++ % 4096 === 0) monitor?.({ stage: 'Reading the file', fraction: row / rows });
        fields.forEach((field, at) =>
          builders[at].add(Object.hasOwn(record, keys[field]) ? (record[keys[field]] as TypedCell) : null),
        );
      }
      if (row !== rows) throw fileChanged();
      return builders.map((builder) => builder.finish());
    }),
    placeOf,
    notices: () => [...nestedNotices(nested), ...notices()],
  };
  const hasLabel = (record: Row): boolean =>
    Object.values(record).some((value) => typeof value === 'string' && isSummaryLabel(value));
  return ends.some(hasLabel) ? withoutTotals(frame) : frame;
}

/** A table that has totals has one among so many of its first rows, or of its last. */
const END_ROWS = 200;

function survey(records: Iterable<Row>): { all: string[]; nested: string[]; rows: number; ends: Row[] } {
  const [all, nested] = [new Set<string>(), new Set<string>()];
  const ends: Row[] = [];
  let rows = 0;
  for (const record of records) {
    for (const key of Object.keys(record)) {
      const value = record[key];
      all.add(key);
      if (typeof value === 'object' && value !== null && !(value instanceof Date)) nested.add(key);
    }
    ends[rows < END_ROWS ? rows : END_ROWS + (rows % END_ROWS)] = record;
    checkSize(++rows, all.size);
  }
  if (all.size === 0) throw new UserError('no-rows', 'There are no records.', 'Add one for each person.');
  if (nested.size === all.size) throw allNested([...nested]);
  return { all: [...all], nested: [...nested], rows, ends };
}
