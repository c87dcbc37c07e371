import type { Labelled } from '../../cohort/cohort';
import { type Classes, costOf } from '../../cohort/features/features';
import { inputNotices, withInputs } from '../../cohort/features/inputs';
import type { Notice } from '../../common/notice';
import type { MayTellOfFew } from '../../common/subtraction';
import { upperQuantile } from '../../stats/distributions';
import type { Interval } from '../../stats/rates/results';
import { runQuestionnaire } from '../../tradeoff/held-out/as-needed';
import type { Metric } from '../../tradeoff/held-out/evaluator';
import { levelDown } from '../../tradeoff/held-out/levelled';
import { type Rule, rulesOf } from '../../tradeoff/held-out/rules';
import type { SetFit } from '../../tradeoff/held-out/study';
import { limitNotices } from '../allowance';
import type { Host } from '../analysis';
import { groupColumnNames, groupingNotices, meansByGroup, type OfColumn } from '../by-group';
import { featureNames } from '../examples';
import { stopAtEvidentLeaks } from '../leak-stops';
import { leakNotices } from '../leaks';
import { choose, obstacleTo, type PolicyOptions } from './choice';

/** All but asking nothing can claim to beat it, so they share the chance of a false claim. */
const CLAIMS = 4;

/** Every figure is of the held-out people. */
export interface Policy {
  /** All that anyone may be asked, in order. */
  features: string[];
  /** The mean number of features, and their mean cost. */
  asked: number;
  cost: number;
  accuracy: Interval<number>;
  /** With two labels, where the policy gives a score. */
  auc: Interval<number> | null;
  /** Against asking everything, in the metric. */
  loss: Interval<number>;
  beatsNothing: boolean;
  /** A figure is null where the group cannot be told from the noise. */
  groups: (OfColumn &
    MayTellOfFew & { group: string; accuracy: Interval<number> | null; asked: number | null })[];
}

export interface AsNeeded extends Policy {
  /** Ask each step's features, and stop at its first rule that fits. */
  steps: { ask: string[]; rules: Rule[] }[];
  /** Whether the rules cover everyone. If not, trees fitted to all its features predict for the rest. */
  isByHand: boolean;
  /** The columns of numbers that hold a blank or a placeholder. */
  withBlanks: string[];
}

export type Policies = Record<'nothing' | 'everything' | 'sameFew' | 'levelledDown', Policy> & {
  asNeeded: AsNeeded;
};

export interface Priced {
  /** Null where the table has too few rows, too many labels or only protected features; a notice says which. */
  policies: Policies | null;
  pricing: {
    label: string;
    metric: Metric;
    maxLoss: number;
    heldOut: number;
    seed: number;
    groupColumns: string[];
    /** Whether `--budget` stopped the choice. */
    isCutShort: boolean;
    notices: Notice[];
  };
}

/** `isRough` gives first figures from a sample, for a panel to show while it waits. */
export function pricePolicies(
  cohort: Labelled<Classes>,
  options: PolicyOptions & { isRough?: boolean },
  { monitor }: Host,
): Priced {
  const examples = withInputs(cohort);
  stopAtEvidentLeaks(examples);
  const { maxLoss, seed, isRough } = options;
  const about = {
    label: examples.label.name,
    maxLoss,
    seed,
    groupColumns: groupColumnNames(examples),
  };
  const message = obstacleTo(examples);
  if (message) {
    const notices = [{ code: 'not-priced', message }];
    return {
      policies: null,
      pricing: { ...about, metric: 'accuracy', heldOut: 0, isCutShort: false, notices },
    };
  }
  const { selection, few, plan } = choose(examples, options, monitor, isRough);
  const { study, forward, costs, isCutShort } = selection;
  const {
    tester,
    held,
    z,
    options: { metric, confidence },
  } = study;
  const [ofNothing, ofEverything] = [forward.nothing, forward.everything].map((fit) => study.chances(fit));

  const byGroup = (values: Float64Array, most?: number) => {
    const byRow = new Float64Array(examples.rows.length);
    held.rows.forEach((row, at) => (byRow[row] = values[at]));
    return meansByGroup(examples, held, (row) => byRow[row], most);
  };
  const policyOf = (
    { set }: SetFit,
    chances: Float64Array,
    given?: Float64Array,
    credits?: Float64Array,
  ): Policy => {
    const right = credits ?? tester.credits(chances);
    const accuracy = tester.mean(right);
    const auc = study.classes === 2 && !credits ? tester.measure('auc', chances) : null;
    const [judgedBy, score] = metric === 'auc' && auc ? [metric, auc] : ['accuracy' as const, accuracy];
    const sure = upperQuantile((1 - confidence) / CLAIMS);
    const costBySize = Array.from({ length: set.length + 1 }, (_, size) => costOf(set.slice(0, size), costs));
    const askedByGroup = given && byGroup(given, set.length);
    return {
      features: featureNames(examples, set),
      asked: given ? tester.mean(given).estimate : set.length,
      cost: given ? tester.mean(given.map((size) => costBySize[size])).estimate : costOf(set, costs),
      accuracy: tester.interval('accuracy', accuracy, z),
      auc: auc && tester.interval('auc', auc, z),
      loss: tester.difference(tester.measure(judgedBy, ofEverything), score, z, judgedBy),
      beatsNothing: tester.difference(score, tester.measure(judgedBy, ofNothing), sure, judgedBy).low > 0,
      groups: byGroup(right).map(({ mean, low, high, ...own }, at) => ({
        ...own,
        accuracy: mean === null ? null : { estimate: mean, low, high },
        asked: askedByGroup ? askedByGroup[at].mean : set.length,
      })),
    };
  };

  const same = few < 0 ? forward.everything : forward.fits[few];
  const ofSame = study.chances(same);
  const respondents = runQuestionnaire(study, plan, held);
  const last = plan.steps.at(-1)!.fit;
  const steps = plan.steps.map(({ fit, stops }, at) => ({
    ask: featureNames(examples, fit.set.slice(plan.steps[at - 1]?.fit.set.length)),
    rules: stops.flatMap((stop) => rulesOf(stop, examples.label.categories)),
  }));
  return {
    policies: {
      nothing: policyOf(forward.nothing, ofNothing),
      everything: policyOf(forward.everything, ofEverything),
      sameFew: policyOf(same, ofSame),
      asNeeded: {
        ...policyOf(last, respondents.chances, respondents.asked),
        steps: steps.filter(({ ask, rules }) => ask.length + rules.length > 0),
        isByHand: plan.isByHand,
        withBlanks: featureNames(
          examples,
          last.set.filter((at) => examples.features[at].numbers?.some(Number.isNaN)),
        ),
      },
      levelledDown: policyOf(same, ofSame, undefined, levelDown(study, same, ofSame)),
    },
    pricing: {
      ...about,
      metric,
      heldOut: tester.people,
      isCutShort,
      notices: [
        ...leakNotices(examples),
        ...inputNotices(examples, featureNames(examples, [...same.set, ...last.set]), 'This advice'),
        ...selection.notices(),
        ...groupingNotices(examples),
        ...limitNotices({ stoppedBy: isCutShort ? 'time' : null }),
      ],
    },
  };
}
