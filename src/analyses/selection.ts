import type { Examples } from '../cohort/cohort';
import { costsOf } from '../cohort/features/features';
import { peopleIn } from '../cohort/people/parts';
import { sum } from '../common/arithmetic';
import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import type { Monitor } from '../common/progress';
import { headcount, plural } from '../common/words';
import { weightsOf } from '../models/learners/learner';
import { FEATURE_FLAGS, flags, GROUP_FLAGS, unflagged } from '../options/flags';
import * as is from '../options/kinds';
import { option } from '../options/option';
import { peopleByCategory } from '../table/values/variable';
import { Budget } from '../tradeoff/exact/budget';
import type { Metric } from '../tradeoff/held-out/evaluator';
import { ForwardSelection } from '../tradeoff/held-out/forward-selection';
import { HELD_OUT, Study } from '../tradeoff/held-out/study';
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

/** The features in order of worth, with boosted trees for each prefix: what the policies and minimize choose from. */
export class Selection {
  readonly study: Study;
  readonly forward: ForwardSelection;
  readonly costs: number[];
  readonly keep: number[];
  isCutShort = false;
  private readonly deadline: number;
  private stage = (): string => 'Fitting trees to all the columns';

  /** `ofTheTime` is its share of `--budget`, which cannot stop the first fits: without them there is nothing to show. */
  constructor(
    examples: Examples,
    options: Chosen<typeof SELECTION_FLAGS>,
    private readonly monitor: Monitor,
    { ofTheTime, isRough }: { ofTheTime: number; isRough?: boolean },
  ) {
    const { maxLoss, seed, work = 1, budget = Infinity, confidence } = options;
    this.deadline = performance.now() + 1000 * budget * ofTheTime;
    this.keep = examples.featureSet(options.keep ?? [], 'keep');
    this.costs = costsOf(examples, options.privacy);
    const metric = metricFor(examples, options.metric);
    this.study = new Study(examples, { metric, maxLoss, confidence, seed, work, isRough }, this.report);
    this.forward = new ForwardSelection(this.study, this.costs, this.keep);
    this.attempt(
      () => `Choosing column ${this.forward.fits.at(-1)!.set.length + 1}`,
      () => this.forward.run(),
    );
  }

  private readonly report = (): void => this.monitor({ stage: this.stage() });

  /** Runs work that the clock may stop. */
  attempt(stage: () => string, work: () => void): void {
    this.stage = stage;
    const budgetSeconds = (this.deadline - performance.now()) / 1000;
    const budget = new Budget(stage(), { budgetSeconds, monitor: this.report });
    this.study.tick = () => budget.checkpoint(0);
    if (!budget.spendOn(work)) this.isCutShort = true;
  }

  /** The step to recommend, or −1 if time ran out first. None is that fails to beat the first on the held-out people. */
  few(): number {
    const { study, forward } = this;
    const at = forward.firstSufficient();
    if (this.isCutShort && at === forward.fits.length - 1) return -1;
    if (at <= 0) return at;
    const [chosen, first] = [at, 0].map(
      (step) => study.tester.measure(study.options.metric, study.chances(forward.fits[step])).estimate,
    );
    return chosen > first ? at : 0;
  }

  notices(): Notice[] {
    const { examples, training, held, options } = this.study;
    const learnt = sum(weightsOf({}, training));
    return [
      ...fewHeldOut(peopleIn(held)),
      ...noticeIf(
        !options.isRough && learnt < 0.9 * (1 - HELD_OUT) * examples.total && examples.rows.length > 2000,
        'sampled',
        say`The trees learnt from a sample of ${examples.persons ? plural(learnt, 'row') : headcount(learnt)}. More work${flagHint('work')} uses more.`,
      ),
    ];
  }
}

function fewHeldOut(heldOut: number): Notice[] {
  const margin = (100 * Math.min(1, 0.98 / Math.sqrt(heldOut))).toFixed(0);
  return noticeIf(
    heldOut < ENOUGH_HELD_OUT,
    'few-held-out',
    `Only ${headcount(heldOut)} could be held out, too few to trust: chance alone can move an accuracy by ${margin} points, and another seed may choose other columns.`,
  );
}

function metricFor({ label, counts, total }: Examples, chosen?: Metric): Metric {
  const classes = label.categories.length;
  if (chosen === 'auc' && classes > 2) {
    throw new UserError(
      'bad-metric',
      say`AUC needs a label with two values, and ${quotedColumn(label.name)} has ${classes}.`,
      say`Judge by accuracy${flagHint('metric', 'accuracy')}.`,
    );
  }
  return (
    chosen ??
    (classes === 2 && Math.min(...peopleByCategory(label, counts)) < RARE * total ? 'auc' : 'accuracy')
  );
}
