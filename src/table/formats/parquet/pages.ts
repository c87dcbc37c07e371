import { crc32 } from 'node:zlib';
import type { ColumnMetaData, Compressors, DecodedArray, SchemaElement, SchemaTree } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage, readDataPage } from 'hyparquet/src/datapage.js';
import { readPlain } from 'hyparquet/src/plain.js';
import { LIMITS } from '../../limits';
import { type Decoder, decoderFor } from './decoder';
import { checkPrefixes, ensure, readerOf, unlessDamaged } from './checks';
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

/** Its arrays are overwritten by the next page's, unless it is `kept`. */
export interface Page {
  /** The levels of each entry, null or not. */
  definition: Uint8Array;
  repetition: Uint8Array;
  /** How many entries are not null. */
  filled: number;
  /** Those entries; or else the dictionary, the same for all pages of a chunk, and their places in it. */
  values: ArrayLike<Physical>;
  places?: Uint32Array;
}

export const kept = ({ definition, repetition, filled, values, places }: Page): Page => ({
  definition: definition.slice(),
  repetition: repetition.slice(),
  filled,
  values: !places && values instanceof Float64Array ? values.slice() : values,
  places: places?.slice(),
});

type Header = ReturnType<typeof parquetHeader>;
type Unpack = (bytes: Uint8Array, size: number) => Uint8Array;

/** One leaf's pages in one row group. What is rare is left to the library, which checks next to nothing. */
export function* readPages(
  bytes: Uint8Array,
  { codec, num_values }: ColumnMetaData,
  leaf: Leaf,
  compressors: Compressors,
): Generator<Page> {
  let dictionary: DecodedArray | undefined;
  for (const { header, body, count } of unlessDamaged(bytes.length, () =>
    splitPages(bytes, Number(num_values)),
  )) {
    // The values may be copied once more, and each has two levels and a place.
    const decoder = decoderFor(body.length + 2 * header.uncompressed_page_size + 6 * count);
    const unpack: Unpack = (packed, size) => {
      if (size === 0) return new Uint8Array(0);
      if (codec === 'SNAPPY') return decoder.unsnappy(packed, size);
      const byLibrary = (): Uint8Array => decompressPage(packed, size, codec, compressors);
      return codec === 'UNCOMPRESSED' ? byLibrary() : unlessDamaged(size, byLibrary);
    };
    if (header.type === 'DICTIONARY_PAGE') {
      const plain = new Uint8Array(unpack(body, header.uncompressed_page_size));
      const size = header.dictionary_page_header!.num_values;
      ensure(size <= 8 * plain.length, 'a dictionary is longer than its page');
      dictionary = readPlain(readerOf(plain), leaf.bare.type!, size, leaf.bare.type_length);
      continue;
    }
    const { encoding } = (header.data_page_header_v2 ?? header.data_page_header)!;
    const [repeats, definitions, data] = sectionsOf(body, header, leaf, unpack);
    const [definition, filled] = decoder.levels(definitions, leaf.defined, count);
    const [repetition] = decoder.levels(repeats, leaf.depth, count);
    yield {
      definition,
      repetition,
      filled,
      ...readValues(decoder, data, filled, encoding, leaf, dictionary),
    };
  }
}

/** The pages that hold so many entries, with their sizes and checksums checked. */
function splitPages(
  bytes: Uint8Array,
  entries: number,
): { header: Header; body: Uint8Array; count: number }[] {
  const reader = readerOf(bytes);
  const pages = [];
  for (let [left, unpacked] = [entries, 0]; left > 0;) {
    const header = parquetHeader(reader);
    const { compressed_page_size: length, uncompressed_page_size: size } = header;
    const body = bytes.subarray(reader.offset, (reader.offset += length));
    ensure(body.length === length, 'a page is longer than its column');
    ensure(header.crc === undefined || header.crc >>> 0 === crc32(body), 'a page fails its checksum');
    ensure(size >= 0 && (unpacked += size) <= LIMITS.fileBytes, 'a page is larger than its column');
    const count =
      header.type === 'DICTIONARY_PAGE'
        ? 0
        : (header.data_page_header_v2 ?? header.data_page_header)!.num_values;
    ensure(count >= 0 && (left -= count) >= 0, 'a page has more values than its column');
    pages.push({ header, body, count });
  }
  return pages;
}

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
  decoder: Decoder,
  bytes: Uint8Array,
  count: number,
  encoding: NonNullable<Header['data_page_header']>['encoding'],
  { bare }: Leaf,
  dictionary?: DecodedArray,
): Pick<Page, 'values' | 'places'> {
  if (encoding.endsWith('_DICTIONARY') && dictionary)
    return {
      values: dictionary,
      places: decoder.places(bytes.subarray(1), bytes[0] ?? 0, dictionary.length, count),
    };
  if (count === 0) return { values: [] };
  ensure(
    !encoding.endsWith('_DICTIONARY') && (encoding !== 'RLE' || bare.type === 'BOOLEAN'),
    'a dictionary is missing',
  );
  if (encoding === 'RLE')
    return { values: Array.from(decoder.places(bytes.subarray(4), 1, 2, count), Boolean) };
  if (encoding === 'PLAIN' && bare.type === 'DOUBLE') return { values: decoder.doubles(bytes, count) };
  return unlessDamaged(bytes.length + 8 * count, () => {
    if (encoding === 'DELTA_BYTE_ARRAY') checkPrefixes(bytes, count);
    // It is given a copy, as it would read past the end of a view; and no path, as the levels are read already.
    const { dataPage } = readDataPage(
      new Uint8Array(bytes),
      { num_values: count, encoding } as never,
      { type: bare.type, element: bare, schemaPath: [] } as never,
    );
    return { values: dataPage };
  });
}
