import { sum } from '../../common/arithmetic';
import { upperQuantile } from '../../stats/distributions';
import { type Metric, METRICS } from './evaluator';
import { ForwardSelection, ONE_BY_ONE } from './forward-selection';
import type { Study } from './study';
import { areWithin, type Fits, type Losses, TestSet } from './test-set';

/** How many steps past a choice are fitted: they may overturn it, and asking as needed may go on to them. */
const STEPS_AHEAD = 2;
/** A gain of under this share of the allowed loss is no reason to go on. */
const SLIGHT = 0.25;
/** A margin of this many times the allowed loss will not shrink to it. */
const HOPELESS = 1.5;
const FEW_MISTAKES = 0.1;
/** With fewer people in the held-out quarter, every figure is cross-validated, and not the choice alone. */
const ENOUGH_TO_MEASURE = 300;

/**
 * Looks for the fewest features that are shown to lose no more than is allowed. The people who order the features
 * make the last ones look more useless than they are, so only held-out people can show that. In a small table each
 * quarter is held out in turn, and the features are ordered afresh without it (nested cross-validation).
 */
export class Search {
  readonly rotations: ForwardSelection[];
  readonly nothing: Fits;
  readonly everything: Fits;
  readonly validation: TestSet;
  /** The people who test a choice. */
  readonly judges: TestSet;
  /** Those on whom the figures of each model are measured. */
  readonly measured: TestSet;
  /** The metrics in which all the features together clearly beat asking nothing. */
  readonly gains: Metric[];

  constructor(
    readonly study: Study,
    costs: number[],
    keep: number[],
    candidates: number[],
  ) {
    const studies = [study, ...study.rotations()];
    this.rotations = studies.map((each) => new ForwardSelection(each, costs, keep, candidates));
    this.nothing = this.rotations.map(({ nothing }) => nothing);
    this.everything = this.rotations.map(({ everything }) => everything);
    this.validation = TestSet.validation(study);
    const quarter = TestSet.heldOut([study]);
    const judges = (this.judges = studies.length > 1 ? TestSet.heldOut(studies) : quarter);
    this.measured = quarter.evaluator.people < ENOUGH_TO_MEASURE ? judges : quarter;
    const z = upperQuantile((1 - study.options.confidence) / 2 / METRICS.length);
    this.gains = METRICS.filter(
      (metric) => judges.loss(metric, judges.measure(metric, this.nothing), this.everything, z).low > 0,
    );
  }

  /** Whether the features rank people, but spare hardly any of the mistakes of asking nothing. */
  get onlyRanks(): boolean {
    const { gains, judges, nothing, everything } = this;
    const [before, after] = [nothing, everything].map(
      (fits) => 1 - judges.measure('accuracy', fits).estimate,
    );
    return gains.includes('auc') && (!gains.includes('accuracy') || before - after < FEW_MISTAKES * before);
  }

  /** The first holds only what must be kept. */
  get steps(): Fits[] {
    return this.rotations[0].fits.map((_, step) => this.rotations.map(({ fits }) => fits[step]));
  }

  isWhole(fits: Fits): boolean {
    return this.rotations[0].isWhole(fits[0]);
  }

  /** Takes steps until the choice is settled. It can be abandoned at any tick. */
  run(): void {
    while (!this.isSettled()) {
      const isLast = this.isFutile();
      const next = this.rotations.map((rotation) => rotation.next(isLast));
      this.rotations.forEach(({ fits }, at) => fits.push(next[at]));
    }
  }

  private isSettled(): boolean {
    const { steps } = this;
    if (this.gains.length === 0 || this.isWhole(steps.at(-1)!)) return true;
    const enough = this.firstSufficient();
    if (enough < 0 || enough + STEPS_AHEAD >= steps.length) return false;
    return !this.isRising();
  }

  /** Whether the last steps have raised the bar, so that a better model may lie ahead. */
  private isRising(): boolean {
    const earlier = this.best(this.steps.slice(0, -STEPS_AHEAD));
    return this.merit(this.best()) - this.merit(earlier) > SLIGHT * this.study.options.maxLoss;
  }

  /** Whether the last steps seem as good as everything, but with margins so wide that only luck could show it. */
  private isFutile(): boolean {
    const { maxLoss } = this.study.options;
    const last = this.steps.slice(1).slice(-STEPS_AHEAD - 1);
    if (last.length <= STEPS_AHEAD || this.firstSufficient() >= 0) return false;
    // Short steps are cheap, and may yet clearly beat everything.
    if (last.at(-1)![0].set.length <= ONE_BY_ONE && this.isRising()) return false;
    const losses = last.map((fits) => this.losses(fits, [this.everything]));
    const hasWideMargin = (own: Losses): boolean =>
      Object.values(own).some(({ estimate, high }) => high - estimate > HOPELESS * maxLoss);
    return areWithin(losses[0], maxLoss, 'estimate') && losses.every(hasWideMargin);
  }

  /** The first step that is shown to be within the allowed loss, or −1. Where nothing helps, nothing is needed. */
  firstSufficient(): number {
    if (this.gains.length === 0) return 0;
    const rivals = this.rivals();
    return this.steps.findIndex((fits) => this.isWhole(fits) || this.isSufficient(fits, rivals));
  }

  /** Useless features can make everything the worse model, and the best may be so by chance. So both must be matched. */
  rivals(): Fits[] {
    const best = this.best();
    return best === this.everything ? [best] : [this.everything, best];
  }

  private best(among = this.steps): Fits {
    return among.reduce((best, fits) => (this.merit(fits) > this.merit(best) ? fits : best), this.everything);
  }

  private merit(fits: Fits): number {
    const { metrics } = this.study.options;
    return sum(metrics.map((metric) => this.judges.measure(metric, fits).estimate)) / metrics.length;
  }

  /** What the judges find that a model loses. */
  losses(fits: Fits, rivals = this.rivals()): Losses {
    return this.judges.losses(fits, rivals);
  }

  /** Whether the people who chose it find it close enough. Where they alone choose, they must be sure. */
  isPromising(fits: Fits, rivals: Fits[]): boolean {
    const { maxLoss, isRough } = this.study.options;
    const end = this.rotations.length > 1 || isRough ? 'estimate' : 'high';
    return areWithin(this.validation.losses(fits, rivals), maxLoss, end);
  }

  isSufficient(fits: Fits, rivals: Fits[]): boolean {
    const { maxLoss, isRough } = this.study.options;
    if (!this.isPromising(fits, rivals)) return false;
    // The figures that are shown beside the advice must not belie it.
    const seemsSo = areWithin(this.measured.losses(fits, [this.everything]), maxLoss, 'estimate');
    return isRough || (seemsSo && areWithin(this.losses(fits, rivals), maxLoss));
  }
}
