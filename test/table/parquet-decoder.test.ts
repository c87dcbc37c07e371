import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { parquetReadObjects } from 'hyparquet';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { snappyUncompress } from 'hyparquet/src/snappy.js';
import { compressors } from 'hyparquet-compressors';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { expect, it } from 'vitest';
import { openPath } from '../../src/runtime/open-path';
import { spellingOf } from '../../src/table/formats/cells';
import { readerOf } from '../../src/table/formats/parquet/checks';
import { decoderFor } from '../../src/table/formats/parquet/decoder';
import { asWritten } from '../../src/table/stored-columns';
import { workspace } from '../support/cli';
import { duckdb, readPath } from '../support/formats';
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
      expect(expected.equals(decoder().unsnappy(packed, expected.length))).toBe(true);
      for (const size of [expected.length - 1, expected.length + 1])
        expect(() => decoder().unsnappy(packed, size)).toThrow('does not unpack');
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

it.each(['COMPRESSION snappy', 'COMPRESSION uncompressed, PARQUET_VERSION v2', 'COMPRESSION zstd'])(
  'reads the cells that hyparquet reads, with %s',
  async (options) => {
    const path = await written(options);
    const records = await parquetReadObjects({
      file: new Uint8Array(readFileSync(path)).buffer,
      compressors,
    });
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
  },
);

it('refuses a page of Zstandard that does not unpack, and reads the next file', async () => {
  const path = await written('COMPRESSION zstd', 100);
  const sound = readFileSync(path);
  const frame = sound.indexOf(Buffer.from('28b52ffd', 'hex'));
  writeFileSync(path, Buffer.from(sound).fill(0xff, frame + 6, frame + 9));
  await expect(readPath(path)).rejects.toMatchObject({ code: 'damaged-file' });
  expect(await readPath(workspace({ 'a.parquet': sound }).path('a.parquet'))).toHaveLength(101);
});
