import type { Groups } from '../../../cohort/groups/groups';
import { quotedColumn, quotedColumns, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import { firstReports } from '../../../stats/channels/reports';
import { amountInterval } from '../../../stats/influence/amounts';
import { meanOf, minus } from '../../../stats/influence/estimate';
import { singleQuantile } from '../../../stats/rates/comparisons';
import type { AuditVerdict } from '../../../stats/rates/results';
import { headcountByReport } from '../../../stats/rates/tally';
import { caveatIf, groupCaveats } from '../caveats';
import { anchorsOf, type Comparison, isToHighestRate } from '../options';
import type { Caveat } from '../result';
import type { Sized } from '../small-groups';
import { tallyPeople } from '../summaries';
import { comparedIn } from '../views';
import { judgeAdjusted } from './adjusted';
import { type Judgement, largestPercent } from './largest';
import { type AmountCohort, type Compared, meansOf } from './means';
import { strataCaveats } from './strata';

/** What one grouping's amounts come to. The rest is worked out only for the one that leads. */
export type Judged = Compared & Judgement & { verdict: AuditVerdict };

export function judge(cohort: AmountCohort, groups: Groups, options: Comparison, monitor: Monitor): Judged {
  const compared = comparedIn(options, groups);
  const means = meansOf(cohort, groups, monitor);
  const counted = tallyPeople(cohort, groups);
  const sizes = groups.channel.invert(headcountByReport(counted));
  const [reference] = isToHighestRate(groups)
    ? compared.toSorted((a, b) => means.estimateOf(b).value - means.estimateOf(a).value)
    : anchorsOf(groups, sizes, { ...options, compared });
  const own = { groups, sizes, compared, reference, means };
  const judged = (cohort.controls && judgeAdjusted(cohort, own, options, monitor)) ?? judgeRaw(own, options);
  const verdict = judged.largest?.verdict ?? 'inconclusive';
  const caveats = [
    ...groupCaveats(groups, counted),
    ...judged.caveats,
    ...(cohort.strata && verdict !== 'exceeds' ? strataCaveats(cohort, own, judged, options) : []),
    ...(verdict === 'within' ? nonReporterCaveats(own, options) : []),
  ];
  return { ...own, ...judged, verdict, caveats };
}

function judgeRaw(own: Compared, options: Comparison): Judgement {
  const largest = largestPercent(own.means.percent, own, options);
  return { largest, difference: own.means.difference, caveats: [], notices: [], controls: [] };
}

export const sizedOf = ({ groups: { names, columns }, sizes, compared, largest }: Judged): Sized => ({
  columns: namesOf(columns),
  groups: names.length,
  compared: compared.map((group) => ({ name: names[group], size: sizes[group] })),
  tooSmall: (largest?.untold ?? []).map((group) => names[group]),
});

/** Those who did not report are a mixture of the groups, so a mean outside all of theirs says that they are unlike them. */
function nonReporterCaveats({ groups, means }: Compared, { confidence }: Comparison): Caveat[] {
  const { rowWeights, terms } = means;
  const silent = Float64Array.from(firstReports(groups.reports), (report) =>
    Number(report === groups.names.length),
  );
  if (!silent.includes(1)) return [];
  const own = meanOf(rowWeights, silent, terms);
  const gaps = [...groups.names.keys()].flatMap(
    (group) =>
      amountInterval(rowWeights, minus(own, means.estimateOf(group)), singleQuantile(confidence)) ?? [],
  );
  return caveatIf(
    gaps.length > 0 && (gaps.every(({ low }) => low > 0) || gaps.every(({ high }) => high < 0)),
    'non-reporters-differ',
    'unsettled',
    say`Those who did not report ${quotedColumns(namesOf(groups.columns))} have amounts unlike those of every group that did.`,
  );
}

export function sameAmountCaveats({ amount: { name, values } }: AmountCohort): Caveat[] {
  return caveatIf(
    values.every((value) => value === values[0]),
    'one-amount',
    'unsettled',
    say`${quotedColumn(name)} is the same for everyone, so no gap could show.`,
  );
}
