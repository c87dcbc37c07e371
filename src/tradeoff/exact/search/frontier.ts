/** The sets strictly above `set` that add only `extensions` and have at most `limit` features. */
export interface Branch {
  set: number[];
  extensions: Uint32Array;
  limit: number;
}

const CAPACITY = 50_000;

/**
 * The branches still to be searched. They come breadth first, which finds small witnesses before the
 * budget ends. While too many are waiting they come depth first, which reaches the same sets in bounded
 * memory.
 */
export class Frontier {
  /** The oldest branch is last. */
  private older: Branch[] = [];
  private newer: Branch[] = [];

  constructor(private readonly capacity = CAPACITY) {}

  add(branch: Branch): void {
    if (!isEmpty(branch)) this.newer.push(branch);
  }

  take(): Branch | undefined {
    const crowded = this.older.length + this.newer.length > this.capacity;
    if (crowded && this.newer.length > 0) return this.newer.pop();
    if (this.older.length === 0) [this.older, this.newer] = [this.newer.reverse(), []];
    return this.older.pop();
  }
}

export function isEmpty({ set, extensions, limit }: Branch): boolean {
  return extensions.length === 0 || set.length >= limit;
}
