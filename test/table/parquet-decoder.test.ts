import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { snappyUncompress } from 'hyparquet/src/snappy.js';
import { compressors } from 'hyparquet-compressors';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { openPath } from '../../src/runtime/open-path';
import { spellingOf } from '../../src/table/formats/cells';
import { readerOf } from '../../src/table/formats/parquet/checks';
import { decoderFor } from '../../src/table/formats/parquet/decoder';
import { asWritten } from '../../src/table/stored-columns';
import { workspace } from '../support/cli';
import { duckdb } from '../support/formats';
import { runs } from '../support/fuzz';

const decoder = () => decoderFor(2 ** 22);
const repeated = (value) =>
  fc
    .array(fc.tuple(value, fc.constantFrom(1, 1, 1, 2, 9, 70)), { minLength: 1, size: 'medium' })
    .map((pairs) => pairs.flatMap(([each, times]) => Array(times).fill(each)));

it('reads runs of every width as hyparquet does', () => {
  const cases = fc
    .integer({ min: 1, max: 24 })
    .chain((width) => fc.tuple(fc.constant(width), repeated(fc.nat(2 ** width - 1))));
  fc.assert(
    fc.property(cases, ([width, numbers]) => {
      const writer = new ByteWriter();
      writeRleBitPackedHybrid(writer, numbers, width);
      const [bytes, expected] = [new Uint8Array(writer.getBuffer()), new Uint32Array(numbers.length)];
      readRleBitPackedHybrid(readerOf(bytes), width, expected, bytes.length);
      const places = (some, size) => decoder().places(some, width, size, numbers.length);
      expect(places(bytes, 2 ** width).join()).toBe(expected.join());
      expect(() => places(bytes, Math.max(...numbers))).toThrow('out of range');
      expect(() => places(bytes.subarray(0, -1), 2 ** width)).toThrow('longer than its page');
      if (width > 8) return;
      const [levels, filled] = decoder().levels(bytes, 2 ** width - 1, numbers.length);
      expect(levels.join()).toBe(expected.join());
      expect(filled).toBe(numbers.filter((level) => level === 2 ** width - 1).length);
    }),
    runs(150),
  );
});

it('unpacks Snappy as hyparquet does, and only to the stated size', () => {
  fc.assert(
    fc.property(repeated(fc.uint8Array({ minLength: 1, maxLength: 90 })), (pieces) => {
      const expected = Buffer.concat(pieces);
      const packed = snappyCompress(new Uint8Array(expected));
      snappyUncompress(packed, expected.fill(0));
      expect(expected.equals(decoder().unpack(packed, expected.length, 'SNAPPY'))).toBe(true);
      for (const size of [expected.length - 1, expected.length + 1])
        expect(() => decoder().unpack(packed, size, 'SNAPPY')).toThrow('does not unpack');
    }),
    runs(60),
  );
});

const draw = (salt, below) => `(hash(range, ${salt}) % ${below})::INTEGER`;
const orNull = (salt, value) => `CASE WHEN ${draw(salt, 9)} > 0 AND range // 700 != 3 THEN ${value} END`;
const COLUMNS = Object.entries({
  sex: orNull(1, `['f', 'm', ' m'][1 + ${draw(2, 3)}]`),
  town: `'town ' || ${draw(3, 600)}`,
  note: orNull(4, `repeat(md5(${draw(5, 3000)}::TEXT), ${draw(6, 3)})`),
  same: `'same'`,
  tick: orNull(7, `${draw(8, 2)} = 1`),
  age: orNull(9, draw(10, 90)),
  row: 'range',
  coarse: orNull(11, `${draw(12, 100)} / 100`),
  fine: `hash(range) / 2 ** 64`,
  gaps: orNull(13, `${draw(14, 1e6)} / 1e6`),
  endless: `CASE WHEN range = 11000 THEN 'inf'::DOUBLE ELSE ${draw(15, 5000)} / 8 END`,
}).map(([name, value]) => `${value} AS "${name}"`);

async function written(options, rows = 12_000) {
  const path = workspace().path('a.parquet');
  await duckdb(`COPY (SELECT ${COLUMNS} FROM range(${rows})) TO '${path}' (ROW_GROUP_SIZE 8192, ${options})`);
  return path;
}

it.each([
  'COMPRESSION snappy',
  'COMPRESSION uncompressed, PARQUET_VERSION v2',
  ...[-5, 3, 19].map((level) => `COMPRESSION zstd, COMPRESSION_LEVEL ${level}`),
])('reads the cells that hyparquet reads, with %s', async (options) => {
  const path = await written(options);
  const records = await parquetReadObjects({ file: new Uint8Array(readFileSync(path)).buffer, compressors });
  for (const areScores of [false, true]) {
    const { frame } = await openPath(path, {});
    const fields = [...frame.names.keys()];
    const columns = await frame.load(fields, undefined, ...(areScores ? fields : []));
    expect(columns[frame.names.indexOf('gaps')].kind).toBe(areScores ? 'numeric' : 'categorical');
    columns.map(asWritten).forEach(({ spellings, codes }, field) => {
      const cells = records.map((record) => record[frame.names[field]]);
      expect(Array.from(codes, (code) => spellings[code]).join()).toBe(cells.map(spellingOf).join());
      expect(new Set(codes).size).toBe(spellings.length);
    });
  }
});

it('refuses damaged Zstandard, unless hyparquet reads the same from it', async () => {
  const file = new Uint8Array(readFileSync(await written('COMPRESSION zstd', 1500)));
  const random = seededRandom(1);
  let refused = 0;
  for (const { meta_data: chunk } of parquetMetadata(file.buffer).row_groups[0].columns) {
    const reader = readerOf(file.subarray(Number(chunk.dictionary_page_offset ?? chunk.data_page_offset)));
    const { compressed_page_size: length, uncompressed_page_size: size } = parquetHeader(reader);
    const sound = new Uint8Array(file.buffer, reader.view.byteOffset + reader.offset, length);
    expect(() => decoder().unpack(sound.subarray(0, -1), size, 'ZSTD')).toThrow('does not unpack');
    for (let trial = 0; trial < 40; trial++) {
      const packed = sound.slice();
      // Past the frame's own sizes, which only the library reads.
      packed[7 + Math.floor(random() ** 3 * (length - 7))] ^= 1 << Math.floor(8 * random());
      let ours;
      try {
        ours = decoder().unpack(packed, size, 'ZSTD');
      } catch {
        refused++;
      }
      if (ours) expect(Buffer.compare(ours, compressors.ZSTD(packed, size))).toBe(0);
    }
  }
  expect(refused).toBeGreaterThan(100);
});
