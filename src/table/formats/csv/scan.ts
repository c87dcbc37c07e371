import type { Monitor } from '../../../common/progress';
import { LIMITS, tooManyValues } from '../../limits';
import { asWritten, type Categorical } from '../../stored-columns';
import { fileChanged } from '../faults';
import type { Source } from '../source';
import { RecordEncoder, type Rows } from './encoder';
import type { Layout } from './layout';
import { spacesToTabs } from './records';
import { type RecordOptions, Scanner } from './scanner';

/** With this share of its memory used, the encoder's pace says whether the file may fill it. */
const TELLING_SHARE = 1 / 16;

export interface ScanOptions extends RecordOptions {
  monitor?: Monitor;
  /** The fields that may come back as numbers. */
  scores?: number[];
}

/** A quicker way through a large file: see parts.ts. */
export interface Shortcut {
  /** The scores that are better parsed as they are read. */
  parsed: number[];
  feed(encoder: RecordEncoder, parsed: number[], afterChunk: (fraction: number) => void): void;
}

/** Reads the given fields of every row, a chunk at a time. */
export function scanRows(
  source: Source,
  layout: Layout,
  fields: number[],
  options: ScanOptions = {},
  shortcut?: Shortcut,
): Rows {
  const { scores = [] } = options;
  // The dictionaries of several columns of numbers do not fit the processor's cache. Only commas make a point sure.
  const parsed = scores.length > 2 && layout.delimiter === ',' ? scores : (shortcut?.parsed ?? []);
  const parsing = { fields: parsed, reread: rereader(source, layout, options) };
  const encoder = new RecordEncoder(separated(layout), fields, source.size, scores, parsing);
  let isJudged = false;
  function afterChunk(fraction: number): void {
    options.monitor?.({ stage: 'Reading the file', fraction });
    const used = encoder.bytes / LIMITS.distinctBytes;
    if (isJudged || used < TELLING_SHARE || used < fraction / 2) return;
    isJudged = true;
    rejectTooManyValues(source, layout, fields, options);
  }
  try {
    if (shortcut) shortcut.feed(encoder, parsed, afterChunk);
    else feed(encoder, source, layout, options, afterChunk);
    return encoder.finish();
  } catch (error) {
    // The encoder traps when its memory can grow no more.
    throw error instanceof WebAssembly.RuntimeError && error.message === 'unreachable'
      ? tooManyValues()
      : error;
  } finally {
    encoder.end();
  }
}

const separated = (layout: Layout): Layout =>
  layout.delimiter === ' ' ? { ...layout, delimiter: '\t' } : layout;

export function feed(
  encoder: RecordEncoder,
  source: Source,
  layout: Layout,
  options: RecordOptions,
  afterChunk: (fraction: number) => void,
): void {
  const toTabs = layout.delimiter === ' ' ? spacesToTabs() : undefined;
  const scanner = new Scanner(separated(layout), encoder, options);
  let seen = 0;
  for (const chunk of source.chunks()) {
    const rows = chunk.subarray(Math.max(0, layout.body.offset - seen));
    scanner.take(toTabs?.(rows) ?? rows);
    seen += chunk.length;
    afterChunk(Math.min(1, seen / source.size));
  }
  scanner.finish();
}

/** Filling the memory takes a minute. A sample of the values shows in seconds that they would. */
function rejectTooManyValues(source: Source, layout: Layout, fields: number[], options: ScanOptions): void {
  const texts = fields.filter((field) => !options.scores?.includes(field));
  const encoder = new RecordEncoder(separated(layout), texts, source.size);
  const bytesOfAll = encoder.sampleOnly();
  feed(encoder, source, layout, passingOver(options), (fraction) =>
    options.monitor?.({ stage: 'Counting different values', fraction }),
  );
  if (bytesOfAll() > LIMITS.distinctBytes) throw tooManyValues();
}

/** Reads one field again as text. */
function rereader(
  source: Source,
  layout: Layout,
  options: ScanOptions,
): (field: number, rows: number) => Categorical {
  return (field, rows) => {
    const { lines, columns } = scanRows(source, layout, [field], passingOver(options));
    if (lines.length !== rows) throw fileChanged();
    return asWritten(columns[0]);
  };
}

/** A second pass goes past the same bad rows, without counting them twice. */
function passingOver({ onRagged }: ScanOptions): RecordOptions {
  const pass = onRagged && ((): void => {});
  return { onRagged: pass, onUnclosed: pass };
}
