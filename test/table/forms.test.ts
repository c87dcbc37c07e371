import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { dataFile, hasData } from '../support/data';
import { phi } from '../../src';
import { codesOf, recordsOf, run, frameOf } from '../support/jobs';

const HEADER = ['country', 'rate', 'plan', 'label'];
const ROWS = [
  ['NA', '1', 'café', 'yes'],
  ['NA', '1', 'café', 'no'],
  ['NA', '2.5', '€5', 'yes'],
  ['', '2.5', 'café', 'no'],
  ['DE', '1', '€5', 'no'],
  ['DE', '10.25', 'children’s', 'yes'],
  ['DE', '10.25', 'children’s', 'no'],
  ['', '1', '€5', 'no'],
];
const TABLE = [HEADER, ...ROWS];

const write = (rows, separator = ',', end = '\n') => rows.map((row) => row.join(separator) + end).join('');
const cells = (change) => TABLE.map((row, at) => row.map((cell) => change(cell, at)));
const indexed = (name) => write(TABLE.map((row, at) => [at === 0 ? name : at - 1, ...row]));
const QUOTED = cells((cell) => `"${cell}"`);
const DECIMAL_COMMAS = cells((cell) => cell.replace('.', ','));
const CLEAN = write(TABLE);

/** Verify's result and each row's Φ under each feature, without what depends on the layout or the clock. */
async function resultOf(content, settings = {}) {
  const verified = await run('verify', content, settings);
  const powers = [];
  for (const feature of verified.features) {
    powers.push(await phi(content.path ?? Buffer.from(content), { ...settings, set: [feature] }));
  }
  const incidental = ['milliseconds', 'notices', 'line', 'lines'];
  return JSON.parse(
    JSON.stringify([verified, powers], (key, value) => (incidental.includes(key) ? undefined : value)),
  );
}

describe('a file gives the clean file’s result', () => {
  it.each([
    ['a BOM before a quoted header', `\uFEFF${write(QUOTED)}`],
    ['CRLF line ends', write(TABLE, ',', '\r\n')],
    ['CR line ends', write(TABLE, ',', '\r')],
    ['mixed line ends', TABLE.map((row, at) => row.join() + ['\n', '\r\n', '\r'][at % 3]).join('')],
    ['no last line end', CLEAN.trimEnd()],
    ['tabs', write(TABLE, '\t')],
    ['pipes', write(TABLE, '|')],
    ['semicolons and decimal points', write(TABLE, ';')],
    ['semicolons and decimal commas', write(DECIMAL_COMMAS, ';')],
    ['tabs and decimal commas', write(DECIMAL_COMMAS, '\t')],
    ['quoted decimal commas', write(cells((cell) => `"${cell.replace('.', ',')}"`))],
    ['a sep= line', `sep=;\r\n${write(TABLE, ';')}`],
    ['a BOM and a sep= line', `\uFEFFsep=;\n${write(TABLE, ';')}`],
    ['a space before each opening quote', write(QUOTED, ', ')],
    ['spaces around values', write(cells((cell) => ` ${cell}\u00A0`))],
    ['a trailing comma on every line', write(TABLE, ',', ',\n')],
    ['a trailing comma on the rows alone', write([HEADER]) + write(ROWS, ',', ',\n')],
    ['a trailing comma on the header alone', write([HEADER], ',', ',\n') + write(ROWS)],
    ['pandas’ unnamed index column', indexed('')],
    ['that index saved a second time', indexed('Unnamed: 0')],
    ['a title above the header', `Plans by country\n${CLEAN}`],
    ['a title padded with separators', `Plans by country,,,\n,,,\n${CLEAN}`],
    ['a title that holds a comma', `Plans, by country\n\n${CLEAN}`],
    ['empty rows', `\n${write(TABLE, ',', '\n\n,,,\n')}`],
    ['1 beside 1.0', write(cells((cell, row) => (cell === '1' && row % 2 ? '1.0' : cell)))],
    ['one value in capitals', CLEAN.replace('café', 'CAFÉ')],
    ['full-width letters and digits', CLEAN.replace('DE', 'ＤＥ').replace('10.25', '１０.２５')],
    ['decomposed accents in one row', CLEAN.replace('café', 'café'.normalize('NFD'))],
  ])('with %s', async (_, content) => {
    expect(await resultOf(content)).toEqual(await resultOf(CLEAN));
  });
});

it('keeps NA apart from an empty value until it is listed as missing', async () => {
  const blanked = await resultOf(CLEAN.replaceAll('NA', ''));
  expect(await resultOf(CLEAN)).not.toEqual(blanked);
  expect(await resultOf(CLEAN, { missing: ['NA'] })).toEqual(blanked);
});

it('says that it skipped a title', async () => {
  expect(codesOf(await run('verify', `Plans\n${CLEAN}`))).toContain('title-skipped');
});

it('asks about a row of units, but not about text that recurs among numbers', async () => {
  const units = ['code', 'percent', 'name', 'no'];
  const text = write([HEADER, units, ...ROWS]);
  const { code, place, answers } = await run('verify', text).catch((error) => error);
  expect([code, place]).toEqual(['units-row', { line: 2, field: 1 }]);
  expect(await recordsOf(frameOf(text, answers[0].settings))).toEqual(TABLE);
  expect(await recordsOf(frameOf(text, answers[1].settings))).toEqual([HEADER, units, ...ROWS]);
  expect(await recordsOf(frameOf(write([HEADER, units, ...ROWS, units])))).toHaveLength(11);
});

describe.each([
  ['windows1252', iconv.encode(CLEAN, 'windows1252')],
  ['utf16le', iconv.encode(write(TABLE, '\t', '\r\n'), 'utf16le')],
])('a file in %s', (encoding, bytes) => {
  it('gets a message that says how to name the encoding', async () => {
    await expect(run('verify', bytes)).rejects.toMatchObject({
      code: 'not-text',
      remedy: expect.stringMatching(new RegExp(`--encoding.*${encoding}`)),
    });
  });

  it('gives the clean file’s result once it is named', async () => {
    expect(await resultOf(bytes, { encoding })).toEqual(await resultOf(CLEAN));
  });
});

describe('a file with no header row', () => {
  it('keeps its first row once it is declared', async () => {
    const numbered = write([['column1', 'column2', 'column3', 'column4'], ...ROWS]);
    expect(await resultOf(write(ROWS), { header: false })).toEqual(await resultOf(numbered));
  });

  it('is pointed out, and a file with a header is not', async () => {
    expect(codesOf(await run('verify', write(ROWS)))).toContain('no-header');
    expect(codesOf(await run('verify', CLEAN))).not.toContain('no-header');
  });
});

it.each([
  ['a short row', 'a,b,y\n1,"two\nlines",0\n1,0\n', 'ragged-row', 4],
  ['a long row', 'a,b,y\r\n1,2,0\r\n1,2,0,7\r\n', 'ragged-row', 3],
  ['a quote that is never closed', 'a,b,y\n1,2,0\n1,"2,0\n1,2,0\n', 'unclosed-quote', 3],
  ['a quote that runs into a later one', 'a,b,y\n1,2,0\n1,"2,0\n1,"3",0\n', 'unclosed-quote', 3],
  ['a first row of numbers that repeat', '\n1,1,0\n1,2,0\n', 'repeated-header', 2],
  ['a second header', 'a,b,y\n1,2,0\na,b,y\n1,2,1\n', 'repeated-header', 3],
])('refuses %s at its line', async (_, content, code, line) => {
  await expect(run('verify', content)).rejects.toMatchObject({ code, place: { line } });
});

// location_coordinates is left out: its published JSON does not match its CSV.
it
  .skipIf(!hasData)
  .each([
    'comma_in_quotes',
    'empty',
    'empty_crlf',
    'escaped_quotes',
    'json',
    'newlines',
    'newlines_crlf',
    'quotes_and_newlines',
    'simple',
    'simple_crlf',
    'utf8',
  ])('reads csv-spectrum’s %s as its JSON', async (name) => {
  const [names, ...rows] = await recordsOf(
    frameOf({ path: dataFile('csv-spectrum', 'csvs', `${name}.csv`) }),
  );
  expect(rows.map((row) => Object.fromEntries(names.map((key, at) => [key, row[at]])))).toEqual(
    JSON.parse(readFileSync(dataFile('csv-spectrum', 'json', `${name}.json`), 'utf8')),
  );
});
