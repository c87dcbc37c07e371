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

/** A bit for each of 16 bytes that is a quote, the delimiter, or a control character up to CR. */
function stopsIn16(start: usize, delimiter: v128): u64 {
  const bytes = v128.load(start);
  const marks = v128.or(i8x16.eq(bytes, delimiter), i8x16.eq(bytes, i8x16.splat(QUOTE)));
  return i8x16.bitmask(v128.or(marks, i8x16.le_u(bytes, i8x16.splat(CR)))) as u32 as u64;
}

function stopsIn64(start: usize, delimiter: v128): u64 {
  return (
    inline.always(stopsIn16(start, delimiter)) |
    (inline.always(stopsIn16(start + 16, delimiter)) << 16) |
    (inline.always(stopsIn16(start + 32, delimiter)) << 32) |
    (inline.always(stopsIn16(start + 48, delimiter)) << 48)
  );
}

/**
 * Splits a plain record: the right number of fields on one line, not all blank, and each with no quote or
 * wholly inside one pair. Writes a span for each at `spans`, and returns the address of the line
 * break. For any other record it returns 0.
 */
export function splitPlain(start: usize, delimiter: u8, spans: usize, width: usize): usize {
  const lastSpan = spans + (width - 1) * SPAN;
  const delimiters = i8x16.splat(delimiter);
  // The stops that have not been passed yet, among the 64 bytes from `base`.
  let base = start;
  let stops = inline.always(stopsIn64(base, delimiters));
  let from = start;
  let at = start;
  let span = spans;
  let isFilled = false;
  let isQuoted = false;
  while (true) {
    while (stops === 0) stops = inline.always(stopsIn64((base += 64), delimiters));
    at = base + (ctz(stops) as usize);
    stops &= stops - 1;
    let byte = load<u8>(at);
    const end = at;
    if (isQuoted) {
      if (byte === delimiter) continue;
      if (byte !== QUOTE) return 0;
      isQuoted = false;
      // What follows must be a stop too, and it is passed with the quote.
      byte = load<u8>(++at);
      if (stops === 0) stops = inline.always(stopsIn64((base = at), delimiters));
      stops &= stops - 1;
    } else if (byte === QUOTE && at === from) {
      isQuoted = true;
      from++;
      continue;
    }
    store<usize>(span, from);
    store<usize>(span, end - from, 4);
    if (!isFilled && end > from) isFilled = !mayBeBlank(load<u8>(from));
    if (span === lastSpan) break;
    if (byte !== delimiter) return 0;
    span += SPAN;
    from = at + 1;
  }
  while (load<u8>(at) === delimiter) at++;
  return isFilled && isLineBreak(load<u8>(at)) ? at : 0;
}
