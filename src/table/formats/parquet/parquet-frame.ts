import {
  type AsyncBuffer,
  type Compressors,
  type DecodedArray,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { UserError } from '../../../common/errors';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import type { Frame } from '../../frame';
import { checkSize, LIMITS, tooLarge } from '../../limits';
import { numberCopies } from '../../names';
import { placeOfRow } from '../../places';
import { asWritten, type Categorical, type StoredColumn } from '../../stored-columns';
import { allNested, ColumnBuilder, keptColumns, nestedNotices, nestedText, type TypedCell } from '../cells';
import { damaged } from '../faults';
import type { Bytes } from '../source';
import { withIndexFirst } from './pandas-index';
import { asStored, cellReader, isDecimal, numberIfSafe, PARSERS } from './values';

const NOT_VALUES = ['JSON', 'BSON', 'INTERVAL', 'GEOMETRY', 'GEOGRAPHY'];

export async function openFrame(source: Bytes): Promise<Frame> {
  const file: AsyncBuffer = {
    byteLength: source.size,
    slice: (start, end = source.size) => new Uint8Array(source.slice(start, end)).buffer,
  };
  const { metadata, children } = await unlessDamaged(async () => {
    if (source.slice(0, 4).toString() === 'PARE')
      throw new UserError('unknown-format', 'This Parquet file is encrypted.', 'Write a copy that is not.');
    const found = await parquetMetadataAsync(file);
    return { metadata: found, children: parquetSchema(found).children };
  });
  const rows = metadata.row_groups.reduce((total, group) => total + Number(group.num_rows), 0);
  checkSize(rows, children.length);
  const nested = children.filter((child) => !isFlat(child)).map(({ element }) => element.name);
  const { columns: held, hasIndex } = withIndexFirst(
    children.filter(isFlat).map(({ element }) => element),
    metadata,
  );
  const elements = held.map(({ element }) => element);
  if (elements.length === 0) throw allNested(nested);
  const stored = { ...metadata, schema: metadata.schema.map(asStored) };
  return {
    format: 'parquet',
    names: numberCopies(namesOf(elements)),
    hasIndex,
    rows,
    types: elements,
    nested: {
      names: nested,
      async load(places, monitor) {
        const compressors = await compressorsFor(
          metadata,
          places.map((place) => nested[place]),
        );
        const columns: Categorical[] = [];
        for (const [at, place] of places.entries()) {
          const watched = (): void => monitor?.({ stage: 'Reading the file', fraction: at / places.length });
          const builder = new ColumnBuilder(rows);
          await readColumn(
            { file, metadata, compressors },
            { name: nested[place] },
            builder,
            watched,
            nestedText,
          );
          columns.push(asWritten(builder.finish()));
        }
        return columns;
      },
    },
    load: keptColumns(async (fields, monitor, scores) => {
      if (rows === 0)
        throw new UserError('no-rows', 'The file has columns and no rows.', 'Add a row for each person.');
      const compressors = await compressorsFor(
        metadata,
        fields.map((field) => elements[field].name),
      );
      const columns: StoredColumn[] = [];
      for (const [at, field] of fields.entries()) {
        const watched = (): void => monitor?.({ stage: 'Reading the file', fraction: at / fields.length });
        const builder = new ColumnBuilder(rows, scores.includes(field));
        const { element, range } = held[field];
        if (range)
          for (let row = 0n; row < rows; row++) builder.add(numberIfSafe(range.start + row * range.step));
        else await readColumn({ file, metadata: stored, compressors }, element, builder, watched);
        columns.push(builder.finish());
      }
      return columns;
    }),
    placeOf: placeOfRow,
    notices: () => nestedNotices(nested),
  };
}

function isFlat({ children, element }: SchemaTree): boolean {
  const kind = element.converted_type ?? element.logical_type?.type ?? '';
  return children.length === 0 && element.repetition_type !== 'REPEATED' && !NOT_VALUES.includes(kind);
}

/** Checks what these columns unpack to. The library has Snappy, the usual codec, and loads the others apart. */
async function compressorsFor(
  { row_groups }: FileMetaData,
  names: string[],
): Promise<Compressors | undefined> {
  const chunks = row_groups.flatMap(({ columns }) =>
    columns.flatMap(({ meta_data }) =>
      meta_data && names.includes(meta_data.path_in_schema[0]) ? [meta_data] : [],
    ),
  );
  if (chunks.reduce((total, chunk) => total + Number(chunk.total_uncompressed_size), 0) > LIMITS.fileBytes)
    throw tooLarge('The columns that are needed unpack to more than 1 GB');
  if (chunks.every(({ codec }) => codec === 'SNAPPY' || codec === 'UNCOMPRESSED')) return undefined;
  return (await import('./codecs')).CODECS;
}

/** One row group at a time, so that only its values are ever held as objects. */
async function readColumn(
  options: { file: AsyncBuffer; metadata: FileMetaData; compressors?: Compressors },
  element: SchemaElement,
  builder: ColumnBuilder,
  watched: () => ReturnType<Monitor>,
  cellOf = cellReader(element),
): Promise<void> {
  let rowStart = 0;
  for (const group of options.metadata.row_groups) {
    watched();
    const rowEnd = rowStart + Number(group.num_rows);
    const pages: DecodedArray[] = [];
    await unlessDamaged(async () => {
      const onChunk = ({ columnData }: { columnData: DecodedArray }): unknown => pages.push(columnData);
      await parquetRead({
        ...options,
        columns: [element.name],
        rowStart,
        rowEnd,
        parsers: PARSERS,
        utf8: !isDecimal(element),
        onChunk,
      });
      if (pages.reduce((total, { length }) => total + length, 0) !== rowEnd - rowStart)
        throw new Error('a column has the wrong number of rows');
    });
    for (const page of pages) {
      for (let at = 0; at < page.length; at++) {
        const value = page[at];
        builder.add(
          cellOf && value !== null && value !== undefined ? cellOf(value as never) : (value as TypedCell),
        );
      }
    }
    rowStart = rowEnd;
  }
}

async function unlessDamaged<Value>(work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw damaged('Parquet file', error);
  }
}
