import type { Groups } from '../../cohort/groups/groups';
import type { Part } from '../../cohort/people/parts';
import { tally } from '../../cohort/totals/tally';
import type { CellValue } from '../../common/message';
import { namesOf } from '../../common/words';
import type { Model } from '../../models/files/model';
import { decisionsToAudit, finalChances, type Fit } from '../../models/fit';
import { errorRate, shareByChance, type Trained, volumeOf } from '../../models/methods';
import type { Method } from '../../options/training';
import type { TrainingSet } from '../../models/training-set';
import { firstReports } from '../../stats/channels/reports';
import { auditCriterion } from '../../stats/rates/audit';
import { singleQuantile } from '../../stats/rates/comparisons';
import type { Criterion } from '../../stats/rates/criteria';
import { groupRate } from '../../stats/rates/intervals';
import { momentsOf } from '../../stats/rates/moments';
import { auditRatio } from '../../stats/rates/ratio';
import type { Interval } from '../../stats/rates/results';
import { groupingName, type OfColumn } from '../by-group';
import {
  type Change,
  changeOf,
  type Difference,
  differenceOf,
  type Figures,
  isRise,
  type Resampled,
} from './noise';

/** A model must beat always giving the commoner label by this much to count as better. */
const LEAST_GAIN = 0.005;

export interface Measured {
  error: number;
  errorInterval: Interval;
  gap: Interval;
  /** The share who get the favourable decision, or while that is open, who are predicted 1. */
  volume: number;
  /** The lowest selection rate over the highest. Null while the favourable decision is open. */
  impactRatio: Interval | null;
  /** The share whose decision takes a draw. */
  byChance: number;
}

/** What the models are judged by. */
export interface Judging {
  criterion: Criterion;
  confidence: number;
  /** The positions of the groups that are compared, where those are not all. */
  compared?: number[];
}

/** The ratio is resampled only where it is the criterion. */
export type CandidateFigures = Figures & { ratio?: Resampled };

export interface Harms {
  /** What it adds to the baseline's figures. */
  change: Change & { impactRatio?: Difference | null };
  /** As measured. Where a volume is held, a lottery at that volume stands in for the constant. */
  isNoBetterThanConstant: boolean;
  /** Whether the noise leaves room for it to be better than a constant answer. */
  mayBeatConstant: boolean;
  /** Whether it clearly gives up over half of the baseline's lead on a constant answer. */
  losesMostOfLead: boolean;
  /** Whether it is clearly worse than the baseline in both error and gap. */
  isWorseOnBoth: boolean;
}

export interface Candidate extends Measured, Harms, Pick<Trained, 'missed'> {
  method: Method;
  /** Null where there is no constraint. */
  tolerance: number | null;
  /** Where the tolerance was widened by its noise: the largest difference that it then allowed. */
  widenedTo: number | null;
  holdsVolume: boolean;
  /** Its volume on the training rows, which only ties keep from one that it holds. */
  trainingVolume: number;
  /** For the impact ratio: the compared groups whose rates were too uncertain to train for. */
  tooNoisy?: CellValue[];
  /** For fewer-columns: what it leaves out, and whether the search found that it may cost more than is allowed. */
  without?: string[];
  isOverLoss?: boolean;
  /** By each protected column that it was not trained for. */
  otherGaps: (OfColumn & { gap: Interval })[];
  model: Model;
}

/** `samples` are the held-out people, and then their subsamples. */
export function measure(
  set: TrainingSet,
  samples: Part[],
  fit: Fit,
  { criterion, confidence, compared }: Judging,
): { measured: Measured; figures: CandidateFigures } {
  const [[test], [groups]] = [samples, set.groupings];
  const reports = firstReports(groups.reports);
  const decisions = decisionsToAudit(fit, reports, groups.channel);
  const options = { confidence, compared, tolerance: 0, postProcessing: decisions.postProcessing };
  const tallies = samples.map((part) => tally({ ...set, decisions: [decisions] }, groups, part));
  const gaps = tallies.map((counted) => auditCriterion(counted, criterion, options).gap);
  const isRatio = criterion === 'impact-ratio';
  const ratios = tallies.slice(0, isRatio ? undefined : 1).map((counted): Interval => {
    const { estimate, low, high } = auditRatio(counted, { ...options, reference: 0, floor: 0 });
    return { estimate, low, high };
  });
  const final = finalChances(fit, reports);
  const figures = figuresOf(
    gaps,
    samples.map((part) => errorRate(set, part, (row) => final[row])),
  );
  const [[error], [gap]] = [figures.error, gaps];
  // With no groups, everyone counts as not having reported.
  const [{ nonReporters }] = momentsOf(
    tally({ ...set, decisions: [{ chances: final }] }, undefined, test),
    'accuracy-parity',
  );
  const { low, high } = groupRate(nonReporters, singleQuantile(confidence));
  const measured = {
    error,
    errorInterval: { estimate: error, low, high },
    gap,
    volume: volumeOf(set, test, (row) => final[row]),
    impactRatio: set.isFavourableKnown ? ratios[0] : null,
    byChance: shareByChance(set, test, (row) => final[row]),
  };
  return {
    measured,
    figures: { ...figures, ...(isRatio && { ratio: figuresOf(ratios, figures.error).gap }) },
  };
}

/** A gap that could be anything from 0 to 1 may still hold steady from one subsample to the next. */
export function figuresOf(gaps: Interval[], error: Resampled): Figures {
  const isKnown = gaps[0].high - gaps[0].low < 1;
  return {
    error,
    hasClearGap: gaps[0].low > 0,
    gap: gaps.map(({ estimate }, at) => (isKnown || at === 0 ? (estimate ?? NaN) : NaN)),
  };
}

/** A report's noise has nothing to do with another column's groups, so the final chances serve for those. */
export function otherGaps(
  set: TrainingSet,
  test: Part,
  fit: Fit,
  { criterion, confidence }: Judging,
): Candidate['otherGaps'] {
  const [trained, ...others] = set.groupings;
  // The parts of an intersection are covered by its own gap.
  const isOther = ({ columns }: Groups): boolean =>
    !columns.some(({ name }) => namesOf(trained.columns).includes(name));
  const decisions = [{ chances: finalChances(fit, firstReports(trained.reports)) }];
  return others.filter(isOther).map((groups) => ({
    column: groupingName(groups),
    gap: auditCriterion(tally({ ...set, decisions }, groups, test), criterion, { confidence, tolerance: 0 })
      .gap,
  }));
}

/** `constant` is the error of always giving the commoner label, or of a lottery. */
export function harmsOf(
  own: CandidateFigures,
  baseline: CandidateFigures,
  constant: Resampled,
  confidence: number,
): Harms {
  const change = {
    ...changeOf([own], baseline, confidence),
    ...(own.ratio && { impactRatio: differenceOf([own.ratio], baseline.ratio!, confidence) }),
  };
  const halfway = constant.map((error, at) => (error + baseline.error[at]) / 2);
  const hasLead = constant[0] - baseline.error[0] > LEAST_GAIN;
  return {
    change,
    isNoBetterThanConstant: own.error[0] > constant[0] - LEAST_GAIN,
    mayBeatConstant: (differenceOf([constant], own.error, confidence)?.high ?? 1) >= LEAST_GAIN,
    losesMostOfLead: hasLead && isRise(differenceOf([own.error], halfway, confidence)),
    isWorseOnBoth: isRise(change.error) && isRise(change.gap),
  };
}

/** Of a model that knows nobody: it gives all the commoner label of the first sample, or at a held volume, draws lots. */
export function constantErrors(set: TrainingSet, samples: Part[], volume?: number): Resampled {
  const commoner = Number(errorRate(set, samples[0], () => 0) > 0.5);
  const chance = volume === undefined ? commoner : set.favourable ? volume : 1 - volume;
  return samples.map((part) => errorRate(set, part, () => chance));
}
