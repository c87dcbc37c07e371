import type { Cohort, Score } from '../../../cohort/cohort';
import { rowWeightsOf } from '../../../cohort/totals/terms';
import { cached } from '../../../common/cache';
import { UserError } from '../../../common/errors';
import { flagHint, quotedColumn, say } from '../../../common/message';
import { noticeIf } from '../../../common/notice';
import type { Monitor } from '../../../common/progress';
import { ifFew } from '../../../common/subtraction';
import { namesOf } from '../../../common/words';
import { UNLABELLED } from '../../../stats/rates/tally';
import { cutOffsOf, isProbability, ranksOf } from '../../../stats/scores/ranks';
import { type Comparison, criterionOf } from '../options';
import { reportedGroupings } from '../overall';
import type { GroupAudit } from '../result';
import { labelWords, tallyPeople, unlabelledNotices } from '../summaries';
import { comparedIn, fewestIn, groupsBehind, viewNotices } from '../views';
import { scoresByGroup } from './by-group';
import { curveOf } from './curve';
import type { CurvePoint, Scores } from './result';

type Scored = Cohort & { score: Score };

/** `lead` is the audit's leading reading, if there are decisions. A move along the curve changes nothing else. */
export function auditScores(
  cohort: Scored,
  options: Comparison,
  monitor: Monitor,
  lead?: GroupAudit,
): Scores {
  const { identity, threshold = null } = cohort.score;
  const read = (): Scores => readScores(cohort, options, monitor, lead);
  const key = [
    options.tolerance,
    options.confidence,
    options.criterion,
    lead?.prediction,
    lead?.criterion,
    lead?.groupColumns,
    cohort.groupings.map(({ reference }) => reference),
  ];
  const known = cached(identity, 'scores', [key, threshold === null], read);
  const isOnCurve = threshold === null || known.curve.some((point) => point.threshold === threshold);
  return isOnCurve ? { ...known, threshold } : read();
}

/** With no decisions, the surest gap picks the group column. */
function readScores(cohort: Scored, chosen: Comparison, monitor: Monitor, lead?: GroupAudit): Scores {
  const { name, values: scores, threshold = null, below = false } = cohort.score;
  groupsBehind(cohort, [], 'Comparing scores');
  const ranked = ranksOf(scores);
  if (ranked.values.length < 2)
    throw new UserError(
      'not-numbers',
      say`Everyone has the same score in ${quotedColumn(name)}.`,
      'Choose another column.',
    );

  const { tolerance, confidence } = chosen;
  const cutOffs = [...new Set([...cutOffsOf(ranked, rowWeightsOf(cohort).weights), threshold ?? []].flat())];
  const criterion =
    lead?.criterion ?? criterionOf(chosen, chosen.criterion ? !!cohort.label : hasSureLabel(cohort));
  const sweep = { scores, cutOffs: cutOffs.sort((a, b) => a - b), below, criterion };
  const groupings = reportedGroupings(cohort);
  const led = groupings.filter(
    (groups) => String(namesOf(groups.columns)) === String(namesOf(lead?.groupColumns)),
  );
  const surest = ({ curve }: { curve: CurvePoint[] }): number => Math.max(...curve.map(({ gap }) => gap.low));
  const [{ groups, compared, curve }] = (led.length > 0 ? led : groupings)
    .map((each) => {
      const options = { tolerance, confidence, compared: comparedIn(chosen, each) };
      return { groups: each, ...options, curve: curveOf(cohort, each, sweep, options, monitor) };
    })
    .sort((a, b) => surest(b) - surest(a));
  const { label, labelValues } = labelWords(cohort);
  const isGuess = cohort.label?.basis === 'open';
  const guess = say`AUC and calibration take ${quotedColumn(label ?? '')} to be what became of these people, which is a guess. You can say that it is${flagHint('label')}.`;
  const fewest = fewestIn(cohort, groups, criterion);
  return {
    column: name,
    columns: namesOf(groups.columns),
    isProbability: isProbability(ranked),
    ...{
      label,
      labelValues,
      favourable: cohort.favourable,
      threshold,
      below,
      criterion,
      tolerance,
      confidence,
    },
    groups: scoresByGroup(cohort, groups, ranked, { compared, confidence, below }, monitor).map(
      (own, at) => ({ ...own, ...ifFew(fewest.each[compared[at]]) }),
    ),
    ...ifFew(fewest.everyone),
    curve,
    notices: [
      ...noticeIf(isGuess, 'label-unconfirmed', guess),
      ...noticeIf(
        cohort.strata,
        'no-strata',
        'The scores are compared over everyone, and not within the strata.',
      ),
      ...viewNotices(cohort, groups),
      ...cohort.notices,
      ...unlabelledNotices(cohort, tallyPeople(cohort)),
    ],
  };
}

/** Where many have no label, it may be that only the accepted do, and the rates that need one would mislead. */
function hasSureLabel({ label }: Cohort): boolean {
  return (
    !!label &&
    label.basis !== 'open' &&
    label.bits.filter((bit) => bit === UNLABELLED).length < label.bits.length / 10
  );
}
