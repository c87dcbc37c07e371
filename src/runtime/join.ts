import { basename } from 'node:path';
import { cached } from '../common/cache';
import { unlessRefused, UserError } from '../common/errors';
import { flagHint, say } from '../common/message';
import type { Notice } from '../common/notice';
import { quoted } from '../common/words';
import type { Settings } from '../options/settings';
import { joinFrames } from '../table/compose/join-frame';
import { canJoin, inJoined } from '../table/compose/join-keys';
import type { Frame } from '../table/frame';
import { findField } from '../table/names';
import { openPath, pathBeside, savedSettings } from './open-path';
import type { OpenTable } from './open-table';

/** `beside` is the table's path where the join comes from its settings file, which names files from its own folder. */
export async function withJoin(table: OpenTable, settings: Settings, beside?: string): Promise<OpenTable> {
  const { join, on, sheet, joinSheet, skipBadRows } = settings;
  if (join === undefined)
    throw new UserError(
      'no-join',
      'A key is given, but no file to join.',
      say`Name the file${flagHint('join')}, or remove the key${flagHint('on')}.`,
    );
  const path = pathBeside(join, beside);
  // The editor keeps a table between jobs, and opens it anew whenever either file changes.
  return cached(table, 'join', [path, on, sheet, joinSheet, skipBadRows], () =>
    joinedWith(table, path, settings),
  );
}

/** By its own settings. The table's are no guide to another file, but a sheet can only be meant for the workbook. */
export async function openJoined(
  path: string,
  { on, sheet, joinSheet, skipBadRows }: Settings,
  table?: Frame,
): Promise<OpenTable & { saved: Settings; notices?: Notice[] }> {
  const saved = await savedSettings(path);
  const named = joinSheet ?? (table?.sheets ? undefined : sheet) ?? saved.sheet;
  const open = async (name?: string): ReturnType<typeof openJoined> => ({
    ...(await openPath(path, { ...saved, ...(skipBadRows && { skipBadRows }), sheet: name })),
    saved,
  });
  const first = await open(named);
  if (named !== undefined || !table || !first.frame.sheets || canJoin(table, first.frame, on)) return first;
  // A read-me can look like a table, but it lacks the key.
  for (const name of first.frame.sheets.slice(1)) {
    const other = await unlessRefused(() => open(name));
    if (!other || !canJoin(table, other.frame, on)) continue;
    const message = say`Read the sheet ${quoted(name)}, the first with the key. To read another, name it${flagHint('joinSheet')}.`;
    return { ...other, notices: [{ code: 'sheet-guessed', message }] };
  }
  return first;
}

async function joinedWith(table: OpenTable, path: string, settings: Settings): Promise<OpenTable> {
  const name = basename(path);
  const {
    frame: other,
    source,
    saved,
    notices,
  } = await inJoined(name, () => openJoined(path, settings, table.frame));
  const { frame, nameOf } = await joinFrames(table.frame, { name, frame: other, notices }, settings.on);
  const declared = Object.entries(saved.columns ?? {}).filter(([, { privatized }]) => privatized);
  const columns = await inJoined(name, () =>
    declared.map(([column, { privatized }]) => [
      nameOf(findField(other, column, 'privatized')),
      { privatized },
    ]),
  );
  return { ...table, frame, joined: { path, source, columns: Object.fromEntries(columns) } };
}
