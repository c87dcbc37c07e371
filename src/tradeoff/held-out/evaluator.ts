import type { Examples } from '../../cohort/cohort';
import { personsAt } from '../../cohort/people/by-person';
import type { Part } from '../../cohort/people/parts';
import { headcountOf, type Persons } from '../../cohort/people/persons';
import { rowWeightsOf } from '../../cohort/totals/terms';
import { clamp, sum } from '../../common/arithmetic';
import { likeliest } from '../../common/likeliest';
import { weightsOf } from '../../models/learners/learner';
import type { RowWeights } from '../../stats/influence/estimate';
import { productByPerson } from '../../stats/persons';
import type { GroupMoments } from '../../stats/rates/counts';
import { groupRate } from '../../stats/rates/intervals';
import { momentsByPerson } from '../../stats/rates/person-moments';
import type { Interval } from '../../stats/rates/results';
import { aucOf } from '../../stats/scores/auc';
import { ranksOf } from '../../stats/scores/ranks';

export const METRICS = ['accuracy', 'auc'] as const;
export type Metric = (typeof METRICS)[number];

/** The AUC of a class with fewer people is mostly noise, and would drown those of the others. */
const FEWEST_RANKED = 10;

/** A figure of some people, with each row's influence on it, from which paired errors follow. */
export interface Measure {
  estimate: number;
  influence: Float64Array;
}

/** Measures predictions against the labels of some people. Chances run row after row. */
export class Evaluator {
  /** Different people, who may have several of the `total` rows. */
  readonly people: number;
  private readonly total: number;
  private readonly rowWeights: RowWeights;
  /** The classes whose AUCs against the rest are averaged, with the people on the smaller side of each. */
  private readonly ranked: { label: number; fewest: number }[];

  constructor(
    readonly labels: Int32Array,
    readonly counts: Float64Array,
    readonly classes: number,
    private readonly persons?: Persons,
    /** How many rows each model predicts for, where there are several, one after another. */
    private readonly folds = [labels.length],
  ) {
    this.total = sum(counts);
    this.people = persons?.count ?? this.total;
    this.rowWeights = rowWeightsOf({ rows: labels, counts, persons });
    const sides = (classes === 2 ? [1] : [...Array(classes).keys()]).map((label) => ({
      label,
      fewest: this.smallerSide(label),
    }));
    const enough = sides.filter(({ fewest }) => fewest >= FEWEST_RANKED);
    this.ranked = enough.length > 0 ? enough : sides;
  }

  static of({ label }: Examples, part: Part, folds: number[]): Evaluator {
    return new Evaluator(
      Int32Array.from(part.rows, (row) => label.codes[row]),
      weightsOf({}, part),
      label.categories.length,
      personsAt(part.persons, part.rows),
      folds,
    );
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

  /**
   * With several classes, the mean of each one's AUC against the rest. Only people of one fold are paired: a fold
   * with many of a class leaves few for its model to learn from, so pairs across folds lean the wrong way.
   */
  private auc(chances: Float64Array): Measure {
    const { labels, classes, rowWeights, total, ranked } = this;
    let end = 0;
    const folds = this.folds.map((rows) => new Float64Array(labels.length).fill(1, end, (end += rows)));
    const aucs = ranked.flatMap(({ label }) => {
      const ranks = ranksOf(this.each((row) => chances[classes * row + label]));
      const sides = this.each((row) => Number(labels[row] === label));
      return folds.flatMap((members) => aucOf(ranks, rowWeights, members, sides) ?? []);
    });
    const influence = new Float64Array(labels.length);
    for (const auc of aucs)
      for (let row = 0; row < labels.length; row++)
        influence[row] += (total * auc.influence[row]) / aucs.length;
    return { estimate: aucs.length > 0 ? sum(aucs.map(({ value }) => value)) / aucs.length : 0.5, influence };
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

  /**
   * How much `a` is above `b`. One more person on whom they differ is imagined, so that a few who agree prove
   * little: one whom only `a` gets right, or whom `a` ranks at the top and `b` in the middle.
   */
  difference(a: Measure, b: Measure, z: number, metric?: Metric): Interval<number> {
    const imagined = metric === 'auc' ? 0.5 / Math.max(1, this.rarer()) : 1 / this.people;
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

  /** One person of the rarest class moves the AUC by at most 1 over this. */
  private rarer(): number {
    return this.ranked.length * Math.min(...this.ranked.map(({ fewest }) => fewest));
  }

  private smallerSide(label: number): number {
    const { labels, counts, persons } = this;
    const peopleWho = (has: boolean): number =>
      headcountOf({ rows: labels, counts, persons }, (row) => (labels[row] === label) === has);
    return Math.min(peopleWho(true), peopleWho(false));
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
