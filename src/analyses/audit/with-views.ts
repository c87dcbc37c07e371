import { readNumbers } from '../../cohort/numbers';
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { findField } from '../../data/names';
import { flags } from '../../settings/flags';
import type { Interval } from '../../stats/rates/results';
import { analysis, type Context } from '../analysis';
import type { ModelChange } from './against';
import type { Amounts } from './amounts';
import { fullDocument } from './describe-views';
import { leadingReading } from './overall';
import type { GroupAudit } from './reading';
import type { Scores } from './scores';
import decisions, { type AuditResult } from './index';

const VIEWS = ['score', 'amount', 'against'] as const;
export const OPTIONS = { ...decisions.options, ...flags(...VIEWS, 'againstThreshold') };

/** Scores with no cut-off, or amounts. Nothing was decided, so nothing is known of a gap in decisions. */
interface NoDecisions {
  basis: 'no-decisions';
  verdict: 'inconclusive';
  gap: Interval;
  overall?: undefined;
  notices: Notice[];
}

export type FullAudit = (AuditResult | NoDecisions) & {
  scores?: Scores;
  amounts?: Amounts;
  change?: ModelChange;
};

/** The command: an audit of the decisions, and the views that were asked for beside it. */
export default analysis<typeof OPTIONS, FullAudit>({
  summary: decisions.summary,
  options: OPTIONS,
  run: (context) => fullAudit(context),
  describe: fullDocument,
  gate: (result) => (result.basis === 'no-decisions' ? 'unsettled' : decisions.gate!(result)),
  toLint: () => decisions.toLint!(),
});

/** For a tab, which must not wait for the other views or fail with them. */
export function oneView(
  context: Context<typeof OPTIONS>,
  { view }: { view: (typeof VIEWS)[number] },
): Promise<FullAudit> {
  return fullAudit(context, [view]);
}

async function fullAudit(context: Context<typeof OPTIONS>, views?: readonly string[]): Promise<FullAudit> {
  const { settings } = context;
  const [score, amount, against] = VIEWS.map(
    (view) => settings[view] !== undefined && (views ?? VIEWS).includes(view),
  );
  if (context.given.againstThreshold !== undefined && settings.against === undefined)
    throw new UserError(
      'bad-flag',
      'There is a cut-off for another model, but no such model.',
      say`Choose its column${flagHint('against')}.`,
    );
  if (against && settings.baseline !== undefined)
    throw new UserError(
      'bad-flag',
      'An audit gives one change: from another model, or since a baseline.',
      'Ask for each in turn.',
    );
  const amounts = amount ? await (await import('./amounts')).auditAmounts(context) : undefined;
  // A word among the scores would otherwise be taken for a decision.
  if (score) await readNumbers(context, findField(context.frame, settings.score!, 'score'));
  const needsDecisions = against || !(score || amount);
  const audited = needsDecisions
    ? await decisions.run(context)
    : amounts?.label
      ? undefined
      : await anyDecisions(context);
  const lead = audited && (leadingReading(audited) as GroupAudit);
  const scores = score
    ? await (await import('./scores')).auditScores(context, audited?.basis === 'groups' ? lead : undefined)
    : undefined;
  const change =
    against && (await (await import('./against')).compareModels(context, audited!.overall.columns, lead!));
  const found = { ...(scores && { scores }), ...(amounts && { amounts }), ...(change && { change }) };
  if (audited) return { ...audited, ...found } as FullAudit;
  const gap = { estimate: null, low: 0, high: 1 };
  return {
    basis: 'no-decisions',
    verdict: 'inconclusive',
    gap,
    ...found,
    notices: (scores ?? amounts)!.notices,
  };
}

/** A prediction that the user named must be audited, unless it is the score or the amount itself. */
async function anyDecisions(context: Context<typeof OPTIONS>): Promise<AuditResult | undefined> {
  const { prediction, score, amount } = context.settings;
  try {
    return await decisions.run(context);
  } catch (error) {
    const isLack =
      error instanceof UserError && ['no-prediction', 'score-without-threshold'].includes(error.code);
    if (isLack && [undefined, score, amount].includes(prediction)) return undefined;
    throw error;
  }
}
