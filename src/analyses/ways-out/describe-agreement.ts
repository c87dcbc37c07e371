import { headcount, percent } from '../../common/words';
import { type Block, paragraph } from '../../render/blocks';
import { decimal, points } from '../../render/formats';
import { strong } from '../../render/rich-text';
import type { Advice } from '../advice';
import { describeAdvice, lossText } from '../describe-advice';
import type { Policies, Policy, Priced } from './policies';

/** A sentence, where the loss that was measured afresh may pass the allowance. */
export function excessLoss({ loss }: Policy, { metric, maxLoss }: Priced['pricing']): string {
  return loss.high > maxLoss
    ? `Against asking everything, you ${lossText({ [metric]: loss }, maxLoss)}.`
    : '';
}

/** The line of advice, where the label is a model's decisions. */
export function describeAgreement(
  { asNeeded, nothing }: Policies,
  advice: Advice,
  pricing: Priced['pricing'],
): Block {
  const model = pricing.agreesWith!;
  if (advice.kind === 'search-longer') return describeAdvice(advice);
  if (advice.kind === 'nothing-helps' || asNeeded.asked === 0) {
    return paragraph(
      strong(`No way of asking was shown to agree with ${model} more often than asking nothing. `),
      `Its commonest decision goes to ${percent(nothing.accuracy.estimate)} of the ${headcount(advice.tested)}.`,
    );
  }
  const excess = excessLoss(asNeeded, pricing);
  const { estimate, low, high } = asNeeded.accuracy;
  return paragraph(
    strong(
      `Asking only as needed takes ${decimal(asNeeded.asked, 1)} of ${advice.features.length + advice.dropped.length} inputs on average, and gives the same decision as ${model} for ${percent(estimate)} of new people (${points(low)} to ${points(high)}). `,
    ),
    excess && strong(`${excess} `),
    'This is about agreement with the model, mistakes included: it does not say who is decided rightly.',
  );
}
