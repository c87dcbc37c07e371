import type { Notice } from '../../common/notice';
import type { Estimate, Terms } from '../../stats/influence/estimate';
import type { Interval } from '../../stats/rates/results';

export interface Adjusting {
  /** A rate is fitted by logistic regression, an amount by linear regression, and `log` by that on its logarithm. */
  scale: 'rate' | 'amount' | 'log';
  /** From `rateTerms` or `amountTerms`. A row with no `base` takes no part, nor on logs does an amount of 0 or less. */
  terms: Terms;
  /** The groups that will be asked about. Everyone who reported a group is in the fit. */
  compared: number[];
}

/** Of `group` against `other`, with the normal quantile `z`. It is null where too little is known of either. */
type Figure = (group: number, other: number, z: number) => Interval<number> | null;

/** Groups compared among people with the same controls. */
export interface Adjusted {
  /** In the order given, without the groups' own columns. */
  controls: string[];
  /** The mean outcome had everyone been in this group, with each row's influence, to pair with another fit's. */
  mean(group: number): Estimate | null;
  /** The group minus the other, had everyone been in each: in the rate, the amount's unit or its logarithm. */
  gap: Figure;
  /** The same with no control, on the same people. */
  rawGap: Figure;
  /** For a rate: the group's odds over the other's. */
  oddsRatio: Figure;
  /** For amounts: the gap as a share of the other's, so that −0.021 is 2.1% less. On logs it is exp(gap) − 1. */
  percent: Figure;
  /** The gap as each control joins those before it. The last is the estimate of `gap`. */
  steps(group: number, other: number): { control: string; gap: number | null }[];
  /** The controls that all but tell the two groups apart: each that does so alone, or else all of them together. */
  standIns(group: number, other: number): StandIn[];
  /** Those of either group who have nobody alike in the other. It is null where noise hides that. */
  unmatched(group: number, other: number): Unmatched | null;
  /** The controls that all but copy the outcome, as one that results from it does. */
  echoes(): Echo[];
  /** How the controls were read, and what the fit did about those that needed it. */
  notices: Notice[];
}

export interface Echo {
  control: string;
  isCurve: boolean;
}

export interface StandIn {
  controls: string[];
  /** The share of the variance of being in one group or the other that they explain. */
  explained: number;
}

export interface Unmatched {
  people: number;
  /** The larger of the two groups' shares. */
  share: number;
  /** The control that does most to leave that group so. */
  control: string;
  /** In `group`, and in `other`. */
  byGroup: { people: number; share: number }[];
}
