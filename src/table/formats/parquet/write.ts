import { Type } from '@uwdata/flechette';
import type { RowGroup, SchemaElement, SchemaTree } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import type { Monitor } from '../../../common/progress';
import type { CodedColumn, CodedTable } from '../../coded-table';
import { numberCopies } from '../../names';
import type { Codes } from '../../values/variable';
import { inferType } from './infer';
import { noteColumns } from './notes';
import type { NestedValue, StoredValues, Value } from './stored';
import { type Leaf, leavesOf } from './pages';
import { type Chunk, writeChunk } from './write-chunk';

const GROUP_ROWS = 100_000;
const MAGIC = Buffer.from('PAR1');

type Typed = Omit<StoredValues, 'notes'> & Partial<StoredValues> & { codes: Codes };

/** A column that came from Parquet is stored as it was. Any other gets the narrowest type that changes none of its cells. */
export function parquetBytes({ header, columns, keepsRows }: CodedTable, monitor: Monitor): Uint8Array {
  const stage = 'Writing the file';
  const names = namesFor(header, columns);
  const typed = columns
    .map((column, field) => {
      monitor({ stage, fraction: 0 });
      return typedColumn(column, names[field]);
    })
    // pandas stores its index last.
    .sort((a, b) => Number(a.notes?.isIndex ?? 0) - Number(b.notes?.isIndex ?? 0));
  const categories = typed.map((column) => categoriesOf(column, keepsRows));
  const rows = columns[0].codes.length;
  const writer = new ByteWriter();
  writer.appendBytes(MAGIC);
  const groups: RowGroup[] = [];
  for (let from = 0; from < rows; from += GROUP_ROWS) {
    monitor({ stage, fraction: from / rows });
    const chunks = typed.flatMap(({ tree, values, codes }, field) => {
      const held = Array.from(codes.subarray(from, from + GROUP_ROWS), (code) => values[code]);
      return leavesOf(tree).map((leaf, at) =>
        writeChunk(writer, leaf, chunkOf(held, leaf, at), categories[field]),
      );
    });
    groups.push({
      columns: chunks,
      num_rows: BigInt(Math.min(GROUP_ROWS, rows - from)),
      total_byte_size: chunks.reduce((total, chunk) => total + chunk.meta_data!.total_uncompressed_size, 0n),
    });
  }
  writeMetadata(writer, {
    version: 2,
    created_by: 'Fair Audit',
    schema: [
      { name: 'root', num_children: typed.length },
      ...typed.flatMap(({ tree }) => elementsOf(tree)),
    ] as never,
    num_rows: BigInt(rows),
    row_groups: groups,
    key_value_metadata: noteColumns(
      typed.map(({ tree: { element }, notes }) => ({ element, notes })),
      keepsRows ? rows : undefined,
    ),
    metadata_length: 0,
  });
  writer.appendBytes(MAGIC);
  return writer.getBytes();
}

/** pandas knows its index by a name, and refuses a file in which two columns have one. */
function namesFor(header: string[], columns: CodedColumn[]): string[] {
  const numbered = numberCopies(header);
  return header.map((name, field) => {
    const { stored } = columns[field];
    if (stored) return name || stored.tree.element.name;
    if (name === '' && field === 0) return '__index_level_0__';
    return name !== '' && header.indexOf(name) === header.lastIndexOf(name) ? name : numbered[field];
  });
}

function typedColumn(column: CodedColumn, name: string): Typed {
  const { stored, codes } = column;
  if (stored)
    return { ...stored, tree: { ...stored.tree, element: { ...stored.tree.element, name } }, codes };
  const { type, values } = inferType(column);
  const element: SchemaElement = { ...type, name, repetition_type: 'OPTIONAL' };
  return { tree: { element, children: [], count: 1, path: [name] }, values, codes };
}

/** Those of pandas, used or not. Unless their order has a meaning it may be that of the rows, which a shuffle is to hide. */
function categoriesOf({ notes, values }: Typed, keepsRows?: boolean): Value[] | undefined {
  const type = notes?.arrow?.type;
  if (type?.typeId !== Type.Dictionary) return undefined;
  const categories = [...new Set(values as Value[])];
  return type.ordered || keepsRows ? categories : categories.sort();
}

function elementsOf({ element, children }: SchemaTree): SchemaElement[] {
  const { logical_type: type } = element;
  if (type?.type !== 'INTEGER') return [element, ...children.flatMap(elementsOf)];
  // The library writes an integer's width in a way that other readers refuse. The older annotation says the same.
  const older = `${type.isSigned ? 'INT' : 'UINT'}_${type.bitWidth}` as SchemaElement['converted_type'];
  return [{ ...element, logical_type: undefined, converted_type: older }];
}

function chunkOf(held: StoredValues['values'], { path, depth, defined }: Leaf, leaf: number): Chunk {
  if (path.length === 1 && depth === 0) {
    const definitionLevels = defined ? held.map((value) => Number(value !== null)) : [];
    return { values: held as Value[], definitionLevels, repetitionLevels: [] };
  }
  const chunk: Chunk = { values: [], definitionLevels: [], repetitionLevels: [] };
  function add(value: Value, definition: number, repetition: number): void {
    chunk.values.push(value);
    if (defined) chunk.definitionLevels.push(definition);
    if (depth) chunk.repetitionLevels.push(repetition);
  }
  for (const value of held as (NestedValue | null)[]) {
    if (value === null) {
      add(null, 0, 0);
      continue;
    }
    const { values, definition, repetition, starts, defined: before } = value.leaves[leaf];
    // In a part where the column could not be null, its levels are one lower.
    for (let at = starts[value.row]; at < starts[value.row + 1]; at++)
      add(values[at], definition[at] + defined - before, repetition[at]);
  }
  return chunk;
}
