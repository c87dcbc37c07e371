import { isUtf8 } from '../formats/encodings';
import { LIMITS, tooLarge } from '../limits';
import type { Source } from '../formats/source';

/** A text file as UTF-8. The other encodings are loaded only if one is named. */
export async function utf8Source(source: Source, encoding = 'utf8'): Promise<Source> {
  if (source.size > LIMITS.fileBytes) throw tooLarge('The file is larger than 1 GB');
  return isUtf8(encoding) ? source : (await import('../formats/decode')).asUtf8(source, encoding);
}
