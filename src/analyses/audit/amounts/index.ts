import type { Amount, Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { headcountOf } from '../../../cohort/people/persons';
import { membershipsOf } from '../../../cohort/totals/memberships';
import { tally } from '../../../cohort/totals/tally';
import { methodsOf, rowWeightsOf } from '../../../cohort/totals/terms';
import { quotedColumn, say } from '../../../common/message';
import { noticeIf } from '../../../common/notice';
import type { Monitor } from '../../../common/progress';
import { headcount, namesOf } from '../../../common/words';
import { amountInterval, amountTerms, standardizedDifference } from '../../../stats/influence/amounts';
import { type Estimate, meanOf, minus, type RowWeights, type Terms } from '../../../stats/influence/estimate';
import { singleQuantile } from '../../../stats/rates/comparisons';
import { spanning } from '../../../stats/rates/intervals';
import type { Interval } from '../../../stats/rates/results';
import { headcountByReport } from '../../../stats/rates/tally';
import type { Comparison } from '../options';
import { reportedGroupings } from '../overall';
import { comparedIn, groupsBehind, viewNotices } from '../views';
import type { Amounts } from './result';
import { amountStrata } from './strata';

export function auditAmounts(
  cohort: Cohort & { amount: Amount },
  options: Comparison,
  monitor: Monitor,
): Amounts {
  const { name, values: numbers, truth: label } = cohort.amount;
  groupsBehind(cohort, [], 'Comparing amounts');
  const [rowWeights, terms, z] = [
    rowWeightsOf(cohort),
    amountTerms(numbers),
    singleQuantile(options.confidence),
  ];
  const [{ groups, compared, pair, strict }] = reportedGroupings(cohort)
    .map((each) => {
      monitor({ stage: 'Comparing amounts' });
      return clearestIn(each, comparedIn(options, each), rowWeights, terms, options.confidence);
    })
    .sort((a, b) => b.least - a.least);
  /** A figure of some groups, by every method of estimating them. */
  const figure = (
    some: number[],
    estimate: (memberships: Float64Array[]) => Estimate,
    quantile = z,
  ): Interval | null => {
    const each = methodsOf(groups).map((method) =>
      amountInterval(rowWeights, estimate(some.map((group) => membershipsOf(method, group))), quantile),
    );
    return each.every((interval) => interval !== null) ? each.reduce(spanning) : null;
  };
  const mean = (group: number, of?: Terms): Interval | null =>
    of ? figure([group], ([own]) => meanOf(rowWeights, own, of)) : null;

  const errors = label && numbers.map((amount, at) => amount - label.values[at]);
  const [signed, absolute] = errors ? [errors, errors.map(Math.abs)].map(amountTerms) : [];
  const unlabelled = errors && headcountOf(cohort, (at) => Number.isNaN(errors[at]));
  const everyone = tally({ ...cohort, decisions: [{ chances: new Uint8Array(numbers.length) }] }, groups);
  const sizes = groups.channel.invert(headcountByReport(everyone));
  const memberships = pair?.map((group) => membershipsOf(groups, group));
  return {
    column: name,
    label: label?.name ?? null,
    columns: namesOf(groups.columns),
    confidence: options.confidence,
    groups: compared.map((group) => ({
      name: groups.names[group],
      people: Math.max(0, sizes[group]),
      mean: mean(group, terms),
      meanError: mean(group, signed),
      meanAbsoluteError: mean(group, absolute),
    })),
    higher: pair && groups.names[pair[0]],
    lower: pair && groups.names[pair[1]],
    difference:
      pair &&
      figure(pair, ([a, b]) => minus(meanOf(rowWeights, a, terms), meanOf(rowWeights, b, terms)), strict),
    standardized: pair && figure(pair, (both) => standardizedDifference(rowWeights, both, terms), strict),
    strata:
      memberships && cohort.strata
        ? amountStrata(cohort.strata, cohort, groups, memberships, terms, z)
        : undefined,
    notices: [
      ...viewNotices(cohort, groups),
      ...cohort.notices,
      ...noticeIf(
        unlabelled,
        'empty-label',
        say`Left out of the errors: ${cohort.persons ? 'rows of ' : ''}${headcount(unlabelled ?? 0)} with an empty ${quotedColumn(label?.name ?? '')}.`,
      ),
    ],
  };
}

interface Clearest {
  groups: Groups;
  compared: number[];
  /** The higher and the lower, the lower limit of their difference, and its quantile. */
  pair: number[] | null;
  least: number;
  strict: number;
}

function clearestIn(
  groups: Groups,
  compared: number[],
  rowWeights: RowWeights,
  terms: Terms,
  confidence: number,
): Clearest {
  const strict = singleQuantile(1 - (2 * (1 - confidence)) / (compared.length * (compared.length - 1)));
  const means = compared.map((group) => meanOf(rowWeights, membershipsOf(groups, group), terms));
  const clearest: Clearest = { groups, compared, pair: null, least: -Number.MAX_VALUE, strict };
  means.forEach((higher, a) =>
    means.forEach((lower, b) => {
      // A lower limit is never above the difference itself, which spares most pairs their pass.
      if (a === b || higher.value - lower.value < Math.max(0, clearest.least)) return;
      const least = amountInterval(rowWeights, minus(higher, lower), strict)?.low ?? -Infinity;
      if (least > clearest.least) Object.assign(clearest, { least, pair: [compared[a], compared[b]] });
    }),
  );
  return clearest;
}
