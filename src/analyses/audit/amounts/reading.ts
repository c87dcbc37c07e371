import { headcountOf } from '../../../cohort/people/persons';
import { membershipsOf } from '../../../cohort/totals/memberships';
import { methodsOf } from '../../../cohort/totals/terms';
import { quotedColumn, say } from '../../../common/message';
import { noticeIf } from '../../../common/notice';
import { headcount, namesOf } from '../../../common/words';
import { amountTerms, standardizedDifference } from '../../../stats/influence/amounts';
import { meanOf, type Terms } from '../../../stats/influence/estimate';
import { type Median, medianDifference, medianOf } from '../../../stats/influence/median';
import { singleQuantile } from '../../../stats/rates/comparisons';
import { SMALL_GROUP } from '../../../stats/rates/naming';
import type { Interval } from '../../../stats/rates/results';
import { ranksOf } from '../../../stats/scores/ranks';
import type { Comparison } from '../options';
import { summarizeColumns } from '../summaries';
import { groupsNotices } from '../views';
import type { Judged } from './judge';
import { type AmountCohort, spanningAll } from './means';
import type { AmountReading, AmountVerdict, GroupAmounts } from './result';
import { amountStrata } from './strata';

/** For intervals that hold for every two of so many groups at once (Bonferroni). */
const pairsQuantile = (confidence: number, groups: number): number =>
  singleQuantile(1 - (2 * (1 - confidence)) / (groups * (groups - 1)));

/** All that a headline needs of one grouping. */
export function verdictOn(
  { amount }: AmountCohort,
  {
    groups,
    sizes,
    compared,
    reference,
    means,
    verdict,
    largest,
    difference,
    controls,
    fewest,
    raw,
    caveats,
  }: Judged,
  { tolerance, confidence }: Comparison,
): AmountVerdict {
  const sized = (group: number): Pick<GroupAmounts, 'name' | 'people'> => ({
    name: groups.names[group],
    people: Math.max(0, sizes[group]),
  });
  const named = largest?.shown.isNamed && largest.shown;
  const strict = pairsQuantile(confidence, compared.length - (largest?.untold.length ?? 0));
  return {
    column: amount.name,
    columns: namesOf(groups.columns),
    groupColumns: summarizeColumns(groups),
    ...{ verdict, tolerance, confidence, controls, fewest },
    gap: largest?.gap ?? null,
    hasPercent: means.isBase(reference),
    reference: groups.names[reference],
    groups: compared.map(sized),
    tooSmall: (largest?.untold ?? []).map((group) => groups.names[group]),
    isUndone: !!largest?.untold.length || caveats.some(({ effect }) => effect !== 'none'),
    ...(raw && {
      raw: {
        group: groups.names[raw.shown.group],
        other: groups.names[raw.shown.other],
        percent: raw.shown.percent,
      },
    }),
    named: named
      ? {
          group: groups.names[named.group],
          other: groups.names[named.other],
          percent: named.percent,
          difference: difference(named.group, named.other, strict),
          raw: means.difference(named.group, named.other, strict),
        }
      : null,
  };
}

export function readingOf(cohort: AmountCohort, judged: Judged, options: Comparison): AmountReading {
  const { values: numbers, truth: label } = cohort.amount;
  const { groups, sizes, compared, reference, means } = judged;
  const { rowWeights, terms, figure } = means;
  const [z, strict] = [
    singleQuantile(options.confidence),
    pairsQuantile(options.confidence, compared.length),
  ];
  const mean = (group: number, of?: Terms): Interval | null =>
    of ? figure([group], ([own]) => meanOf(rowWeights, own, of), z) : null;
  const inOrder = ranksOf(numbers);
  // A median is one person's amount, which a small group would not hide.
  const mediansOf = (group: number): (Median | null)[] =>
    methodsOf(groups).map((method) =>
      sizes[group] < SMALL_GROUP ? null : medianOf(rowWeights, membershipsOf(method, group), inOrder, z),
    );
  const ofReference = mediansOf(reference);

  const errors = label && numbers.map((amount, at) => amount - label.values[at]);
  const [signed, absolute] = errors ? [errors, errors.map(Math.abs)].map(amountTerms) : [];
  const unlabelled = errors && headcountOf(cohort, (at) => Number.isNaN(errors[at]));
  const figuresOf = (group: number): Omit<GroupAmounts, 'name' | 'people'> => {
    const medians = mediansOf(group);
    const against = (own: Median | null, at: number): Interval<number> | null =>
      own && ofReference[at] && medianDifference(rowWeights, own, ofReference[at]);
    return {
      mean: mean(group, terms),
      median: spanningAll(
        medians.map((own) => own && { estimate: own.estimate, low: own.low, high: own.high }),
      ),
      meanError: mean(group, signed),
      meanAbsoluteError: mean(group, absolute),
      toReference:
        group === reference
          ? null
          : {
              mean: means.difference(group, reference, z),
              percent: means.percent(group, reference, z),
              median: spanningAll(medians.map(against)),
            },
    };
  };
  const pair = clearestPair(judged, strict);
  const head = verdictOn(cohort, judged, options);
  return {
    ...head,
    adjusted: judged.adjusted?.(),
    label: label?.name ?? null,
    groups: compared.map((group, at) => ({ ...head.groups[at], ...figuresOf(group) })),
    higher: pair && groups.names[pair[0]],
    lower: pair && groups.names[pair[1]],
    difference: pair && means.difference(pair[0], pair[1], strict),
    standardized: pair && figure(pair, (both) => standardizedDifference(rowWeights, both, terms), strict),
    strata: pair && cohort.strata ? amountStrata(cohort, groups, pair, terms, z).strata : undefined,
    notices: [
      ...groupsNotices(cohort, groups),
      ...cohort.notices,
      ...judged.notices,
      ...noticeIf(
        unlabelled,
        'empty-label',
        say`Left out of the errors: ${cohort.persons ? 'rows of ' : ''}${headcount(unlabelled ?? 0)} with an empty ${quotedColumn(label?.name ?? '')}.`,
      ),
    ],
  };
}

/** The higher and the lower, whose difference has the highest lower limit. */
function clearestPair({ compared, means }: Judged, strict: number): number[] | null {
  let [pair, highest] = [null as number[] | null, -Infinity];
  for (const a of compared) {
    for (const b of compared) {
      // A lower limit is never above the difference itself, which spares most pairs their pass.
      if (a === b || means.estimateOf(a).value - means.estimateOf(b).value < Math.max(0, highest)) continue;
      const low = means.difference(a, b, strict)?.low ?? -Infinity;
      if (low > highest) [pair, highest] = [[a, b], low];
    }
  }
  return pair;
}
