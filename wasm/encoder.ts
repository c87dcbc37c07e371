// The encoder's inner loops, in AssemblyScript. src/table/formats/csv/encoder.ts starts one instance for each pass over a file.
import { hashOf } from './bytes';
import { readDecimal, readFraction } from './decimal';
import { Dictionary } from './dictionary';
import { CR, isLineBreak, LF, SPAN, splitPlain } from './split';
import { Translation } from './translation';

const COMMA: u8 = 44;
const SEMICOLON: u8 = 59;

/** So few scores cost nothing as categories. */
const FEW_SCORES: u32 = 256;
/** Among more scores than this a look-up misses the processor's cache, and seldom finds anything. */
const MANY_SCORES: u32 = 1 << 16;

/** Records are split some at a time, and then encoded a column at a time, which keeps each loop short. */
const BATCH_SPANS = 2048;

let isSample = false;
let width: usize = 0;
let batchRows = 0;
let spans: usize = 0;
let fields = new StaticArray<i32>(0);
let dictionaries = new StaticArray<Dictionary>(0);
/** For a column that is parsed as it is read, the address of its numbers for the rows in hand. Otherwise 0. */
let parsed = new StaticArray<usize>(0);

/** The rows in hand: first `blockRows` lines, then as many codes for each column. */
let block = new StaticArray<u32>(0);
let blockRows = 0;
let filled = 0;
/** The line that `readPlain` got to. */
let line: u32 = 0;

/** Returns the address of the block. */
export function open(fieldCount: i32, columns: i32, rows: i32): usize {
  width = fieldCount;
  batchRows = max(1, BATCH_SPANS / fieldCount);
  spans = heap.alloc(width * SPAN * batchRows);
  fields = new StaticArray<i32>(columns);
  dictionaries = new StaticArray<Dictionary>(columns);
  parsed = new StaticArray<usize>(columns);
  blockRows = rows;
  // `new` would clear it, and so make even a tiny file pay for all of its pages.
  block = changetype<StaticArray<u32>>(allocate((1 + columns) * rows * sizeof<u32>()));
  return changetype<usize>(block);
}

export function openColumn(column: i32, field: i32, holdsScores: bool): void {
  fields[column] = field;
  dictionaries[column] = new Dictionary();
  if (holdsScores) dictionaries[column].lookUpLimit = MANY_SCORES;
}

/** Makes a column keep numbers and no text. Returns where those of the rows in hand are. */
export function parseColumn(column: i32): usize {
  return (parsed[column] = heap.alloc(blockRows * sizeof<f64>()));
}

/** From now on no codes are made, and the dictionaries keep only a sample. */
export function sampleOnly(): void {
  isSample = true;
}

export function bytesOfAll(column: i32): f64 {
  return wholeBytes(dictionaries[column]);
}

/** Bytes are read 64 at a time, so there is slack after them. */
export function allocate(length: usize): usize {
  return heap.alloc(length + 64);
}

/**
 * Adds plain records to the block and passes over empty lines, until it is full or another kind of record comes.
 * Returns where it stopped. The bytes must end in a line break, so that no loop needs to watch for their end.
 */
export function readPlain(start: usize, end: usize, firstLine: u32, delimiter: u8, longest: usize): usize {
  let at = start;
  let split = 0;
  for (line = firstLine; at < end && filled + split < blockRows; line++) {
    if (!isLineBreak(load<u8>(at))) {
      const lineBreak = splitPlain(at, delimiter, spans + width * SPAN * split, width);
      if (lineBreak === 0 || lineBreak - at > longest) break;
      block[filled + split++] = line;
      if (split === batchRows) {
        addBatch(split);
        split = 0;
      }
      at = lineBreak;
    }
    at += load<u8>(at) === CR && at + 1 < end && load<u8>(at + 1) === LF ? 2 : 1;
  }
  addBatch(split);
  return at;
}

function addBatch(rows: i32): void {
  for (let column = 0; column < fields.length; column++)
    addSpans(column, spans + SPAN * fields[column], width * SPAN, rows);
  filled += rows;
}

function codeAddress(column: i32, row: i32): usize {
  return changetype<usize>(block) + ((1 + column) * blockRows + row) * sizeof<u32>();
}

/** One column's values in the next rows, whose spans are `step` bytes apart. */
function addSpans(column: i32, first: usize, step: usize, rows: i32): void {
  const end = first + step * rows;
  if (isSample) {
    addToSample(dictionaries[column], first, end, step);
    return;
  }
  if (!parsed[column]) {
    dictionaries[column].codeAll(first, end, step, codeAddress(column, filled));
    return;
  }
  let into = parsed[column] + filled * sizeof<f64>();
  for (let span = first; span < end; span += step, into += sizeof<f64>()) {
    const start = load<usize>(span);
    const length = load<usize>(span, 4);
    const fraction = inline.always(readFraction(start, length));
    store<f64>(into, isNaN(fraction) ? readDecimal(start, length) : fraction);
  }
}

export function lineReached(): u32 {
  return line;
}

export function addValue(column: i32, start: usize, length: usize): void {
  store<usize>(spans, start);
  store<usize>(spans, length, 4);
  addSpans(column, spans, SPAN, 1);
}

export function endRow(onLine: u32): void {
  block[filled++] = onLine;
}

export function rowsInBlock(): i32 {
  return filled;
}

/** Closes up a column's codes in the block to so many bytes each, and returns their address. */
export function narrow(column: i32, bytes: usize): usize {
  const codes = codeAddress(column, 0);
  const end = codeAddress(column, filled);
  if (bytes === sizeof<u32>()) return codes;
  for (let from = codes, into = codes; from < end; from += 32, into += 8 * bytes) {
    const halves = i16x8.narrow_i32x4_u(v128.load(from), v128.load(from, 16));
    v128.store(into, bytes === 1 ? i8x16.narrow_i16x8_u(halves, halves) : halves);
  }
  return codes;
}

export function emptyBlock(): void {
  filled = 0;
}

export function distinctValues(column: i32): u32 {
  return dictionaries[column].size;
}

/** Returns the address of a number for each code, or 0 where the column is better read as categories. */
export function readScores(column: i32, delimiter: u8): usize {
  const dictionary = dictionaries[column];
  // Between semicolons the comma is the likelier decimal mark. Between commas, 1.234 means only one thing.
  if (dictionary.size <= FEW_SCORES || delimiter === SEMICOLON) return 0;
  return changetype<usize>(dictionary.numbers(delimiter === COMMA));
}

export function areWhole(column: i32): bool {
  return dictionaries[column].areWhole();
}

/** Gives equal scores one code. Returns the address of the new code for each old one. */
export function mergeScores(column: i32): usize {
  return changetype<usize>(dictionaries[column].merge());
}

export function drainValues(column: i32, into: usize, room: usize): usize {
  return dictionaries[column].drain(into, room);
}

export function startTranslation(): Translation {
  return new Translation();
}

export function extendTranslation(translation: Translation, column: i32, start: usize, length: usize): void {
  translation.extend(dictionaries[column], start, length);
}

export function translate(
  translation: Translation,
  from: usize,
  fromBytes: u32,
  into: usize,
  intoBytes: u32,
  rows: u32,
): void {
  translation.apply(from, fromBytes, into, intoBytes, rows);
}

// A sample of a column's different values, from which to judge the memory that all of them would take.

const ONE_IN: u32 = 64;
/** A sample that matters holds some 100,000 values, so it is far closer than this to the whole. */
const MARGIN = 1.02;

/** A value is chosen by its hash, so it is in the sample every time or never. */
function addToSample(sample: Dictionary, first: usize, end: usize, step: usize): void {
  for (let span = first; span < end; span += step) {
    const start = load<usize>(span);
    const length = load<usize>(span, 4);
    if (((inline.always(hashOf(start, length)) >> 32) & (ONE_IN - 1)) === 0) sample.code(start, length);
  }
}

/** What a dictionary of them all would take. It keeps the tables that it outgrows, and one that it may just need counts. */
function wholeBytes(sample: Dictionary): f64 {
  const values = (sample.size as f64) * ONE_IN * MARGIN;
  let slots: f64 = 0;
  for (let table: f64 = 32; table < 4 * values; table *= 2) slots += table;
  return sample.entryBytes() * ONE_IN + slots * sizeof<usize>();
}
