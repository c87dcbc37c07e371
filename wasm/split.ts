export const CR: u8 = 13;
export const LF: u8 = 10;
const QUOTE: u8 = 34;

export function isLineBreak(byte: u8): bool {
  return byte === LF || byte === CR;
}

/** Whether a character that starts with this byte may be white space. */
function mayBeBlank(byte: u8): bool {
  return byte <= 32 || byte === 0xc2 || (byte >= 0xe1 && byte <= 0xe3) || byte === 0xef;
}

/** The first byte from `start` on that is a quote, the given one, or a control character up to CR. */
function nextStop(start: usize, given: u8): usize {
  let at = start;
  while (true) {
    const bytes = v128.load(at);
    const marks = v128.or(i8x16.eq(bytes, i8x16.splat(given)), i8x16.eq(bytes, i8x16.splat(QUOTE)));
    const stops = i8x16.bitmask(v128.or(marks, i8x16.le_u(bytes, i8x16.splat(CR))));
    if (stops !== 0) return at + ctz(stops);
    at += 16;
  }
}

/**
 * Splits a plain record: the right number of fields on one line, not all blank, and each with no quote or
 * wholly inside one pair. Fills `spans` with the start and length of each, and returns the address of the line
 * break. For any other record it returns 0.
 */
export function splitPlain(start: usize, delimiter: u8, spans: StaticArray<usize>): usize {
  const lastSpan = spans.length - 2;
  let at = start;
  let isFilled = false;
  for (let span = 0; ; span += 2) {
    const isQuoted = load<u8>(at) === QUOTE;
    const from = isQuoted ? at + 1 : at;
    at = nextStop(from, isQuoted ? QUOTE : delimiter);
    spans[span] = from;
    spans[span + 1] = at - from;
    if (!isFilled && at > from) isFilled = !mayBeBlank(load<u8>(from));
    if (isQuoted && load<u8>(at++) !== QUOTE) return 0;
    if (span === lastSpan) break;
    if (load<u8>(at++) !== delimiter) return 0;
  }
  while (load<u8>(at) === delimiter) at++;
  return isFilled && isLineBreak(load<u8>(at)) ? at : 0;
}
