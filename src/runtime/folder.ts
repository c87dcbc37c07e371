import { join } from 'node:path';
import { noticeIf } from '../common/notice';
import { quotedList } from '../common/words';
import { openParts, type PartFile } from '../table/compose/parts-frame';
import { LIMITS } from '../table/limits';
import { within } from '../table/places';
import type { Reading } from '../table/reading';
import { fileSource } from './files';
import { listParts } from './folder-parts';
import { type OpenTable, unpacked } from './open-table';

export async function openFolder(folder: string, reading: Reading): Promise<OpenTable> {
  const { parts: listed, hidden, repeated } = await listParts(folder);
  const files = listed.map(({ name }) => ({ name, source: fileSource(join(folder, name)) }));
  const parts: PartFile[] = [];
  let room = LIMITS.fileBytes;
  for (const { name, source: stored } of files) {
    const source = await within(name, () => unpacked(stored, room));
    if (source !== stored) room -= source.size;
    parts.push({ name, source });
  }
  const notices = [
    ...noticeIf(
      hidden.length > 0,
      'parts-hidden',
      `Passed over ${quotedList(hidden, 5)}: a name that begins with "_" or "." is no part.`,
    ),
    ...noticeIf(
      repeated.length > 0,
      'parts-repeated',
      `Passed over ${quotedList(repeated, 5)}: what a link leads to is read only once.`,
    ),
  ];
  return {
    frame: await openParts(parts, reading, notices),
    source: {
      size: files.reduce((total, { source }) => total + source.size, 0),
      *chunks() {
        for (const { source } of files) yield* source.chunks();
      },
    },
  };
}
