import { concatenated } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { quotedColumns, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { plural } from '../../common/words';
import { ColumnBuilder, keptColumns } from '../formats/cells';
import { openTable } from '../formats/formats';
import { nestedColumns } from '../formats/nested';
import { NO_HEADER_REMEDY } from '../formats/header';
import type { Bytes } from '../formats/source';
import { type Frame, HEADER } from '../frame';
import { checkSize } from '../limits';
import { noticesIn, placeIn, within } from '../places';
import type { Reading } from '../reading';
import { asWritten, numericColumn, type StoredColumn } from '../stored-columns';

/** A file in a folder. Its name is its path from there, with forward slashes. */
export interface PartFile {
  name: string;
  source: Bytes;
}

interface OpenPart {
  name: string;
  frame: Frame;
  /** What its folders say of all its rows: sex=f/part-0.parquet has no column of its own for sex. */
  constants: Map<string, string>;
}

/** The files of a folder as one table, as Spark, Hive and DuckDB write it. `passedOver` says what else it holds. */
export async function openParts(files: PartFile[], reading: Reading, passedOver: Notice[]): Promise<Frame> {
  const [parts, bare]: OpenPart[][] = [[], []];
  for (const { name, source } of files.filter((file) => file.source.size > 0)) {
    const frame = await within(name, () => openTable(source, reading, name));
    // Spark writes a part for each task, even one that had no rows. But one line under other names may be a person.
    const part = { name, frame, constants: constantsOf(name) };
    if (await within(name, () => hasRows(frame))) parts.push(part);
    else if (frame.format !== 'parquet') bare.push(part);
  }
  if (parts.length === 0)
    throw new UserError(
      'empty-file',
      'This folder holds no table with any rows.',
      'Name a file, or a folder of Parquet, CSV or JSON parts.',
    );
  const [first] = parts;
  const names = commonNames([...parts, ...bare]);
  let rows = 0;
  const starts = parts.map(({ frame }) => (rows += frame.rows) - frame.rows);
  checkSize(rows, names.length);
  const original: Frame['original'] = async (wanted, monitor) =>
    (await import('./parts-original')).originalOfParts(parts, wanted, monitor);
  return {
    format: first.frame.format,
    names,
    hasIndex: first.frame.hasIndex,
    hidden: names.filter((name) => parts.every(({ frame }) => frame.hidden?.includes(name))),
    rows,
    delimiter: first.frame.delimiter,
    firstRows: first.frame.firstRows?.bind(first.frame),
    original,
    nested: nestedColumns(
      [...new Set(parts.flatMap(({ frame }) => frame.nested?.names ?? []))],
      names,
      original,
    ),
    load: keptColumns(async (fields, monitor, scores) => {
      const wanted = fields.map((field) => names[field]);
      const pieces: StoredColumn[][] = [];
      for (const { name, frame, constants } of parts) {
        const own = wanted.map((column) => frame.names.indexOf(column));
        const held = own.filter((field) => field >= 0);
        const scored = own.filter((field, at) => field >= 0 && scores.includes(fields[at]));
        const columns = await within(name, () => frame.load(held, monitor, ...scored));
        pieces.push(
          own.map(
            (field, at) =>
              columns[held.indexOf(field)] ?? constantColumn(constants.get(wanted[at])!, frame.rows),
          ),
        );
      }
      return fields.map((_, at) =>
        wholeColumn(
          pieces.map((columns) => columns[at]),
          rows,
        ),
      );
    }),
    placeOf(row, field) {
      const at = row === HEADER ? 0 : starts.findLastIndex((start) => start <= row);
      const own = parts[at].frame.names.indexOf(names[field!]);
      return {
        ...placeIn(parts[at].name, parts[at].frame.placeOf(row - starts[at], own < 0 ? undefined : own)),
        field,
      };
    },
    notices: (columns, numbers) => [
      { code: 'parts', message: `Read ${plural(parts.length, 'file')} as one table.` },
      ...passedOver,
      ...partNotices(parts, (frame) => frame.notices(frame === first.frame ? columns : [], numbers)),
    ],
  };
}

async function hasRows(frame: Frame): Promise<boolean> {
  try {
    if (frame.rows === 0) await frame.load([0]);
    return true;
  } catch (error) {
    if (error instanceof UserError && error.code === 'no-rows') return false;
    throw error;
  }
}

function constantsOf(path: string): Map<string, string> {
  const unescaped = (text: string): string =>
    text.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  return new Map(
    [...path.matchAll(/([^/=]+)=([^/]*)\//g)].map(([, key, value]) => [
      unescaped(key).trim().normalize(),
      /^(__HIVE_DEFAULT_PARTITION__|NULL)$/.test(value) ? '' : unescaped(value),
    ]),
  );
}

/** The folders' columns come first, since a last column may be taken for the label. An index stays before them. */
function commonNames(parts: OpenPart[]): string[] {
  const namesOf = ({ frame, constants }: OpenPart): string[] =>
    frame.names.toSpliced(
      Number(frame.hasIndex),
      0,
      ...[...constants.keys()].filter((key) => !frame.names.includes(key)),
    );
  const names = namesOf(parts[0]);
  for (const part of parts) {
    const own = namesOf(part);
    const odd = [
      ...own.filter((name) => !names.includes(name)),
      ...names.filter((name) => !own.includes(name)),
    ];
    if (odd.length === 0) continue;
    throw new UserError(
      'parts-differ',
      say`${parts[0].name} and ${part.name} are not parts of one table: only one has ${quotedColumns(odd, 4)}.`,
      say`Name one file, or a folder that holds only its parts.${part.frame.format === 'csv' ? say` ${NO_HEADER_REMEDY}` : ''}`,
    );
  }
  return names;
}

function constantColumn(value: string, rows: number): StoredColumn {
  return { kind: 'categorical', spellings: [value.trim()], codes: new Uint8Array(rows), isDistinct: true };
}

function wholeColumn(pieces: StoredColumn[], rows: number): StoredColumn {
  function asText(): ReturnType<typeof asWritten> {
    const builder = new ColumnBuilder(rows);
    for (const { spellings, codes } of pieces.map(asWritten))
      for (const code of codes) builder.add(spellings[code]);
    return asWritten(builder.finish());
  }
  if (!pieces.every((piece) => piece.kind === 'numeric')) return asText();
  const values = concatenated(pieces.map((piece) => piece.values));
  return numericColumn(
    values,
    asText,
    pieces.every(({ isWhole }) => isWhole),
  );
}

/** What every part would say is said once. Rows that were left out are counted for each. */
function partNotices(parts: OpenPart[], noticesOf: (frame: Frame) => Notice[]): Notice[] {
  const all = parts.flatMap(({ name, frame }) => noticesIn(name, noticesOf(frame)));
  return all.filter(
    ({ code }, at) =>
      /rows-skipped$|^hidden-rows$/.test(code) || all.findIndex((other) => other.code === code) === at,
  );
}
