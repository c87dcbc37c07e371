import { rowWeightsOf } from '../../cohort/totals/terms';
import { clamp, sum } from '../../common/arithmetic';
import { seededRandom } from '../../common/random';
import { above, type Design, type Linear, scoresOf } from '../learners/design';
import type { TrainingData } from '../training-set';
import { cutNearest } from '../volume';
import { type Aim, judgeOf, type Missed, missedBy, type Outcome } from './aim';
import { columnGeneration } from './column-generation';
import type { ByGroup, Constraint } from './constraint';
import { cheapestFrom } from './evolution';
import { oracleOf, plugIn, rescaled } from './oracle';

/** The line through the mixture's prices is searched first. */
const LINE = [0, 0.15, 0.3, 0.5, 0.75, 1, 1.5, 2.5];
/** How far the other starts stray, where 1 is the cost of one wrong decision. */
const STRAY = 0.8;

/** All are parallel to the design's rows. */
interface Beside {
  /** What another decision adds to the variance of the change in error. */
  variances: Float64Array;
  /** The baseline's decisions, unless it is the classifier with no prices. */
  from?: Uint8Array;
  /**
   * A second estimate of the same inputs, by which a rule must do as well. The mixture's prices can leave a whole kind
   * of people on the brink, to be sorted by the quirks of one forest, which another does not repeat.
   */
  second?: Design;
}

/** The plug-in classifier at the best prices, not yet cut at any volume. There is none where the baseline is as good. */
export function singleClassifier(
  data: TrainingData,
  constraint: Constraint,
  aim: Aim,
  { variances, from, second }: Beside,
): { classifier?: Linear; missed?: Missed } {
  const priced = plugIn(data, constraint);
  const oracle = oracleOf(data, constraint, rescaled(priced), aim.ones);
  const mixed = columnGeneration(oracle, aim);
  const { shares } = constraint;
  const groups = shares[0].length;

  // A point is a shift of the intercept, and then each rate's price for one person, which is alike in scale for all.
  const classifierAt = ([shift, ...each]: number[]): Linear => {
    const prices: ByGroup = shares.map((own, c) => {
      const mean = sum(own.map((share, a) => share * each[c * groups + a])) / sum(own);
      return own.map((share, a) => share * (each[c * groups + a] - mean));
    });
    const { intercept, weights } = priced(prices);
    return { intercept: intercept + (aim.ones === undefined ? shift : 0), weights };
  };
  const { weights } = rowWeightsOf({ ...data, rows: data.labels });
  const decisionsAt = (point: number[], design: Design): Uint8Array => {
    data.monitor({ stage: 'Training a fair model' });
    const scores = scoresOf(classifierAt(point), design);
    return above(scores, aim.ones === undefined ? 0 : cutNearest(scores, weights, aim.ones)[0]);
  };
  const duals = [0, ...mixed.prices.flatMap((own, c) => own.map((price, a) => price / shares[c][a]))];
  const free = duals.map(() => 0);
  const before = from ?? decisionsAt(free, data.design);
  const outcomeOf = (decisions: Uint8Array): Outcome => ({
    ...oracle.assess(decisions),
    variance: aim.ratio ? sumOfChanged(variances, before, decisions) : 0,
  });
  const baseline = outcomeOf(before);
  if (!aim.ratio && !missedBy(baseline.rates, aim).missed) return { classifier: classifierAt(free) };

  const judge = judgeOf(aim, baseline, mixed);
  const costAt = (point: number[], toBeat: number): number => {
    const cost = judge(outcomeOf(decisionsAt(point, data.design)));
    return second && cost <= toBeat ? Math.max(cost, judge(outcomeOf(decisionsAt(point, second)))) : cost;
  };
  const freedom = shares.length * (groups - 1) + Number(aim.ones === undefined);
  const random = seededRandom(1);
  const starts = [
    ...LINE.map((scale) => duals.map((dual) => scale * dual)),
    ...Array.from({ length: Math.min(4 * freedom, 32) }, () => {
      const [scale, stray] = [0.25 + 1.25 * random(), STRAY * Math.min(1, 3 / freedom)];
      return duals.map((dual) => scale * dual + stray * (1 + Math.abs(dual) / 2) * (random() - random()));
    }),
  ];
  const best = cheapestFrom(starts, costAt, clamp(10 * freedom, 10, 60));
  if (aim.ratio && costAt(best, Infinity) >= judge(baseline)) return {};
  const { rates } = oracle.assess(decisionsAt(best, data.design));
  return { classifier: classifierAt(best), ...missedBy(rates, aim, mixed.rates) };
}

function sumOfChanged(values: Float64Array, before: Uint8Array, after: Uint8Array): number {
  let total = 0;
  for (let row = 0; row < values.length; row++) total += values[row] * (before[row] ^ after[row]);
  return total;
}
