// The inner loops of writing CSV. src/table/formats/csv/write.ts lays out the memory.

/** The bytes of a span: where a cell's text starts, then its length. */
const SPAN: usize = 8;

/** Puts the span of each of a column's codes, which take `bytes` each, in every `step`th place from `into`. */
export function lookUp(codes: usize, rows: usize, bytes: u32, spans: usize, into: usize, step: usize): void {
  const mask = u32.MAX_VALUE >> (32 - 8 * bytes);
  for (const end = codes + rows * bytes; codes < end; codes += bytes, into += step * SPAN)
    store<u64>(into, load<u64>(spans + SPAN * (load<u32>(codes) & mask)));
}

/** Copies cells 32 bytes at a time, so each overwrites what the one before it copied too much. Returns where the last ends. */
export function copyCells(spans: usize, count: usize, into: usize): usize {
  for (const end = spans + count * SPAN; spans < end; spans += SPAN) {
    const from = load<usize>(spans);
    const length = load<usize>(spans, 4);
    let done: usize = 0;
    do {
      v128.store(into + done, v128.load(from + done));
      v128.store(into + done, v128.load(from + done, 16), 16);
    } while ((done += 32) < length);
    into += length;
  }
  return into;
}
