import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import type { Part } from '../../../cohort/people/parts';
import type { Strata } from '../../../cohort/people/strata';
import { tally } from '../../../cohort/totals/tally';
import { sum } from '../../../common/arithmetic';
import type { Monitor } from '../../../common/progress';
import { singleQuantile } from '../../../stats/rates/comparisons';
import { conditionsOf, needsLabel } from '../../../stats/rates/criteria';
import { type Moments, momentsOf } from '../../../stats/rates/moments';
import { peopleTallied, pooledTally } from '../../../stats/rates/tally';
import { adjustedGap, differenceOf, signedVerdict } from '../../../stats/strata/gaps';
import { momentsByStratum, sizeOf } from '../../../stats/strata/moments';
import type { GroupAudit } from '../result';
import type { AdjustedPair, StrataAudit, StratumGap } from './result';

/** Nothing, where the reading has no two groups with a rate. */
export function auditStrata(
  cohort: Cohort,
  groups: Groups,
  { criterion, criteria, confidence, tolerance, groups: summaries }: GroupAudit,
  { name: column, categories, period, starts }: Strata,
  parts: Part[],
  monitor: Monitor,
): StrataAudit | undefined {
  const { clearest, widest } = criteria.find((audit) => audit.criterion === criterion)!;
  const lead = clearest ?? widest;
  if (!lead) return undefined;
  const { higher, lower } = lead;
  const z = singleQuantile(confidence);
  const tallies = parts.map((part) => {
    monitor({ stage: 'Comparing within strata' });
    return tally(cohort, groups, part);
  });
  const byCondition = momentsByStratum(tallies, criterion);
  const whole = pooledTally(tallies);
  const others = [...summaries.keys()].filter((group) => summaries[group].compared && group !== higher);
  const pairs = momentsOf(whole, criterion).flatMap((moments, at) =>
    others.map((other): AdjustedPair => {
      const { gap, p } = adjustedGap(whole, byCondition[at], higher, other, z);
      const pooled = differenceOf(moments, higher, other, z);
      return { condition: moments.condition, higher, lower: other, pooled, adjusted: gap, p };
    }),
  );
  const own = pairs.find((pair) => pair.condition === lead.condition && pair.lower === lower)!;

  const labels = needsLabel(criterion) ? [0, 1] : undefined;
  const strata = byCondition[conditionsOf(criterion).indexOf(lead.condition)].map((moments, at) => ({
    name: categories[at],
    start: starts?.[at],
    rows: peopleTallied(tallies[at], labels).all,
    moments,
  }));
  const smaller = ({ groups: all }: Moments): number => Math.min(sizeOf(all[higher]), sizeOf(all[lower]));
  // Reports cannot show that a group is absent, but one person is never both.
  const isKnown = groups.channel.isPlain && !cohort.label?.channel;
  const kept = strata.filter(({ moments, rows }) => (isKnown ? smaller(moments) > 0 : rows > 1));
  const each = kept.map(({ name, start, rows, moments }): StratumGap => {
    const gap = differenceOf(moments, higher, lower, z);
    // Survey weights are no people, so the smaller group is taken to have its share of the rows.
    const scale = cohort.surveyWeights ? rows / sum(moments.groups.map(sizeOf)) : 1;
    const fewest = Math.max(0, Math.round(scale * smaller(moments)) || 0);
    return { name, start, rows, fewest, gap, verdict: signedVerdict(gap, tolerance) };
  });
  const strict = singleQuantile(1 - (1 - confidence) / Math.max(1, kept.length));
  const isSure = ({ verdict, fewest }: StratumGap, at: number): boolean =>
    verdict === 'exceeds' &&
    fewest >= ENOUGH &&
    signedVerdict(differenceOf(kept[at].moments, higher, lower, strict), tolerance) === 'exceeds';
  const rowsOf = (some: { rows: number }[]): number => sum(some.map(({ rows }) => rows));
  return {
    column,
    period: period ?? null,
    ...own,
    each,
    leftOut: { strata: strata.length - kept.length, rows: rowsOf(strata) - rowsOf(kept) },
    exceeding: each.filter(isSure).map(({ name }) => name),
    otherPairs: pairs.filter((pair) => pair !== own),
  };
}

/** Far out in its tail, a score interval on fewer people errs much more often than it says. */
const ENOUGH = 30;
