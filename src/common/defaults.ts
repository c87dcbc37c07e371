export const DEFAULTS = {
  budget: 10,
  target: 0.9,
  minCell: 20,
  maxLoss: 0.01,
  tolerance: 0.05,
  confidence: 0.95,
  power: 0.8,
  /** The four-fifths rule of thumb for the ratio of selection rates. */
  ratioFloor: 0.8,
};
