import { sum } from '../common/arithmetic';
import type { Column } from './column';
import { stemOf } from './names';
import { isSpeltLike } from './outcome-values';
import { namesRows } from './rows';
import { areSame, FEW, hasTwoSides, holdsAmounts, shapeOf } from './shapes';
import type { Survey } from './survey';
import { isFavourableWord, isGoodOutcome, isWanted, plainTruthOf } from './vocabulary';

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

function hasBoth(column: Column, sideOf: (value: string) => boolean | undefined): boolean {
  const { values, distinct } = shapeOf(column);
  return distinct <= FEW && [true, false].every((side) => values.some((value) => sideOf(value) === side));
}

export function standingOf(column: Column): number {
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

/** More are names or places, and too many to learn: a round of boosting grows a tree for each. */
export const MOST_CLASSES = 30;

export interface Ranking {
  /** The likeliest first. */
  candidates: Column[];
  /** Why the first is the outcome, where that is evident. */
  evidence?: string;
  /** Those that a name or the values speak for, the likeliest first. */
  spokenFor: Column[];
  /** The table's last column, if it is a candidate. */
  last?: Column;
}

/** Beside a `model`, an outcome is optional, so no shape of the table proves one. */
export function rankOutcomes(survey: Survey, among: Column[], model?: { prediction?: Column }): Ranking {
  const { columns, table, weighing } = survey.declared;
  // A joined file's last column is not the table's last.
  const own = columns
    .slice(0, table.frame.ownColumns)
    .filter(
      (column) =>
        ![survey.count, survey.person, ...weighing, ...survey.rowNumbers, ...survey.outputs].includes(
          column,
        ) && !(column.isLoaded && namesRows(column, survey.rows)),
    );
  const [first, last] = [own[0], own.at(-1)!];
  const isAtEnd = (column: Column): boolean => column === first || column === last;
  const standings = new Map(among.map((column) => [column, standingOf(column)]));
  const isOutranked = [...standings.values()].some((standing) => standing >= STANDING.decision);
  for (const column of among.filter((each) => each.suggests('short-label')))
    standings.set(column, shortLabelStanding(column, column === last, isOutranked));
  const standing = (column: Column): number => {
    const found = standings.get(column)!;
    return found === STANDING.event &&
      isAtEnd(column) &&
      !among.some((other) => standings.get(other) === STANDING.outcome)
      ? STANDING.outcome
      : found;
  };

  const stems = among.map(({ name }) => stemOf(name));
  // R's tables, which come with row names, tend to begin with their outcome. Others end with it.
  const [forFirst, forLast] = survey.rowNumbers.length > 0 ? [4, 3] : [2, 4.5];
  const scores = new Map(
    among.map((column, at) => {
      const { distinct, holds } = shapeOf(column);
      const isOneOfMany = stems[at] !== undefined && stems.filter((stem) => stem === stems[at]).length > 3;
      const points = [
        [true, 6 * standing(column)],
        [column.suggests('outcome-word') || column.suggests('pay') || column.suggests('model-score'), 3.5],
        [hasBoth(column, isWanted), 3],
        [column === first, forFirst],
        [column === last, forLast],
        [distinct === 2, 2],
        [distinct > 2 && distinct <= FEW, 0.5],
        [column.suggests('trait'), -3],
        [isOneOfMany && !isAtEnd(column), -2],
        [
          distinct < 2 || (holds === 'text' && distinct > MOST_CLASSES),
          standing(column) < STANDING.decision ? -20 : 0,
        ],
      ] as const;
      return [column, sum(points.map(([applies, worth]) => (applies ? worth : 0)))];
    }),
  );
  const sure = (column: Column): number => (standing(column) >= STANDING.decision ? standing(column) : 0);
  const candidates = among.toSorted(
    (a, b) => sure(b) - sure(a) || scores.get(b)! - scores.get(a)! || b.field - a.field,
  );
  const spokenFor = candidates.filter((column) => standing(column) > STANDING.none);
  const ranking = { candidates, spokenFor, last: among.includes(last) ? last : undefined };
  const lead = (column: Column, evidence: string): Ranking => ({
    ...ranking,
    candidates: [...new Set([column, ...candidates])],
    evidence,
  });

  const [best] = candidates;
  if (!best) return ranking;
  const isRivalled = (least: number): boolean =>
    spokenFor.some((other) => other !== best && standing(other) >= least && !areSame(best, other));
  if (sure(best)) {
    const isPromoted = standings.get(best) === STANDING.event;
    const isByValues = hasBoth(best, isWanted);
    const hasRival =
      isRivalled(standing(best)) ||
      (isPromoted &&
        spokenFor.some(
          (other) => other !== best && standings.get(other) === STANDING.event && !areSame(best, other),
        ));
    return hasRival ? ranking : lead(best, isByValues ? 'its values say so' : 'its name says so');
  }
  if (model) {
    const [twin, ...more] = among.filter(
      (column) => model.prediction && sharesClasses(column, model.prediction),
    );
    return twin && more.length === 0 ? lead(twin, 'only it has the same values as the prediction') : ranking;
  }
  const possible = candidates.filter((column) => scores.get(column)! > -10);
  if (possible.length === 1) return lead(best, 'no other column could be');
  if (
    standing(best) === STANDING.result &&
    !isRivalled(STANDING.result) &&
    hasTwoSides(best) &&
    (best === last || hasBoth(best, isWanted))
  )
    return lead(best, 'its name says so, and it has two values');
  const isOnlyPair =
    ranking.last &&
    hasTwoSides(last) &&
    among.every((column) => column === last || shapeOf(column).distinct !== 2);
  const isDoubted =
    last?.suggests('trait') ||
    among.some(
      (column) =>
        column !== last && (standing(column) > STANDING.none || (column === first && column.suggests('pay'))),
    );
  return isOnlyPair && !isDoubted
    ? lead(last, 'it is last, and the only column of two values that is not protected')
    : ranking;
}

/** `class` and `y` are the label where nothing else is called one, and they stand last or have two values. */
function shortLabelStanding(column: Column, isLast: boolean, isOutranked: boolean): number {
  if (isOutranked) return isLast ? STANDING.outcome : STANDING.result;
  return isLast || hasTwoSides(column) ? STANDING.label : STANDING.result;
}

/** Any two columns may both hold yes and no, or small numbers. Few hold the same other words. */
function sharesClasses(column: Column, prediction: Column): boolean {
  const [own, predicted] = [shapeOf(column), shapeOf(prediction)];
  if (
    predicted.holds !== 'text' ||
    predicted.distinct < 2 ||
    predicted.distinct > MOST_CLASSES ||
    own.distinct > MOST_CLASSES
  )
    return false;
  return (
    predicted.values.some((value) => plainTruthOf(value) === undefined) &&
    isSpeltLike(prediction.outcomes(), column.outcomes())
  );
}
