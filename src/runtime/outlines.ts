import { unlessRefused } from '../common/errors';
import type { Frame } from '../table/frame';
import { formatNamed } from '../table/formats/file-names';
import { fileSource } from './files';
import { openJoined } from './join';
import { pathBeside } from './open-path';
import type { TableHandle } from './open-table';

/** What a file offers to choose from. Whatever cannot be read is left empty. */
export interface Outline {
  names: string[];
  sheets: string[];
  /** The one that is read. */
  sheet?: string;
}

export interface Outlines {
  table: Outline;
  joined?: Outline;
}

/** The table and the joined file, each read by itself, for the controls that mend reading and joining. */
export const outlines = {
  options: {},
  async run({ handle: { saved, path, open } }: { handle: TableHandle; options: object }): Promise<Outlines> {
    const table = await unlessRefused(() => open!(saved));
    const own = await outlineOf(table?.frame, path);
    if (saved.join === undefined) return { table: own };
    const other = pathBeside(saved.join, path);
    const joined = await unlessRefused(() => openJoined(other, saved, table?.frame));
    return { table: own, joined: await outlineOf(joined?.frame, other) };
  },
};

async function outlineOf(frame: Frame | undefined, path?: string): Promise<Outline> {
  return {
    names: unlessRefused(() => frame?.names) ?? [],
    sheets: (await unlessRefused(() => sheetsAt(path))) ?? frame?.sheets ?? [],
    sheet: frame?.sheets?.[0],
  };
}

/** A workbook lists its sheets even where the chosen one cannot be read. */
async function sheetsAt(path?: string): Promise<string[] | undefined> {
  if (path === undefined || formatNamed(path) !== 'xlsx') return undefined;
  return (await import('../table/formats/xlsx/sheet-frame')).sheetNames(fileSource(path));
}
