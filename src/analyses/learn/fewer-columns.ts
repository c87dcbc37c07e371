// The search for columns to leave out. Twins cover for each other, so pairs are tried too.
import type { Feature } from '../../cohort/features/bins';
import { type Part, peopleIn, splitPeople } from '../../cohort/people/parts';
import { membershipsOf } from '../../cohort/totals/memberships';
import { sum } from '../../common/arithmetic';
import { type Random, seededRandom } from '../../common/random';
import type { Fit } from '../../models/fit';
import { crossFolds, type Fold } from '../../models/learners/folds';
import { binColumn } from '../../models/learners/trees/binning';
import { trainerOf, type TrainerOptions } from '../../models/methods';
import { changeVariances, SURE } from '../../models/solvers/aim';
import type { TrainingSet } from '../../models/training-set';
import { comparedGroups } from '../../stats/rates/comparisons';
import { constantErrors, type Judging, measure, type Measured } from './candidate';

/** The strongest proxies are each left out, and each pair of them: with the model of all columns, 22 sets, or 4. */
const PROXIES = { full: 6, brief: 2 };
const MOST_FITTED = 10_000;
const MOST_CHECKED = 30_000;
const ENOUGH_FOR_ONE_SPLIT = 8000;
/** Of the gap, or of what the ratio lacks of 1. The best of many fits gains about this much by luck. */
const LEAST_GAIN = { points: 0.01, share: 0.1 };

export interface Tried {
  without: string[];
  /** On training rows that took no part in its fit. The choice reads only these. */
  inSearch: { error: number; gap: number | null; impactRatio: number | null };
  /** What is kept in hand on its loss of accuracy in the search, so that the limit holds for new people. */
  lossMargin: number;
  /** Of the search's own fit, which saw only some of the training rows. */
  heldOut: Measured;
}

export interface Search {
  /** How many columns could be left out, of which only the strongest proxies were. */
  columns: number;
  tried: Tried[];
}

export interface Finalist {
  without: string[];
  isOverLoss: boolean;
}

interface SearchOptions extends Judging, Omit<TrainerOptions, 'volume'> {
  volume?: number;
  maxLoss: number;
  isBrief?: boolean;
}

/**
 * The finalists are the best set within the allowed loss, and a better one beyond it that keeps half of the baseline's
 * lead on a constant. A score may hold any column, so its rivals are new models that do without it, and the loss is
 * counted from `current`.
 */
export function searchColumns(
  set: TrainingSet,
  [training, test]: Part[],
  current: Fit,
  options: SearchOptions,
): Search & { finalists: Finalist[] } {
  const { source } = set;
  const features = 'features' in source ? source.features : [];
  const score = source.kind === 'scores' ? [source.score.name] : [];
  const proxies = strongestFirst(features, set, training, options).slice(
    0,
    PROXIES[options.isBrief ? 'brief' : 'full'],
  );
  const sets = [
    [],
    ...proxies.map((one) => [one]),
    ...proxies.flatMap((one, at) => proxies.slice(at + 1).map((other) => [one, other])),
  ].filter(({ length }) => length < features.length);
  const folds = searchFolds(training, seededRandom(options.seed ^ 0x1b873593));
  const trainers = folds.map(({ fitted }) => trainerOf(set, fitted, options));

  const outOfFold = (fits: Fit[]): Tried['inSearch'] => {
    const each = folds.map(({ checked }, at) => measure(set, [checked], fits[at], options).measured);
    const mean = (of: (own: Measured) => number | null | undefined): number | null =>
      [sum(each.map((own) => of(own) ?? NaN)) / each.length].find(Number.isFinite) ?? null;
    return {
      error: mean(({ error }) => error)!,
      gap: mean(({ gap }) => gap.estimate),
      impactRatio: mean(({ impactRatio }) => impactRatio?.estimate),
    };
  };
  const variances = folds.map(({ checked }) => changeVariances(set, checked));
  let rivals = source.kind === 'scores' ? folds.map(() => current) : undefined;
  const lossMargin = (fits: Fit[]): number => {
    const others = (rivals ??= fits);
    let variance = 0;
    folds.forEach(({ checked: { rows, counts } }, fold) =>
      rows.forEach((row, at) => {
        const change = fits[fold].chances[row] - others[fold].chances[row];
        variance += (counts?.[at] ?? 1) * variances[fold][row] * change ** 2;
      }),
    );
    return (SURE * Math.sqrt(variance)) / folds.length;
  };
  const tried = sets.map((without): Tried => {
    const fits = trainers.map((trainer) => trainer.plainWithout([...score, ...without]));
    const heldOut = measure(set, [test], fits[0], options).measured;
    return { without, inSearch: outOfFold(fits), lossMargin: lossMargin(fits), heldOut };
  });

  const baseline = source.kind === 'scores' ? outOfFold(folds.map(() => current)) : tried[0].inSearch;
  const disparity = ({ gap, impactRatio }: Tried['inSearch']): number =>
    options.criterion === 'impact-ratio' ? 1 - (impactRatio ?? NaN) : (gap ?? NaN);
  const beats = (own: Tried['inSearch'], rival: Tried['inSearch']): boolean =>
    disparity(rival) - disparity(own) >= Math.max(LEAST_GAIN.points, LEAST_GAIN.share * disparity(rival));
  const bestOf = (isAffordable: (own: Tried) => boolean, rival: Tried['inSearch']): Tried | undefined => {
    const ranked = tried
      .filter((own) => isAffordable(own) && beats(own.inSearch, rival))
      .sort((a, b) => disparity(a.inSearch) - disparity(b.inSearch));
    const tied = ranked.filter(({ inSearch }) => !beats(ranked[0].inSearch, inSearch));
    // Among ties the least error is luck, which would leave out a column of noise beside the proxy.
    return tied
      .filter((own) => !tied.some(({ without }) => isProperSubset(without, own.without)))
      .sort((a, b) => a.inSearch.error - b.inSearch.error)
      .at(0);
  };
  const within = bestOf(
    (own) => own.inSearch.error + own.lossMargin <= baseline.error + options.maxLoss,
    baseline,
  );
  const halfway = (baseline.error + constantErrors(set, [training], options.volume)[0]) / 2;
  const beyond = bestOf(({ inSearch }) => inSearch.error <= halfway, within?.inSearch ?? baseline);
  const finalists = [within, beyond].flatMap((found) =>
    found ? { without: found.without, isOverLoss: found === beyond } : [],
  );
  return { columns: features.length, tried, finalists };
}

const isProperSubset = (some: string[], all: string[]): boolean =>
  some.length < all.length && some.every((name) => all.includes(name));

/** A large table is split once, and sampled, so that no fit of the search grows with it. */
function searchFolds(training: Part, random: Random): Fold[] {
  const people = peopleIn(training);
  if (people < ENOUGH_FOR_ONE_SPLIT) return crossFolds(training, 3, random);
  const [rest, fitted] = splitPeople(training, Math.min(0.5, MOST_FITTED / people), random);
  const [, checked] = splitPeople(rest, Math.min(1, MOST_CHECKED / peopleIn(rest)), random);
  return [{ fitted, checked }];
}

/**
 * By how much of the variance of people's memberships a column's values explain, less what as many values would by
 * luck. Noise in the reports shrinks that alike for every column, so the order holds for privatized groups.
 */
function strongestFirst(features: Feature[], set: TrainingSet, part: Part, judging: Judging): string[] {
  const [groups] = set.groupings;
  const memberships = comparedGroups(judging, groups.names.length).map((a) => membershipsOf(groups, a));
  const strengths = features.map((feature) => {
    const { bins, binOf, codes } = binColumn(feature, part);
    const explained = memberships.map((membership) => {
      const [sizes, totals] = [new Float64Array(bins), new Float64Array(bins)];
      let squares = 0;
      part.rows.forEach((row, at) => {
        const [bin, people] = [binOf[codes[row]], part.counts?.[at] ?? 1];
        sizes[bin] += people;
        totals[bin] += people * membership[row];
        squares += people * membership[row] ** 2;
      });
      const pooled = sum(totals) ** 2 / sum(sizes);
      const between = sum(totals.map((total, bin) => total ** 2 / (sizes[bin] || 1))) - pooled;
      return between - ((sizes.filter(Boolean).length - 1) * (squares - pooled)) / sum(sizes);
    });
    return { name: feature.name, strength: sum(explained) };
  });
  return strengths.sort((a, b) => b.strength - a.strength).map(({ name }) => name);
}
