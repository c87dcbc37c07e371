export const CRITERIA = [
  'equalized-odds',
  'equal-opportunity',
  'accuracy-parity',
  'demographic-parity',
  'predictive-parity',
] as const;
export type Criterion = (typeof CRITERIA)[number];
