import type { Source } from './source';
import { LIMITS, tooLarge } from '../limits';

/** VS Code's `utf8bom` is UTF-8 too: the reader skips a byte order mark. */
export function isUtf8(encoding: string): boolean {
  return /^utf-?8(bom)?$/i.test(encoding);
}

/** What a byte order mark says. VS Code follows it whatever its settings are. */
export function markedEncoding(source: Source): string | undefined {
  const [start] = source.chunks();
  const mark = start?.toString('hex', 0, 3) ?? '';
  if (mark === 'efbbbf') return 'utf8';
  return { fffe: 'utf16le', feff: 'utf16be' }[mark.slice(0, 4)];
}

/** A text file as UTF-8. The other encodings are loaded only if one is named. */
export async function utf8Source(source: Source, encoding = 'utf8'): Promise<Source> {
  if (source.size > LIMITS.fileBytes) throw tooLarge('The file is larger than 1 GB');
  return isUtf8(encoding) ? source : (await import('./decode')).asUtf8(source, encoding);
}
