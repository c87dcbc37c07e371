// A table can hold decisions and an amount. One leads, and the other's verdict is a caveat on it.
import type { Cohort } from '../../../cohort/cohort';
import { UserError } from '../../../common/errors';
import { flagHint, joined, resting, say } from '../../../common/message';
import type { Monitor } from '../../../common/progress';
import { caveatIf } from '../caveats';
import { controlsOffer } from '../controls/offer';
import { STANDINGS } from '../describe-answer';
import { findingOf } from '../findings';
import type { Comparison } from '../options';
import type { DecisionAudit, NoDecisions } from '../result';
import type { Caveat } from '../verdict';
import { auditAmounts } from '.';
import { amountFinding, amountName } from './finding';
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
  // An amount's verdict does not depend on which columns hold the decisions and their outcomes.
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
    ...{
      gap,
      overall,
      adjusted,
      notices,
      questions: [...amounts.questions, ...controlsOffer(own, monitor)],
      decisions: decided,
    },
  };
  return { decided, amounts, leading };
}

/** It gives the amount's own figure, unless that is not what stops its pass. */
function amountCaveats(amounts: Amounts): Caveat[] {
  const { verdict, isPass, caveats } = amounts.overall;
  const { restsOn, sentence, standing } = amountFinding(amounts);
  const reasons =
    verdict === amounts.verdict
      ? [say`${resting(restsOn, say`${sentence} `, '')}${standing}.`]
      : [
          `There is no pass for ${amountName(amounts)}.`,
          ...caveats.filter(({ effect }) => effect !== 'none').map(({ message }) => message),
        ];
  return caveatIf(
    !isPass,
    'amount-beside',
    verdict === 'exceeds' ? 'exceeds' : 'unsettled',
    joined(reasons, ' '),
  );
}

/** Nobody asked about these decisions, so only a clear failure of theirs undoes a pass. */
function decisionCaveats(decided: DecisionAudit): Caveat[] {
  const { overall, prediction } = decided;
  const { verdict, measure, figure, restsOn } = findingOf(decided);
  const size = verdict === overall.verdict ? resting(restsOn, say`: the ${measure} is ${figure}`, '') : '';
  const message = say`${prediction} was audited too, as a decision, and ${STANDINGS[overall.verdict]}${size}.`;
  return caveatIf(
    !overall.isPass,
    'decisions-beside',
    overall.verdict === 'exceeds' ? 'exceeds' : 'none',
    message,
  );
}
