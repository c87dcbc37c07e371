import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { audit, UserError } from '../../src';
import { CLI, workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { duckdb, fixtureBytes, readPath, workbook } from '../support/formats';
import { runs } from '../support/fuzz';

const LINES = '{"sex":"f","prediction":1}\n{"sex":"m","prediction":0}\n';
const cut = (name) => fixtureBytes(name).subarray(0, -30);

it.each([
  ['a.parquet', 'damaged-file', /Parquet file is cut off/, cut('pandas.parquet')],
  ['a.xlsx', 'damaged-file', /workbook is cut off/, cut('openpyxl.xlsx')],
  ['a.jsonl.gz', 'damaged-file', /gzip file is cut off/, cut('pandas.jsonl.gz')],
  ['a.jsonl', 'bad-json', /cut off/, LINES.slice(0, -5)],
  ['a.json', 'bad-json', /cut off/, '[{"a":1},\n{"a":2}'],
  ['a.json', 'bad-json', /More follows/, '[{"a":1}]\n[{"a":2}]'],
  ['a.json', 'bad-json', /not an object/, '[[1,2]]'],
  ['a.json', 'nested-columns', /lists or objects/, '{"sex":{"0":"f"},"prediction":{"0":1}}'],
  ['a.csv', 'wrong-format', /like JSON, not CSV/, LINES],
  ['a.csv', 'wrong-format', /like Parquet, not CSV/, fixtureBytes('pandas.parquet')],
  ['a.csv', 'wrong-format', /like an Excel workbook/, fixtureBytes('openpyxl.xlsx')],
  ['a.xlsx', 'wrong-format', /like plain text/, 'sex,prediction\nf,1\n'],
  ['a.parquet', 'empty-file', /empty/, ''],
  ['a.xls', 'unknown-format', /old Excel/, Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['a.zip', 'unknown-format', /zip archive/, zipSync({ 'a.csv': Buffer.from('a,b') })],
  [
    'a.xlsx',
    'too-large',
    /column XFD/,
    workbook([['a', 'b']], '<row r="900000"><c r="XFD900000"><v>1</v></c></row>'),
  ],
])('refuses %s as %s, saying %s', async (name, code, message, content) => {
  await expect(audit(workspace({ [name]: content }).path(name))).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

it('reads a mislabelled file, and passes a bad record, by the answers that it offers', async () => {
  const { path } = workspace({ 'a.csv': `${LINES}{"sex":\n${LINES}` });
  const [format] = (await audit(path('a.csv')).catch((error) => error)).answers;
  const { place, answers } = await audit(path('a.csv'), format.settings).catch((error) => error);
  expect(place.line).toBe(3);
  const { rows, notices } = await audit(path('a.csv'), { ...format.settings, ...answers[0].settings });
  expect([rows, notices[0].code]).toEqual([4, 'bad-rows-skipped']);
});

it('refuses a small gzip file that unpacks past the limit, without holding it', () => {
  const member = gzipSync(Buffer.alloc(2 ** 24, 'f,1\n'));
  const { path } = workspace({ 'a.csv.gz': Buffer.concat(Array(100).fill(member)) });
  const { stderr } = spawnSync(
    process.execPath,
    ['--require', join(ROOT, 'bench', 'support', 'peak.cjs'), CLI, 'audit', path('a.csv.gz')],
    { encoding: 'utf8' },
  );
  expect(stderr).toContain('unpacks to more than 1 GB');
  expect(Number(stderr.trimEnd().split('\n').at(-1))).toBeLessThan(300e6);
});

it('refuses a workbook or a Parquet file by the size that it states', async () => {
  const book = workbook([['a', 'b']], `<!--${randomBytes(400_000).toString('hex')}-->`);
  // The unpacked size of the last part, in the archive's directory.
  book.writeUInt32LE(260e6, book.lastIndexOf('PK\x01\x02') + 24);
  const { path } = workspace({ 'a.xlsx': book });
  await duckdb(`COPY (SELECT true AS a FROM range(10000001)) TO '${path('a.parquet')}'`);
  for (const name of ['a.xlsx', 'a.parquet'])
    await expect(readPath(path(name))).rejects.toMatchObject({ code: 'too-large' });
});

it.each([
  'pandas.parquet',
  'pyarrow-types.parquet',
  'pyarrow-zstd.parquet',
  'openpyxl.xlsx',
  'pandas.jsonl.gz',
])('answers a mangled %s with a result or an error of our own', async (name) => {
  const whole = fixtureBytes(name);
  const property = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, byte) => {
    const ending = await audit(whole.with(at, byte), {
      threshold: 0.5,
      prediction: name.includes('types') ? 'amount' : 'score',
    }).catch((error) => error);
    if (ending instanceof Error) expect(ending).toBeInstanceOf(UserError);
  });
  await fc.assert(property, runs(40));
});
