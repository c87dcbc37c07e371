import { adjust } from '../../../cohort/controls/adjust';
import type { Adjusted as Fitted } from '../../../cohort/controls/adjusted';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import { singleQuantile } from '../../../stats/rates/comparisons';
import { turned } from '../../../stats/rates/intervals';
import { caveatIf } from '../caveats';
import { controlCaveats } from '../controls/caveats';
import { everyPair, overlapOf, stepsOf } from '../controls/figures';
import type { Step } from '../controls/result';
import type { Comparison } from '../options';
import { smallAmong } from '../small-groups';
import { amountName } from './finding';
import { type Judgement, largestPercent } from './largest';
import type { AmountCohort, Compared } from './means';

/** The verdict among people who are alike. There is none where the only control is the group's own column. */
export function judgeAdjusted(
  cohort: AmountCohort,
  own: Compared,
  options: Comparison,
  monitor: Monitor,
): Judgement | undefined {
  const { groups, sizes, compared, reference, means } = own;
  const { names } = groups;
  const fit = (scale: 'amount' | 'log'): Fitted =>
    adjust(cohort, groups, { scale, terms: means.terms, compared }, monitor);
  const inUnits = fit('amount');
  if (inUnits.controls.length === 0) return undefined;
  const isOnLogs = cohort.amount.values.every((value, at) => value > 0 || cohort.counts?.[at] === 0);
  const inPercent = isOnLogs ? fit('log') : inUnits;
  const percent: Fitted['percent'] = (group, other, z) =>
    means.isBase(other) ? inPercent.percent(group, other, z) : null;
  const small = smallAmong(compared, sizes, reference);
  const ofAll = largestPercent(percent, own, options);
  const largest =
    small.length === 0 || ofAll?.verdict === 'exceeds' ? ofAll : largestPercent(percent, own, options, small);
  const untold = largest?.untold ?? [];
  const raw = largestPercent(means.percent, own, options, small);
  // One huge amount at a level of its own is most of the variance, until logs are taken.
  const echoes = [...inPercent.echoes(), ...inUnits.echoes().filter(({ isCurve }) => isCurve)];

  const z = singleQuantile(options.confidence);
  const others = compared.filter((group) => group !== reference);
  const shown = largest?.shown ?? {
    group: others.reduce((a, b) => (sizes[b] > sizes[a] ? b : a)),
    other: reference,
  };
  const isLower =
    (largest?.shown.percent ?? inUnits.gap(shown.group, shown.other, z) ?? { estimate: 0 }).estimate <= 0;
  const [a, b] = isLower ? [shown.other, shown.group] : [shown.group, shown.other];
  const isWithin = largest?.verdict === 'within';
  const told = compared.filter((group) => !untold.includes(group));
  const overlap = {
    controls: inUnits.controls,
    reference: names[reference],
    pair: [names[a], names[b]] as [string, string],
    ...overlapOf([inUnits], [[a, b], ...(isWithin ? everyPair(told) : [])], names, sizes, small),
    tooSmall: untold.map((group) => names[group]),
    leaks: [...new Set(echoes.map(({ control }) => control))],
  };
  const percentSteps = (): Step[] => {
    if (!largest || !isLower) return [];
    const last = turned(largest.shown.percent);
    const raw = inPercent.rawGap(a, b, z);
    const base = inUnits.mean(a)!.value;
    const share = (gap: number): number =>
      isOnLogs ? -Math.sign(gap) * Math.expm1(-Math.abs(gap)) : gap / base;
    const first = raw && { estimate: share(raw.estimate), low: share(raw.low), high: share(raw.high) };
    return stepsOf(inPercent, [a, b], first, last).map(({ control, gap }) => ({
      control,
      gap: !gap || 'low' in gap ? gap : { estimate: share(gap.estimate) },
    }));
  };
  return {
    largest,
    raw,
    difference: inUnits.gap,
    notices: inUnits.notices,
    caveats: [
      ...controlCaveats(overlap, cohort, amountName({ column: cohort.amount.name }), namesOf(groups.columns)),
      // Logs play down a gap among the few with the largest amounts.
      ...caveatIf(
        isWithin && isOnLogs && largestPercent(inUnits.percent, own, options, untold)?.verdict === 'exceeds',
        'gap-in-means',
        'unsettled',
        'The typical gap is small, but the gap in the means clearly exceeds the tolerance.',
      ),
    ],
    controls: inUnits.controls,
    fewest: overlap.fewest,
    adjusted: () => ({
      ...overlap,
      isOnLogs,
      percentSteps: percentSteps(),
      groups: others.map((group) => ({
        name: names[group],
        gap: inUnits.gap(group, reference, z),
        oddsRatio: null,
        percent: percent(group, reference, z),
        raw: inUnits.rawGap(group, reference, z),
      })),
      steps: stepsOf(inUnits, [a, b], inUnits.rawGap(a, b, z), inUnits.gap(a, b, z)),
    }),
  };
}
