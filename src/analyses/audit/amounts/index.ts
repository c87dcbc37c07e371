import type { Cohort } from '../../../cohort/cohort';
import { unlessRefused } from '../../../common/errors';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import { tableCaveats } from '../caveats';
import { doubtsUnder } from '../open-readings';
import type { Comparison } from '../options';
import { reportedGroupings } from '../overall';
import { smallGroupCaveats } from '../small-groups';
import { type Caveat, SEVERITY, type Verdict, verdictUnder } from '../verdict';
import { groupsBehind } from '../views';
import { judge, type Judged, sameAmountCaveats, sizedOf } from './judge';
import type { AmountCohort } from './means';
import { readingOf, verdictOn } from './reading';
import type { Amounts } from './result';

/** `beside` is what the table's decisions come to, where the amounts lead them. */
export async function auditAmounts(
  cohort: AmountCohort,
  options: Comparison,
  monitor: Monitor,
  beside: Caveat[] = [],
): Promise<Amounts> {
  groupsBehind(cohort, [], 'Comparing amounts');
  const readingsOf = (own: AmountCohort): Judged[] =>
    reportedGroupings(own)
      .map((groups) => judge(own, groups, options, monitor))
      .sort(
        (a, b) =>
          severityOf(b) - severityOf(a) ||
          explained(b) - explained(a) ||
          (b.largest?.gap.low ?? 0) - (a.largest?.gap.low ?? 0),
      );
  const standing = (own: AmountCohort, all: Judged[], more: Caveat[] = []): Verdict =>
    verdictUnder(all[0].verdict, [
      ...more,
      ...tableCaveats(own, false),
      ...sameAmountCaveats(own),
      ...all.flatMap(({ caveats }) => caveats),
      // A failure stands, whichever groups were too small to compare.
      ...(all[0].verdict === 'exceeds' ? [] : smallGroupCaveats(all.map(sizedOf))),
    ]);

  const readings = readingsOf(cohort);
  const [lead, ...others] = readings;
  const doubts = standing(cohort, readings, beside).isPass
    ? await doubtsUnder(cohort, cohort.questions, {
        subject: 'Amounts',
        isPass: ({ having: { amount } }: Cohort) => !!amount && standing(amount, readingsOf(amount)).isPass,
        differing: () => differingColumns(cohort, options, monitor),
      })
    : undefined;
  const reading = readingOf(cohort, lead, options);
  const { column: amount, columns, gap, controls } = reading;
  return {
    ...reading,
    overall: {
      ...standing(cohort, readings, [...(doubts?.caveats ?? []), ...beside]),
      ...{ amount, columns, gap },
      ...(controls.length > 0 && { controls }),
    },
    otherReadings: others.map((other) => verdictOn(cohort, other, options)),
    questions: [...(doubts?.questions ?? []), ...cohort.questions],
  };
}

/** How large the raw gap surely is, where controls leave none that clearly exceeds. */
const explained = ({ verdict, raw }: Judged): number => (verdict === 'exceeds' ? 0 : (raw?.gap.low ?? 0));

const severityOf = ({ verdict }: Judged): number => SEVERITY[verdict];

/** The columns that are not audited and by which there is a clear gap, the widest first. */
function differingColumns(cohort: AmountCohort, options: Comparison, monitor: Monitor): string[] {
  return cohort.unaudited
    .flatMap(({ column, groups }) => {
      const own = namesOf(cohort.controls).includes(column) ? undefined : groups();
      const { largest } =
        (own && unlessRefused(() => judge({ ...cohort, strata: undefined }, own, options, monitor))) ?? {};
      return largest?.verdict === 'exceeds' ? { column, least: largest.gap.low } : [];
    })
    .sort((a, b) => b.least - a.least)
    .map(({ column }) => column);
}
