import { headcountOf, type Persons } from '../../cohort/people/persons';
import { rowWeightsOf } from '../../cohort/totals/terms';
import { clamp, sum } from '../../common/arithmetic';
import { logLoss } from '../../models/learners/trees/booster';
import type { RowWeights } from '../../stats/influence/estimate';
import { productByPerson } from '../../stats/persons';
import type { GroupMoments } from '../../stats/rates/counts';
import { groupRate } from '../../stats/rates/intervals';
import { momentsByPerson } from '../../stats/rates/person-moments';
import type { Interval } from '../../stats/rates/results';
import { aucOf } from '../../stats/scores/auc';
import { ranksOf } from '../../stats/scores/ranks';

export type Metric = 'accuracy' | 'auc';

/** A figure of some people, with each row's influence on it, from which paired errors follow. */
export interface Measure {
  estimate: number;
  influence: Float64Array;
}

/** The first of the likeliest classes, among one row's chances. */
export function likeliest(chances: ArrayLike<number>, classes: number, row = 0): number {
  let best = 0;
  for (let at = 1; at < classes; at++)
    if (chances[row * classes + at] > chances[row * classes + best]) best = at;
  return best;
}

/** Measures predictions against the labels of some people. Chances run row after row. */
export class Evaluator {
  /** Different people, who may have several of the `total` rows. */
  readonly people: number;
  private readonly total: number;
  private readonly rowWeights: RowWeights;

  constructor(
    readonly labels: Int32Array,
    readonly counts: Float64Array,
    readonly classes: number,
    private readonly persons?: Persons,
  ) {
    this.total = sum(counts);
    this.people = persons?.count ?? this.total;
    this.rowWeights = rowWeightsOf({ rows: labels, counts, persons });
  }

  /** 1 where the likeliest class is right. */
  credits(chances: Float64Array): Float64Array {
    const { labels, classes } = this;
    const credits = new Float64Array(labels.length);
    for (let row = 0; row < labels.length; row++)
      credits[row] = Number(likeliest(chances, classes, row) === labels[row]);
    return credits;
  }

  mean(values: Float64Array): Measure {
    let total = 0;
    for (let row = 0; row < values.length; row++) total += values[row] * this.counts[row];
    const estimate = total / this.total;
    const influence = values.slice();
    for (let row = 0; row < values.length; row++) influence[row] -= estimate;
    return { estimate, influence };
  }

  measure(metric: Metric, chances: Float64Array): Measure {
    return metric === 'auc' ? this.auc(chances) : this.mean(this.credits(chances));
  }

  /** Higher is better, as with the metrics. */
  logLikelihood(chances: Float64Array): Measure {
    return this.mean(this.each((row) => -logLoss(chances[row * this.classes + this.labels[row]])));
  }

  private auc(chances: Float64Array): Measure {
    const { labels, rowWeights, total } = this;
    const ranked = ranksOf(this.each((row) => chances[2 * row + 1]));
    const everyone = this.each(() => 1);
    const auc = aucOf(ranked, rowWeights, everyone, Float64Array.from(labels));
    return {
      estimate: auc?.value ?? 0.5,
      influence: this.each((row) => total * (auc?.influence[row] ?? 0)),
    };
  }

  /** Wilson's interval. An AUC counts as a share of as many people as would give it its variance, or of its rarer class. */
  interval(metric: Metric, { estimate, influence }: Measure, z: number): Interval<number> {
    const share = clamp(estimate, 0, 1);
    const [spread, variance] = [share * (1 - share), this.variance(influence)];
    const size =
      metric === 'accuracy' ? this.people : spread * variance > 0 ? spread / variance : this.rarer();
    const { low, high } = groupRate(
      metric === 'accuracy' && this.persons
        ? this.creditsByPerson(influence.map((own) => own + estimate))
        : {
            successes: size * share,
            failures: size * (1 - share),
            successNoise: 0,
            failureNoise: 0,
            scale: 1,
          },
      z,
    );
    return { estimate: share, low: Math.min(low, share), high: Math.max(high, share) };
  }

  /** How much `a` is above `b`. One more person on whom they differ is imagined, so that a few who agree prove little. */
  difference(a: Measure, b: Measure, z: number, metric?: Metric): Interval<number> {
    const imagined = 1 / (metric === 'auc' ? Math.max(1, this.rarer()) : this.people);
    const margin = z * Math.sqrt(this.variance(a.influence, b.influence) + imagined ** 2);
    const estimate = a.estimate - b.estimate;
    return { estimate, low: Math.max(-1, estimate - margin), high: Math.min(1, estimate + margin) };
  }

  private creditsByPerson(credits: Float64Array): GroupMoments {
    const product = (a: Float64Array, b = a): number =>
      productByPerson(this.rowWeights.persons!, this.counts, a, b);
    const misses = credits.map((credit) => 1 - credit);
    const successes = this.mean(credits).estimate * this.total;
    return momentsByPerson({
      successes,
      failures: this.total - successes,
      successSquares: product(credits),
      failureSquares: product(misses),
      overlap: product(credits, misses),
      reweighted: product(this.each(() => 1)),
    });
  }

  private rarer(): number {
    const { labels, counts, persons } = this;
    if (persons)
      return Math.min(
        ...[0, 1].map((label) =>
          headcountOf({ rows: labels, counts, persons }, (row) => labels[row] === label),
        ),
      );
    const ones = sum(this.each((row) => this.labels[row] * this.counts[row]));
    return Math.min(ones, this.total - ones);
  }

  private variance(influence: Float64Array, less?: Float64Array): number {
    const { persons } = this.rowWeights;
    if (persons)
      return (
        productByPerson(
          persons,
          this.counts,
          influence.map((own, row) => own - (less?.[row] ?? 0)),
        ) /
        this.total ** 2
      );
    let total = 0;
    for (let row = 0; row < influence.length; row++) {
      const part = influence[row] - (less ? less[row] : 0);
      total += this.counts[row] * part * part;
    }
    return total / this.total ** 2;
  }

  each(valueOf: (row: number) => number): Float64Array {
    const values = new Float64Array(this.labels.length);
    for (let row = 0; row < values.length; row++) values[row] = valueOf(row);
    return values;
  }
}
