import type { Part } from '../../cohort/people/parts';
import { concatenated } from '../../common/arithmetic';
import { joinParts } from '../../models/learners/folds';
import type { Interval } from '../../stats/rates/results';
import { Evaluator, type Measure, type Metric } from './evaluator';
import type { SetFit, Study } from './study';

/** The same model in each rotation, the main study's first. Each rotation has chosen its own features for it. */
export type Fits = SetFit[];

/** What is lost in each metric that counts. A loss may be negative. */
export type Losses = Partial<Record<Metric, Interval<number>>>;

/** Some people on whom models are compared, none of whom a model of theirs was fitted to. */
export class TestSet {
  readonly part: Part;
  readonly evaluator: Evaluator;
  private readonly measures = new WeakMap<SetFit, Partial<Record<Metric, Measure>>>();

  private constructor(
    private readonly study: Study,
    folds: Part[],
    /** How many of the rotations it draws on. */
    readonly rotations: number,
    private readonly chancesOf: (fit: SetFit) => Float64Array,
  ) {
    this.part = joinParts(folds);
    this.evaluator = Evaluator.of(
      study.examples,
      this.part,
      folds.map(({ rows }) => rows.length),
    );
  }

  /** The studies' held-out people, one study after another. They had no part in ordering their features either. */
  static heldOut(studies: Study[]): TestSet {
    const folds = studies.map(({ held }) => held);
    return new TestSet(studies[0], folds, studies.length, (fit) => fit.held());
  }

  /** The people by whom a study orders its features, and who therefore flatter the first of them. */
  static validation(study: Study): TestSet {
    const folds = study.folds.map(({ checked }) => checked);
    return new TestSet(study, folds, 1, (fit) => fit.checked());
  }

  /** Both kinds of people, for a study by itself. */
  static everyone(study: Study): TestSet {
    const folds = [...study.folds.map(({ checked }) => checked), study.held];
    return new TestSet(study, folds, 1, (fit) => concatenated([fit.checked(), fit.held()]));
  }

  chances(fits: Fits): Float64Array {
    return concatenated(fits.slice(0, this.rotations).map(this.chancesOf));
  }

  measure(metric: Metric, fits: Fits): Measure {
    const { measures } = this;
    if (!measures.has(fits[0])) measures.set(fits[0], {});
    return (measures.get(fits[0])![metric] ??= this.evaluator.measure(metric, this.chances(fits)));
  }

  /** How far a measure is below a rival's. */
  loss(metric: Metric, own: Measure, rival: Fits, z = this.study.z): Interval<number> {
    return this.evaluator.difference(this.measure(metric, rival), own, z, metric);
  }

  /** In each metric, against the rival to which most may be lost. */
  losses(fits: Fits, rivals: Fits[], metrics = this.study.options.metrics): Losses {
    const worst = (metric: Metric): Interval<number> =>
      rivals
        .map((rival) => this.loss(metric, this.measure(metric, fits), rival))
        .reduce((a, b) => (b.high > a.high ? b : a));
    return Object.fromEntries(metrics.map((metric) => [metric, worst(metric)]));
  }

  /** Each row's mean of a value that is given for the part's rows, where a counted row may stand several times. */
  byRow(values: Float64Array): (row: number) => number {
    const [totals, people] = [0, 1].map(() => new Float64Array(this.study.examples.rows.length));
    this.part.rows.forEach((row, at) => {
      totals[row] += values[at] * this.evaluator.counts[at];
      people[row] += this.evaluator.counts[at];
    });
    return (row) => totals[row] / people[row];
  }
}

export const areWithin = (losses: Losses, most: number, end: keyof Interval = 'high'): boolean =>
  Object.values(losses).every((loss) => loss[end] <= most);
