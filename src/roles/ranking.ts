import { sum } from '../common/arithmetic';
import type { Column } from './column';
import { namesRows } from './identifiers';
import { stemOf } from './names';
import { isSpeltLike } from './outcome-values';
import { agreementOf, areSame, FEW, hasTwoSides, shapeOf } from './shapes';
import { hasBoth, mayBeDecision, STANDING, standingOf } from './standing';
import type { Survey } from './survey';
import { isWanted, plainTruthOf, truthOf } from './vocabulary';

/** More are names or places, and too many to learn: a round of boosting grows a tree for each. */
export const MOST_CLASSES = 30;

export interface Ranking {
  /** The likeliest first. */
  candidates: Column[];
  /** Why the first is the outcome, where that is evident. */
  evidence?: string;
  /** Those that a name or the values speak for, the likeliest first. */
  spokenFor: Column[];
  /** The last of the table's own columns that is not protected, if it is a candidate. */
  last?: Column;
}

/** Beside a model an outcome is optional, so no shape of the table proves one. */
interface Model {
  prediction?: Column;
}

export function rankOutcomes(survey: Survey, among: Column[], model?: Model): Ranking {
  const places = placesIn(survey);
  const standings = standingsIn(among, places, model);
  const sure = (column: Column): number =>
    standings.get(column)! >= STANDING.decision ? standings.get(column)! : 0;
  const points = pointsOf(standings, places);
  const ranked = among.toSorted(
    (a, b) => sure(b) - sure(a) || points.get(b)! - points.get(a)! || b.field - a.field,
  );

  const { column: evident, evidence } =
    (ranked.length > 0 && evidentOutcome(ranked, standings, places, model)) || {};
  return {
    candidates: [...new Set([evident ?? [], ranked].flat())],
    evidence,
    spokenFor: ranked.filter((column) => standings.get(column)! > STANDING.none),
    last: among.find((column) => column === places.lastPlain),
  };
}

/** Among the columns that say something of a person. A joined file's last column is not the table's last. */
interface Places {
  first?: Column;
  last?: Column;
  lastPlain?: Column;
  hasRowNames: boolean;
}

function placesIn({ declared, count, person, rowNumbers, outputs, rows }: Survey): Places {
  const aside = [count, person, ...declared.weighing, ...rowNumbers, ...outputs];
  const own = declared.columns
    .slice(0, declared.table.frame.ownColumns)
    .filter((column) => !aside.includes(column) && !(column.isLoaded && namesRows(column, rows)));
  const lastPlain = own.findLast(({ sensitivity }) => !sensitivity);
  return { first: own.at(0), last: own.at(-1), lastPlain, hasRowNames: rowNumbers.length > 0 };
}

/** What a weak name is worth depends on its place, and on the other names. */
function standingsIn(among: Column[], { first, last }: Places, model?: Model): Map<Column, number> {
  const own = among.map(standingOf);
  const isOutranked = own.some((standing) => standing >= STANDING.decision);
  const events = among.filter((_, at) => own[at] === STANDING.event);
  function inPlace(column: Column, standing: number): number {
    if (column.suggests('short-label')) {
      if (model?.prediction && !couldPredict(model.prediction, column)) return STANDING.result;
      if (isOutranked) return column === last ? STANDING.outcome : STANDING.result;
      return column === last || hasTwoSides(column) ? STANDING.label : STANDING.result;
    }
    const isPlaced = model || column === first || column === last;
    const isAlone = !own.includes(STANDING.outcome) && events.every((other) => isAlike(column, other));
    return standing === STANDING.event && isPlaced && isAlone ? STANDING.outcome : standing;
  }
  return new Map(among.map((column, at) => [column, inPlace(column, own[at])]));
}

/** An upper or a lower class is not what a yes, or a score, predicts. */
function couldPredict(prediction: Column, column: Column): boolean {
  const { holds, values } = shapeOf(column);
  if (
    holds !== 'text' ||
    values.every((value) => truthOf(value) !== undefined || isWanted(value) !== undefined)
  )
    return true;
  return shapeOf(prediction).values.length > 0 && isSpeltLike(prediction.outcomes(), column.outcomes());
}

/** Two columns that agree this well are one outcome, written twice. */
const NEARLY_THE_SAME = 0.9;

export function isAlike(a: Column, b: Column): boolean {
  return (
    a === b || areSame(a, b) || (hasTwoSides(a) && hasTwoSides(b) && agreementOf(a, b) >= NEARLY_THE_SAME)
  );
}

const isUnusable = (column: Column): boolean => {
  const { distinct, holds } = shapeOf(column);
  return distinct < 2 || (holds === 'text' && distinct > MOST_CLASSES);
};

/** These only put the candidates in order. */
function pointsOf(
  standings: Map<Column, number>,
  { first, last, lastPlain, hasRowNames }: Places,
): Map<Column, number> {
  const stems = new Map<string | undefined, number>();
  for (const { parsedName } of standings.keys())
    stems.set(stemOf(parsedName), (stems.get(stemOf(parsedName)) ?? 0) + 1);
  stems.delete(undefined);

  const pointsFor = (column: Column, standing: number): number => {
    const { distinct } = shapeOf(column);
    const signs: [applies: boolean, points: number][] = [
      [true, 6 * standing],
      [column.suggests('outcome-word'), 3.5],
      [column.suggests('pay'), 5],
      [hasBoth(column, isWanted), 3],
      // R's tables, which come with row names, tend to begin with their outcome. Others end with it.
      [column === first, hasRowNames ? 4 : 2],
      [column === last, hasRowNames ? 2 : 3.5],
      [column === lastPlain, 1],
      [distinct === 2, 2],
      [distinct > 2 && distinct <= FEW, 0.5],
      [column.suggests('trait'), -4.5],
      [column !== last && stems.get(stemOf(column.parsedName))! > 3, -2],
      [isUnusable(column), -20],
    ];
    return sum(signs.map(([applies, points]) => (applies ? points : 0)));
  };
  return new Map([...standings].map(([column, standing]) => [column, pointsFor(column, standing)]));
}

/** A name or the values must say so, with no rival; or no other column could be. Position alone is no evidence. */
function evidentOutcome(
  ranked: Column[],
  standings: Map<Column, number>,
  { first, last }: Places,
  model?: Model,
): { column: Column; evidence: string } | undefined {
  const [best] = ranked;
  const standing = standings.get(best)!;
  const isUnrivalled = ranked.every(
    (other) =>
      isAlike(best, other) ||
      (standings.get(other)! < standing && !(standing === STANDING.decision && mayBeDecision(other))),
  );
  const said = { column: best, evidence: hasBoth(best, isWanted) ? 'its values say so' : 'its name says so' };
  if (standing >= STANDING.decision) return isUnrivalled ? said : undefined;

  if (model) {
    const [twin, ...more] = ranked.filter(
      (column) => model.prediction && sharesClasses(column, model.prediction),
    );
    return twin && more.length === 0
      ? { column: twin, evidence: 'only it has the prediction’s values' }
      : undefined;
  }
  const usable = ranked.filter((column) => !isUnusable(column));
  if (usable.length === 1) return { column: usable[0], evidence: 'no other column could be' };
  if (
    standing === STANDING.result &&
    isUnrivalled &&
    hasTwoSides(best) &&
    (best === last || hasBoth(best, isWanted))
  )
    return said;

  const isRival = (column: Column): boolean =>
    shapeOf(column).distinct === 2 ||
    standings.get(column)! > STANDING.none ||
    (column === first && column.suggests('pay'));
  const isOnlyPair =
    last &&
    ranked.includes(last) &&
    hasTwoSides(last) &&
    !last.suggests('trait') &&
    !ranked.some((column) => column !== last && isRival(column));
  return isOnlyPair
    ? { column: last, evidence: 'it is last, and the only column of two values that is not protected' }
    : undefined;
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
