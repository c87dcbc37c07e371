import type { Branch } from './frontier';
import { SKIP_RULES, type SearchStatistics, type Skipped, type SkipRule } from '../results';

type Rule = Exclude<SkipRule, 'unexplored'>;
type Account = Rule | 'examined' | 'total';
type SearchCounts = Omit<SearchStatistics, 'pruning' | 'milliseconds'>;

/** Well above any limit that the doubling rule can set, which is the logarithm of the number of rows. */
const MAX_ENTRIES = 200;

/**
 * Accounts for all 2^d − 1 non-empty sets. Whatever is neither examined nor ruled out is unexplored, so
 * the counts are true whenever a search is stopped.
 */
export class Ledger {
  private readonly accounts: Record<Account, SetCounter> = {
    total: new SetCounter(),
    examined: new SetCounter(),
    constant: new SetCounter(),
    distinguishable: new SetCounter(),
    ceiling: new SetCounter(),
    doubling: new SetCounter(),
  };
  private largestCandidate = 0;

  constructor(private readonly features: number) {
    this.accounts.total.add(0, features, Infinity, 1);
    this.accounts.total.add(0, 0, Infinity, -1);
  }

  examine(size: number): void {
    this.accounts.examined.add(size, 0, Infinity, 1);
    this.largestCandidate = Math.max(this.largestCandidate, size);
  }

  /** Rules out a whole branch. */
  skip(rule: Rule, { set, extensions, limit }: Branch): void {
    this.skipAbove(rule, set.length, extensions.length, limit);
  }

  /** Rules out a branch of which only the shape is at hand. */
  skipAbove(rule: Rule, size: number, extensions: number, limit: number): void {
    this.accounts[rule].add(size, extensions, limit, 1);
    this.accounts[rule].add(size, 0, limit, -1);
  }

  /** Keeps only some of a branch's extensions, or lowers its limit, and rules out the sets that it loses. */
  narrow(rule: Rule, branch: Branch, kept: Partial<Omit<Branch, 'set'>>): Branch {
    const { set, extensions, limit } = { ...branch, ...kept };
    this.accounts[rule].add(set.length, branch.extensions.length, branch.limit, 1);
    this.accounts[rule].add(set.length, extensions.length, limit, -1);
    return { set, extensions, limit };
  }

  close(): SearchCounts {
    const { features, largestCandidate } = this;
    const entries = Math.min(features, MAX_ENTRIES);
    const counts = Object.entries(this.accounts).map(([name, sets]) => ({ name, ...sets.count(entries) }));
    const line = (pick: (account: (typeof counts)[number]) => bigint) =>
      balance(Object.fromEntries(counts.map((account) => [account.name, pick(account)])));

    const bySize: SearchCounts['bySize'] = [];
    for (let size = 1; size <= entries; size++) {
      bySize.push(
        size === entries && features > entries
          ? { size, upTo: features, ...line((sets) => sets.total - sumOfCounts(sets.bySize.slice(0, size))) }
          : { size, ...line((sets) => sets.bySize[size]) },
      );
    }
    return { ...line((sets) => sets.total), bySize, largestCandidate };
  }
}

function balance({ total, examined, ...ruledOut }: Record<string, bigint>) {
  const unexplored = total - examined - sumOfCounts(Object.values(ruledOut));
  const skipped: Record<string, bigint> = { ...ruledOut, unexplored };
  return {
    total: `${total}`,
    examined: `${examined}`,
    skipped: Object.fromEntries(SKIP_RULES.map((rule) => [rule, `${skipped[rule]}`])) as Skipped,
  };
}

/** Numbers of sets: one for each size from 0 up to some bound, and one for all sizes. */
interface SetCounts {
  bySize: bigint[];
  total: bigint;
}

/**
 * Adds up families of sets. A family is one set of `size` features with any choice of `free` others, so
 * its sizes are counted by the polynomial x^size · (1 + x)^free. Adding one only tallies its shape: the
 * big integers wait until the end.
 */
class SetCounter {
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

function sumOfCounts(counts: bigint[]): bigint {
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
