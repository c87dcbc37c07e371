/* eslint-disable no-control-regex -- Files are known by their first bytes. */
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import type { FormatName, Frame } from '../frame';
import type { Reading } from '../reading';
import { formatNamed } from './file-names';
import type { Bytes } from './source';

interface Format {
  title: string;
  /** How its files begin, read as Latin-1 or as a byte order mark says. */
  start?: RegExp;
  /** Whether they all do. */
  isBinary?: true;
  load(): Promise<{ openFrame(source: Bytes, reading: Reading): Frame | Promise<Frame> }>;
}

const FORMATS = {
  csv: { title: 'CSV', load: () => import('./csv/csv-frame') },
  parquet: {
    title: 'Parquet',
    start: /^PAR[1E](\x15|[^]*\0)/,
    isBinary: true,
    load: () => import('./parquet/parquet-frame'),
  },
  xlsx: {
    title: 'an Excel workbook',
    start: /^PK\x03\x04/,
    isBinary: true,
    load: () => import('./xlsx/sheet-frame'),
  },
  json: {
    title: 'JSON',
    start: /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/,
    load: () => import('./json/json-frame'),
  },
} satisfies Record<FormatName, Format>;

const ALIASES: Record<string, FormatName> = { tsv: 'csv', jsonl: 'json' };

const UNREAD: [RegExp, string, string][] = [
  [
    /^\xD0\xCF\x11\xE0/,
    'an old Excel workbook (.xls), or one with a password',
    'Save it as .xlsx, with no password.',
  ],
  [/^ARROW1\0/, 'an Arrow or Feather file', 'Write it as Parquet.'],
  [
    /^(BZh\d1AY|\xFD7zXZ|\x28\xB5\x2F\xFD|7z\xBC\xAF)/,
    'packed by something other than gzip',
    'Unpack it first.',
  ],
];

/** In the format that was given, else the one that the name says, else the one that the first bytes show. */
export async function openTable(source: Bytes, reading: Reading, name = ''): Promise<Frame> {
  const head = source.slice(0, 256);
  const marked = getBOMEncoding(head);
  const start = marked ? new TextDecoder(marked).decode(head) : head.toString('latin1');
  const unread = UNREAD.find(([form]) => form.test(start));
  if (unread)
    throw new UserError('unknown-format', `This is ${unread[1]}, which Fair Audit cannot read.`, unread[2]);

  const { inputFormat } = reading;
  const found = (Object.keys(FORMATS) as FormatName[]).find((key) =>
    (FORMATS[key] as Format).start?.test(start),
  );
  const claimed = inputFormat ? (ALIASES[inputFormat] ?? (inputFormat as FormatName)) : formatNamed(name);
  const format: Format = FORMATS[claimed ?? found ?? 'csv'];
  const isOverruled = inputFormat !== undefined && found === 'json' && !format.isBinary;
  if (claimed && found !== claimed && (found || format.isBinary) && !isOverruled)
    throw mislabelled(source, start, format, found);
  return (await format.load()).openFrame(source, reading);
}

function mislabelled({ size }: Bytes, start: string, claimed: Format, found?: FormatName): UserError {
  if (size === 0) return new UserError('empty-file', 'The file is empty.', 'Export or copy it again.');
  if (!found && start.includes('\0'))
    return new UserError(
      'wrong-format',
      `This is not ${claimed.title}, nor text.`,
      'Export or copy it again.',
    );
  const [inputFormat, title] = [found ?? 'csv', found ? FORMATS[found].title : 'plain text'];
  return new UserError(
    'wrong-format',
    `This file looks like ${title}, not ${claimed.title}.`,
    say`Rename it, or read it as that${flagHint('inputFormat', inputFormat)}.`,
    undefined,
    [{ title: `Read it as ${title}`, settings: { inputFormat } }],
  );
}
