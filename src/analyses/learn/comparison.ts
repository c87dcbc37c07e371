import type { Part } from '../../cohort/people/parts';
import { MODEL_VERSION } from '../../models/files/model';
import { finalChance, type Fit } from '../../models/fit';
import { volumeOf } from '../../models/methods';
import type { TrainingSet } from '../../models/training-set';
import type { Method } from '../../options/training';
import { firstReports } from '../../stats/channels/reports';
import type { Plan, TrainOptions } from './aims';
import {
  type Candidate,
  type CandidateFigures,
  constantErrors,
  harmsOf,
  measure,
  otherGaps,
} from './candidate';
import { modelHeader } from './model-file';
import { type Resampled, subsamplesOf } from './noise';

/** The models so far, each measured on the same held-out people against the first. */
export class Comparison {
  readonly candidates: Candidate[] = [];
  /** The error of a constant answer, or of a lottery where a volume is held. */
  readonly constant: Resampled;
  private readonly samples: Part[];
  private baseline: CandidateFigures | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly options: TrainOptions,
    readonly volume: number | undefined,
  ) {
    this.samples = subsamplesOf(plan.test, options.seed);
    this.constant = constantErrors(plan.set, this.samples, volume);
  }

  add(method: Method, fit: Fit, own: Partial<Candidate> = {}): void {
    const { set, training, test, judging, floats } = this.plan;
    const { solver, seed, confidence, includeRows } = this.options;
    const { figures, measured } = measure(set, this.samples, fit, judging);
    this.baseline ??= figures;
    const { base, postProcessing } = fit;
    const parts = { method, solver, criterion: judging.criterion, tolerance: own.tolerance ?? 1, seed };
    this.candidates.push({
      method,
      tolerance: null,
      widenedTo: null,
      ...own,
      ...measured,
      holdsVolume: this.volume !== undefined && !floats(method),
      trainingVolume: volumeOf(set, training, chanceByRow(set, fit)),
      otherGaps: otherGaps(set, test, fit, judging),
      ...harmsOf(figures, this.baseline, this.constant, confidence),
      model: {
        format: 'fair-audit-model',
        version: MODEL_VERSION,
        ...parts,
        ...modelHeader(set, training, base, !!includeRows),
        base,
        postProcessing,
      },
    });
  }
}

export function chanceByRow({ groupings: [groups] }: TrainingSet, fit: Fit): (row: number) => number {
  const reports = firstReports(groups.reports);
  return (row) => finalChance(fit, row, reports[row]);
}
