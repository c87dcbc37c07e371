/**
 * Finds each of many keys among many others. A Map of a million takes several times the time and memory of this table
 * of their positions.
 */
export class KeyIndex {
  /** Pairs of a hash and a position from 1. The hash spares a look at nearly every key that differs. */
  private readonly slots: Int32Array;
  private readonly shift: number;

  /** `keys` may grow, to at most `room`. */
  constructor(
    private readonly keys: ArrayLike<unknown>,
    room = keys.length,
  ) {
    this.shift = Math.clz32(1.5 * room + 1);
    this.slots = new Int32Array(2 ** (33 - this.shift));
  }

  /** Gives the position of the first equal key that was added. If there is none, this one must be put at `position`. */
  add(key: string | number, position: number): number {
    const hash = hashOf(key);
    const slot = this.slotOf(key, hash);
    this.slots[slot] = hash;
    return (this.slots[slot + 1] ||= position + 1) - 1;
  }

  /** The position of a key that was added, or −1. */
  find(key: string | number): number {
    return this.slots[this.slotOf(key, hashOf(key)) + 1] - 1;
  }

  private slotOf(key: string | number, hash: number): number {
    const { slots, keys } = this;
    let slot = 2 * (hash >>> this.shift);
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || keys[slots[slot + 1] - 1] !== key))
      slot = (slot + 2) & (slots.length - 1);
    return slot;
  }
}

/** The top bits are the well-mixed ones. */
function hashOf(key: string | number): number {
  let hash = 0x811c9dc5 | 0;
  if (typeof key === 'number') hash = key ^ Math.imul(key / 2 ** 32, 0x01000193);
  else for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash, 0x9e3779b1);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
}
