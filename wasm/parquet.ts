// The loops that reading a Parquet page spends its time in, in AssemblyScript. src/table/formats/parquet/decoder.ts
// lays out the bytes, with room after each output for the last wide store. Every loop ends, whatever the bytes.

/** decoder.ts words these. */
enum Fault {
  EmptyRun = -1,
  LongRun = -2,
  OutOfRange = -3,
}

/** Each gives a `Fault` if there is one. Otherwise this gives how many levels are the highest that is allowed. */
export function readLevels(from: usize, length: u32, width: u32, limit: u32, into: usize, count: u32): i32 {
  return readRuns<u8>(from, from + length, width, limit, into, count);
}

export function readPlaces(from: usize, length: u32, width: u32, limit: u32, into: usize, count: u32): i32 {
  return readRuns<u32>(from, from + length, width, limit, into, count);
}

/** Parquet's hybrid of repeats and packed bits. A packed run may be padded, and a repeat may not. */
function readRuns<T>(at: usize, end: usize, width: u32, limit: u32, into: usize, left: u32): i32 {
  const mask = lowBits(-1, width);
  let highest = 0;
  while (left > 0) {
    let header: u32 = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      if (at >= end) return Fault.LongRun;
      header |= u32(load<u8>(at) & 0x7f) << shift;
      more = load<u8>(at++) > 0x7f;
    }
    const length = header >> 1;
    // Zeroed bytes read as empty runs, which no writer makes.
    if (length === 0) return Fault.EmptyRun;
    const bytes = header & 1 ? u64(length) * width : u64((width + 7) >> 3);
    if (bytes > u64(end - at) || (!(header & 1) && length > left)) return Fault.LongRun;
    const count = header & 1 ? u32(min(u64(length) << 3, u64(left))) : length;
    const stop = into + count * sizeof<T>();
    if (header & 1) {
      for (let bit: u64 = 0; into < stop; into += sizeof<T>(), bit += width) {
        const value = u32(load<u64>(at + usize(bit >> 3)) >> (bit & 7)) & mask;
        if (value >= limit) return Fault.OutOfRange;
        if (sizeof<T>() === 1) {
          highest += i32(value === limit - 1);
          store<u8>(into, value);
        } else store<u32>(into, value);
      }
    } else {
      const value = lowBits(load<u64>(at), u32(bytes) << 3);
      if (value >= limit) return Fault.OutOfRange;
      if (value === limit - 1) highest += count;
      const wide = sizeof<T>() === 1 ? i8x16.splat(i8(value)) : i32x4.splat(value);
      for (; into < stop; into += 16) v128.store(into, wide);
    }
    into = stop;
    at += usize(bytes);
    left -= count;
  }
  return highest;
}

/** Traps unless the bytes unpack to exactly this size. */
export function unsnappy(at: usize, length: u32, into: usize, size: u32): void {
  const end = at + length;
  let out = into;
  // The size comes first, and the page's header has said it.
  while (at < end && load<u8>(at++) > 0x7f);
  while (at < end) {
    const tag: u32 = load<u8>(at++);
    const kind = tag & 3;
    let count: u32 = kind === 1 ? 4 + ((tag >> 2) & 7) : 1 + (tag >> 2);
    const bytes: u32 = kind === 0 ? max(count, 60) - 60 : kind === 3 ? 4 : kind;
    const number = lowBits(load<u64>(at), bytes << 3);
    at += bytes;
    if (kind === 0 && bytes > 0) count = number + 1;
    ensure(at <= end && count <= u32(into + size - out));
    if (kind === 0) {
      ensure(count <= u32(end - at));
      inline.always(copy(out, at, count));
      at += count;
    } else inline.always(repeat(out, kind === 1 ? number + ((tag >> 5) << 8) : number, count, into));
    out += count;
  }
  ensure(out === into + size);
}

function ensure(isSound: bool): void {
  if (!isSound) unreachable();
}

/** Up to 32 of them. */
function lowBits(bits: u64, count: u32): u32 {
  return u32(bits & ((u64(1) << count) - 1));
}

/** It may write up to 15 bytes past the end, as `repeat` may. */
function copy(to: usize, from: usize, count: u32): void {
  for (let at: u32 = 0; at < count; at += 16) v128.store(to + at, v128.load(from + at));
}

/** Writes again what was written so far back, though not before `first`. The two may overlap. */
function repeat(to: usize, back: u32, count: u32, first: usize): void {
  ensure(back - 1 < u32(to - first));
  if (back >= 8) for (let at: u32 = 0; at < count; at += 8) store<u64>(to + at, load<u64>(to + at - back));
  else for (let at: u32 = 0; at < count; at++) store<u8>(to + at, load<u8>(to + at - back));
}
