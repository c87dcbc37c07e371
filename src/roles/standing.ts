import { cached } from '../common/cache';
import type { Column } from './column';
import { FEW, hasTwoSides, holdsAmounts, shapeOf } from './shapes';
import { isFavourableWord, isGoodOutcome } from './vocabulary';

/** How plainly a column's own name or values say that it is the outcome. */
export const STANDING = {
  none: 0,
  /** `status` */
  result: 1,
  /** `default` */
  event: 2,
  /** `approved`, or the values Approved and Denied. */
  decision: 3,
  /** `defaulted`, or the values repaid and defaulted. */
  outcome: 4,
  /** `label` */
  label: 5,
};

export function hasBoth(column: Column, sideOf: (value: string) => boolean | undefined): boolean {
  const { values, distinct, holds } = shapeOf(column);
  return (
    holds === 'text' &&
    distinct <= FEW &&
    [true, false].every((side) => values.some((value) => sideOf(value) === side))
  );
}

export function standingOf(column: Column): number {
  return cached(column, 'standing', column.isLoaded, () => findStanding(column));
}

function findStanding(column: Column): number {
  if (column.suggests('label') && !column.suggests('short-label')) return STANDING.label;
  if (!column.isLoaded) return STANDING.none;
  const { distinct } = shapeOf(column);
  const isTwoSided = (): boolean => distinct === 1 || hasTwoSides(column);
  const isFew = distinct <= FEW && !holdsAmounts(column);
  if (
    (column.suggests('outcome') && (isTwoSided() || (isFew && column.suggests('truth')))) ||
    hasBoth(column, isGoodOutcome)
  )
    return STANDING.outcome;
  if ((column.suggests('decision') && isFew) || hasBoth(column, isFavourableWord)) return STANDING.decision;
  if (column.suggests('event') && isTwoSided()) return STANDING.event;
  return isFew && (column.suggests('result') || column.suggests('outcome')) ? STANDING.result : STANDING.none;
}

/** Beside `offer_accepted`, `loan_status` may be the decision after all. */
export const mayBeDecision = (column: Column): boolean =>
  standingOf(column) === STANDING.result && hasTwoSides(column);
