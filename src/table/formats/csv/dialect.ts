import { usedWidth } from '../header-lines';
import { DELIMITERS, type Reading } from '../../reading';
import { countLineBreaks, nextLine, type ParsedRecords, parseRecords } from './records';
import { spacesToTabs } from './spaces';

const SAMPLE_RECORDS = 24;
const SAMPLE_BYTES = 2048;

export interface Dialect extends ParsedRecords {
  delimiter: string;
  /** The bytes before the first record: a byte order mark, Excel's `sep=` line, and all above a given header row. */
  preamble: number;
}

/** Finds the separator from the start of a file, and reads the first records that hold anything. */
export function sniffDialect(head: Buffer, { delimiter: declared, headerRow = 1 }: Reading): Dialect {
  const [preambleText, named] = /^\uFEFF*(?:"?sep=([\t -~])"?[,;\t| ]*(?:\r\n|\n|\r))?/i.exec(
    head.toString('utf8', 0, 2 ** 13),
  )!;
  let preamble = Buffer.byteLength(preambleText);
  for (let line = named ? 2 : 1; line < headerRow && preamble < head.length; line++)
    preamble = nextLine(head, preamble);
  const body = head.subarray(preamble);
  const given = declared ?? named;
  const readWith = (delimiter: string) => {
    const reading = firstRecords(body, delimiter);
    return {
      dialect: { ...reading, delimiter, preamble },
      ...regularity(reading),
      strays: strayQuotes(reading),
    };
  };
  if (given) return readWith(given).dialect;
  const [best] = DELIMITERS.filter(
    (delimiter) => delimiter === ',' || (delimiter !== ' ' && body.includes(delimiter)),
  )
    .map(readWith)
    .sort((a, b) => b.agreeing - a.agreeing || a.strays - b.strays || b.width - a.width);
  // Spaces are in all kinds of values, so they separate only where nothing else parts most rows.
  const isFew = ({ agreeing, dialect }: typeof best): boolean => agreeing * 2 <= dialect.records.length;
  const spaced = isFew(best) ? readWith(' ') : best;
  return (isFew(spaced) ? best : spaced).dialect;
}

/** csv-parse is slow to start, so a wide table gives fewer records. Title lines are short, and all count. */
const cheapSample = (body: Buffer): number =>
  Math.min(SAMPLE_RECORDS, 6 + countLineBreaks(body, 0, Math.min(body.length, SAMPLE_BYTES)));

/** Those that hold anything: at least half as many as are wanted, if there are. */
export function firstRecords(body: Buffer, delimiter: string, wanted = cheapSample(body)): ParsedRecords {
  if (delimiter === ' ') return firstRecords(spacesToTabs()(body), '\t', wanted);
  for (let most = wanted; ; most *= 4) {
    const { records, fault } = parseRecords(body, delimiter, most);
    const filled = records.filter(({ fields }) => usedWidth(fields) > 0);
    if (filled.length >= wanted / 2 || records.length < most) return { records: filled, fault };
  }
}

/** The commonest width above one, and how many records have it. A trailing separator may be on the rows alone. */
function regularity({ records }: ParsedRecords): { width: number; agreeing: number } {
  let best = { width: 1, agreeing: 0 };
  for (const width of new Set(records.map(({ fields }) => fields.length))) {
    const agreeing = records.filter(
      ({ fields }) => fields.length >= width && usedWidth(fields) <= width,
    ).length;
    if (width > 1 && agreeing > best.agreeing) best = { width, agreeing };
  }
  return best;
}

/** The wrong separator cuts through quoted values, and leaves their quotes in the fields. */
function strayQuotes({ records }: ParsedRecords): number {
  return records.flatMap(({ fields }) => fields).filter((field) => field.includes('"')).length;
}
