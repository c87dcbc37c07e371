import { personsAt } from '../../cohort/people/by-person';
import { singleQuantile } from '../../stats/rates/comparisons';
import type { Interval } from '../../stats/rates/results';
import { Evaluator } from '../held-out/evaluator';
import { distance, type Trial } from './trial';

/** How many decisions may change. */
export interface Limits {
  /** The share of all decisions. */
  maxLoss: number;
  confidence: number;
  /** The positions of the decisions that are each held to `maxLossOfEach`. */
  guarded: number[];
}

/** `unsettled` is where the rows show neither that a change is within its limits nor that it is over them. */
export type Verdict = 'within' | 'unsettled' | 'over';

export interface Change {
  changed: Interval<number>;
  /** For each guarded decision: the share that changes, of those who get it before or after. */
  byDecision: Interval<number>[];
  verdict: Verdict;
}

export const NO_CHANGE: Interval<number> = { estimate: 0, low: 0, high: 0 };
const UNKNOWN: Interval<number> = { estimate: 0, low: 0, high: 1 };

/**
 * One decision in a hundred may be every yes that a model gives. So each decision has a limit of its own, which binds
 * where under about a tenth of people get it.
 */
export const maxLossOfEach = (maxLoss: number): number => Math.min(10 * maxLoss, Math.max(0.5, maxLoss));

/** A person's chance of the decision at this position. */
export const chanceOf = (decision: number, decided: number): number => 1 - distance(decided, decision);

/** Means over some of a trial's rows, each weighed by a share of its people. One person's rows widen the intervals. */
export function evaluatorOf(
  { part, counts }: Trial,
  positions?: Uint32Array,
  shares?: Float64Array,
): Evaluator {
  const rows = positions?.map((at) => part.rows[at]) ?? part.rows;
  const people = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++)
    people[at] = counts[positions ? positions[at] : at] * (shares ? shares[at] : 1);
  return new Evaluator(new Int32Array(rows.length), people, 2, personsAt(part.persons, rows));
}

export const shareOf = (evaluator: Evaluator, values: Float64Array, z: number): Interval<number> =>
  values.length === 0 ? UNKNOWN : evaluator.interval('accuracy', evaluator.mean(values), z);

/** Measures other decisions about a trial's people against those before. */
export class ChangeMeter {
  private readonly everyone: Evaluator;
  private readonly z: number;

  constructor(
    readonly trial: Trial,
    private readonly limits: Limits,
  ) {
    this.everyone = evaluatorOf(trial);
    this.z = singleQuantile(limits.confidence);
  }

  /** A change is within only if every limit is met, so the limits need not share the chance of an error. */
  measure(after: Float64Array): Change {
    const { maxLoss, guarded } = this.limits;
    const { before } = this.trial;
    const distances = this.everyone.each((at) => distance(before[at], after[at]));
    const changed = shareOf(this.everyone, distances, this.z);
    const byDecision = guarded.map((decision) => this.ofDecision(decision, after));
    const passes = (end: 'low' | 'high'): boolean =>
      changed[end] <= maxLoss && byDecision.every((own) => own[end] <= maxLossOfEach(maxLoss));
    return { changed, byDecision, verdict: passes('high') ? 'within' : passes('low') ? 'unsettled' : 'over' };
  }

  /** Those who gain the decision count as those who lose it do. */
  private ofDecision(decision: number, after: Float64Array): Interval<number> {
    const { before } = this.trial;
    const positions = new Uint32Array(before.length);
    const [either, changed] = [new Float64Array(before.length), new Float64Array(before.length)];
    let count = 0;
    for (let at = 0; at < before.length; at++) {
      const was = chanceOf(decision, before[at]);
      const is = chanceOf(decision, after[at]);
      if (was + is === 0) continue;
      positions[count] = at;
      either[count] = Math.max(was, is);
      changed[count] = Math.abs(was - is) / either[count];
      count++;
    }
    const evaluator = evaluatorOf(this.trial, positions.subarray(0, count), either);
    return shareOf(evaluator, changed.subarray(0, count), this.z);
  }
}
