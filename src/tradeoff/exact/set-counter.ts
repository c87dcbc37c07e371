/** Numbers of sets: one for each size from 0 up to some bound, and one for all sizes. */
export interface SetCounts {
  bySize: bigint[];
  total: bigint;
}

/**
 * Adds up families of sets. A family is one set of `size` features with any choice of `free` others, so
 * its sizes are counted by the polynomial x^size · (1 + x)^free. Adding one only tallies its shape: the
 * big integers wait until the end.
 */
export class SetCounter {
  /** How often each shape was added, by limit, then by `free`, then by `size`. */
  private readonly shapes = new Map<number, number[][]>();

  /** Counts the family's sets of at most `limit` features, `times` times. */
  add(size: number, free: number, limit: number, times: number): void {
    let byFree = this.shapes.get(limit);
    if (!byFree) this.shapes.set(limit, (byFree = []));
    const bySize = (byFree[free] ??= []);
    bySize[size] = (bySize[size] ?? 0) + times;
  }

  /** No finite limit may be above `largestSize`. */
  count(largestSize: number): SetCounts {
    const counts = { bySize: new Array<bigint>(largestSize + 1).fill(0n), total: 0n };
    for (const [limit, byFree] of this.shapes) {
      const { bySize, total } = expand(byFree, Math.min(limit, largestSize));
      bySize.forEach((sets, size) => (counts.bySize[size] += sets));
      counts.total += limit === Infinity ? total : sumOfCounts(bySize);
    }
    return counts;
  }
}

export function sumOfCounts(counts: bigint[]): bigint {
  return counts.reduce((total, count) => total + count, 0n);
}

/** Horner's rule in (1 + x): one row of Pascal's triangle for each feature, however many shapes there are. */
function expand(byFree: number[][], largestSize: number): SetCounts {
  const bySize = new Array<bigint>(largestSize + 1).fill(0n);
  let total = 0n;
  let degree = 0;
  for (let free = byFree.length - 1; free >= 0; free--) {
    for (let size = Math.min(++degree, largestSize); size > 0; size--) bySize[size] += bySize[size - 1];
    total *= 2n;
    byFree[free]?.forEach((times, size) => {
      degree = Math.max(degree, size);
      if (size <= largestSize) bySize[size] += BigInt(times);
      total += BigInt(times);
    });
  }
  return { bySize, total };
}
