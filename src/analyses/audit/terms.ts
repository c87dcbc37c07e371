import type { TableColumn } from '../../render/table';
import { exactPercent } from './wording';

const MEANINGS = {
  Gap: 'One group’s rate minus another’s. From 40% to 45% is 5 percentage points.',
  Uncorrected: 'What the figure would be if every privatized report were taken as true.',
  Weighted: 'The figure with each person counted in every group, by their probability of being in it.',
  'Selection rate': 'The share of a group who got the decision that is counted.',
  'Scoring rate': 'The share of a group who scored above the median of everyone.',
  Ratio: 'One group’s selection rate over another’s. At 1 they are equal.',
  'Ratio to highest sizeable': 'A category’s selection rate over the highest of the sizeable categories.',
  'Impact ratio': 'A group’s selection rate over the highest. At 1 they are equal.',
  Pooled: 'The gap over everyone together.',
  Adjusted: 'The gap among people of the same stratum, averaged over the strata.',
  'Adjusted gap': 'The gap that is left among people who are alike in the controls.',
  'Odds ratio': 'A group’s odds over the reference’s, among people who are alike. At 1 they are equal.',
  p: 'How often chance alone would give a difference this large, if there were none.',
  'Fisher’s p': 'How often chance alone would give a difference this large, if there were none.',
  'Standard deviations':
    'The difference, measured in how much it varies by chance. Beyond 2 is seldom chance.',
  Shortfall: 'How many more of this group would have been selected at the two groups’ pooled rate.',
  'Shared interval': 'It is wide enough to hold for all the strata and groups at once.',
  AUC: 'How well the score ranks people. A coin toss gives 0.5, and a perfect ranking 1.',
  'Mean absolute error': 'How far off the amount is on average, in either direction.',
};

type Term = keyof typeof MEANINGS;
export type Header = Pick<TableColumn, 'title' | 'meaning'>;

/** A column that is headed by one of the field's terms. */
export const term = (name: Term, title: string = name): Header => ({ title, meaning: MEANINGS[name] });

export const intervalMeaning = (confidence: number): string =>
  `These rows are a sample. A range made in this way holds the true figure in ${exactPercent(confidence)}% of samples.`;

export const intervalTerm = (confidence: number): Header => ({
  title: `${exactPercent(confidence)}% interval`,
  meaning: intervalMeaning(confidence),
});

export const EPSILON_MEANING =
  'ε says how much noise hides each person’s group: the smaller, the more private.';
