/** Bytes are read four at a time, so a view must reach this far past the last of them. */
export const SLACK = Buffer.alloc(4);

export function viewOf({ buffer, byteOffset, length }: Buffer): DataView {
  return new DataView(buffer, byteOffset, length);
}

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Numbers distinct runs of bytes in order of first appearance, without making a string for each field. */
export class Dictionary {
  size = 0;
  /** Open addressing; a slot is a hash, and the offset of an entry in `pool` or 0. */
  private slots = new Int32Array(2 * 64);
  /** An entry is its code, its length in bytes, its whole words, and a word with the rest of its bytes. */
  private pool = new Int32Array(128);
  private used = 1;

  code(view: DataView, start: number, end: number): number {
    const length = end - start;
    const wordsEnd = end - (length & 3);
    const rest = view.getInt32(wordsEnd, true) & ((1 << (8 * (length & 3))) - 1);
    let hash = length;
    for (let at = start; at < wordsEnd; at += 4) hash = mix(hash, view.getInt32(at, true));
    hash = mix(mix(hash, rest), 0);

    const { slots, pool } = this;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const entry = slots[slot + 1];
      if (entry === 0) return this.add(slot, hash, view, start, length, rest);
      if (slots[slot] !== hash || pool[entry + 1] !== length) continue;
      let at = start;
      let stored = entry + 2;
      while (at < wordsEnd && view.getInt32(at, true) === pool[stored]) {
        at += 4;
        stored++;
      }
      if (at === wordsEnd && pool[stored] === rest) return pool[entry];
    }
  }

  /** Every entry as text. Entries that differ only in outer spaces give the same one. */
  texts(): { spellings: string[]; isDistinct: boolean } {
    const { pool, size, used } = this;
    const bytes = Buffer.allocUnsafe(4 * used);
    const view = viewOf(bytes);
    for (let word = 0; word < used; word++) view.setInt32(4 * word, pool[word], true);
    // In ASCII a byte is a character, and slicing one string is far quicker than decoding many.
    const all = bytes.toString('latin1');
    const spellings = new Array<string>(size);
    let isDistinct = true;
    for (let code = 0, entry = 1; code < size; code++) {
      const start = 4 * (entry + 2);
      const end = start + pool[entry + 1];
      let highBits = 0;
      for (entry += 2; 4 * entry <= end; entry++) highBits |= pool[entry] & 0x80808080;
      const text = highBits === 0 ? all.slice(start, end) : bytes.toString('utf8', start, end);
      spellings[code] = text.trim();
      isDistinct &&= spellings[code].length === text.length;
    }
    return { spellings, isDistinct };
  }

  private add(
    slot: number,
    hash: number,
    view: DataView,
    start: number,
    length: number,
    rest: number,
  ): number {
    const entry = this.used;
    const words = length >> 2;
    this.used += words + 3;
    if (this.used > this.pool.length) {
      const larger = new Int32Array(Math.ceil(1.5 * this.used));
      larger.set(this.pool);
      this.pool = larger;
    }
    const { pool, slots } = this;
    pool[entry] = this.size;
    pool[entry + 1] = length;
    for (let word = 0; word < words; word++) pool[entry + 2 + word] = view.getInt32(start + 4 * word, true);
    pool[entry + 2 + words] = rest;
    slots[slot] = hash;
    slots[slot + 1] = entry;
    if (++this.size * 4 > slots.length) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
