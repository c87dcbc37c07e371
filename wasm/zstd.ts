// Zstandard (RFC 8878), which Polars writes and Node 20 lacks. It traps on damaged bytes.
import { copy, ensure, lowBits, repeat } from './unpacking';

/** The tables of finite state entropy. The first three are in the order in which a block describes them. */
enum Table {
  LiteralLengths,
  Offsets,
  MatchLengths,
  Weights,
}

const MOST_LITERALS: u32 = 1 << 17;
const MOST_HUFFMAN_BITS: u32 = 11;
/** Addresses, past the constants below. A Huffman entry is a code's length and its byte. */
const HUFFMAN: usize = 0x1000;
const COUNTS: usize = 0x2000;
const WEIGHTS: usize = 0x2200;
/** For each table, one more than the bits of its states; or 0 until it is described. */
const STATE_BITS: usize = 0x2400;
const STATES: usize = 0x3000;
const LITERALS: usize = 0x7000;
export const FIRST_FREE: usize = LITERALS + MOST_LITERALS + 16;

/** A state stands for `base` plus so many extra bits, and leads to `next` plus so many more. */
@unmanaged
class State {
  base!: u32;
  next!: u16;
  nextBits!: u8;
  extraBits!: u8;
}

const USUAL_LITERAL_LENGTHS = memory.data<i16>([
  4, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 1, 1, 1, 1, 1, -1, -1, -1,
  -1,
]);
const USUAL_OFFSETS = memory.data<i16>([
  1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1,
]);
const USUAL_MATCH_LENGTHS = memory.data<i16>([
  1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
  1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1,
]);
/** Of the symbols from 16 on, and from 32 on. Those before have none. */
const LITERAL_EXTRAS = memory.data<u8>([1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
const MATCH_EXTRAS = memory.data<u8>([1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
/** By table. */
const MOST_SYMBOLS = memory.data<u8>([36, 32, 53, 13]);
const MOST_STATE_BITS = memory.data<u8>([9, 8, 9, 6]);

let at: usize = 0;
let out: usize = 0;
let huffmanBits: u32 = 0;
let lastOffset: u32 = 0;
let secondOffset: u32 = 0;
let thirdOffset: u32 = 0;

function take(bytes: u32): u32 {
  at += bytes;
  return lowBits(load<u64>(at - bytes), bytes << 3);
}

/** A stream that is read too far gives any bits, and is refused at its end. */
function bitsAt(start: usize, bit: i32, count: u32): u32 {
  return lowBits(load<u64>(start + (bit >> 3)) >> (bit & 7), count);
}

/** A stream is read backwards, from under its last bit that is set. */
function bitsIn(start: usize, end: usize): i32 {
  ensure(start < end && load<u8>(end - 1) !== 0);
  return (i32(end - start) << 3) + 23 - clz<i32>(load<u8>(end - 1));
}

function stateAt(table: Table, state: u32): State {
  return changetype<State>(STATES + (table << 12) + (state << 3));
}

function stateBits(table: Table): u32 {
  return load<u8>(STATE_BITS + table) - 1;
}

/** Traps unless the frames unpack to exactly this size. */
export function unzstd(from: usize, length: u32, into: usize, size: u32): void {
  const end = from + length;
  const last = into + size;
  for (at = from, out = into; at < end;) {
    const magic = take(4);
    if (magic === 0xfd2fb528) readFrame(end, last);
    else {
      const skipped = take(4);
      ensure(magic >> 4 === 0x184d2a5 && at <= end && skipped <= u32(end - at));
      at += skipped;
    }
  }
  ensure(at === end && out === last);
}

function readFrame(end: usize, last: usize): void {
  const first = out;
  const flags = take(1);
  const isOneSegment = (flags >> 5) & 1;
  // A page has no dictionary, and its header has said the size.
  ensure((flags & 0b1011) === 0);
  at += 1 - isOneSegment + (flags >> 6 ? 1 << (flags >> 6) : isOneSegment);
  huffmanBits = 0;
  store<u32>(STATE_BITS, 0);
  lastOffset = 1;
  secondOffset = 4;
  thirdOffset = 8;
  for (let header: u32 = 0; !(header & 1);) {
    header = take(3);
    const kind = (header >> 1) & 3;
    const size = header >> 3;
    const stop = at + (kind === 1 ? 1 : size);
    ensure(kind < 3 && stop <= end);
    if (kind === 2) readSequences(readLiterals(stop), stop, first, last);
    else {
      ensure(size <= u32(last - out));
      if (kind === 1) memory.fill(out, load<u8>(at), size);
      else memory.copy(out, at, size);
      out += size;
    }
    at = stop;
  }
  // The checksum, which is optional, is left to Parquet's own.
  at += flags & 4;
}

/** Gives their number. */
function readLiterals(stop: usize): u32 {
  const kind = load<u8>(at) & 3;
  const form: u32 = (load<u8>(at) >> 2) & 3;
  if (kind < 2) {
    const count = form & 1 ? take(form === 1 ? 2 : 3) >> 4 : take(1) >> 3;
    ensure(count <= MOST_LITERALS);
    if (kind === 1) memory.fill(LITERALS, load<u8>(at), count);
    else memory.copy(LITERALS, at, count);
    at += kind === 1 ? 1 : count;
    return count;
  }
  const width = 6 + 4 * max(form, 1);
  const sizes = load<u64>(at) >> 4;
  const count = lowBits(sizes, width);
  at += (4 + 2 * width) >> 3;
  const end = at + lowBits(sizes >> width, width);
  if (kind === 2) readHuffman();
  ensure(count <= MOST_LITERALS && end <= stop && huffmanBits > 0);
  if (form === 0) finishStream(at, bitsIn(at, end), LITERALS, LITERALS + count);
  else readFourStreams(end, count);
  at = end;
  return count;
}

/** They take turns, so that the processor works on all four at once. */
function readFourStreams(end: usize, count: u32): void {
  const a = at + 6;
  const b = a + take(2);
  const c = b + take(2);
  const d = c + take(2);
  const each = (count + 3) >> 2;
  ensure(each * 3 <= count);
  let inA = bitsIn(a, b);
  let inB = bitsIn(b, c);
  let inC = bitsIn(c, d);
  let inD = bitsIn(d, end);
  const shift = 64 - huffmanBits;
  let to = LITERALS;
  for (; to + 3 * each + 5 <= LITERALS + count; to += 5) {
    inA = inline.always(readFive(a, inA, to, shift));
    inB = inline.always(readFive(b, inB, to + each, shift));
    inC = inline.always(readFive(c, inC, to + 2 * each, shift));
    inD = inline.always(readFive(d, inD, to + 3 * each, shift));
  }
  finishStream(a, inA, to, LITERALS + each);
  finishStream(b, inB, to + each, LITERALS + 2 * each);
  finishStream(c, inC, to + 2 * each, LITERALS + 3 * each);
  finishStream(d, inD, to + 3 * each, LITERALS + count);
}

/** One load holds five codes. Gives the bits that are left. */
function readFive(start: usize, left: i32, to: usize, shift: u32): i32 {
  // The lowest bit is a mark, which shows how far the others have moved.
  let bits = (load<u64>(start + ((left - 57) >> 3)) << (-left & 7)) | 1;
  bits = readOne(readOne(readOne(bits, to, shift), to + 1, shift), to + 2, shift);
  return left - i32(ctz(readOne(readOne(bits, to + 3, shift), to + 4, shift)));
}

function readOne(bits: u64, to: usize, shift: u32): u64 {
  const entry: u64 = load<u16>(usize(bits >> shift) << 1, HUFFMAN);
  store<u8>(to, entry >> 8);
  // A shift takes only the low six bits of its count.
  return bits << entry;
}

function finishStream(start: usize, left: i32, to: usize, end: usize): void {
  for (; to < end; to++) {
    const entry = HUFFMAN + (bitsAt(start, left - huffmanBits, huffmanBits) << 1);
    left -= load<u8>(entry);
    store<u8>(to, load<u8>(entry + 1));
  }
  ensure(left === 0);
}

function readHuffman(): void {
  const count = readWeights();
  let total: u32 = 0;
  for (let byte: u32 = 0; byte < count; byte++) {
    const weight: u32 = load<u8>(WEIGHTS + byte);
    total += (1 << weight) >> 1;
  }
  huffmanBits = 32 - clz(total);
  // The last weight is what makes the sum a power of two.
  const rest = (1 << huffmanBits) - total;
  ensure(total > 0 && huffmanBits <= MOST_HUFFMAN_BITS && popcnt(rest) === 1);
  store<u8>(WEIGHTS + count, ctz(rest) + 1);
  let entry = HUFFMAN;
  for (let weight: u32 = 1; weight <= huffmanBits; weight++)
    for (let byte: u32 = 0; byte <= count; byte++)
      if (load<u8>(WEIGHTS + byte) === weight)
        for (const end = entry + (1 << weight); entry < end; entry += 2)
          store<u16>(entry, (byte << 8) + huffmanBits + 1 - weight);
}

/** Gives their number. */
function readWeights(): u32 {
  const header = take(1);
  let count: u32 = 0;
  if (header >= 128) {
    for (; count < header - 127; count++) store<u8>(WEIGHTS + count, bitsAt(at, (count ^ 1) << 2, 4));
    at += (count + 1) >> 1;
    return count;
  }
  const end = at + header;
  readCounts(Table.Weights);
  const width = stateBits(Table.Weights);
  let left = bitsIn(at, end) - 2 * i32(width);
  // Two states take turns.
  let state = stateAt(Table.Weights, bitsAt(at, left + width, width));
  let other = stateAt(Table.Weights, bitsAt(at, left, width));
  ensure(left >= 0);
  for (;;) {
    ensure(count < 255);
    store<u8>(WEIGHTS + count++, state.base);
    if (left < 0) break;
    left -= state.nextBits;
    const next = stateAt(Table.Weights, state.next + bitsAt(at, left, state.nextBits));
    state = other;
    other = next;
  }
  at = end;
  return count;
}

/** How many states each symbol has. A count of −1 stands for one, which lies at the table's end. */
function readCounts(table: Table): void {
  const width = 5 + bitsAt(at, 0, 4);
  ensure(width <= load<u8>(MOST_STATE_BITS + table));
  memory.fill(COUNTS, 0, 128);
  let bit = 4;
  let symbols: u32 = 0;
  for (let left = 1 << i32(width); left > 0;) {
    ensure(symbols < load<u8>(MOST_SYMBOLS + table));
    const bits = 32 - clz(left + 1);
    const half = 1 << (bits - 1);
    // The numbers that cannot occur let the lowest ones do with a bit less.
    const spare = 2 * half - left - 2;
    let value: i32 = bitsAt(at, bit, bits - 1);
    if (value >= spare) value += bitsAt(at, bit++ + bits - 1, 1) * (half - spare);
    bit += bits - 1;
    store<i16>(COUNTS + (symbols++ << 1), value - 1);
    left -= abs(value - 1);
    for (let zeros: u32 = value === 1 ? 3 : 0; zeros === 3 && symbols < 64; bit += 2)
      symbols += zeros = bitsAt(at, bit, 2);
  }
  at += (bit + 7) >> 3;
  buildTable(table, symbols, width);
}

/** From the counts, which it overwrites. */
function buildTable(table: Table, symbols: u32, width: u32): void {
  const size: u32 = 1 << width;
  store<u8>(STATE_BITS + table, width + 1);
  let free = size;
  for (let symbol: u32 = 0; symbol < symbols; symbol++)
    if (load<i16>(COUNTS + (symbol << 1)) < 0) stateAt(table, --free).next = u16(symbol);
  for (let symbol: u32 = 0, place: u32 = 0; symbol < symbols; symbol++)
    for (let count = load<i16>(COUNTS + (symbol << 1)); count > 0; count--) {
      stateAt(table, place).next = u16(symbol);
      do place = (place + (size >> 1) + (size >> 3) + 3) & (size - 1);
      while (place >= free);
    }
  for (let place: u32 = 0; place < size; place++) {
    const state = stateAt(table, place);
    const symbol: u32 = state.next;
    const rank: u32 = abs<i32>(load<i16>(COUNTS + (symbol << 1)));
    store<i16>(COUNTS + (symbol << 1), rank + 1);
    state.nextBits = u8(width + clz(rank) - 31);
    state.next = u16((rank << state.nextBits) - size);
    state.extraBits = u8(extraBits(table, symbol));
    state.base = table === Table.Offsets ? 1 : table === Table.MatchLengths ? 3 : 0;
    for (let before: u32 = 0; before < symbol; before++) state.base += 1 << extraBits(table, before);
  }
}

function extraBits(table: Table, symbol: u32): u32 {
  if (table === Table.LiteralLengths && symbol >= 16) return load<u8>(LITERAL_EXTRAS + symbol - 16);
  if (table === Table.MatchLengths && symbol >= 32) return load<u8>(MATCH_EXTRAS + symbol - 32);
  return table === Table.Offsets ? symbol : 0;
}

/** The modes are the usual counts, one symbol, counts that follow, and the last block's table. */
function readTable(table: Table, mode: u32): void {
  if (mode === 0) {
    const isOffsets = table === Table.Offsets;
    const symbols: u32 = isOffsets ? 29 : load<u8>(MOST_SYMBOLS + table);
    const lengths = table === Table.LiteralLengths ? USUAL_LITERAL_LENGTHS : USUAL_MATCH_LENGTHS;
    memory.copy(COUNTS, isOffsets ? USUAL_OFFSETS : lengths, symbols << 1);
    buildTable(table, symbols, isOffsets ? 5 : 6);
  } else if (mode === 1) {
    const symbol = take(1);
    ensure(symbol < load<u8>(MOST_SYMBOLS + table));
    memory.fill(COUNTS, 0, 128);
    store<i16>(COUNTS + (symbol << 1), 1);
    buildTable(table, symbol + 1, 0);
  } else if (mode === 2) readCounts(table);
  ensure(load<u8>(STATE_BITS + table) > 0);
}

/** Each sequence is some literals and a repeat. The rest of the literals follow. */
function readSequences(literals: u32, stop: usize, first: usize, last: usize): void {
  let count = take(1);
  if (count === 255) count = take(2) + 0x7f00;
  else if (count >= 128) count = ((count - 128) << 8) + take(1);
  let literal = LITERALS;
  let to = out;
  // What is left for repeats, once all the literals have their room.
  ensure(literals <= u32(last - out));
  let room = u32(last - out) - literals;
  if (count === 0) ensure(at === stop);
  else {
    const modes = take(1);
    ensure((modes & 3) === 0);
    for (let table = 0; table < Table.Weights; table++) readTable(table, (modes >> (6 - 2 * table)) & 3);
    const start = at;
    let left = bitsIn(start, stop);
    let width = stateBits(Table.LiteralLengths);
    let lengths = stateAt(Table.LiteralLengths, bitsAt(start, (left -= width), width));
    width = stateBits(Table.Offsets);
    let offsets = stateAt(Table.Offsets, bitsAt(start, (left -= width), width));
    width = stateBits(Table.MatchLengths);
    let matches = stateAt(Table.MatchLengths, bitsAt(start, (left -= width), width));
    for (;;) {
      const offset = offsets.base + bitsAt(start, (left -= offsets.extraBits), offsets.extraBits);
      const match = matches.base + bitsAt(start, (left -= matches.extraBits), matches.extraBits);
      const length = lengths.base + bitsAt(start, (left -= lengths.extraBits), lengths.extraBits);
      ensure(length <= u32(LITERALS + literals - literal) && match <= room);
      inline.always(copy(to, literal, length));
      inline.always(repeat(to + length, nextOffset(offset, length), match, first));
      literal += length;
      to += length + match;
      room -= match;
      if (--count === 0) break;
      lengths = stateAt(
        Table.LiteralLengths,
        lengths.next + bitsAt(start, (left -= lengths.nextBits), lengths.nextBits),
      );
      matches = stateAt(
        Table.MatchLengths,
        matches.next + bitsAt(start, (left -= matches.nextBits), matches.nextBits),
      );
      offsets = stateAt(
        Table.Offsets,
        offsets.next + bitsAt(start, (left -= offsets.nextBits), offsets.nextBits),
      );
    }
    ensure(left === 0);
  }
  const rest = LITERALS + literals - literal;
  memory.copy(to, literal, rest);
  out = to + rest;
}

/** The numbers up to 3 name a recent offset. After no literals the last one would be no use, so they move along. */
function nextOffset(number: u32, literals: u32): u32 {
  const recent = number - u32(literals > 0);
  if (number <= 3 && recent === 0) return lastOffset;
  const offset =
    number > 3 ? number - 3 : recent === 1 ? secondOffset : recent === 2 ? thirdOffset : lastOffset - 1;
  if (recent > 1) thirdOffset = secondOffset;
  secondOffset = lastOffset;
  return (lastOffset = offset);
}
