import { costOf } from '../../cohort/features/features';
import type { Part } from '../../cohort/people/parts';
import { clamp, concatenated } from '../../common/arithmetic';
import type { ForwardSelection } from './forward-selection';
import { likeliest } from './evaluator';
import { Respondents, type Stop } from './stops';
import type { SetFit, Study } from './study';

/** How sure the trees must be for the questions to stop. At the last they never stop early. */
const LEVELS = [0.7, 0.8, 0.87, 0.92, 0.95, 0.98, 0.995, Infinity];
const LEAVES = { early: 12, last: 64 };
/** A rule stops a group of people if the trees are sure of this share of them. */
const SURE_SHARE = 0.7;
/** With more classes, rules for the last step would be too many to follow. */
const MOST_CLASSES_BY_HAND = 5;

/** Go down the order, and after each step stop at the first rule that fits. */
export interface Questionnaire {
  /** A step for each of the forward selection’s fits, from the first. */
  steps: { fit: SetFit; stops: Stop[] }[];
  /** Whether the last step's rules cover everyone. If not, its trees predict for those who are left. */
  isByHand: boolean;
}

/**
 * The trees' confidence cannot be worked out by hand, so small trees imitate it, and it is their rules that are
 * measured. The choice asks least among those that lose no more than the allowance, or than the same few do.
 */
export function askAsNeeded(
  study: Study,
  forward: ForwardSelection,
  few: number,
  costs: number[],
): Questionnaire {
  const { folds, validator, classes, options } = study;
  const { fits, everything } = forward;
  const ofTheFew = study.lossAgainst(everything, fits[few].score);
  const costBySize: number[] = [];
  for (const { set } of fits) costBySize[set.length] = costOf(set, costs);
  const ceiling = costBySize[fits[few].set.length];
  let best = { plan: withoutStops(fits.slice(0, few + 1)), cost: ceiling };
  const consider = (plan: Questionnaire, checked: Respondents[]): void => {
    const paid = concatenated(checked.map(({ asked }) => asked)).map((size) => costBySize[size]);
    const cost = Math.round(validator.mean(paid).estimate * 1e9) / 1e9;
    if (plan.isByHand === best.plan.isByHand ? cost >= best.cost : !plan.isByHand || cost > ceiling) return;
    const score = validator.measure(options.metric, concatenated(checked.map(({ chances }) => chances)));
    const isUseful = few === 0 || score.estimate > forward.nothing.score.estimate;
    // Rules that need no model are worth a little risk, so their loss need only be expected to be small enough.
    const end = plan.isByHand ? 'estimate' : 'high';
    const isClose = study.lossAgainst(everything, score)[end] <= Math.max(options.maxLoss, ofTheFew[end]);
    if (isUseful && isClose) best = { plan, cost };
  };

  for (const level of LEVELS) {
    const fitted = folds.map((fold) => new Respondents(fold.fitted, classes));
    const checked = folds.map((fold) => new Respondents(fold.checked, classes));
    const steps: Questionnaire['steps'] = [];
    for (const [at, fit] of fits.slice(0, few > 0 ? undefined : 1).entries()) {
      study.tick();
      if (at >= few) {
        let offset = 0;
        const ended = checked.map((respondents) => {
          const chances = fit.checked.subarray(offset, (offset += respondents.chances.length));
          return respondents.copy().finish(fit.set.length, chances);
        });
        consider({ steps: [...steps, { fit, stops: [] }], isByHand: false }, ended);
        if (classes <= MOST_CLASSES_BY_HAND) {
          const byFold = fitted.map((respondents, fold) => lastStops(respondents.copy(), fit, fold, classes));
          const byHand = checked.map((respondents, fold) => applied(respondents.copy(), byFold[fold]));
          consider({ steps: [...steps, { fit, stops: byFold[0] }], isByHand: true }, byHand);
        }
      }
      if (at === fits.length - 1) break;
      const byFold = fitted.map((respondents, fold) => earlyStops(respondents, fit, fold, classes, level));
      checked.forEach((respondents, fold) => applied(respondents, byFold[fold]));
      steps.push({ fit, stops: byFold[0] });
    }
    // A higher level only asks more.
    if (best.plan.isByHand) break;
  }
  return best.plan;
}

/** The same questions for everyone. */
export function withoutStops(fits: SetFit[]): Questionnaire {
  return { steps: fits.map((fit) => ({ fit, stops: [] })), isByHand: false };
}

export function runQuestionnaire(study: Study, { steps }: Questionnaire, part: Part): Respondents {
  const respondents = applied(
    new Respondents(part, study.classes),
    steps.flatMap(({ stops }) => stops),
  );
  const { fit } = steps.at(-1)!;
  return respondents.open.length > 0
    ? respondents.finish(fit.set.length, study.chances(fit, part))
    : respondents;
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
    return respondents.learn(columns, model, merit, LEAVES.early);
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
