/** FNV-1a. The fast lane repeats this step in its own loop, as it looks for the end of a field. */
export const HASH_SEED = 0x811c9dc5 | 0;
export const HASH_PRIME = 0x01000193;

export function hashBytes(bytes: Uint8Array): number {
  let hash = HASH_SEED;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], HASH_PRIME);
  return hash;
}

/** Numbers distinct runs of bytes in order of first appearance, without making a string for each field. */
export class Dictionary {
  size = 0;
  /** Open addressing; a slot is a hash and a code plus one, side by side. */
  private slots = new Int32Array(2 * 64);
  /** Entry i is `pool[ends[i]..ends[i + 1])`. */
  private ends = new Int32Array(33);
  private pool = Buffer.allocUnsafe(256);

  code(bytes: Uint8Array, start: number, end: number, hash: number): number {
    const { slots, ends, pool } = this;
    const mask = slots.length - 2;
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 2) & mask) {
      const entry = slots[slot + 1];
      if (entry === 0) return this.add(slot, bytes, start, end, hash);
      if (slots[slot] !== hash) continue;
      let stored = ends[entry - 1];
      if (ends[entry] - stored !== end - start) continue;
      let at = start;
      while (at < end && bytes[at] === pool[stored++]) at++;
      if (at === end) return entry - 1;
    }
  }

  /** Every entry as text. Entries that differ only in outer spaces give the same one. */
  texts(): { spellings: string[]; isDistinct: boolean } {
    const { ends, pool, size } = this;
    const all = pool.toString('utf8', 0, ends[size]);
    // In ASCII a byte is a character, and slicing one string is far quicker than decoding many.
    const isAscii = !/[\u0080-\uFFFF]/.test(all);
    const spellings = new Array<string>(size);
    let isDistinct = true;
    for (let code = 0; code < size; code++) {
      const text = isAscii
        ? all.slice(ends[code], ends[code + 1])
        : pool.toString('utf8', ends[code], ends[code + 1]);
      spellings[code] = text.trim();
      isDistinct &&= spellings[code].length === text.length;
    }
    return { spellings, isDistinct };
  }

  private add(slot: number, bytes: Uint8Array, start: number, end: number, hash: number): number {
    let stored = this.ends[this.size];
    const needed = stored + end - start;
    if (needed > this.pool.length) this.pool = Buffer.concat([this.pool], Math.ceil(needed * 1.5));
    for (let at = start; at < end; at++) this.pool[stored++] = bytes[at];
    this.ends[++this.size] = stored;
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.size;
    if (this.size === this.ends.length - 1) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const { slots: old, ends } = this;
    this.ends = new Int32Array(2 * this.size + 1);
    this.ends.set(ends);
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] ^ (old[from] >>> 15)) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
