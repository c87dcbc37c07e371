import { UserError } from '../../../common/errors';
import { asWritten, type StoredColumn } from '../../stored-columns';
import { ColumnBuilder } from '../cells';
import { isSummaryLabel, isTotalLabel } from '../totals';
import { addPages } from './add-pages';
import { cellsReader, type FileColumn, pageReader, type ParquetFile } from './file';
import type { Page } from './pages';
import { cellReader } from './values';

/** A column of categories unpacks to less in a row group of 100,000 rows. */
const MOST_BYTES = 2 ** 17;
/** Searching a larger table takes seconds, which a mere category must not cost. */
const MANY_CELLS = 1e6;
/** Totals are sums of two rows or more, so on average they are well over so many times as large. */
const LARGER = 1.5;

const isText = ({ tree }: FileColumn): boolean => tree.element.type === 'BYTE_ARRAY';

/** Whether a text in the first or last row group has a word for a total. Of a large chunk, only the least and greatest are seen. */
export async function mayHoldTotals(file: ParquetFile, columns: FileColumn[]): Promise<boolean> {
  const isLarge = file.rows * columns.length > MANY_CELLS;
  const isLabel = isLarge ? isTotalLabel : isSummaryLabel;
  const hasLabel = (cells: unknown[]): boolean =>
    cells.some((cell) => typeof cell === 'string' && isLabel(cell));
  async function holdsLabel(column: FileColumn, group: number): Promise<boolean> {
    const [leaf] = column.leaves;
    const { total_uncompressed_size: size, statistics } = leaf.chunks[group];
    if (size > MOST_BYTES) return hasLabel([statistics?.min_value, statistics?.max_value]);
    const values = new Set(Array.from(await pagesIn(file, column, group), (page) => page.values));
    return [...values].map(cellsReader(leaf, cellReader)).some(hasLabel);
  }
  const ends = new Set(file.rows > 0 ? [0, file.groups.length - 1] : []);
  try {
    for (const column of columns.filter(isText))
      for (const group of ends)
        if (
          (await holdsLabel(column, group)) &&
          (!isLarge || (await standsOut(file, columns, column, group)))
        )
          return true;
  } catch (error) {
    // The job that needs a damaged column reports it.
    if (!(error instanceof UserError)) throw error;
  }
  return false;
}

/** Whether, in one row group, the rows with the word have larger figures than the rest, as those of a category have not. */
async function standsOut(
  file: ParquetFile,
  columns: FileColumn[],
  labelled: FileColumn,
  group: number,
): Promise<boolean> {
  async function read(column: FileColumn): Promise<StoredColumn> {
    const builder = new ColumnBuilder(file.groups[group], !isText(column));
    addPages(await pagesIn(file, column, group), column.leaves[0], builder);
    return builder.finish();
  }
  const { spellings, codes } = asWritten(await read(labelled));
  const sides = spellings.map((text) => Number(isTotalLabel(text)));
  if (!sides.includes(0)) return true;
  for (const column of columns.filter((each) => !isText(each))) {
    const figures = await read(column);
    if (figures.kind !== 'numeric') continue;
    const [sums, rows] = [new Float64Array(2), new Float64Array(2)];
    figures.values.forEach((value, row) => {
      sums[sides[codes[row]]] += Math.abs(value) || 0;
      rows[sides[codes[row]]]++;
    });
    if (sums[1] * rows[0] > LARGER * sums[0] * rows[1]) return true;
  }
  return false;
}

async function pagesIn(
  file: ParquetFile,
  { tree, leaves: [leaf] }: FileColumn,
  group: number,
): Promise<Iterable<Page>> {
  const pagesOf = await pageReader(file, [{ tree, leaves: [{ ...leaf, chunks: [leaf.chunks[group]] }] }]);
  return pagesOf(leaf, group);
}
