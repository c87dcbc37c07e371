export const CRITERIA = [
  'equalized-odds',
  'equal-opportunity',
  'accuracy-parity',
  'demographic-parity',
  'predictive-parity',
] as const;
export type Criterion = (typeof CRITERIA)[number];

/** Everyone; those with label 0; those with label 1; those predicted 1. */
export type Condition = 'all' | 'negative' | 'positive' | 'predicted';
