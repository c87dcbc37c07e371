export const CR: u8 = 13;
export const LF: u8 = 10;
const QUOTE: u8 = 34;
/** The bytes of a span: where a field starts, then its length. */
export const SPAN: usize = 8;

export function isLineBreak(byte: u8): bool {
  return byte === LF || byte === CR;
}

/** Whether a character that starts with this byte may be white space. */
function mayBeBlank(byte: u8): bool {
  return byte <= 32 || byte === 0xc2 || (byte >= 0xe1 && byte <= 0xe3) || byte === 0xef;
}

/** A bit for each of the 64 bytes in four vectors whose lane is set. */
function bitsOf(first: v128, second: v128, third: v128, fourth: v128): u64 {
  const low = (i8x16.bitmask(first) | (i8x16.bitmask(second) << 16)) as u32;
  const high = (i8x16.bitmask(third) | (i8x16.bitmask(fourth) << 16)) as u32;
  return (low as u64) | ((high as u64) << 32);
}

/** A bit for each of 64 bytes that is this one. */
function equalTo(start: usize, byte: v128): u64 {
  return inline.always(
    bitsOf(
      i8x16.eq(v128.load(start), byte),
      i8x16.eq(v128.load(start, 16), byte),
      i8x16.eq(v128.load(start, 32), byte),
      i8x16.eq(v128.load(start, 48), byte),
    ),
  );
}

function atMost(start: usize, byte: v128): u64 {
  return inline.always(
    bitsOf(
      i8x16.le_u(v128.load(start), byte),
      i8x16.le_u(v128.load(start, 16), byte),
      i8x16.le_u(v128.load(start, 32), byte),
      i8x16.le_u(v128.load(start, 48), byte),
    ),
  );
}

/** Sets the bits from each odd mark up to, but not including, the next mark. */
function between(marks: u64): u64 {
  marks ^= marks << 1;
  marks ^= marks << 2;
  marks ^= marks << 4;
  marks ^= marks << 8;
  marks ^= marks << 16;
  return marks ^ (marks << 32);
}

function isFilled(spans: usize, lastSpan: usize): bool {
  for (let span = spans; span <= lastSpan; span += SPAN)
    if (load<usize>(span, 4) > 0 && !mayBeBlank(load<u8>(load<usize>(span)))) return true;
  return false;
}

/**
 * Splits a plain record: the right number of fields on one line, not all blank, and each with no quote or
 * wholly inside one pair. Writes a span for each at `spans`, and returns the address of the line
 * break. For any other record it returns 0. It takes 64 bytes at a time, with a bit for each.
 */
export function splitPlain(start: usize, delimiter: u8, spans: usize, width: usize): usize {
  const lastSpan = spans + (width - 1) * SPAN;
  let span = spans;
  let from = start;
  // What the last 64 bytes left behind: all ones inside quotes, and a one after a closing quote.
  let stillQuoted: u64 = 0;
  let justClosed: u64 = 0;
  let controls: u64 = 0;
  for (let base = start; controls === 0; base += 64) {
    const delimiters = inline.always(equalTo(base, i8x16.splat(delimiter)));
    const quotes = inline.always(equalTo(base, i8x16.splat(QUOTE)));
    controls = inline.always(atMost(base, i8x16.splat(CR))) & ~delimiters;
    // A plain record ends at its first control character.
    const inRecord = controls ^ (controls - 1);
    let ends = (delimiters | controls) & inRecord;
    let afterQuote: u64 = 0;
    if (quotes | stillQuoted | justClosed) {
      const quoted = inline.always(between(quotes)) ^ stillQuoted;
      const closing = quotes & ~quoted;
      ends &= ~quoted;
      afterQuote = (closing << 1) | justClosed;
      const starts = (ends << 1) | u64(from === base);
      if (((quotes & quoted & ~starts) | (afterQuote & ~ends)) & inRecord) return 0;
      stillQuoted = ((quoted as i64) >> 63) as u64;
      justClosed = closing >> 63;
    }
    for (; ends !== 0; ends &= ends - 1) {
      const bit = ctz(ends);
      const quote = ((afterQuote >> bit) & 1) as usize;
      let end = base + (bit as usize);
      store<usize>(span, from + quote);
      store<usize>(span, end - from - 2 * quote, 4);
      if (span === lastSpan) {
        while (load<u8>(end) === delimiter) end++;
        return isLineBreak(load<u8>(end)) && inline.always(isFilled(spans, lastSpan)) ? end : 0;
      }
      span += SPAN;
      from = end + 1;
    }
  }
  return 0;
}
