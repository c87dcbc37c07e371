import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { audit, verify } from '../../src';
import { unlessDamaged } from '../../src/table/formats/parquet/checks';
import { workspace } from '../support/cli';
import { duckdb, fixture, fixtureBytes, readPath } from '../support/formats';

async function written(query, options = '') {
  const path = workspace().path('a.parquet');
  await duckdb(`COPY (${query}) TO '${path}' (FORMAT parquet${options})`);
  return path;
}

it('reads a 16-bit float as the decimal that it prints as', async () => {
  const [header, ...rows] = await readPath(fixture('pandas-notes.parquet'));
  expect(new Set(rows.map((row) => row[header.indexOf('score')]))).toEqual(new Set(['0.1', '0.05']));
});

it('reads Spark’s timestamps from the first year to the last', async () => {
  const rows = await readPath(fixture('spark-int96.parquet'));
  expect([rows[1][1], rows[3][1], rows[5][1]]).toEqual(['9999-12-31', '0001-01-01', '']);
});

it('keeps different bytes apart, and reads those that are text as text', async () => {
  const blobs = String.raw`['\xC4', '\xD6', '\x5CxC4', '\x09', '\x0A', 'Zo\xC3\xAB']::BLOB[]`;
  expect((await readPath(await written(`SELECT unnest(${blobs}) AS b`))).flat()).toEqual([
    'b',
    ...String.raw`\xC4 \xD6 \x5CxC4 \x09 \x0A Zoë`.split(' '),
  ]);
});

it('reads every encoding', async () => {
  for (const name of ['pyarrow-encodings.parquet', 'pyarrow-checksums.parquet'])
    expect(await readPath(fixture(name))).toEqual(await readPath(fixture('pyarrow-none.parquet')));
});

it('names the nested columns where a column that is needed may lie in them', async () => {
  const path = await written(`SELECT {sex: 'f'} AS person, range % 2 AS approved FROM range(40)`);
  for (const run of [() => verify(path), () => audit(path), () => audit(path, { group: 'sex' })]) {
    const { remedy } = await run().catch((error) => error);
    expect(remedy).toMatch(/nested in "person"/);
    expect(remedy).not.toMatch(/commas/);
  }
});

it('refuses a page that fails its checksum', async () => {
  const bytes = Buffer.from(fixtureBytes('pyarrow-checksums.parquet'));
  bytes.write('402', bytes.indexOf('401'));
  await expect(readPath(workspace({ 'a.parquet': bytes }).path('a.parquet'))).rejects.toMatchObject({
    code: 'damaged-file',
    message: expect.stringMatching(/checksum/),
  });
});

it('refuses a run of two thousand million values in a page of a thousand', async () => {
  const path = await written('SELECT range AS n FROM range(1000)', ', COMPRESSION uncompressed');
  const bytes = readFileSync(path);
  // The levels: three bytes, which say that a thousand values are there.
  const levels = bytes.indexOf(Buffer.from('03000000d00f01', 'hex'));
  bytes.write('06000000feffffff0f01', levels, 'hex');
  await expect(readPath(workspace({ 'a.parquet': bytes }).path('a.parquet'))).rejects.toMatchObject({
    code: 'damaged-file',
    message: expect.stringMatching(/a run is longer/),
  });
});

it('refuses zeroed bytes among the codes of a file with no checksums', async () => {
  const query = "SELECT ['f', 'm'][1 + (hash(range) % 2)::INT] AS sex FROM range(20000)";
  const bytes = readFileSync(await written(query, ', COMPRESSION uncompressed')).fill(0, 300, 500);
  await expect(readPath(workspace({ 'a.parquet': bytes }).path('a.parquet'))).rejects.toMatchObject({
    code: 'damaged-file',
    message: expect.stringMatching(/a run is empty/),
  });
});

it('stops a decoder that never ends', () => {
  const endless = () => {
    for (;;);
  };
  expect(() => unlessDamaged(0, endless)).toThrow('does not come to an end');
});
