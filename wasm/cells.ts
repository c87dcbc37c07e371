// The loops that every search spends its time in, in AssemblyScript. src/tradeoff/exact/partition.ts lays out the arrays.
// They carry no lengths, so each function is told how many rows there are.
// Over plain typed arrays, the same loops make a long search take up to half as long again.
type Integers = StaticArray<u32>;
type Counts = StaticArray<f64>;

function clear<Item>(array: StaticArray<Item>, length: u32): void {
  memory.fill(changetype<usize>(array), 0, length * sizeof<Item>());
}

/** The processor chooses between integers without guessing, and here its guesses would often be wrong. */
function either(ifTrue: f64, ifFalse: f64, condition: bool): f64 {
  return reinterpret<f64>(select<u64>(reinterpret<u64>(ifTrue), reinterpret<u64>(ifFalse), condition));
}

/**
 * Numbers the pairs of a cell and a code by first appearance, and returns how many there are. Every possible pair
 * has a slot, which holds 1 + its number.
 */
export function splitByIndex(
  rows: u32,
  cellOf: Integers,
  codes: Integers,
  into: Integers,
  slots: Integers,
  cells: u32,
  categories: u32,
): u32 {
  clear(slots, cells * categories);
  let count: u32 = 0;
  for (let row: u32 = 0; row < rows; row++) {
    const slot = cellOf[row] * categories + codes[row];
    if (slots[slot] === 0) slots[slot] = ++count;
    into[row] = slots[slot] - 1;
  }
  return count;
}

/** The same, with 2^bits slots. Each holds 1 + the first row of its pair. Returns 0 if over half would be needed. */
export function splitByHash(
  rows: u32,
  cellOf: Integers,
  codes: Integers,
  into: Integers,
  slots: Integers,
  bits: u32,
): u32 {
  clear(slots, 1 << bits);
  let count: u32 = 0;
  for (let row: u32 = 0; row < rows; row++) {
    const cell = cellOf[row];
    const code = codes[row];
    let slot = (((cell * 0x9e3779b1) ^ code) * 0x85ebca6b) >> (32 - bits);
    while (slots[slot] !== 0 && (cellOf[slots[slot] - 1] !== cell || codes[slots[slot] - 1] !== code)) {
      slot = (slot + 1) & ((1 << bits) - 1);
    }
    if (slots[slot] === 0) {
      if (count >> (bits - 1)) return 0;
      slots[slot] = row + 1;
      into[row] = count++;
    } else into[row] = into[slots[slot] - 1];
  }
  return count;
}

/** Counts the people in each cell, and those with its commonest label, in a table with a place for every pair. */
export function tallyByIndex(
  rows: u32,
  cellOf: Integers,
  labels: Integers,
  counts: Counts,
  cells: u32,
  size: Counts,
  top: Counts,
  kinds: u32,
  table: Counts,
): void {
  clear(table, cells * kinds);
  for (let row: u32 = 0; row < rows; row++) table[cellOf[row] * kinds + labels[row]] += counts[row];
  for (let cell: u32 = 0, at: u32 = 0; cell < cells; cell++) {
    let all: f64 = 0;
    let most: f64 = 0;
    for (const end = at + kinds; at < end; at++) {
      all += table[at];
      most = either(table[at], most, table[at] > most);
    }
    size[cell] = all;
    top[cell] = most;
  }
}

/**
 * The same where that table would be large. Taking the rows in order of label, a cell
 * needs one running count, however many labels there are.
 */
export function tallyByLabel(
  rows: u32,
  cellOf: Integers,
  labels: Integers,
  counts: Counts,
  cells: u32,
  size: Counts,
  top: Counts,
  byLabel: Integers,
  lastLabel: Integers,
  withLastLabel: Counts,
): void {
  clear(size, cells);
  clear(top, cells);
  clear(withLastLabel, cells);
  for (let at: u32 = 0; at < rows; at++) {
    const row = byLabel[at];
    const cell = cellOf[row];
    const people = counts[row] + either(withLastLabel[cell], 0, lastLabel[cell] === labels[row]);
    lastLabel[cell] = labels[row];
    withLastLabel[cell] = people;
    size[cell] += counts[row];
    top[cell] = either(people, top[cell], people > top[cell]);
  }
}

/** Sorts places by their group. Group g then holds `sorted[start[g]]` up to `sorted[start[g + 1]]`. */
export function sortByGroup(
  length: u32,
  groupOf: Integers,
  groups: u32,
  start: Integers,
  sorted: Integers,
): void {
  clear(start, groups + 1);
  for (let at: u32 = 0; at < length; at++) start[groupOf[at]]++;
  for (let group: u32 = 1; group <= groups; group++) start[group] += start[group - 1];
  // Filling each group from its end leaves its start behind.
  for (let at = length; at > 0; at--) sorted[--start[groupOf[at - 1]]] = at - 1;
}

export function pick(length: u32, values: Integers, places: Integers, into: Integers): void {
  for (let at: u32 = 0; at < length; at++) into[at] = values[places[at]];
}

/** Makes each code one more digit of a row's number, in this base. */
export function append(rows: u32, numbers: Integers, codes: Integers, base: u32): void {
  for (let row: u32 = 0; row < rows; row++) numbers[row] = numbers[row] * base + codes[row];
}
