import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { parquetHeader } from 'hyparquet/src/column.js';
import { afterAll, describe, expect, it } from 'vitest';
import { fixtureBytes, workbookParts, zipped } from '../support/formats';
import { runs } from '../support/fuzz';
import { mutated, mutations, timedReader } from '../support/mutations';

const CSV = `${fixtureBytes('pandas.csv')}7,f,"two\nlines, ""quoted""",2024-03-01,0.5,True\nTotal,,,,12.5,\n`;
const RECORDS = Array.from({ length: 12 }, (_, at) => ({
  sex: 'fm'[at % 2],
  note: 'a "é"\n',
  score: at / 7,
  tags: [at],
}));
const LINES = RECORDS.map((record) => `${JSON.stringify(record)}\n`).join('');

const read = timedReader(afterAll);

/**
 * Each mutation of a file must end in a table or a refusal. With `isChecksummed`, a table must be the whole file's.
 * `pack` makes the file of `bytes`, where those are a part of it.
 */
async function expectToSurvive(
  name,
  bytes,
  { isChecksummed = false, pack = (part) => part, times = 200 } = {},
) {
  const { table } = await read(pack(bytes), name);
  expect(table.cells[0].length).toBeGreaterThan(0);
  const property = fc.asyncProperty(mutations, async (changes) => {
    const ending = await read(pack(mutated(bytes, changes)), name);
    if (isChecksummed && ending.table) expect(ending.table).toEqual(table);
  });
  // Each step of shrinking a hang would be another.
  await fc.assert(property, { ...runs(times), endOnFailure: true });
}

describe('a damaged file ends in a table or a refusal', () => {
  it.each([
    ['a.csv', CSV],
    ['a.json', JSON.stringify(RECORDS, null, 1)],
    ['a.jsonl', LINES],
  ])('%s', (name, text) => expectToSurvive(name, text));

  it.each([
    ...['none', 'gzip', 'brotli', 'lz4', 'zstd', 'encodings', 'types'].map(
      (kind) => `pyarrow-${kind}.parquet`,
    ),
    'pandas-notes.parquet',
  ])('%s', (name) => expectToSurvive(name, fixtureBytes(name)));

  const parts = unzipSync(fixtureBytes('openpyxl.xlsx'));
  it.each(Object.keys(parts).filter((name) => /^xl\/(?!theme)/.test(name)))(
    'a workbook with the right checksum for a damaged %s',
    (name) =>
      expectToSurvive('a.xlsx', parts[name], {
        pack: (part) => zipSync({ ...parts, [name]: part }, { level: 0 }),
        times: 60,
      }),
  );
});

describe('a damaged file with checksums ends in the same table or a refusal', () => {
  it.each([
    ['a.csv.gz', gzipSync(CSV)],
    ['stored.csv.gz', gzipSync(CSV, { level: 0 })],
    ['a.jsonl.gz', gzipSync(LINES)],
    ['a.xlsx', fixtureBytes('openpyxl.xlsx')],
    ['stored.xlsx', zipSync(unzipSync(fixtureBytes('openpyxl.xlsx')), { level: 0, mtime: '2024-01-01' })],
  ])('%s', (name, bytes) => expectToSurvive(name, bytes, { isChecksummed: true }));

  it('the pages of a Parquet file', async () => {
    const whole = fixtureBytes('pyarrow-checksums.parquet');
    const { table } = await read(whole, 'a.parquet');
    // The format has no checksum for the footer, or for a page's header.
    const reader = { view: new DataView(new Uint8Array(whole).buffer), offset: 4 };
    const footer = whole.length - 8 - whole.readUInt32LE(whole.length - 8);
    const places = [];
    while (reader.offset < footer)
      for (let left = parquetHeader(reader).compressed_page_size; left > 0; left--)
        places.push(reader.offset++);
    expect([table.cells[0].length, reader.offset]).toEqual([24, footer]);
    const property = fc.asyncProperty(fc.noBias(fc.constantFrom(...places)), fc.nat(7), async (at, bit) => {
      expect(await read(whole.with(at, whole[at] ^ (1 << bit)), 'a.parquet')).toEqual({
        refusal: 'damaged-file',
      });
    });
    await fc.assert(property, { ...runs(200), endOnFailure: true });
  });
});

it('refuses a gzip file with zeros in place of a member, and reads one that is only padded', async () => {
  const [member, zeros] = [gzipSync(LINES), Buffer.alloc(512)];
  expect(await read(Buffer.concat([member, zeros, member]), 'a.jsonl.gz')).toEqual({
    refusal: 'damaged-file',
  });
  const { table } = await read(Buffer.concat([member, member, zeros]), 'a.jsonl.gz');
  expect(table.cells[0]).toHaveLength(2 * RECORDS.length);
});

it('ends in a table or a refusal for a workbook of sound XML with odd values in it', async () => {
  const people = RECORDS.slice(0, 4).map(({ sex }, at) => [
    at % 2 ? null : sex,
    { value: 0, type: 's' },
    { value: at / 7, format: [14, '[h]:mm', '00000', 20][at] },
  ]);
  const rows = [
    ['Applicant', null, 'score'],
    ['sex', 'town'],
    ...people,
    ['Total', null, { formula: 'SUM(C3:C6)', value: 0 }],
  ];
  const sheet = {
    rows,
    merges: ['A1:B1', 'C1:C2', 'A3:A4'],
    hidden: [4],
    table: 'ref="A2:C7" totalsRowCount="1"',
  };
  const parts = {
    ...workbookParts([sheet], '<calcPr fullCalcOnLoad="1"/>'),
    'xl/strings.xml': '<sst><si><t>Oslo</t></si></sst>',
  };
  const VALUE = /(?<==")[^"]*|(?<=<[vft]>)[^<]*/g;
  const odd = fc.constantFrom(
    ...' 0 1 -1 1.5 1e308 49999999 s e d b str A1 XFD1 C9:A1 A0:ZZZ99999999 ../.. % [ [h]]; __proto__ Total'.split(
      ' ',
    ),
  );
  const count = Object.values(parts).join().match(VALUE).length;
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat(count - 1)), odd), { minLength: 1, maxLength: 4 });
  const endings = new Set();
  const property = fc.asyncProperty(changes, async (pairs) => {
    let at = 0;
    const change = (xml) => xml.replace(VALUE, (value) => new Map(pairs).get(at++) ?? value);
    const bytes = zipped(
      Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, change(xml)])),
      0,
    );
    endings.add((await read(bytes, 'a.xlsx')).refusal ?? 'table');
  });
  await fc.assert(property, { ...runs(300), endOnFailure: true });
  expect([...endings]).toEqual(expect.arrayContaining(['table', 'damaged-file']));
});
