// Reading a large file on every core. Each thread encodes parts of it by itself, and one encoder takes their rows in order.
import { unlessRefused } from '../../../common/errors';
import { type Task, Team, threads } from '../../../common/parallel';
import { memorySource, type OpenedFile, type Source } from '../source';
import { type Batch, RecordEncoder, type Rows } from './encoder';
import type { Layout } from './layout';
import { LF, wholeLines } from './records';
import { feed, type ScanOptions, scanRows } from './scan';
import { Scanner } from './scanner';

/** So much, and the encoder's copy of it, stay in the processor's cache. */
const PART_BYTES = 2 ** 18;
/** How far past its end a part's last line may go. */
const OVERHANG = 2 ** 15;
/** Over the rows that the first part suggests. */
const ROWS_MARGIN = 1.25;
const SAMPLE_BYTES = 2 ** 18;
/** Past this, most values are new, and to code each twice would cost more than the other cores save. */
const MOST_ENCODER_BYTES = 2 ** 25;

interface Setup {
  descriptor: number;
  layout: Layout;
  fields: number[];
  scores: number[];
  parsed: number[];
  partBytes: number;
}

interface Part {
  batch: Batch;
  /** The first part that its thread read, which tells whose codes it has. */
  reader: number;
  lineCount: number;
  /** The offset after its last line. */
  end: number;
}

/**
 * A part is the lines that start in its share of the bytes. It fails if it has a fault, or ends inside quotes. So a
 * part starts with a record as long as none before it has failed.
 */
export const partReader = (
  read: (descriptor: number, into: Buffer, position: number) => number,
): Task<Setup, Part> => ({
  name: 'csv',
  start({ descriptor, layout, fields, scores, parsed, partBytes }) {
    const encoder = new RecordEncoder(layout, fields, Infinity, scores, { fields: parsed });
    const bytes = Buffer.allocUnsafe(partBytes + OVERHANG);
    let reader: number | undefined;
    return (part) => {
      const offset = layout.body.offset + part * partBytes;
      const held = bytes.subarray(0, read(descriptor, bytes, offset));
      const [start, end] = [part === 0 ? 0 : held.indexOf(LF) + 1, held.indexOf(LF, partBytes) + 1];
      if (end === 0 || encoder.bytes > MOST_ENCODER_BYTES)
        throw new RangeError('The rest is for one thread.');
      const scanner = new Scanner({ ...layout, body: { offset: 0, line: 0 } }, encoder, {});
      const lineCount = scanner.takeWhole(held.subarray(start, end));
      return { batch: encoder.takeBatch(), reader: (reader ??= part), lineCount, end: offset + end };
    };
  },
  arraysOf: ({ batch }) => [batch.lines, ...batch.columns.map(({ cells }) => cells)],
});

/** What `scanRows` gives. From the first part that fails, and at the file's end, it reads as that does. */
export function scanInParts(
  source: Source,
  layout: Layout,
  fields: number[],
  options: ScanOptions,
  partBytes = PART_BYTES,
): Rows {
  const file = source.open!();
  const { scores = [] } = options;
  const parts = Math.max(0, Math.ceil((source.size - layout.body.offset) / partBytes) - 1);
  try {
    return scanRows(source, layout, fields, options, {
      parsed: fractionsAmong(scores, file, layout),
      feed(encoder, parsed, afterChunk) {
        const setup = { descriptor: file.descriptor, layout, fields, scores, parsed, partBytes };
        const isShared = threads.count > 1 && layout.delimiter !== ' ';
        const { offset, line } = isShared
          ? addParts(encoder, file, setup, parts, (done) => afterChunk(done / source.size))
          : layout.body;
        const rest = { size: source.size - offset, chunks: () => file.chunks(offset) };
        feed(encoder, rest, { ...layout, body: { offset: 0, line } }, options, (fraction) =>
          afterChunk((offset + fraction * rest.size) / source.size),
        );
      },
    });
  } finally {
    file.close();
  }
}

/** Returns where the rest of the rows start. */
function addParts(
  encoder: RecordEncoder,
  file: OpenedFile,
  setup: Setup,
  parts: number,
  tick: (offset: number) => void,
): Layout['body'] {
  let { offset, line } = setup.layout.body;
  const team = new Team(
    partReader((_, into, position) => file.read(into, position)),
    setup,
  );
  try {
    for (const { batch, reader, lineCount, end } of team.inOrder(parts, () => tick(offset))) {
      if (offset === setup.layout.body.offset)
        encoder.reserve(batch.lines.length, Math.ceil(ROWS_MARGIN * (parts + 1) * batch.lines.length));
      encoder.addBatch(batch, line, reader);
      [offset, line] = [end, line + lineCount];
    }
  } finally {
    team.end();
  }
  return { offset, line };
}

/** The scores of which the first rows already show that they are many, and not whole: no later row can undo that. */
function fractionsAmong(scores: number[], file: OpenedFile, layout: Layout): number[] {
  if (scores.length === 0) return [];
  const bytes = Buffer.allocUnsafe(SAMPLE_BYTES);
  const head = bytes.subarray(0, file.read(bytes, layout.body.offset));
  const sample = memorySource(head.subarray(0, wholeLines(head)));
  const rows = unlessRefused(() =>
    scanRows(sample, { ...layout, body: { offset: 0, line: 1 } }, scores, { scores }),
  );
  return scores.filter((_, at) => rows?.columns[at].kind === 'numeric' && !rows.columns[at].isWhole);
}
