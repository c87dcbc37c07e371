import type { Groups } from '../../../cohort/groups/groups';
import { tally } from '../../../cohort/totals/tally';
import { flagHint, quotedColumn, quotedColumns, quotedValues, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import { factChange } from '../../../options/changes';
import { firstReports } from '../../../stats/channels/reports';
import { amountInterval } from '../../../stats/influence/amounts';
import { meanOf, minus } from '../../../stats/influence/estimate';
import { singleQuantile } from '../../../stats/rates/comparisons';
import type { AuditVerdict } from '../../../stats/rates/results';
import { headcountByReport } from '../../../stats/rates/tally';
import { caveatIf, groupCaveats } from '../caveats';
import { anchorsOf, type Comparison, isToHighestRate } from '../options';
import type { Caveat } from '../result';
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
  const counted = tally({ ...cohort, decisions: [{ chances: new Uint8Array(cohort.rows.length) }] }, groups);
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
    ...untoldCaveats(own, judged),
    ...(verdict === 'within' ? nonReporterCaveats(own, options) : []),
  ];
  return { ...own, ...judged, verdict, caveats };
}

function judgeRaw(own: Compared, options: Comparison): Judgement {
  const largest = largestPercent(own.means.percent, own, options);
  return { largest, difference: own.means.difference, caveats: [], notices: [], controls: [] };
}

function untoldCaveats({ groups: { names, columns }, compared }: Compared, { largest }: Judgement): Caveat[] {
  if (!largest?.untold.length) return [];
  const compare = compared.filter((group) => !largest.untold.includes(group)).map((group) => names[group]);
  const untold = largest.untold.map((group) => names[group]);
  const settings = columns.length === 1 ? factChange(columns[0].name, { compare }) : { compare };
  return [
    {
      code: 'group-untold',
      effect: 'unsettled',
      message: say`These rows are too few to tell the gap where ${quotedColumns(namesOf(columns))} is ${quotedValues(untold, 4)}. You can compare the others alone${flagHint('compare')}.`,
      answers: [{ title: `Compare only the ${compare.length} groups that are large enough`, settings }],
    },
  ];
}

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
