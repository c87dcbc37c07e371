import { type Place, UserError } from '../common/errors';
import { flagHint, hint, quotedColumn, say } from '../common/message';
import { grouped } from '../common/words';

export const LIMITS = {
  fileBytes: 2 ** 30,
  rows: 10_000_000,
  columns: 5_000,
  /** Training's linear programs are dense, with a constraint for each pair of groups. */
  trainedGroups: 30,
  groups: 1_000,
  cellBytes: 2 ** 20,
  recordBytes: 2 ** 24,
  /** Unpacked. The sheet that is read is held whole. */
  workbookBytes: 250e6,
  workbookCells: 50_000_000,
  /** As a sample of the different values estimates it. The encoder has a margin over this, so the sample alone decides. */
  distinctBytes: 3 * 2 ** 30,
  /** The encoder's memory. Any nearer to 4 GB, and the end of its largest table could wrap round to address 0. */
  encoderBytes: 3.5 * 2 ** 30,
};

/** How many different values of one column there is room to sort. Only a worker, whose heap is small, sets it. */
export const heap = { mostSorted: Infinity };

/** Runs work, and gives nothing if it had to be stopped after so many milliseconds. Only the runtime can stop any. */
export const watchdog = {
  withinTime: <Value>(_: number, work: () => Value): { value: Value } | undefined => ({ value: work() }),
};

/** One large allocation past a worker's limit ends the whole process, so it must not be tried. */
export function rejectManyValues(name: string, count: number): void {
  if (count <= heap.mostSorted) return;
  throw new UserError(
    'out-of-memory',
    say`${quotedColumn(name)} has ${grouped(count)} different values, more than the editor has memory for.`,
    say`Leave that column out${flagHint('exclude')}, or use the command line.`,
  );
}

export function tooLarge(what: string, place?: Place): UserError {
  return new UserError(
    'too-large',
    `${what}, which is past the limit.`,
    say`Keep only the columns that you need, merge equal rows, and give the number of people in each as a count column${hint('--count, or "count" in the settings file')}.`,
    place,
  );
}

export function tooManyValues(): UserError {
  return tooLarge('The different values in the file need more than 3 GB of memory');
}

export function checkSize(rows: number, columns: number): void {
  if (rows > LIMITS.rows) throw tooLarge(`The file has more than ${grouped(LIMITS.rows)} rows`);
  if (columns > LIMITS.columns) throw tooLarge(`The file has more than ${grouped(LIMITS.columns)} columns`);
}

export function rejectLongValues(fields: string[], line: number): void {
  const field = fields.findIndex((text) => Buffer.byteLength(text) > LIMITS.cellBytes);
  if (field >= 0) throw tooLarge('This value is longer than 1 MB', { line, field });
}

export function endlessQuote(place: Place): UserError {
  return new UserError(
    'unclosed-quote',
    'A quote opens a value here and is not closed within 1 MB, the limit for a value.',
    'Close it, remove it, or shorten the value.',
    place,
  );
}
