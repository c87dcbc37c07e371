import { crc32 } from 'node:zlib';
import type { ColumnMetaData, Compressors, DecodedArray, SchemaElement, SchemaTree } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage, readDataPage } from 'hyparquet/src/datapage.js';
import { readPlain } from 'hyparquet/src/plain.js';
import { LIMITS } from '../../limits';
import { checkPrefixes, checkRuns, ensure, readerOf, readRuns } from './runs';
import type { Physical } from './stored';

/** A column of single values, which may lie within lists and structs. */
export interface Leaf {
  /** From the table's column down to it. */
  path: SchemaElement[];
  /** As the library must be told to read and write it: no meaning, and Spark's timestamps as their twelve bytes. */
  bare: SchemaElement;
  /** The definition level of a value that is there. */
  defined: number;
  /** How many lists it lies within. */
  depth: number;
}

export function leavesOf({ element, children }: SchemaTree, above: SchemaElement[] = []): Leaf[] {
  const path = [...above, element];
  if (children.length > 0) return children.flatMap((child) => leavesOf(child, path));
  const { name, type, type_length } = element;
  return [
    {
      path,
      bare:
        type === 'INT96'
          ? { name, type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12 }
          : { name, type, type_length },
      defined: path.filter(({ repetition_type }) => repetition_type !== 'REQUIRED').length,
      depth: path.filter(({ repetition_type }) => repetition_type === 'REPEATED').length,
    },
  ];
}

export interface Page {
  /** The levels of each entry, null or not. */
  definition: Uint8Array;
  repetition: Uint8Array;
  /** The entries that are not null; or else the dictionary, the same for all pages of a chunk, and their places in it. */
  values: ArrayLike<Physical>;
  places?: Uint32Array;
}

type Header = ReturnType<typeof parquetHeader>;
type Unpack = (bytes: Uint8Array, size: number) => Uint8Array;

/** One leaf's pages in one row group. The library decodes them, and checks next to nothing. */
export function readPages(
  bytes: Uint8Array,
  { codec, num_values }: ColumnMetaData,
  leaf: Leaf,
  compressors: Compressors,
): Page[] {
  const reader = readerOf(bytes);
  const pages: Page[] = [];
  let dictionary: DecodedArray | undefined;
  let unpacked = 0;
  const unpack: Unpack = (packed, size) => {
    ensure((unpacked += size) <= LIMITS.fileBytes, 'a page is larger than its column');
    return size === 0 ? new Uint8Array(0) : decompressPage(packed, size, codec, compressors);
  };
  for (let left = Number(num_values); left > 0;) {
    const header = parquetHeader(reader);
    const body = bytes.subarray(reader.offset, (reader.offset += header.compressed_page_size));
    ensure(body.length === header.compressed_page_size, 'a page is longer than its column');
    ensure(header.crc === undefined || header.crc >>> 0 === crc32(body), 'a page fails its checksum');
    if (header.type === 'DICTIONARY_PAGE') {
      const plain = new Uint8Array(unpack(body, header.uncompressed_page_size));
      const count = header.dictionary_page_header!.num_values;
      ensure(count <= 8 * plain.length, 'a dictionary is longer than its page');
      dictionary = readPlain(readerOf(plain), leaf.bare.type!, count, leaf.bare.type_length);
      continue;
    }
    const { num_values: count, encoding } = (header.data_page_header_v2 ?? header.data_page_header)!;
    ensure(count >= 0 && (left -= count) >= 0, 'a page has more values than its column');
    const [repeats, definitions, data] = sectionsOf(body, header, leaf, unpack);
    const definition = readLevels(definitions, leaf.defined, count);
    let filled = 0;
    for (let at = 0; at < count; at++) if (definition[at] === leaf.defined) filled++;
    pages.push({
      definition,
      repetition: readLevels(repeats, leaf.depth, count),
      ...readValues(data, filled, encoding, leaf, dictionary),
    });
  }
  return pages;
}

const readLevels = (bytes: Uint8Array, most: number, count: number): Uint8Array =>
  readRuns(bytes, 32 - Math.clz32(most), most, new Uint8Array(count));

/** A page's repetition levels, definition levels and values. */
function sectionsOf(
  body: Uint8Array,
  header: Header,
  { depth, defined }: Leaf,
  unpack: Unpack,
): Uint8Array[] {
  const { data_page_header_v2: second, uncompressed_page_size: size } = header;
  let rest = second ? body : unpack(body, size);
  function take(length: number): Uint8Array {
    const taken = rest.subarray(0, length);
    ensure(taken.length === length, 'levels are longer than their page');
    rest = rest.subarray(length);
    return taken;
  }
  const lengthOf = (most: number): number => most && readerOf(take(4)).view.getUint32(0, true);
  if (!second) return [take(lengthOf(depth)), take(lengthOf(defined)), rest];
  const levels = [take(second.repetition_levels_byte_length), take(second.definition_levels_byte_length)];
  return [...levels, second.is_compressed ? unpack(rest, size - (body.length - rest.length)) : rest];
}

function readValues(
  bytes: Uint8Array,
  count: number,
  encoding: NonNullable<Header['data_page_header']>['encoding'],
  { bare }: Leaf,
  dictionary?: DecodedArray,
): Pick<Page, 'values' | 'places'> {
  if (encoding.endsWith('_DICTIONARY') && dictionary) {
    const places = readRuns(bytes.subarray(1), bytes[0] ?? 0, dictionary.length - 1, new Uint32Array(count));
    return { values: dictionary, places };
  }
  if (count === 0) return { values: [] };
  ensure(
    !encoding.endsWith('_DICTIONARY') && (encoding !== 'RLE' || bare.type === 'BOOLEAN'),
    'a dictionary is missing',
  );
  if (encoding === 'RLE') checkRuns(bytes.subarray(4), 1, count);
  if (encoding === 'DELTA_BYTE_ARRAY') checkPrefixes(bytes, count);
  // It is given a copy, as it would read past the end of a view; and no path, as the levels are read already.
  const { dataPage } = readDataPage(
    new Uint8Array(bytes),
    { num_values: count, encoding } as never,
    { type: bare.type, element: bare, schemaPath: [] } as never,
  );
  return { values: dataPage };
}
