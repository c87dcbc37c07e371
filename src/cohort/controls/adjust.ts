import { sum } from '../../common/arithmetic';
import { cached } from '../../common/cache';
import { quotedColumns, quotedValues, resting, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import type { Monitor } from '../../common/progress';
import { headcount, namesOf } from '../../common/words';
import { isKnownBeforehand } from '../../roles/controls';
import { amountInterval } from '../../stats/influence/amounts';
import { type Estimate, meanOf, minus, rateInterval, type Terms } from '../../stats/influence/estimate';
import type { Interval } from '../../stats/rates/results';
import { echoesIn } from '../../stats/regression/echoes';
import { adjustedMean, adjustedValue, contrastOf } from '../../stats/regression/estimates';
import { type Fit, fitOf, isTooRare, overlapsIn } from '../../stats/regression/fit';
import { explainedShares, type Pair, pairOf, unmatchedIn } from '../../stats/regression/likeness';
import { membershipsIn } from '../../stats/regression/problem';
import { oddsRatioInterval, shareInterval } from '../../stats/regression/ratios';
import { fitsOfFewer } from '../../stats/regression/steps';
import type { Cohort } from '../cohort';
import type { Groups } from '../groups/groups';
import { headcountOf } from '../people/persons';
import type { Adjusted, Adjusting } from './adjusted';
import { controlsFor, noFit, problemOf, requireAdjustable } from './problem';

export { requireAdjustable };

/** The share of the variance of the group that a control must explain to stand in for it: alone, and all together. */
const STANDS_IN = { alone: 1 / 3, together: 1 / 2 };

/** Compares the groups among people with the same controls. What is costly is worked out when it is first asked for. */
export function adjust(cohort: Cohort, groups: Groups, asked: Adjusting, monitor: Monitor): Adjusted {
  requireAdjustable(cohort);
  const { scale, compared } = asked;
  const [isRate, terms] = [scale === 'rate', scale === 'log' ? onLogs(asked.terms) : asked.terms];
  const controls = controlsFor(cohort, groups);
  const names = namesOf(controls);
  const problem = problemOf(cohort, groups, controls, { terms, isRate }, monitor);
  const fit = fitOf(problem);
  if ('fault' in fit) throw noFit(fit, controls);

  const { rowWeights } = problem;
  const kept = <Value>(slot: string, key: number[], make: () => Value, most = Infinity): Value =>
    cached(fit, slot, key, make, most);
  const mean = (group: number): Estimate | null => kept('mean', [group], () => adjustedMean(fit, group));
  const rawMean = (group: number): Estimate =>
    kept('raw', [group], () => meanOf(rowWeights, membershipsIn(problem, group), terms), 2);
  const contrast = (a: number, b: number): Estimate | null =>
    kept('contrast', [a, b], () => contrastOf(fit, a, b), 1);
  const pair = (a: number, b: number): Pair | undefined =>
    kept('pair', [a, b], () => pairOf(problem, [a, b]), 1);
  const difference = (a: number, b: number): Estimate | null =>
    isRate ? mean(a) && mean(b) && minus(mean(a)!, mean(b)!) : contrast(a, b);
  const interval = (estimate: Estimate | null, z: number): Interval<number> | null => {
    const found = estimate && (isRate ? rateInterval : amountInterval)(rowWeights, estimate, z);
    return found && found.estimate !== null ? { ...found, estimate: found.estimate } : null;
  };
  const valuesIn = (each?: Fit): (number | undefined)[] =>
    groups.names.map((_, group) =>
      each && compared.includes(group) && mean(group) ? adjustedValue(each, group) : undefined,
    );
  const unlogged = scale === 'log' && headcountOf(cohort, (at) => asked.terms.base[at] !== terms.base[at]);

  return {
    controls: names,
    mean,
    gap: (a, b, z) => interval(difference(a, b), z),
    rawGap: (a, b, z) => interval(minus(rawMean(a), rawMean(b)), z),
    oddsRatio: (a, b, z) =>
      isRate && interval(difference(a, b), z) ? oddsRatioInterval(fit, contrast(a, b), z) : null,
    percent(a, b, z) {
      if (scale !== 'log') return isRate ? null : shareInterval(rowWeights, contrast(a, b), mean(b), z);
      const gap = interval(contrast(a, b), z);
      return (
        gap && { estimate: Math.expm1(gap.estimate), low: Math.expm1(gap.low), high: Math.expm1(gap.high) }
      );
    },
    steps(a, b) {
      const values = kept('steps', [], () => [
        ...Array.from(fitsOfFewer(fit, names.length), valuesIn).reverse(),
        valuesIn(fit),
      ]);
      return names.map((control, at) => {
        const [first, second] = [values[at][a], values[at][b]];
        return { control, gap: first === undefined || second === undefined ? null : first - second };
      });
    },
    standIns(a, b) {
      const both = pair(a, b);
      const shares = both ? explainedShares(both, names.length) : [0];
      const alone = names
        .map((name, at) => ({ controls: [name], explained: shares[at] }))
        .filter(({ explained }) => explained > STANDS_IN.alone);
      const together = shares.at(-1)!;
      if (alone.length > 0) return alone.sort((x, y) => y.explained - x.explained);
      return together > STANDS_IN.together ? [{ controls: names, explained: together }] : [];
    },
    unmatched(a, b) {
      const both = pair(a, b);
      const byGroup = both && unmatchedIn(both, headsOf(cohort, terms));
      if (!byGroup) return null;
      const [first, second] = byGroup;
      const { share, control } = first.share >= second.share ? first : second;
      const shares = control < 0 ? explainedShares(both, names.length).slice(0, -1) : [];
      const cause = names[control < 0 ? shares.indexOf(Math.max(...shares)) : control];
      return { people: first.people + second.people, share, control: cause, byGroup };
    },
    echoes() {
      const areEchoes = echoesIn(problem, controls);
      const known = namesOf(cohort.controls!.filter(isKnownBeforehand));
      return controls
        .filter(({ name }, at) => areEchoes[at] && !known.includes(name))
        .map(({ name, isCurve }) => ({ control: name, isCurve }));
    },
    notices: [
      ...controls.flatMap(({ notices }) => notices),
      ...fitNotices(fit, headsOf(cohort, terms), names, groups, compared),
      ...noticeIf(
        unlogged,
        'not-positive',
        `Left out of the percentages: ${headcount(unlogged || 0)} with an amount of 0 or less.`,
      ),
    ],
  };
}

const onLogs = ({ value, base }: Terms): Terms => ({
  value: value.map((amount) => (amount > 0 ? Math.log(amount) : 0)),
  base: base.map((own, row) => (value[row] > 0 ? own : 0)),
});

/** The people that each row stands for. Someone with several rows is spread over them. */
function headsOf({ rows, counts, persons }: Cohort, { base }: Terms): Float64Array {
  const heads = counts ?? new Float64Array(rows.length).fill(1);
  if (!persons) return heads;
  const own = new Float64Array(persons.count);
  persons.codes.forEach((person, row) => (own[person] += base[row] ? heads[row] : 0));
  return heads.map((head, row) => head / (own[persons.codes[row]] || 1));
}

function fitNotices(
  fit: Fit,
  heads: Float64Array,
  controls: string[],
  groups: Groups,
  compared: number[],
): Notice[] {
  const named = (some: Iterable<number>): ReturnType<typeof quotedColumns> =>
    quotedColumns([...some].map((at) => controls[at]));
  const { separation, included } = fit;
  if (!included.includes(1) && isTooRare(fit.problem)) {
    const message = say`There is no adjusted gap: one of the decisions is too rare to compare among people who are alike in ${quotedColumns(controls)}.`;
    return [{ code: 'decision-too-rare', message }];
  }
  const certain = sum(heads.filter((_, row) => separation.rows[row] !== 0));
  const lost = quotedValues(compared.filter((group) => !included[group]).map((group) => groups.names[group]));
  const overlaps = new Map(
    overlapsIn(fit.problem, fit.solution).map((each) => [each.controls.join(), each.controls]),
  );
  return [
    ...[...overlaps.values()].map((some) => ({
      code: 'controls-overlap',
      message: say`${named(some)} in part say the same, and that part is counted once.`,
    })),
    ...noticeIf(
      separation.controls.size > 0,
      'control-certain',
      resting(
        [certain],
        say`With some values of ${named(separation.controls)} everyone has the same decision, so those people count as having no gap.`,
        '',
      ),
    ),
    ...noticeIf(
      compared.some((group) => !included[group]),
      'group-unresolved',
      groups.channel.isPlain
        ? say`There is no adjusted gap for ${lost}: being in that group cannot be told apart from ${quotedColumns(controls)}.`
        : say`There is no adjusted gap for ${lost}: among people who are alike in ${quotedColumns(controls)}, the noise hides who is in that group.`,
    ),
  ];
}
