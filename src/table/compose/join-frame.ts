import { placeName } from '../../common/errors';
import { quotedColumn, quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import type { Monitor } from '../../common/progress';
import { grouped, plural } from '../../common/words';
import { keptColumns } from '../formats/cells';
import { type Frame, HEADER } from '../frame';
import { nextCopy } from '../names';
import { noticesIn, placeIn } from '../places';
import { type Categorical, numericColumn, type StoredColumn } from '../stored-columns';
import { allocateCodes } from '../values/variable';
import { inJoined, type Joined, keyFields, matchRows } from './join-keys';
import { widened } from './widened';

/** Every row of a table, with the columns of its match in a second file. A row with no match has them empty. */
export async function joinFrames(
  table: Frame,
  joined: Joined,
  on?: string,
): Promise<{ frame: Frame; nameOf(otherField: number): string }> {
  const { name, frame } = joined;
  const otherNames = await inJoined(name, () => frame.names);
  const [ownKey, otherKey] = keyFields(table, joined, on);
  const width = table.names.length;
  const added = [...otherNames.keys()].filter(
    (field) => field !== otherKey && !(field === 0 && frame.hasIndex),
  );
  const taken = new Set([...table.names, ...otherNames]);
  const names = [
    ...table.names,
    ...added.map((field) =>
      table.names.includes(otherNames[field]) ? nextCopy(otherNames[field], taken, 2) : otherNames[field],
    ),
  ];
  const otherField = (field: number): number => added[field - width];
  let matches: Int32Array | undefined;

  async function read(
    fields: number[],
    monitor: Monitor | undefined,
    scores: number[],
  ): Promise<StoredColumn[]> {
    const [own, others] = [fields.filter((field) => field < width), fields.filter((field) => field >= width)];
    const [ownKeys, ...ownColumns] = await loadWithKey(table, ownKey, own, monitor, scores);
    const [otherKeys, ...otherColumns] = await inJoined(name, () =>
      loadWithKey(frame, otherKey, others.map(otherField), monitor, scores.map(otherField)),
    );
    const rows = (matches ??= matchRows(ownKeys, otherKeys, joined, otherKey));
    return fields.map(
      (field) => ownColumns[own.indexOf(field)] ?? gathered(otherColumns[others.indexOf(field)], rows),
    );
  }

  const both = widened(table, {
    names,
    originOf: (field) => (field < width ? table : frame),
    sheets: table.sheets ?? frame.sheets,
    hidden: [
      ...(table.hidden ?? []),
      ...names.slice(width).filter((_, at) => frame.hidden?.includes(otherNames[added[at]])),
    ],
    load: keptColumns(read),
    placeOf(row, field) {
      if (field === undefined || field < width) return table.placeOf(row, field);
      const other = row === HEADER ? HEADER : matches![row];
      return row !== HEADER && other < 0
        ? table.placeOf(row, ownKey)
        : placeIn(name, frame.placeOf(other, otherField(field)));
    },
    notices(columns, numbers) {
      const renamed = names.slice(width).filter((each, at) => each !== otherNames[added[at]]);
      return [
        ...table.notices(
          columns.filter(({ field }) => field < width),
          numbers,
        ),
        ...noticesIn(name, [...(joined.notices ?? []), ...frame.notices([])]),
        ...noticeIf(
          renamed.length > 0,
          'repeated-name',
          say`Columns of ${name} whose names the table has too are read as ${quotedColumns(renamed)}.`,
        ),
        ...unmatchedNotices(table, name, names[ownKey], matches),
      ];
    },
  });
  return {
    frame: both,
    nameOf: (field) => names[field === otherKey ? ownKey : width + added.indexOf(field)],
  };
}

/** Keys are mostly numbers, which match fastest as such. Among several scores a key might be read twice, so they take a pass of their own. */
async function loadWithKey(
  frame: Frame,
  key: number,
  fields: number[],
  monitor: Monitor | undefined,
  scores: number[],
): Promise<StoredColumn[]> {
  const scored = scores.filter((field) => fields.includes(field));
  if (scored.length > 0) await frame.load(fields, monitor, ...scored);
  return frame.load([key, ...fields], monitor, key);
}

function unmatchedNotices(
  table: Frame,
  name: string,
  key: string,
  matches: Int32Array = new Int32Array(0),
): Notice[] {
  const first = matches.indexOf(-1);
  if (first < 0) return [];
  const count = matches.reduce((total, row) => total + Number(row < 0), 0);
  const message = say`${name} has no match by ${quotedColumn(key)} for ${grouped(count)} of ${plural(matches.length, 'row')}, the first on ${placeName(table.placeOf(first))}. They count as people who did not report.`;
  return [{ code: 'unmatched', message }];
}

function gathered(column: StoredColumn, rows: Int32Array): StoredColumn {
  if (column.kind === 'categorical') return gatheredText(column, rows);
  const values = Float64Array.from(rows, (row) => (row < 0 ? NaN : column.values[row]));
  return numericColumn(values, () => gatheredText(column.asWritten(), rows));
}

/** Values that only people outside the table hold are no categories of it. */
function gatheredText(
  { spellings: all, codes: from, isDistinct }: Categorical,
  rows: Int32Array,
): Categorical {
  const blank = all.includes('') ? all.indexOf('') : all.length;
  const renumbered = new Int32Array(all.length + 1).fill(-1);
  const codes = allocateCodes(rows.length, all.length + 1);
  const spellings: string[] = [];
  for (let row = 0; row < rows.length; row++) {
    const code = rows[row] < 0 ? blank : from[rows[row]];
    if (renumbered[code] < 0) renumbered[code] = spellings.push(all[code] ?? '') - 1;
    codes[row] = renumbered[code];
  }
  return { kind: 'categorical', spellings, codes, isDistinct };
}
