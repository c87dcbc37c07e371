import { basename, dirname, resolve } from 'node:path';
import { UserError } from '../common/errors';
import { flagHint, say } from '../common/message';
import { joinFrames } from '../data/join-frame';
import { byField } from '../data/names';
import { within } from '../data/places';
import type { Settings } from '../settings/options';
import type { OpenTable } from './context';
import { openPath, savedSettings } from './open-table';

/** The editor keeps a table between jobs, and opens it anew whenever either file changes. */
const joins = new WeakMap<OpenTable, { key: string; table: OpenTable }>();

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
  const key = JSON.stringify([path, on]);
  const known = joins.get(table);
  if (known?.key === key) return known.table;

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
  const declared = [...(await within(name, () => byField(other, saved.privatized, 'privatized')))];
  const privatized = Object.fromEntries(declared.map(([field, declaration]) => [nameOf(field), declaration]));
  const joined = { ...table, frame, joined: { path, source, privatized } };
  joins.set(table, { key, table: joined });
  return joined;
}
