import type { ColumnChunk, Encoding } from 'hyparquet';
import type { ByteWriter } from 'hyparquet-writer';
import { getPageBoundaries } from 'hyparquet-writer/src/column.js';
import { writeDataPageV2 } from 'hyparquet-writer/src/datapage.js';
import { writeDictionaryPage } from 'hyparquet-writer/src/dictionary.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import type { Value } from './stored';
import type { Leaf } from './pages';

const PAGE_BYTES = 2 ** 20;

/** A leaf's entries in one row group. A kind of level that the leaf does not have is left empty. */
export interface Chunk {
  values: Value[];
  definitionLevels: number[];
  repetitionLevels: number[];
}

/**
 * The library's own way would make 0 of −0, and put `categories` in the order of their first use.
 * No statistics are written: it could not order values whose meaning it is not told.
 */
export function writeChunk(writer: ByteWriter, leaf: Leaf, chunk: Chunk, categories?: Value[]): ColumnChunk {
  const { bare, path, defined } = leaf;
  const column = {
    columnName: bare.name,
    element: bare,
    schemaPath: path,
    codec: 'SNAPPY',
    compressors: { SNAPPY: snappyCompress },
  } as never;
  const start = BigInt(writer.offset);
  const coded = bare.type === 'BOOLEAN' ? undefined : dictionaryOf(chunk.values, categories);
  let size = coded ? writeDictionaryPage(writer, column, coded.dictionary.map(asStored)) : 0;
  const firstPage = BigInt(writer.offset);
  const encoding: Encoding = coded ? 'RLE_DICTIONARY' : 'PLAIN';
  const values = coded?.places ?? chunk.values.map(asStored);
  const type = coded ? 'INT32' : bare.type!;
  for (const page of getPageBoundaries(values, type, bare.type_length, PAGE_BYTES, chunk.repetitionLevels)) {
    const pageData = {
      values: values.slice(page.start, page.end),
      definitionLevels: chunk.definitionLevels.slice(page.start, page.end),
      repetitionLevels: chunk.repetitionLevels.slice(page.start, page.end),
      maxDefinitionLevel: defined,
    };
    size += writeDataPageV2({ writer, column, encoding, pageData });
  }
  return {
    file_offset: start,
    meta_data: {
      type: path.at(-1)!.type!,
      encodings: coded ? ['PLAIN', 'RLE', encoding] : ['PLAIN', 'RLE'],
      path_in_schema: path.map(({ name }) => name),
      codec: 'SNAPPY',
      num_values: BigInt(values.length),
      total_compressed_size: BigInt(writer.offset) - start,
      total_uncompressed_size: BigInt(size),
      data_page_offset: firstPage,
      dictionary_page_offset: coded && start,
    },
  };
}

const asStored = (value: Value): Value => (typeof value === 'string' ? Buffer.from(value) : value);

const NEGATIVE_ZERO = Symbol();

/** None where most values differ. */
function dictionaryOf(
  values: Value[],
  categories?: Value[],
): { dictionary: Value[]; places: (number | null)[] } | undefined {
  const dictionary: Value[] = [];
  const known = new Map<Value | symbol, number>();
  function placeOf(value: Value): number | null {
    if (value === null) return null;
    const key = Object.is(value, -0) ? NEGATIVE_ZERO : value;
    let place = known.get(key);
    if (place === undefined) known.set(key, (place = dictionary.push(value) - 1));
    return place;
  }
  categories?.forEach(placeOf);
  const places = values.map(placeOf);
  const pays = dictionary.length > 0 && (categories || dictionary.length <= values.length / 2);
  return pays ? { dictionary, places } : undefined;
}
