import type { Examples } from '../cohort/cohort';
import { costsOf } from '../cohort/features/features';
import { headcountOf } from '../cohort/people/persons';
import { sum } from '../common/arithmetic';
import { flagHint, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import type { Monitor } from '../common/progress';
import { headcount, plural } from '../common/words';
import { weightsOf } from '../models/learners/learner';
import { FEATURE_FLAGS, flags, GROUP_FLAGS, unflagged } from '../options/flags';
import * as is from '../options/kinds';
import { option } from '../options/option';
import { namesPeople } from '../roles/personal-names';
import { peopleByCategory } from '../table/values/variable';
import { Budget } from '../tradeoff/exact/budget';
import { type Metric, METRICS } from '../tradeoff/held-out/evaluator';
import { Search } from '../tradeoff/held-out/search';
import { HELD_OUT, Study } from '../tradeoff/held-out/study';
import type { Fits } from '../tradeoff/held-out/test-set';
import type { Chosen } from './analysis';

export const SELECTION_FLAGS = {
  ...flags('keep', 'maxLoss', 'metric', 'costs', 'work', 'budget'),
  ...FEATURE_FLAGS,
  ...GROUP_FLAGS,
  ...unflagged('privacy', 'confidence', 'weight'),
  seed: option(is.NUMBER, '<n>', 'chooses the held-out rows', { default: 1, heading: 'search' }),
};

/** Under this share, nearly all of an accuracy comes from always answering no. */
const RARE = 0.1;
/** With fewer people, the 95% margin of an accuracy can pass five points. */
const ENOUGH_HELD_OUT = 385;
/** Fewer would leave under ten people in a quarter. */
const FEWEST_PEOPLE = 40;

/** Why nothing can be chosen or measured, if the table is that small. */
export function lackOfPeople(examples: Examples): string | undefined {
  const people = headcountOf(examples);
  if (people >= FEWEST_PEOPLE) return undefined;
  return `With only ${headcount(people)}, there are too few to learn from some and test on the rest: that takes ${FEWEST_PEOPLE}.`;
}

/** The features in order of worth, with boosted trees for each prefix, and the one recommendation that follows from them. */
export class Selection {
  readonly search: Search;
  readonly costs: number[];
  readonly keep: number[];
  /** The step to recommend, or −1 if time ran out first. */
  readonly few: number;
  /** That step, or else everything. */
  readonly chosen: Fits;
  /** The one that pictures show: accuracy, unless that hides what the features tell. */
  readonly metric: Metric;
  isCutShort = false;
  private readonly deadline: number;
  private stage = (): string => 'Fitting trees to all the columns';
  private tick = (): void => this.report();

  /** `ofTheTime` is its share of `--budget`, which cannot stop the first fits: without them there is nothing to show. */
  constructor(
    examples: Examples,
    options: Chosen<typeof SELECTION_FLAGS>,
    private readonly monitor: Monitor,
    { ofTheTime, isRough }: { ofTheTime: number; isRough?: boolean },
  ) {
    const { metric, maxLoss, seed, work = 1, budget = Infinity, confidence } = options;
    this.deadline = performance.now() + 1000 * budget * ofTheTime;
    this.keep = examples.featureSet(options.keep ?? [], 'keep');
    this.costs = costsOf(examples, options.privacy);
    const metrics = metric ? [metric] : METRICS;
    const study = new Study(examples, { metrics, maxLoss, confidence, seed, work, isRough }, () =>
      this.tick(),
    );
    const search = (this.search = new Search(study, this.costs, this.keep, candidatesIn(study)));
    this.attempt(
      () => `Choosing column ${search.rotations[0].fits.at(-1)!.set.length + 1}`,
      () => search.run(),
    );
    const [at, { steps }] = [search.firstSufficient(), search];
    // The last step of a search that was cut short has had no rival yet.
    this.few = this.isCutShort && at === steps.length - 1 ? -1 : at;
    this.chosen = steps[this.few] ?? search.everything;
    this.metric = metric ?? (hasRareLabel(examples) || search.onlyRanks ? 'auc' : 'accuracy');
  }

  private report(): void {
    this.monitor({ stage: this.stage() });
  }

  /** Runs work that the clock may stop. */
  attempt(stage: () => string, work: () => void): void {
    this.stage = stage;
    const budgetSeconds = (this.deadline - performance.now()) / 1000;
    const budget = new Budget(stage(), { budgetSeconds, monitor: () => this.report() });
    this.tick = () => budget.checkpoint(0);
    if (!budget.spendOn(work)) this.isCutShort = true;
  }

  notices(): Notice[] {
    const { study, measured } = this.search;
    const { examples, training, options } = study;
    const learnt = sum(weightsOf({}, training));
    return [
      ...fewHeldOut(measured.evaluator.people, this.metric),
      ...noticeIf(
        !options.isRough && learnt < 0.9 * (1 - HELD_OUT) * examples.total && examples.rows.length > 2000,
        'sampled',
        say`The trees learnt from a sample of ${examples.persons ? plural(learnt, 'row') : headcount(learnt)}. More work${flagHint('work')} uses more.`,
      ),
    ];
  }
}

/** All but the features that no tree can read: those with one value, and people's names that tell nothing. */
function candidatesIn({ examples: { features }, columns }: Study): number[] {
  const isIdle = (at: number): boolean =>
    features[at].categories.length < 2 || (columns[at].bins < 2 && namesPeople(features[at]));
  return [...features.keys()].filter((at) => !isIdle(at));
}

function fewHeldOut(heldOut: number, metric: Metric): Notice[] {
  const margin = (100 * Math.min(1, 0.98 / Math.sqrt(heldOut))).toFixed(0);
  const moved = metric === 'auc' ? 'an AUC a long way' : `an accuracy by ${margin} points`;
  return noticeIf(
    heldOut < ENOUGH_HELD_OUT,
    'few-held-out',
    `Each model’s figures rest on only ${headcount(heldOut)}: chance alone can move ${moved}, and another seed may put the columns in another order.`,
  );
}

function hasRareLabel({ label, counts, total }: Examples): boolean {
  return label.categories.length === 2 && Math.min(...peopleByCategory(label, counts)) < RARE * total;
}
