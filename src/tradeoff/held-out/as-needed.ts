import { costOf } from '../../cohort/features/features';
import { clamp, concatenated } from '../../common/arithmetic';
import { likeliest } from '../../common/likeliest';
import type { Metric } from './evaluator';
import type { ForwardSelection } from './forward-selection';
import { columnsRead, Respondents, type Stop } from './stops';
import type { SetFit } from './study';
import { TestSet } from './test-set';

/** How sure the trees must be for the questions to stop. At the last they never stop early. */
const LEVELS = [0.7, 0.8, 0.87, 0.92, 0.95, 0.98, 0.995, Infinity];
const LEAVES = { early: 12, last: 64 };
/** A rule stops a group of people if the trees are sure of this share of them. */
const SURE_SHARE = 0.7;
/** With more classes, rules for the last step would be too many to follow. */
const MOST_CLASSES_BY_HAND = 5;

/** Go down the order, and stop at the first rule that fits. */
export interface Plan {
  /** How many of the fit's first features must be kept, so that everyone is asked for them. */
  kept: number;
  stops: Stop[];
  /** Every stop reads some of its first features. */
  fit: SetFit;
  /** Whether the rules cover everyone. If not, the fit's trees predict for those who are left. */
  isByHand: boolean;
}

/**
 * The trees' confidence cannot be worked out by hand, so small trees imitate it, and it is their rules that are
 * judged. The choice asks least among those whose loss, against everything and against the same few, is within the
 * allowance in each of the `metrics`. In the first, it must also beat asking nothing. Rules that need no model come first.
 */
export function askAsNeeded(
  { study, fits, everything, nothing }: ForwardSelection,
  few: number,
  costs: number[],
  metrics: readonly Metric[],
): Plan {
  const { folds, classes, options } = study;
  const validation = TestSet.validation(study);
  const { evaluator } = validation;
  const kept = fits[0].set.length;
  const ceiling = costOf(fits[few].set, costs);
  let best = { plan: withoutStops(fits[few], kept), cost: ceiling };
  const consider = (plan: Plan, checked: Respondents[]): void => {
    const paid = concatenated(checked.map((respondents) => paidBy(respondents, plan, costs)));
    const cost = Math.round(evaluator.mean(paid).estimate * 1e9) / 1e9;
    if (plan.isByHand === best.plan.isByHand ? cost >= best.cost : !plan.isByHand || cost > ceiling) return;
    const chances = concatenated(checked.map((respondents) => respondents.chances));
    const isClose = metrics.every((metric, at) => {
      const score = evaluator.measure(metric, chances);
      const isUseful = at > 0 || score.estimate > validation.measure(metric, [nothing]).estimate;
      return (
        isUseful &&
        [everything, fits[few]].every(
          (rival) => validation.loss(metric, score, [rival]).high <= options.maxLoss,
        )
      );
    });
    if (isClose || fits[few] === nothing) best = { plan, cost };
  };

  for (const level of LEVELS) {
    const fitted = folds.map((fold) => new Respondents(fold.fitted, classes, firstOf(kept)));
    const checked = folds.map((fold) => new Respondents(fold.checked, classes, firstOf(kept)));
    let stops: Stop[] = [];
    for (const [at, fit] of fits.slice(0, few > 0 ? undefined : 1).entries()) {
      study.tick();
      if (at >= few) {
        let offset = 0;
        const reads = columnsRead(fit.trees.flat());
        const ended = checked.map((respondents) => {
          const chances = fit.checked().subarray(offset, (offset += respondents.chances.length));
          return respondents.copy().finish(reads, chances);
        });
        consider({ kept, stops, fit, isByHand: false }, ended);
        if (classes <= MOST_CLASSES_BY_HAND) {
          const byFold = fitted.map((respondents, fold) => lastStops(respondents.copy(), fit, fold, classes));
          const byHand = checked.map((respondents, fold) => applied(respondents.copy(), byFold[fold]));
          consider({ kept, stops: [...stops, ...byFold[0]], fit, isByHand: true }, byHand);
        }
      }
      if (at === fits.length - 1) break;
      const byFold = fitted.map((respondents, fold) => earlyStops(respondents, fit, fold, classes, level));
      checked.forEach((respondents, fold) => applied(respondents, byFold[fold]));
      stops = [...stops, ...byFold[0]];
    }
    // A higher level only asks more.
    if (best.plan.isByHand) break;
  }
  return best.plan;
}

const firstOf = (count: number): number[] => [...Array(count).keys()];

/** The same questions for everyone. */
export const withoutStops = (fit: SetFit, kept: number): Plan => ({
  kept,
  stops: [],
  fit,
  isByHand: false,
});

/** The cost of what each has given. */
function paidBy({ order, asked }: Respondents, { fit }: Plan, costs: number[]): Float64Array {
  const features = order.map((column) => fit.set[column]);
  const costBySize = firstOf(features.length + 1).map((size) => costOf(features.slice(0, size), costs));
  return asked.map((size) => costBySize[size]);
}

function applied(respondents: Respondents, stops: Stop[]): Respondents {
  for (const stop of stops) respondents.apply(stop);
  return respondents;
}

function earlyStops(
  respondents: Respondents,
  fit: SetFit,
  fold: number,
  classes: number,
  level: number,
): Stop[] {
  const [{ columns }, model] = [fit.examples, fit.fitted[fold]];
  if (columns.length === 0) return [];
  return Array.from({ length: classes }, (_, label) => {
    const merit = (person: number): number => Number(model[person * classes + label] >= level) - SURE_SHARE;
    return respondents.learn(columns, model, merit, LEAVES.early).map((stop) => ({ ...stop, isEarly: true }));
  }).flat();
}

/** Rules for each class but the one that is likeliest overall, and then one for everyone else. */
function lastStops(respondents: Respondents, fit: SetFit, fold: number, classes: number): Stop[] {
  const [{ columns, base }, model] = [fit.examples, fit.fitted[fold]];
  const usual = classes === 2 ? Number(base[0] > 0) : likeliest(base, classes);
  const stops = Array.from({ length: classes }, (_, label) => {
    if (label === usual || columns.length === 0) return [];
    const merit = (person: number): number => {
      let rival = 0;
      for (let other = 0; other < classes; other++)
        if (other !== label) rival = Math.max(rival, model[person * classes + other]);
      // Steeper than the margin itself, so that the leaves go to where the answer changes.
      return clamp(3 * (model[person * classes + label] - rival), -1, 1);
    };
    return respondents.learn(columns, model, merit, LEAVES.last);
  }).flat();
  const [rest] = respondents.learn([], model, () => 1, 1);
  const root = rest?.root ?? { value: 1, from: 0, to: 0, fork: undefined };
  const certain = Array.from({ length: classes }, (_, label) => Number(label === usual));
  return [...stops, { columns, root, chances: rest?.chances ?? new Map([[root, certain]]) }];
}
