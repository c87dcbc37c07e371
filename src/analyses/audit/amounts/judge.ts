import type { Groups } from '../../../cohort/groups/groups';
import { tally } from '../../../cohort/totals/tally';
import { flagHint, quotedColumn, quotedColumns, quotedValues, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import { factChange } from '../../../options/changes';
import { firstReports } from '../../../stats/channels/reports';
import { amountInterval } from '../../../stats/influence/amounts';
import { meanOf, minus } from '../../../stats/influence/estimate';
import { type LargestGap, largestGap } from '../../../stats/influence/largest-gap';
import { singleQuantile } from '../../../stats/rates/comparisons';
import type { AuditVerdict } from '../../../stats/rates/results';
import { headcountByReport } from '../../../stats/rates/tally';
import { caveatIf, groupCaveats } from '../caveats';
import { anchorsOf, type Comparison, isToHighestRate } from '../options';
import type { Caveat } from '../result';
import { comparedIn } from '../views';
import { type AmountCohort, type Means, meansOf } from './means';
import { strataCaveats } from './strata';

/** What one grouping's amounts come to. The rest is worked out only for the one that leads. */
export interface Judged {
  groups: Groups;
  sizes: ArrayLike<number>;
  compared: number[];
  reference: number;
  means: Means;
  verdict: AuditVerdict;
  /** Null where no percentage can be told. */
  largest: LargestGap | null;
  caveats: Caveat[];
}

export function judge(cohort: AmountCohort, groups: Groups, options: Comparison, monitor: Monitor): Judged {
  const compared = comparedIn(options, groups);
  const means = meansOf(cohort, groups, monitor);
  const counted = tally({ ...cohort, decisions: [{ chances: new Uint8Array(cohort.rows.length) }] }, groups);
  const sizes = groups.channel.invert(headcountByReport(counted));
  const [reference] = isToHighestRate(groups)
    ? compared.toSorted((a, b) => means.estimateOf(b).value - means.estimateOf(a).value)
    : anchorsOf(groups, sizes, { ...options, compared });
  // Between two others, a gap is a share of the larger group's amount.
  const order = compared.toSorted(
    (a, b) => Number(b === reference) - Number(a === reference) || sizes[b] - sizes[a],
  );
  const largest = means.isBase(order[0]) ? largestGap(means.percent, order, options) : null;
  const own = { groups, sizes, compared, reference, means, largest };
  const verdict = largest?.verdict ?? 'inconclusive';
  return {
    ...own,
    verdict,
    caveats: [
      ...groupCaveats(groups, counted),
      ...untoldCaveats(own),
      ...(verdict === 'within' ? nonReporterCaveats(own, options) : []),
      ...(verdict !== 'exceeds' && largest && cohort.strata ? strataCaveats(cohort, own, options) : []),
    ],
  };
}

export type Compared = Omit<Judged, 'verdict' | 'caveats'>;

function untoldCaveats({ groups: { names, columns }, compared, largest }: Compared): Caveat[] {
  if (!largest?.untold.length) return [];
  const compare = compared.filter((group) => !largest.untold.includes(group)).map((group) => names[group]);
  const untold = largest.untold.map((group) => names[group]);
  const settings = columns.length === 1 ? factChange(columns[0].name, { compare }) : { compare };
  return [
    {
      code: 'group-untold',
      effect: 'unsettled',
      message: say`These rows are too few to tell the gap for ${quotedValues(untold, 4)}. You can compare the others alone${flagHint('compare')}.`,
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
