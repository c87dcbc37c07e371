import type { Examples } from '../cohort/cohort';
import type { Place, Question } from '../common/errors';

export function featureNames({ features }: Examples, set: number[]): string[] {
  return set.map((feature) => features[feature].name);
}

/** `isRow` is there where the table has no lines, so that a result's lines count its rows. */
export type Lines = Pick<Place, 'isRow'>;

export function linesOf({ placeOf }: Examples): Lines {
  return placeOf(0).isRow ? { isRow: true } : {};
}

/** A row of the cohort as the user knows it. */
export interface RowPlace {
  /** Counted from 1, without the header. */
  row: number;
  line: number;
}

export function rowPlace({ rows, placeOf }: Examples, at: number): RowPlace {
  return { row: rows[at] + 1, line: placeOf(at).line };
}

export function valuesAt({ features }: Examples, set: number[], at: number): string[] {
  return set.map((feature) => features[feature].categories[features[feature].codes[at]]);
}

/** What every question about the trade-off needs, and those that also give figures by group. */
export const EXAMPLES = { label: 'classes', features: true } as const;
export const GROUPED_EXAMPLES = { ...EXAMPLES, groups: 'if-any', isAdvice: true } as const;

/** The exact figures describe the rows, so they do not depend on which rows are one person. */
export const exactQuestions = ({ questions }: Examples): Question[] =>
  questions.filter(({ about }) => about === 'label' || about === 'count');
