// What a rule that decides nobody by chance is chosen for.
import type { Part } from '../../cohort/people/parts';
import { labelWeights } from '../../cohort/totals/memberships';
import { sum } from '../../common/arithmetic';
import type { Fit } from '../fit';
import { weightsOf } from '../learners/learner';
import type { TrainingSet } from '../training-set';
import type { ByGroup, Tolerance } from './constraint';

export interface Aim extends Tolerance {
  /** The positions of the groups whose rates must be close. Rates and margins are of these alone. */
  compared: number[];
  randomized: boolean;
  /** How many are trained on. */
  people: number;
  /** The share to be predicted 1, where a volume is held. */
  ones?: number;
  /** The highest impact ratio takes the place of the tolerance. With no `baseline`, it is the learner's own. */
  ratio?: { maxLoss: number; favourable: 0 | 1; baseline?: Fit };
}

/** What a rule does on the training rows. */
export interface Outcome {
  error: number;
  /** Of predicting 1, or of erring. */
  rates: ByGroup;
  ones: number;
  /** The variance of what it adds to the baseline's error. */
  variance: number;
}

/** Where a model misses its tolerance on the training rows. */
export interface Missed {
  gap: number;
  mixtureMeets: boolean;
}

/** The errors of the best mixture, and of the best rule that reads nothing. */
export interface Bounds {
  error: number;
  blindError: number;
}

/** How far ties may push a rule from its volume for nothing, unless they push the baseline farther. */
const VOLUME_SLACK = 0.005;
/** Beyond that, only a great gain is worth it, as where a score has ten values and no other rule is any nearer. */
const VOLUME_FINE = 5;
/**
 * Giving everyone one answer meets most tolerances. So a rule gives up at most this share of the mixture's lead on
 * that, and sooner misses the tolerance.
 */
const MOST_OF_LEAD = 0.5;
/** The error that it is worth to take a unit from an excess. */
const EXCESS_FINE = 0.5;
/**
 * The loss of accuracy must be within its limit by this many standard errors, so that it is on new people too. That is
 * more than for one measurement, since the search favours a rule that was lucky.
 */
export const SURE = 2.5;
const ROUNDING = 1e-9;
/** Above the cost of any rule whose error is within its limit. */
const FAILED = 1000;

/** Lower is better. */
export function judgeOf(aim: Aim, baseline: Outcome, bounds: Bounds): (outcome: Outcome) => number {
  const offVolume = ({ ones }: Outcome): number => Math.abs(ones - (aim.ones ?? ones));
  const slack = Math.max(VOLUME_SLACK, offVolume(baseline));
  const judge = aim.ratio ? byRatio(aim, baseline) : byGap(aim, bounds);
  return (outcome) => judge(outcome) + VOLUME_FINE * Math.max(0, offVolume(outcome) - slack);
}

/**
 * A rule that misses the tolerance pays a fine for its excess, since the last of a gap can cost a single rule far more
 * than it does a mixture. To come near, it readily spends what the mixture does: less error than that counts a quarter.
 */
function byGap(aim: Aim, { error: least, blindError }: Bounds): (outcome: Outcome) => number {
  const most = least + MOST_OF_LEAD * Math.max(0, blindError - least) + ROUNDING;
  // To meet it outright is worth a standard error of accuracy.
  const forMissing = 0.5 / Math.sqrt(aim.people);
  return ({ error, rates }) => {
    if (error > most) return FAILED + error;
    const excess = sum(excessesOf(rates, aim));
    return excess > ROUNDING
      ? Math.max(error, (3 * least + error) / 4) + forMissing + EXCESS_FINE * excess
      : error;
  };
}

/** Each rate is given the benefit of its margin, so the search stops at parity, and does not follow noise. */
function byRatio({ ratio, margins }: Aim, baseline: Outcome): (outcome: Outcome) => number {
  const { maxLoss, favourable } = ratio!;
  return ({ error, rates: [rates], variance }) => {
    const loss = error - baseline.error + SURE * Math.sqrt(variance);
    if (loss > maxLoss + ROUNDING) return FAILED + loss;
    const [lowest, highest] = endsOf(favourable ? rates : rates.map((rate) => 1 - rate), margins?.[0]);
    // A point of accuracy must buy a hundredth of the ratio.
    return loss - (lowest >= highest ? 1 : lowest / Math.max(highest, ROUNDING));
  };
}

function endsOf(rates: number[], margins?: number[]): [number, number] {
  let [lowest, highest] = [Infinity, -Infinity];
  for (let a = 0; a < rates.length; a++) {
    lowest = Math.min(lowest, rates[a] + (margins?.[a] ?? 0));
    highest = Math.max(highest, rates[a] - (margins?.[a] ?? 0));
  }
  return [lowest, highest];
}

/** In each condition, by how much the widest pair is beyond what it is allowed. */
function excessesOf(rates: ByGroup, { tolerance, margins }: Tolerance): number[] {
  return rates.map((own, c) => {
    const [lowest, highest] = endsOf(own, margins?.[c]);
    return Math.max(0, highest - lowest - tolerance);
  });
}

/** A linear program is solved only to about this. */
const SOLVED = 1e-6;

/** `mixture` holds the best mixture's rates, unless it always meets the tolerance. */
export function missedBy(rates: ByGroup, aim: Aim, mixture?: ByGroup): { missed?: Missed } {
  const meets = (own: ByGroup): boolean => Math.max(...excessesOf(own, aim)) < SOLVED;
  if (aim.ratio || meets(rates)) return {};
  const gap = Math.min(1, Math.max(...excessesOf(rates, { tolerance: 0 })));
  return { missed: { gap, mixtureMeets: !mixture || meets(mixture) } };
}

/** By row: what another decision for one of its people adds to `variance`. A person's rows may all move together. */
export function changeVariances({ label, surveyWeights }: TrainingSet, part: Part): Float64Array {
  const { rows, counts, persons } = part;
  const everyone = sum(weightsOf({ weights: surveyWeights }, part));
  const repeats = new Float64Array(persons?.count ?? 0);
  if (persons) rows.forEach((row, at) => (repeats[persons.codes[row]] += counts?.[at] ?? 1));
  return labelWeights(label).map(
    (one, row) =>
      (((1 - 2 * one) * (surveyWeights?.[row] ?? 1)) / everyone) ** 2 *
      (persons ? repeats[persons.codes[row]] : 1),
  );
}
