import { take } from './arena';
import { areEqual, areEqualInStep, hashOf, hashOfStep, hashOfWord, STEP, WORD, wordOf } from './bytes';
import { hasSurePoint, isPlainWhole, NOT_PLAIN, readDecimal } from './decimal';

/** A small table is kept sparse, so that few look-ups take a second step. A large one is kept lean. */
const SMALL_TABLE: u32 = 2048;

/** A distinct run of bytes. The bytes follow it in memory. */
@unmanaged
class Entry {
  code!: u32;
  length!: usize;
  next!: Entry | null;

  get bytes(): usize {
    return changetype<usize>(this) + offsetof<Entry>();
  }

  holds(start: usize, length: usize): bool {
    return this.length === length && inline.always(areEqual(this.bytes, start, length));
  }
}

function newEntry(start: usize, length: usize): Entry {
  const entry = changetype<Entry>(take(offsetof<Entry>() + length));
  entry.length = length;
  memory.copy(entry.bytes, start, length);
  return entry;
}

/** Numbers distinct runs of bytes in order of first appearance. It reads up to 32 bytes past the end of each. */
@unmanaged
export class Dictionary {
  size: u32 = 0;
  /** From this size on nothing is looked up: every run gets a new code, until `merge`. */
  lookUpLimit: u32 = u32.MAX_VALUE;
  /** Open addressing, with 2^bits slots. */
  private bits: u32 = 5;
  private slots: StaticArray<Entry | null> = new StaticArray<Entry | null>(1 << 5);
  private longest: usize = 0;
  private first: Entry | null = null;
  private last: Entry | null = null;
  private lastDrained: Entry | null = null;

  /** Writes the code of each span from `first` up to `end`. */
  codeAll(first: usize, end: usize, step: usize, codes: usize): void {
    let span = first;
    let into = codes;
    while (span < end) {
      let known: usize = 0;
      if (this.size < this.lookUpLimit)
        known =
          this.longest <= WORD
            ? this.codeKnown<u64>(span, end, step, into)
            : this.codeKnown<v128>(span, end, step, into);
      span += known * step;
      into += known * sizeof<u32>();
      if (span === end) break;
      store<u32>(into, this.code(load<usize>(span), load<usize>(span, 4)));
      span += step;
      into += sizeof<u32>();
    }
  }

  /**
   * The same as far as the first value that is new or longer than a step, and returns how many it wrote. With no call in
   * it, this loop stays in registers. It is compiled twice: a `Unit` of one word is for a column of values that short.
   */
  private codeKnown<Unit>(first: usize, end: usize, step: usize, codes: usize): usize {
    const isShort = sizeof<Unit>() === WORD;
    const slots = this.slots;
    const shift: u64 = 64 - this.bits;
    let into = codes;
    for (let span = first; span < end; span += step, into += sizeof<u32>()) {
      const start = load<usize>(span);
      const length = load<usize>(span, 4);
      if (length > (isShort ? WORD : STEP)) break;
      const word = isShort ? inline.always(wordOf(start, length)) : 0;
      const hash = isShort ? inline.always(hashOfWord(word)) : inline.always(hashOfStep(start, length, 0));
      let slot = (hash >> shift) as i32;
      let entry = slots[slot];
      while (entry) {
        if (entry.length === length) {
          if (isShort && inline.always(wordOf(entry.bytes, length)) === word) break;
          if (!isShort && inline.always(areEqualInStep(entry.bytes, start, length))) break;
        }
        entry = slots[(slot = (slot + 1) & (slots.length - 1))];
      }
      if (!entry) break;
      store<u32>(into, entry.code);
    }
    return (into - codes) / sizeof<u32>();
  }

  code(start: usize, length: usize): u32 {
    this.longest = max(this.longest, length);
    if (this.size >= this.lookUpLimit) return this.append(newEntry(start, length));
    const slot = inline.always(this.slotOf(start, length));
    const entry = this.slots[slot];
    return entry ? entry.code : this.add(slot, newEntry(start, length));
  }

  /** The memory of the entries alone. */
  entryBytes(): f64 {
    let bytes: f64 = 0;
    let entry = this.first;
    while (entry) {
      bytes += ((offsetof<Entry>() + entry.length + 3) & ~3) as f64;
      entry = entry.next;
    }
    return bytes;
  }

  /** Leaves the dictionary as if every run had been looked up. Returns the new code for each old one. */
  merge(): StaticArray<u32> {
    const codes = new StaticArray<u32>(this.size);
    let entry = this.first;
    this.slots.fill(null);
    this.first = this.last = null;
    this.size = 0;
    for (let old = 0; entry; old++) {
      const next = entry.next;
      const slot = this.slotOf(entry.bytes, entry.length);
      const known = this.slots[slot];
      codes[old] = known ? known.code : this.add(slot, entry);
      entry = next;
    }
    return codes;
  }

  /** The number for each code, if all are plain decimals or empty, and the point is sure to be a decimal mark. */
  numbers(isPointSure: bool): StaticArray<f64> | null {
    const numbers = changetype<StaticArray<f64>>(heap.alloc(this.size * sizeof<f64>()));
    let entry = this.first;
    while (entry) {
      const value = readDecimal(entry.bytes, entry.length);
      if (value === NOT_PLAIN) return null;
      if (!isPointSure) isPointSure = hasSurePoint(entry.bytes, entry.length);
      numbers[entry.code] = value;
      entry = entry.next;
    }
    return isPointSure ? numbers : null;
  }

  areWhole(): bool {
    let entry = this.first;
    while (entry) {
      if (!isPlainWhole(entry.bytes, entry.length)) return false;
      entry = entry.next;
    }
    return true;
  }

  /** Writes as many of the entries not yet drained as fit, each with a NUL after it. Returns the bytes written. */
  drain(into: usize, room: usize): usize {
    let used: usize = 0;
    let entry = this.lastDrained ? this.lastDrained!.next : this.first;
    while (entry && used + entry.length < room) {
      memory.copy(into + used, entry.bytes, entry.length);
      used += entry.length;
      store<u8>(into + used++, 0);
      this.lastDrained = entry;
      entry = entry.next;
    }
    return used;
  }

  /** The slot that holds these bytes, or else the empty one where they belong. */
  private slotOf(start: usize, length: usize): i32 {
    const mask = (1 << this.bits) - 1;
    let slot = (inline.always(hashOf(start, length)) >> (64 - this.bits)) as i32;
    for (
      let entry = this.slots[slot];
      entry && !inline.always(entry.holds(start, length));
      entry = this.slots[slot]
    ) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private append(entry: Entry): u32 {
    entry.code = this.size++;
    entry.next = null;
    const last = this.last;
    if (last) last.next = entry;
    else this.first = entry;
    this.last = entry;
    return entry.code;
  }

  private add(slot: i32, entry: Entry): u32 {
    this.append(entry);
    this.slots[slot] = entry;
    const slots = this.slots.length as u32;
    if (this.size * (slots < SMALL_TABLE ? 8 : 2) > slots) this.grow();
    return entry.code;
  }

  private grow(): void {
    this.slots = new StaticArray<Entry | null>(1 << ++this.bits);
    let entry = this.first;
    while (entry) {
      this.slots[this.slotOf(entry.bytes, entry.length)] = entry;
      entry = entry.next;
    }
  }
}
