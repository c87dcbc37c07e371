import type { Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { tallyBands } from '../../../cohort/totals/tally';
import { countUpTo, sum } from '../../../common/arithmetic';
import type { Monitor } from '../../../common/progress';
import { auditCriterion } from '../../../stats/rates/audit';
import type { AuditOptions } from '../../../stats/rates/comparisons';
import { type Criterion, needsLabel } from '../../../stats/rates/criteria';
import { auditRatio } from '../../../stats/rates/ratio';
import type { GroupRate, Interval } from '../../../stats/rates/results';
import { headcountByReport, peopleByReport } from '../../../stats/rates/tally';
import { anchorsOf } from '../options';
import type { CurvePoint } from './result';

export interface Sweep {
  scores: Float64Array;
  cutOffs: number[];
  below: boolean;
  criterion: Criterion;
}

export const resolvedRate = ({ estimate, low, high, unresolved }: GroupRate): Interval => ({
  estimate: unresolved ? null : estimate,
  low,
  high,
});

export function curveOf(
  cohort: Cohort,
  groups: Groups,
  { scores, cutOffs, below, criterion }: Sweep,
  options: AuditOptions & { compared: number[] },
  monitor: Monitor,
): CurvePoint[] {
  const codes = new Uint32Array(scores.length).map((_, row) => countUpTo(cutOffs, scores[row]));
  const tallyOf = tallyBands(cohort, groups, codes, cutOffs.length + 1);
  const people = headcountByReport(
    tallyOf(() => true),
    needsLabel(criterion) ? [0, 1] : undefined,
  );
  const anchors = anchorsOf(groups, groups.channel.invert(people), options);
  return cutOffs.map((threshold, at) => {
    monitor({ stage: 'Trying each cut-off', fraction: at / cutOffs.length });
    const counted = tallyOf((band) => band > at !== below);
    const { verdict, gap, conditions, clearest, named } = auditCriterion(counted, criterion, {
      ...options,
      anchors,
    });
    const { estimate, low, high } = auditRatio(counted, {
      ...options,
      reference: options.compared[0],
      floor: 0,
    });
    const { condition, rates } =
      conditions.find((each) => each.condition === (named ?? clearest)?.condition) ?? conditions[0];
    const isKnown = conditions.every((each) =>
      options.compared.every((group) => !each.rates[group].unresolved),
    );
    return {
      threshold,
      flagged: sum(counted.people.map(([, ones]) => sum(ones))) / sum(peopleByReport(counted)),
      verdict,
      gap: isKnown ? gap : { ...gap, estimate: null },
      named: named
        ? { ...named, higher: groups.names[named.higher], lower: groups.names[named.lower] }
        : null,
      ratio: { estimate, low, high },
      condition,
      rates: options.compared.map((group) => resolvedRate(rates[group])),
    };
  });
}
