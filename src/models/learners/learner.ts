import type { Part } from '../../cohort/people/parts';
import type { Attribute, Codes } from '../../table/values/variable';
import { logistic } from './trees/workspace';

/** What there is to learn from. Its arrays have an entry for every row, and a `Part` picks among them. */
export interface LearnerInput {
  features: Attribute[];
  /** From 0 up to `classes`. */
  labels: Codes;
  classes: number;
  /** How much each person of a row matters. Keep their mean near 1: the penalties are in units of people. */
  weights?: Float64Array;
}

export interface FitOptions {
  seed: number;
  /** Called many times a second. It throws to cancel. */
  tick(): void;
}

/** A category matches one of a model's when their keys are equal. */
export type KeyOf = (text: string) => string;
export const asSpelt: KeyOf = (text) => text;

/** Parallel to the part's rows. */
export function weightsOf({ weights }: Pick<LearnerInput, 'weights'>, { rows, counts }: Part): Float64Array {
  const all = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++)
    all[at] = (counts ? counts[at] : 1) * (weights ? weights[rows[at]] : 1);
  return all;
}

/** Two classes need one score, the log-odds of class 1. More have a score each. */
export function outputsFor(classes: number): number {
  return classes === 2 ? 1 : classes;
}

/** The logistic function of one output, or the softmax of several. */
export function chancesOf(
  scores: Float64Array,
  classes: number,
  chances: Float64Array = new Float64Array((scores.length / outputsFor(classes)) * classes),
): Float64Array {
  if (classes === 2) {
    logistic(scores, chances);
    return chances;
  }
  for (let start = 0; start < scores.length; start += classes) {
    const end = start + classes;
    let highest = -Infinity;
    let total = 0;
    for (let at = start; at < end; at++) highest = Math.max(highest, scores[at]);
    for (let at = start; at < end; at++) total += chances[at] = Math.exp(scores[at] - highest);
    for (let at = start; at < end; at++) chances[at] /= total;
  }
  return chances;
}
