import type { Sample } from '../../../table/values/variable';
import { Budget, type BudgetOptions } from '../budget';
import { hasDistinguishableRow } from '../cells';
import { mergeEqualRows } from '../merge';
import { MAX_WITNESSES, type Pruning, type Verdict, type Verification } from '../results';
import { Shortlist } from '../sets';
import { Examiner, type SearchRecord } from './examiner';
import { type Branch, Frontier, isEmpty } from './frontier';
import { fullSearch } from './full-search';
import { Ledger } from './ledger';

export interface VerifyOptions extends BudgetOptions {
  pruning: Pruning;
  maxFailures: number;
  /** How many sets the full search examines before it screens branches. It changes no witness. */
  screenAfter?: number;
}

/** Decides whether the sample has the trade-off under Feature Match, by searching for a witness. */
export function verify(sample: Sample, options: VerifyOptions): Verification {
  const { pruning, maxFailures } = options;
  const budget = new Budget('Searching feature sets', options);
  const record: SearchRecord = {
    ledger: new Ledger(sample.features.length),
    witnesses: new Shortlist(MAX_WITNESSES),
    failures: new Shortlist(maxFailures),
  };

  const root = rootBranch(sample, record.ledger);
  if (sample.label.categories.length === 1) {
    // The empty set already distinguishes every row.
    record.ledger.skip('distinguishable', root);
  } else if (!isEmpty(root)) {
    budget.spendOn(() => {
      const merged = mergeEqualRows(sample, budget.checkpoint);
      const examiner = new Examiner(merged, record, budget.checkpoint);
      if (pruning === 'paper') paperSearch(root, examiner);
      else fullSearch(root, examiner, options.screenAfter);
    });
  }

  const statistics = record.ledger.close();
  const witnesses = record.witnesses.items();
  return {
    verdict: verdictOf(witnesses.length, statistics.skipped.unexplored),
    witnesses,
    failures: record.failures.items(),
    search: { pruning, ...statistics, milliseconds: budget.elapsedMilliseconds() },
  };
}

/** Every non-empty set without a constant feature, which no row can need. */
function rootBranch({ features }: Sample, ledger: Ledger): Branch {
  const all = Uint32Array.from(features.keys());
  const extensions = all.filter((feature) => features[feature].categories.length > 1);
  return ledger.narrow('constant', { set: [], extensions: all, limit: Infinity }, { extensions });
}

function verdictOf(witnesses: number, unexplored: string): Verdict {
  if (witnesses > 0) return 'no-trade-off';
  return unexplored === '0' ? 'trade-off' : 'undecided';
}

/**
 * Algorithm 1 of Rastegarpanah, Crovella and Gummadi (2020): extend a set by each feature to the right of
 * its last one, unless some row is distinguishable under it.
 */
function paperSearch(root: Branch, examiner: Examiner): void {
  const frontier = new Frontier();
  frontier.add(root);
  for (let branch = frontier.take(); branch; branch = frontier.take()) {
    const { set, extensions, limit } = branch;
    extensions.forEach((feature, i) => {
      const child = { set: [...set, feature], extensions: extensions.subarray(i + 1), limit };
      const cells = examiner.examine(child.set);
      if (hasDistinguishableRow(cells)) examiner.record.ledger.skip('distinguishable', child);
      else frontier.add(child);
    });
  }
}
