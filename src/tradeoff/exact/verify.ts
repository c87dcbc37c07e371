import type { Sample } from '../../table/values/variable';
import { Budget, type BudgetOptions } from './budget';
import { Examiner, type SearchRecord } from './examiner';
import { isEmpty, type Branch } from './frontier';
import { fullSearch } from './full-search';
import { Ledger } from './ledger';
import { mergeEqualRows } from './merge';
import { paperSearch } from './paper-search';
import { Shortlist } from './shortlist';
import { MAX_WITNESSES, type Pruning, type Verdict, type Verification } from './verification';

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
