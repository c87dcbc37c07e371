import type { Settings } from '../options/settings';
import { openTable } from '../table/formats/formats';
import type { Bytes, Source } from '../table/formats/source';
import type { Frame } from '../table/frame';
import { LIMITS, watchdog } from '../table/limits';
import type { Reading } from '../table/reading';
import { withinTime } from './time-limit';

watchdog.withinTime = withinTime;

export interface OpenTable {
  frame: Frame;
  /** The bytes that a report's hash is of. */
  source: Source;
  /** The second file of a join, and what its own settings declare of its columns. */
  joined?: { path: string; source: Source; columns: Settings['columns'] };
}

/** A table, wherever it is, and its settings file. Only the planner works with no table. */
export interface TableHandle {
  saved: Settings;
  /** Where it is a file on this disk. */
  path?: string;
  /** Whether the files that a job is given are named from the table's folder, as those in its settings are. */
  isInEditor?: boolean;
  open?(reading: Reading): Promise<OpenTable>;
}

export async function openBytes(source: Bytes, reading: Reading, name?: string): Promise<OpenTable> {
  return { frame: await openTable(await unpacked(source), reading, name), source };
}

/** gzip is known by its first bytes, whatever the name. */
export async function unpacked(source: Bytes, room = LIMITS.fileBytes): Promise<Bytes> {
  const [first, second] = source.slice(0, 2);
  return first === 0x1f && second === 0x8b ? (await import('./gzip')).gunzip(source, room) : source;
}
