/** Smallest first, then in the file's order. Both sets must be ascending. */
export function compareSets(a: readonly number[], b: readonly number[]): number {
  if (a.length !== b.length) return a.length - b.length;
  const at = a.findIndex((feature, i) => feature !== b[i]);
  return at < 0 ? 0 : a[at] - b[at];
}

/** Keeps something for each of the first few sets, in whatever order they are offered. */
export class Shortlist<T> {
  private readonly entries: { set: number[]; item: T }[] = [];
  /** The last set on the list when it was last seen full. */
  private cutoff?: number[];

  constructor(private readonly capacity: number) {}

  /** The item is only made if it stands a chance. */
  offer(set: number[], make: () => T): void {
    if (this.capacity === 0 || (this.cutoff && compareSets(set, this.cutoff) > 0)) return;
    const held = this.entries.push({ set, item: make() });
    if (held === this.capacity || held >= 2 * this.capacity) this.trim();
  }

  /** False only when no set of this size can make the list any more. */
  hasRoomFor(size: number): boolean {
    return !this.cutoff || size <= this.cutoff.length;
  }

  items(): T[] {
    this.trim();
    return this.entries.map(({ item }) => item);
  }

  private trim(): void {
    this.entries.sort((a, b) => compareSets(a.set, b.set)).splice(this.capacity);
    this.cutoff = this.entries[this.capacity - 1]?.set;
  }
}

/**
 * Rising limits for a series of walks, so that small sets are tried first. Each walk has `growth` times the sets
 * of the last, which keeps the repeated work a small share. The last has no limit. `walked` sets, such as the
 * empty one, were seen before the first.
 */
export function* sizeLimits(features: number, growth = 5, walked = 0): Generator<number> {
  for (let limit = 1, ofSize = 1, upToSize = walked; limit < features; limit++) {
    ofSize *= (features - limit + 1) / limit;
    upToSize += ofSize;
    if (growth * upToSize > 2 ** features) break;
    if (upToSize < growth * walked) continue;
    walked = upToSize;
    yield limit;
  }
  yield Infinity;
}
