import type { Cohort } from '../../../cohort/cohort';
import { tally } from '../../../cohort/tally';
import { massesOf } from '../../../cohort/terms';
import { UserError } from '../../../common/errors';
import { flagHint, quotedColumn, say } from '../../../common/message';
import { namesOf } from '../../../common/names-of';
import { type Notice, noticeIf } from '../../../common/notice';
import type { Frame } from '../../../data/frame';
import { findField } from '../../../data/names';
import type { Criterion } from '../../../stats/rates/criteria';
import { UNLABELLED } from '../../../stats/rates/tally';
import { cutOffsOf, isProbability, ranksOf } from '../../../stats/scores/ranks';
import { comparedIn, viewNotices } from '../leading';
import { readNumberCohort, type ViewContext } from '../number-cohort';
import { criterionOf } from '../options';
import type { GroupAudit } from '../reading';
import { type Outcomes, outcomesOf, unlabelledNotices } from '../summaries';
import { type GroupScores, scoresByGroup } from './by-group';
import { curveOf, type CurvePoint } from './curve';

export interface Scores extends Pick<Outcomes, 'label' | 'labelValues' | 'favourable'> {
  column: string;
  /** The group columns. */
  columns: string[];
  isProbability: boolean;
  /** The cut-off in force, if the audit is of this score. */
  threshold: number | null;
  below: boolean;
  criterion: Criterion;
  tolerance: number;
  confidence: number;
  groups: GroupScores[];
  curve: CurvePoint[];
  notices: Notice[];
}

const latest = new WeakMap<Frame, { key: string; scores: Scores }>();

/** `lead` is the audit's leading reading, if there are decisions. A move along the curve changes nothing else. */
export async function auditScores(context: ViewContext, lead?: GroupAudit): Promise<Scores> {
  const { threshold, ...rest } = context.settings;
  const key = JSON.stringify([rest, lead?.prediction, lead?.criterion, lead?.groupColumns]);
  const known = latest.get(context.frame);
  const isMoved = known?.key === key && known.scores.threshold !== null;
  if (isMoved && known.scores.curve.some((point) => point.threshold === threshold))
    return { ...known.scores, threshold: threshold! };
  const scores = await readScores(context, lead);
  latest.set(context.frame, { key, scores });
  return scores;
}

/** With no decisions, the surest gap picks the group column. */
async function readScores(context: ViewContext, lead?: GroupAudit): Promise<Scores> {
  const { frame, settings, monitor } = context;
  const isOwn = !lead || lead.prediction === frame.names[findField(frame, settings.score!, 'score')];
  // What is said of another column's decisions reaches the score only through the label.
  const favourable = isOwn ? settings.favourable : lead.labelValues?.[lead.favourable];
  const read = await readNumberCohort(context, 'score', { favourable, label: lead?.label ?? settings.label });
  const { cohort, name, numbers: scores } = read;
  const ranked = ranksOf(scores);
  if (ranked.values.length < 2)
    throw new UserError(
      'not-numbers',
      say`Everyone has the same score in ${quotedColumn(name)}.`,
      'Choose another column.',
    );

  const { tolerance, confidence } = settings;
  const [threshold, below] = [(isOwn ? settings.threshold : null) ?? null, isOwn && !!settings.below];
  const cutOffs = [...new Set([...cutOffsOf(ranked, massesOf(cohort).once), threshold ?? []].flat())];
  const criterion =
    lead?.criterion ?? criterionOf(settings, settings.criterion ? !!cohort.label : hasSureLabel(cohort));
  const sweep = { scores, cutOffs: cutOffs.sort((a, b) => a - b), below, criterion };
  const led = read.groupings.filter(
    (groups) => String(namesOf(groups.columns)) === String(namesOf(lead?.groupColumns)),
  );
  const surest = ({ curve }: { curve: CurvePoint[] }): number => Math.max(...curve.map(({ gap }) => gap.low));
  const [{ groups, compared, curve }] = (led.length > 0 ? led : read.groupings)
    .map((each) => {
      const options = { tolerance, confidence, compared: comparedIn(settings, cohort, each) };
      return { groups: each, ...options, curve: curveOf(cohort, each, sweep, options, monitor) };
    })
    .sort((a, b) => surest(b) - surest(a));
  const { label, labelValues } = outcomesOf(cohort);
  const isGuess = cohort.label?.isConfirmed === false;
  const guess = say`AUC and calibration take ${quotedColumn(label ?? '')} to be what became of these people, which is a guess. You can say that it is${flagHint('label')}.`;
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
    groups: scoresByGroup(read, groups, ranked, { compared, confidence, below }, monitor),
    curve,
    notices: [
      ...noticeIf(isGuess, 'label-unconfirmed', guess),
      ...noticeIf(
        settings.by,
        'no-strata',
        'The scores are compared over everyone, and not within the strata.',
      ),
      ...viewNotices(cohort, groups),
      ...cohort.notices,
      ...unlabelledNotices(cohort, tally(cohort)),
    ],
  };
}

/** Where many have no label, it may be that only the accepted do, and the rates that need one would mislead. */
function hasSureLabel({ label }: Cohort): boolean {
  return (
    !!label?.isConfirmed && label.bits.filter((bit) => bit === UNLABELLED).length < label.bits.length / 10
  );
}
