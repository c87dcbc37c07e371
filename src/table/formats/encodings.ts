import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../../common/errors';
import type { Bytes, Source } from './source';
import { LIMITS, tooLarge } from '../limits';

/** VS Code's `utf8bom` is UTF-8 too: the reader skips a byte order mark. */
export function isUtf8(encoding: string): boolean {
  return /^utf-?8(bom)?$/i.test(encoding);
}

/** A text file as UTF-8. As in VS Code, a byte order mark beats the encoding that is named. */
export async function utf8Source(source: Bytes, named = 'utf8'): Promise<Source> {
  if (source.size > LIMITS.fileBytes) throw tooLarge('The file is larger than 1 GB');
  // The mark of UTF-32 begins with that of UTF-16.
  const encoding = /^utf-?32/i.test(named) ? named : (getBOMEncoding(source.slice(0, 3)) ?? named);
  return isUtf8(encoding) ? source : (await import('./decode')).asUtf8(source, encoding);
}

/** The text of a small file, such as settings or a baseline, without its byte order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  throw new UserError(
    'not-text',
    `${name} is not text in UTF-8, nor in UTF-16 with a byte order mark.`,
    'Save it as UTF-8.',
  );
}

/** New text for a small file, in the encoding that it has. */
export function encodeLike(old: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(old);
  const bytes = Buffer.from(encoding ? `\uFEFF${text}` : text, encoding?.includes('16') ? 'utf16le' : 'utf8');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
