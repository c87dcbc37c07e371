import iconv from 'iconv-lite';
import { UserError } from '../../common/errors';
import { quoted } from '../../common/words';
import type { Source } from './source';

/** The same text as UTF-8, which is what the readers take. */
export function asUtf8(source: Source, encoding: string): Source {
  if (!iconv.encodingExists(encoding)) {
    throw new UserError(
      'unknown-encoding',
      `There is no encoding called ${quoted(encoding)}.`,
      'Use a name such as utf8, windows1252 or utf16le.',
    );
  }
  return {
    size: source.size,
    *chunks() {
      const decoder = iconv.getDecoder(encoding);
      let held = '';
      for (const chunk of source.chunks()) {
        const text = held + decoder.write(chunk);
        // Half of a surrogate pair has no UTF-8, so it waits for the other half.
        held = /[\uD800-\uDBFF]/.test(text.slice(-1)) ? text.slice(-1) : '';
        yield Buffer.from(text.slice(0, text.length - held.length));
      }
      yield Buffer.from(held + (decoder.end() ?? ''));
    },
  };
}
