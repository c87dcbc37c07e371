import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { UserError } from '../../src/common/errors';
import { readLayout } from '../../src/table/formats/csv/layout';
import { scanRows } from '../../src/table/formats/csv/scan';
import { memorySource } from '../../src/table/formats/source';
import { openFrame } from '../../src/table/formats/csv/csv-frame';
import { sampleFile } from '../support/data';
import { runs } from '../support/fuzz';
import { recordsOf, run } from '../support/jobs';

const SEPARATORS = [',', ';', '\t', '|'];
const LINE_ENDS = ['\n', '\r\n', '\r'];
const PIECES = [
  ...SEPARATORS,
  ...LINE_ENDS,
  '"',
  '""',
  ' ',
  '\u00A0',
  '\u3000',
  'a',
  'b',
  '1',
  'é',
  '€',
  '😀',
  // With their neighbours, these reach across the encoder's steps of 8 and 16 bytes.
  'seven77',
  'fifteen15151515',
];

const textOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const chunkBytes = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.constant(4096));

const tables = fc.integer({ min: 2, max: 6 }).chain((width) => {
  const cell = textOf(PIECES, 4).map((text) => text.trim());
  const row = fc.array(cell, { minLength: width, maxLength: width });
  return fc
    .tuple(
      row,
      fc.array(
        row.filter((cells) => cells.some(Boolean)),
        { minLength: 1, maxLength: 30 },
      ),
    )
    .map(([names, rows]) => [names.map((name, at) => `c${at}${name}`), ...rows]);
});

const dialects = fc.record({
  separator: fc.constantFrom(...SEPARATORS),
  ends: fc.array(fc.constantFrom(...LINE_ENDS, '\n\n'), { minLength: 1, maxLength: 3 }),
  encoding: fc.constantFrom('utf8', 'utf16le'),
  bom: fc.boolean(),
  sepLine: fc.boolean(),
  quoteAll: fc.boolean(),
  padded: fc.boolean(),
  trailing: fc.boolean(),
  lastEnd: fc.boolean(),
});

function write(table, { separator, ends, encoding, bom, sepLine, quoteAll, padded, trailing, lastEnd }) {
  // Unquoted, another dialect's separator can make a small table ambiguous, unless a sep= line settles it.
  const special = new RegExp(`["\r\n${sepLine ? separator : SEPARATORS.join('')}]`);
  const field = (text) =>
    (padded ? ' ' : '') + (quoteAll || special.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const lines = table.map(
    (row, at) =>
      row.map(field).join(separator) +
      (trailing ? separator : '') +
      (lastEnd || at < table.length - 1 ? ends[at % ends.length] : ''),
  );
  return iconv.encode((sepLine ? `sep=${separator}\n` : '') + lines.join(''), encoding, { addBOM: bom });
}

function ownError(error) {
  if (!(error instanceof UserError)) throw error;
  return { code: error.code, message: error.message, place: error.place };
}

function expectReadAlike(body, separator, chunk, goOn) {
  const header = `${['a', 'b', 'c'].join(separator)}\n`;
  const layout = readLayout(memorySource(Buffer.from(header)), {});
  const bytes = Buffer.from(header + body);
  const outcome = (source, readsPlain) => {
    const ragged = [];
    const onRagged = goOn ? (...found) => void ragged.push(found) : undefined;
    try {
      const { lines, columns } = scanRows(source, layout, [2, 0, 1], { readsPlain, onRagged });
      const texts = columns.map(({ spellings, codes }) => Array.from(codes, (code) => spellings[code]));
      return { lines, texts, ragged };
    } catch (error) {
      return ownError(error);
    }
  };
  expect(outcome(memorySource(bytes, chunk), true)).toEqual(outcome(memorySource(bytes), false));
}

it('reads back a random table written in a random dialect, in chunks of any size', async () => {
  const property = fc.asyncProperty(tables, dialects, chunkBytes, async (table, dialect, chunk) => {
    const source = memorySource(write(table, dialect), chunk);
    expect(await recordsOf(await openFrame(source, { encoding: dialect.encoding }))).toEqual(table);
  });
  await fc.assert(property, runs(500));
});

it('gives the same rows, lines and errors with the encoder and chunks as without', () => {
  const cell = fc.oneof(
    {
      weight: 6,
      arbitrary: textOf(['a', '1', 'fifteen15151515', ' ', '\u00A0', '\u3000', '\uFEFF', '\f', 'é'], 2),
    },
    { weight: 3, arbitrary: textOf(PIECES, 2).map((text) => `"${text}"`) },
    { weight: 1, arbitrary: textOf(PIECES, 3) },
  );
  const rows = fc.array(fc.tuple(fc.tuple(cell, cell, cell), fc.constantFrom(...LINE_ENDS)), {
    maxLength: 8,
  });
  const separators = fc.constantFrom(...SEPARATORS);
  const property = fc.property(rows, separators, chunkBytes, fc.boolean(), (body, separator, chunk, goOn) => {
    const text = body.map(([cells, end]) => cells.join(separator) + end).join('');
    expectReadAlike(text, separator, chunk, goOn);
  });
  fc.assert(property, runs(2000));
});

it('does so for any three marks at the end of the 64 bytes that the encoder takes at once', () => {
  const marks = ['"', ',', 'a', '\n'];
  const middles = marks.flatMap((one) => marks.flatMap((two) => marks.map((three) => one + two + three)));
  for (const length of [60, 61, 62, 63, 64, 126])
    for (const start of ['x', '"', 'x,"'])
      for (const middle of middles)
        for (const end of ['b,c\n', 'b",c\n', ',"c"\n'])
          expectReadAlike(`${start.padEnd(length, 'x')}${middle}${end}1,2,3\n`, ',', 4096, true);
});

it.each([
  ['verify', 'loans.csv'],
  ['audit', 'loan-decisions.csv'],
])('answers %s on a mangled %s with a result or an error of our own', async (job, name) => {
  const sample = Buffer.from(readFileSync(sampleFile(name), 'utf8').split('\n').slice(0, 25).join('\n'));
  const edit = fc.record({
    at: fc.oneof(fc.nat(90), fc.nat(sample.length)),
    cut: fc.constantFrom(0, 0, 1, 3, 40, sample.length),
    added: fc.oneof(
      fc.constantFrom('', ...PIECES, '\0', '\uFEFF', 'sep=', '1e999', '-', '__proto__').map(Buffer.from),
      fc.uint8Array({ maxLength: 3 }),
    ),
  });
  const endings = new Set();
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
    const mangled = edits.reduce(
      (bytes, { at, cut, added }) => Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]),
      sample,
    );
    endings.add(
      await run(job, mangled).then(
        () => 'result',
        (error) => ownError(error).code,
      ),
    );
  });
  await fc.assert(property, runs(300));
  expect([...endings]).toEqual(expect.arrayContaining(['result', 'ragged-row', 'not-text']));
});
