import type { Branch } from './frontier';
import { SetCounter, sumOfCounts } from './set-counter';
import { SKIP_RULES, type SearchStatistics, type Skipped, type SkipRule } from './verification';

type Rule = Exclude<SkipRule, 'unexplored'>;
type Account = Rule | 'examined' | 'total';
type SetCounts = Omit<SearchStatistics, 'pruning' | 'milliseconds'>;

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

  close(): SetCounts {
    const { features, largestCandidate } = this;
    const entries = Math.min(features, MAX_ENTRIES);
    const counts = Object.entries(this.accounts).map(([name, sets]) => ({ name, ...sets.count(entries) }));
    const line = (pick: (account: (typeof counts)[number]) => bigint) =>
      balance(Object.fromEntries(counts.map((account) => [account.name, pick(account)])));

    const bySize: SetCounts['bySize'] = [];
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
