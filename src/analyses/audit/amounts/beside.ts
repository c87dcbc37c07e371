// A table can hold decisions and an amount. One leads, and the other's verdict is a caveat on it.
import type { Cohort } from '../../../cohort/cohort';
import { UserError } from '../../../common/errors';
import { flagHint, joined, type Message, resting, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { caveatIf } from '../caveats';
import { type Finding, findingOf } from '../findings';
import type { Comparison } from '../options';
import type { DecisionAudit, NoDecisions } from '../result';
import type { Caveat, Verdict } from '../verdict';
import { auditAmounts } from '.';
import { amountFinding } from './finding';
import type { Amounts } from './result';

interface Both {
  decided?: DecisionAudit;
  amounts?: Amounts;
  /** The top level, where the amounts lead. */
  leading?: NoDecisions;
}

export async function withAmounts(
  cohort: Cohort,
  options: Comparison & { isOfChange: boolean },
  monitor: Monitor,
  decide: (beside?: Caveat[]) => Promise<DecisionAudit | undefined>,
): Promise<Both> {
  const hasDecisions = cohort.decisions.length > 0;
  // A verdict on a change in the decisions is about nothing else.
  const { isOfChange } = options;
  if (isOfChange && !hasDecisions)
    throw new UserError(
      'bad-baseline',
      'An earlier audit is compared by its decisions, and here there are only amounts.',
      say`Leave it out${flagHint('baseline')}.`,
    );
  // Which columns hold the decisions and their outcomes is nothing to an amount beside them.
  const questions = cohort.having.amount!.questions.filter(
    ({ about }) => !hasDecisions || (about !== 'label' && about !== 'prediction'),
  );
  const own = { ...cohort.having.amount!, questions };
  if (!own.amount.isFirst || isOfChange) {
    const amounts = await auditAmounts(own, options, monitor);
    const decided = (await decide(isOfChange ? [] : amountCaveats(amounts)))!;
    // A question that stops only the amounts' pass must still be asked.
    const asked = amounts.questions.filter(
      ({ about, isOffer }) =>
        !isOffer && !decided.questions.some((each) => each.about === about && !each.isOffer),
    );
    return { amounts, decided: { ...decided, questions: [...asked, ...decided.questions] } };
  }
  const decided = await decide();
  const amounts = await auditAmounts(own, options, monitor, decided && decisionCaveats(decided));
  const { overall, gap, adjusted, notices } = amounts;
  const leading = {
    basis: 'no-decisions' as const,
    verdict: overall.verdict,
    ...{ gap, overall, adjusted, notices, questions: amounts.questions, decisions: decided },
  };
  return { decided, amounts, leading };
}

/** Its own figure, unless that is not what stops its pass. */
function reasonOf(finding: Finding, overall: Verdict): Message {
  const { verdict, restsOn, sentence, standing } = finding;
  if (verdict === overall.verdict) return say`${resting(restsOn, say`${sentence} `, '')}${standing}.`;
  return joined(
    overall.caveats.filter(({ effect }) => effect !== 'none').map(({ message }) => message),
    ' ',
  );
}

function amountCaveats(amounts: Amounts): Caveat[] {
  const { overall } = amounts;
  const effect = overall.verdict === 'exceeds' ? 'exceeds' : 'unsettled';
  return caveatIf(!overall.isPass, 'amount-beside', effect, reasonOf(amountFinding(amounts), overall));
}

/** Nobody asked about these decisions, so only a clear failure of theirs undoes a pass. */
function decisionCaveats(decided: DecisionAudit): Caveat[] {
  const { overall, prediction } = decided;
  const isFailure = overall.verdict === 'exceeds';
  const message = isFailure
    ? say`${prediction} was audited too, as a decision. ${reasonOf(findingOf(decided), overall)}`
    : `${prediction} was audited too, as a decision, and is inconclusive.`;
  return caveatIf(!overall.isPass, 'decisions-beside', isFailure ? 'exceeds' : 'none', message);
}
