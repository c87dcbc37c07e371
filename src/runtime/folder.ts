import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../common/errors';
import { openParts, type PartFile } from '../table/compose/parts-frame';
import { isSettingsName } from '../table/formats/file-names';
import { formatNamed } from '../table/formats/formats';
import { LIMITS } from '../table/limits';
import { within } from '../table/places';
import type { Reading } from '../table/reading';
import { fileSource, withFile } from './files';
import { type OpenTable, unpacked } from './open-table';

export async function openFolder(folder: string, reading: Reading): Promise<OpenTable> {
  const files = partNames(folder).map((name) => ({ name, source: fileSource(join(folder, name)) }));
  const parts: PartFile[] = [];
  let room = LIMITS.fileBytes;
  for (const { name, source: stored } of files) {
    const source = await within(name, () => unpacked(stored, room));
    if (source !== stored) room -= source.size;
    parts.push({ name, source });
  }
  return {
    frame: await openParts(parts, reading),
    source: {
      size: files.reduce((total, { source }) => total + source.size, 0),
      *chunks() {
        for (const { source } of files) yield* source.chunks();
      },
    },
  };
}

/** In order. Spark's _SUCCESS and checksums are no parts, and only a folder such as sex=f holds more. */
function partNames(folder: string): string[] {
  const entries = withFile('read', folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .filter(({ name }) => !/^[._]/.test(name) || name.includes('=') || name === '_delta_log')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const { name } = entry;
      if (name === '_delta_log') throw deltaTable();
      if (entry.isDirectory())
        return name.includes('=') ? partNames(join(folder, name)).map((inner) => `${name}/${inner}`) : [];
      const isPart = formatNamed(name) ? !isSettingsName(name) : /^part-(?!.*\.crc$)/.test(name);
      return isPart && !name.startsWith('.') ? [name] : [];
    });
}

/** Its folder keeps the files of earlier versions, so their rows would be counted twice. */
function deltaTable(): UserError {
  return new UserError(
    'unknown-format',
    'This folder is a Delta table, which keeps deleted rows among its files.',
    'Write its present version as Parquet, and read that.',
  );
}
