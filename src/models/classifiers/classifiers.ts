import type { Groups } from '../../cohort/groups/groups';
import { personsAt } from '../../cohort/people/by-person';
import type { Part } from '../../cohort/people/parts';
import type { Monitor } from '../../common/progress';
import { reportsAt } from '../../stats/channels/reports';
import type { Criterion } from '../../stats/rates/criteria';
import type { Tally } from '../../stats/rates/tally';
import type { Fit } from '../fit';
import type { Design } from '../learners/design';
import type { Solver } from '../../options/training';
import type { Aim, Missed } from '../solvers/aim';
import type { TrainingData, TrainingSet } from '../training-set';

export interface ClassifierOptions {
  criterion: Criterion;
  solver: Solver;
  seed: number;
  /** The model names no value that fewer people share. */
  leastNamed: number;
  monitor: Monitor;
}

/**
 * One learner's classifiers for some people. None reads a group when it decides, and they share what work they can.
 * `ones` is the share to be predicted 1, where a volume is held.
 */
export interface Classifiers {
  plain(ones?: number): Fit;
  /** The plain one's decisions about these people, as near as can be to how it treats new ones. */
  plainTally(groups: Groups, ones?: number): Tally;
  fair(groups: Groups, aim: Aim): Fit & { missed?: Missed };
}

/** The design's rows are the part's. */
export function trainingData(
  { label, surveyWeights }: TrainingSet,
  { channel, names, reports }: Groups,
  { rows, counts, persons }: Part,
  design: Design,
  { criterion, monitor }: ClassifierOptions,
): TrainingData {
  return {
    design,
    labels: Uint8Array.from(rows, (row) => label.bits[row]),
    labelChannel: label.channel,
    reports: reportsAt(reports, rows),
    counts,
    persons: personsAt(persons, rows),
    surveyWeights: surveyWeights && Float64Array.from(rows, (row) => surveyWeights[row]),
    channel,
    names,
    criterion,
    monitor,
  };
}
