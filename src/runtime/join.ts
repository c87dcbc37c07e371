import { basename, dirname, resolve } from 'node:path';
import { cached } from '../common/cache';
import { UserError } from '../common/errors';
import { flagHint, say } from '../common/message';
import type { Settings } from '../options/settings';
import { joinFrames } from '../table/compose/join-frame';
import { findField } from '../table/names';
import { within } from '../table/places';
import { openPath, savedSettings } from './open-path';
import type { OpenTable } from './open-table';

/** `beside` is the table's path where the join comes from its settings file, which names files from its own folder. */
export async function withJoin(
  table: OpenTable,
  { join, on, sheet, skipBadRows }: Settings,
  beside?: string,
): Promise<OpenTable> {
  if (join === undefined)
    throw new UserError(
      'no-join',
      'A key is given, but no file to join.',
      say`Name the file${flagHint('join')}, or remove the key${flagHint('on')}.`,
    );
  const path = beside === undefined ? join : resolve(dirname(beside), join);
  // The editor keeps a table between jobs, and opens it anew whenever either file changes.
  return cached(table, 'join', [path, on], () => joinedWith(table, path, { on, sheet, skipBadRows }));
}

async function joinedWith(
  table: OpenTable,
  path: string,
  { on, sheet, skipBadRows }: Settings,
): Promise<OpenTable> {
  const name = basename(path);
  const saved = await within(name, () => savedSettings(path));
  // The table's own way of reading is no guide to another file's, but a sheet can only be meant for the workbook.
  const reading = {
    ...saved,
    ...(skipBadRows && { skipBadRows }),
    ...(sheet !== undefined && !table.frame.sheets && { sheet }),
  };
  const { frame: other, source } = await within(name, () => openPath(path, reading));
  const { frame, nameOf } = await joinFrames(table.frame, { name, frame: other }, on);
  const declared = Object.entries(saved.columns ?? {}).filter(([, { privatized }]) => privatized);
  const columns = await within(name, () =>
    declared.map(([column, { privatized }]) => [
      nameOf(findField(other, column, 'privatized')),
      { privatized },
    ]),
  );
  return { ...table, frame, joined: { path, source, columns: Object.fromEntries(columns) } };
}
