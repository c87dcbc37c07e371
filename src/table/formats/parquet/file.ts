import {
  type ColumnMetaData,
  type FileMetaData,
  parquetMetadata,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { sum } from '../../../common/arithmetic';
import { UserError } from '../../../common/errors';
import { grouped } from '../../../common/words';
import { checkSize, LIMITS, tooLarge } from '../../limits';
import { damaged } from '../faults';
import type { Bytes } from '../source';
import { type Leaf, leavesOf, type Page, readPages } from './pages';
import { ensure, unlessDamaged } from './checks';

/** One of the table's columns. Its leaves are found by their place, since two columns may have one name. */
export interface FileColumn {
  tree: SchemaTree;
  leaves: (Leaf & { chunks: ColumnMetaData[] })[];
}

export interface ParquetFile {
  source: Bytes;
  metadata: FileMetaData;
  rows: number;
  /** The rows in each group that has any. */
  groups: number[];
  columns: FileColumn[];
}

/** The values of a column of lists are all held as objects. */
const MOST_VALUES = 5 * LIMITS.rows;

export function openFile(source: Bytes): ParquetFile {
  if (source.slice(0, 4).toString() === 'PARE')
    throw new UserError('unknown-format', 'This Parquet file is encrypted.', 'Write a copy that is not.');
  return unlessDamaged(0, () => {
    const end = source.slice(source.size - 8, source.size);
    const start = source.size - 8 - end.readUInt32LE();
    ensure(end.toString('latin1', 4) === 'PAR1' && start >= 4, 'its end is missing');
    const metadata = parquetMetadata(new Uint8Array(source.slice(start, source.size)), { geoparquet: false });
    const filled = metadata.row_groups.filter(({ num_rows }) => num_rows !== 0n);
    const groups = filled.map(({ num_rows }) => Number(num_rows));
    ensure(
      groups.every((rows) => rows > 0),
      'a row group has no size',
    );
    const { children } = parquetSchema(metadata);
    checkSize(sum(groups), children.length);
    let place = 0;
    const columns = children.map((tree) => ({
      tree,
      leaves: leavesOf(tree).map((leaf) => {
        const chunks = filled.map((group) => group.columns[place].meta_data!);
        place++;
        const agrees = ({ path_in_schema: [name], type, num_values }: ColumnMetaData, at: number): boolean =>
          name === tree.element.name &&
          type === leaf.path.at(-1)!.type &&
          (leaf.depth > 0 ? num_values >= groups[at] : Number(num_values) === groups[at]);
        ensure(
          typeof tree.element.name === 'string' && chunks.every(agrees),
          'a column is not as the schema says',
        );
        return { ...leaf, chunks };
      }),
    }));
    ensure(
      filled.every((group) => group.columns.length === place),
      'the schema lacks a column',
    );
    return { source, metadata, rows: sum(groups), groups, columns };
  });
}

/** Checks what these columns unpack to, and gives the way to read a leaf's pages in a row group, one at a time. */
export async function pageReader(
  { source, groups }: ParquetFile,
  columns: FileColumn[],
): Promise<(leaf: FileColumn['leaves'][number], group: number) => Iterable<Page>> {
  const leaves = columns.flatMap((column) => column.leaves);
  const all = leaves.flatMap(({ chunks }) => chunks);
  const listed = leaves.flatMap(({ chunks, depth }) => (depth > 0 ? chunks : []));
  if (sum(all.map((chunk) => Number(chunk.total_uncompressed_size))) > LIMITS.fileBytes)
    throw unpacksTooFar();
  if (sum(listed.map((chunk) => Number(chunk.num_values))) > MOST_VALUES)
    throw tooLarge(`The lists that are needed hold more than ${grouped(MOST_VALUES)} values`);
  const codecs = all
    .map(({ codec }) => codec)
    .filter((codec) => codec !== 'SNAPPY' && codec !== 'UNCOMPRESSED');
  const compressors = {
    ...(codecs.some((codec) => codec !== 'ZSTD') && (await import('./codecs')).CODECS),
    ...(codecs.includes('ZSTD') && { ZSTD: await (await import('./zstd')).loadZstd() }),
  };
  return function* (leaf, group) {
    const chunk = leaf.chunks[group];
    try {
      const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
      const end = start + Number(chunk.total_compressed_size);
      ensure(start >= 4 && start <= end && end <= source.size, 'a column lies outside the file');
      let rows = 0;
      for (const page of readPages(source.slice(start, end), chunk, leaf, compressors)) {
        rows += leaf.depth === 0 ? page.definition.length : rowsIn(page);
        yield page;
      }
      ensure(rows === groups[group], 'a column has the wrong number of rows');
    } catch (error) {
      throw damaged('Parquet file', error);
    }
  };
}

/** Makes cells of a page's values. Pages that share a dictionary share its cells too. */
export function cellsReader<Cell>(
  { path }: Leaf,
  readerFor: (element: SchemaElement) => (value: never) => Cell,
): (values: Page['values']) => Cell[] {
  let last: { values: Page['values']; cells: Cell[] } | undefined;
  return (values) => {
    if (values === last?.values) return last.cells;
    try {
      const cellOf = readerFor(path.at(-1)!);
      const cells = new Array<Cell>(values.length);
      for (let at = 0; at < values.length; at++) cells[at] = cellOf(values[at] as never);
      return (last = { values, cells }).cells;
    } catch (error) {
      throw damaged('Parquet file', error);
    }
  };
}

export const unpacksTooFar = (): UserError =>
  tooLarge('The columns that are needed unpack to more than 1 GB');

const rowsIn = ({ repetition }: Page): number =>
  repetition.reduce((rows, level) => rows + Number(level === 0), 0);
