/** Everyone; those with label 0; those with label 1; those predicted 1. */
export type Condition = 'all' | 'negative' | 'positive' | 'predicted';

/** Being predicted 1; getting the favourable prediction; being predicted wrongly; having label 1. */
export type CriterionEvent = 'predicted' | 'selected' | 'error' | 'positive';

/** A criterion asks that its event be equally likely in every group, under each of its conditions. */
interface Definition {
  conditions: Condition[];
  event: CriterionEvent;
}

const DEFINITIONS = {
  'equalized-odds': { conditions: ['negative', 'positive'], event: 'predicted' },
  'equal-opportunity': { conditions: ['positive'], event: 'predicted' },
  'accuracy-parity': { conditions: ['all'], event: 'error' },
  'demographic-parity': { conditions: ['all'], event: 'selected' },
  // The same rates, judged by their ratio and not by their gap.
  'impact-ratio': { conditions: ['all'], event: 'selected' },
  'predictive-parity': { conditions: ['predicted'], event: 'positive' },
} satisfies Record<string, Definition>;

export type Criterion = keyof typeof DEFINITIONS;
export const CRITERIA = Object.keys(DEFINITIONS) as Criterion[];

export const conditionsOf = (criterion: Criterion): Condition[] => DEFINITIONS[criterion].conditions;
export const eventOf = (criterion: Criterion): CriterionEvent => DEFINITIONS[criterion].event;
export const needsLabel = (criterion: Criterion): boolean => eventOf(criterion) !== 'selected';

/** Rates are affine in the decisions, as the solvers need, unless a decision chooses who is counted. */
export const isTrainable = (criterion: Criterion): boolean => !conditionsOf(criterion).includes('predicted');

/** Where the event is the decision itself, a post-processed model's rates follow from those of its base. */
export const allowsPostProcessing = (criterion: Criterion): boolean =>
  ['predicted', 'selected'].includes(eventOf(criterion));
