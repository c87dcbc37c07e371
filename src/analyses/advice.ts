import type { Metric } from '../tradeoff/held-out/evaluator';
import { areWithin, type Losses } from '../tradeoff/held-out/test-set';
import { featureNames } from './examples';
import type { Selection } from './selection';

/** The one recommendation, with which both the ways of asking and `minimize` open. */
export interface Advice {
  kind: 'search-longer' | 'nothing-helps' | 'keep-all' | 'drop';
  label: string;
  /** The columns to keep, in order of worth, and the others that were tried. */
  features: string[];
  dropped: string[];
  /** A set must stay within `maxLoss` in each of these. */
  metrics: readonly Metric[];
  maxLoss: number;
  /** What those columns lose against the best model found, or against every column if that may be more. */
  losses: Losses;
  /** The people who tested it, and whether that is everyone, a quarter at a time. */
  tested: number;
  isCrossValidated: boolean;
  /** Fewer columns that may do, though the rows cannot show it: how many, and what they may lose. */
  unproven?: { columns: number; losses: Losses };
  /** The AUC of every column, where they rank people although accuracy alone finds little use for them. */
  ranking?: number;
}

const NO_LOSS = { estimate: 0, low: 0, high: 0 };

export function adviceFrom({ search, few, chosen, costs }: Selection): Advice {
  const { study, judges, gains, steps, everything } = search;
  const { metrics, maxLoss } = study.options;
  const [{ set }] = chosen;
  const hasGain = gains.length > 0;
  const doubtful = steps
    .slice(0, hasGain ? Math.max(few, 0) : 0)
    .map((fits) => ({ columns: fits[0].set.length, losses: search.losses(fits) }))
    .filter(({ losses }) => areWithin(losses, maxLoss, 'low') && !areWithin(losses, maxLoss));
  const unproven =
    doubtful.find(({ losses }) => areWithin(losses, maxLoss, 'estimate')) ??
    (search.isWhole(chosen) ? doubtful.at(-1) : undefined);
  const isRanking = !metrics.includes('auc') && search.onlyRanks;
  const kept = set.length < costs.length ? 'drop' : 'keep-all';
  return {
    kind: few < 0 ? 'search-longer' : hasGain ? kept : 'nothing-helps',
    label: study.examples.label.name,
    features: featureNames(study.examples, set),
    dropped: featureNames(
      study.examples,
      [...costs.keys()].filter((feature) => !set.includes(feature)),
    ),
    metrics,
    maxLoss,
    losses: search.isWhole(chosen)
      ? Object.fromEntries(metrics.map((metric) => [metric, NO_LOSS]))
      : search.losses(chosen),
    tested: judges.evaluator.people,
    isCrossValidated: judges.rotations > 1,
    ...(unproven && { unproven }),
    ...(isRanking && { ranking: judges.measure('auc', everything).estimate }),
  };
}
