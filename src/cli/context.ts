import { existsSync } from 'node:fs';
import { type Monitor, unwatched } from '../common/progress';
import type { JobContext } from '../jobs/context';
import { fileSource, readTextFile } from '../jobs/files';
import { settingsPathOf } from '../table/file-names';
import { parseSettings } from '../table/settings';
import { Table } from '../table/table';
import { applyFlags } from './flags';

const REDRAW_EVERY_MS = 250;
const CLEAR_LINE = '\r\x1b[K';

export function contextOf(file: string, options: Record<string, unknown>): JobContext {
  const source = fileSource(file);
  const settingsPath = settingsPathOf(file);
  const saved = parseSettings(existsSync(settingsPath) ? readTextFile(settingsPath) : undefined);
  const settings = applyFlags(saved, options);
  return { table: new Table(source, settings), settings, monitor: progressLine() };
}

/** Progress is for people, so it is shown only on a terminal. */
function progressLine(): Monitor {
  if (!process.stderr.isTTY) return unwatched;
  let nextDraw = performance.now() + REDRAW_EVERY_MS;
  return ({ stage, fraction }) => {
    if (performance.now() < nextDraw) return;
    nextDraw = performance.now() + REDRAW_EVERY_MS;
    process.stderr.write(
      `${CLEAR_LINE}${stage}${fraction === undefined ? '' : ` ${Math.floor(fraction * 100)}%`}`,
    );
  };
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}
