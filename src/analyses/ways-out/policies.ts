import type { Labelled } from '../../cohort/cohort';
import { type Classes, costOf } from '../../cohort/features/features';
import { inputNotices, withInputs } from '../../cohort/features/inputs';
import { concatenated } from '../../common/arithmetic';
import type { Notice } from '../../common/notice';
import type { MayTellOfFew } from '../../common/subtraction';
import { namesOf } from '../../common/words';
import { upperQuantile } from '../../stats/distributions';
import type { Interval } from '../../stats/rates/results';
import { answeredBy } from '../../tradeoff/held-out/answered';
import type { Metric } from '../../tradeoff/held-out/evaluator';
import { levelDown } from '../../tradeoff/held-out/levelled';
import { type RuleStep, stepsOf } from '../../tradeoff/held-out/rules';
import type { Fits } from '../../tradeoff/held-out/test-set';
import { type Advice, adviceFrom } from '../advice';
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
  /** Where the policy gives a score. With several labels, the mean of each one's against the rest. */
  auc: Interval<number> | null;
  /** Against asking everything, in the metric. That of the same few is the advice's. */
  loss: Interval<number>;
  beatsNothing: boolean;
  /** A figure is null where the group cannot be told from the noise. */
  groups: (OfColumn &
    MayTellOfFew & { group: string; accuracy: Interval<number> | null; asked: number | null })[];
}

export interface AsNeeded extends Policy {
  /** Whether it is clearly right more often than asking nothing, whatever the metric. */
  decidesBetter: boolean;
  /** Ask each step's features, and stop at its first rule that fits. A form passes over those that no longer matter. */
  steps: RuleStep[];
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
  advice: Advice | null;
  pricing: {
    label: string;
    /** Where the label is a model's decisions: its name. Every accuracy is then agreement with it. */
    agreesWith?: string;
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
    agreesWith: examples.label.decidedBy,
    maxLoss,
    seed,
    groupColumns: groupColumnNames(examples),
  };
  const message = obstacleTo(examples);
  if (message) {
    const notices = [{ code: 'not-priced', message }];
    return {
      policies: null,
      advice: null,
      pricing: { ...about, metric: options.metric ?? 'accuracy', heldOut: 0, isCutShort: false, notices },
    };
  }
  const { selection, questionnaires } = choose(examples, options, monitor, isRough);
  const { search, chosen, costs, metric, isCutShort } = selection;
  const { study, measured, nothing, everything } = search;
  const { evaluator: tester } = measured;
  const advice = adviceFrom(selection);
  const sure = upperQuantile((1 - study.options.confidence) / CLAIMS);

  const byGroup = (values: Float64Array, most?: number) =>
    meansByGroup(examples, measured.part, measured.byRow(values), most, options.confidence);
  /** `asking` is what each person gives and pays, where that is not the whole set. */
  const policyOf = (
    set: number[],
    outcome: { chances: Float64Array; credits?: Float64Array } | { credits: Float64Array },
    asking?: { given: Float64Array; paid: Float64Array },
  ): Policy => {
    const right =
      'chances' in outcome ? (outcome.credits ?? tester.credits(outcome.chances)) : outcome.credits;
    const accuracy = tester.mean(right);
    const auc = 'chances' in outcome ? tester.measure('auc', outcome.chances) : null;
    const [judgedBy, score] = metric === 'auc' && auc ? [metric, auc] : ['accuracy' as const, accuracy];
    const askedByGroup = asking && byGroup(asking.given, costs.length);
    return {
      features: featureNames(examples, set),
      asked: asking ? tester.mean(asking.given).estimate : set.length,
      cost: asking ? tester.mean(asking.paid).estimate : costOf(set, costs),
      accuracy: tester.interval('accuracy', accuracy, study.z),
      auc: auc && tester.interval('auc', auc, study.z),
      loss: measured.loss(judgedBy, score, everything),
      beatsNothing: measured.loss(judgedBy, score, nothing, sure).high < 0,
      groups: byGroup(right).map(({ mean, low, high, ...own }, at) => ({
        ...own,
        accuracy: mean === null ? null : { estimate: mean, low, high },
        asked: askedByGroup ? askedByGroup[at].mean : set.length,
      })),
    };
  };
  const askingAll = (fits: Fits): Policy => policyOf(fits[0].set, { chances: measured.chances(fits) });

  const [same] = chosen;
  const answers = questionnaires.map((own, at) =>
    answeredBy(examples, own, search.rotations[at].study.held, costs),
  );
  const [questionnaire] = questionnaires;
  const asked = questionnaire.questions.map(({ column }) => namesOf(examples.features).indexOf(column));
  const decided = concatenated(answers.map((own) => own.decided));
  // The rotations differ in what they ask. That needs no label, so it is counted with the very one that is saved.
  const saved = answers.length > 1 ? answeredBy(examples, questionnaire, measured.part, costs) : answers[0];
  const credits = tester.each((row) => Number(decided[row] === tester.labels[row]));
  const asNeeded = policyOf(
    asked,
    {
      chances: concatenated(answers.map(({ chances }) => chances)),
      credits,
    },
    { given: Float64Array.from(saved.asked, ({ length }) => length), paid: saved.paid },
  );
  return {
    policies: {
      nothing: askingAll(nothing),
      everything: askingAll(everything),
      sameFew: { ...askingAll(chosen), loss: advice.losses[metric]! },
      asNeeded: {
        ...asNeeded,
        decidesBetter: measured.loss('accuracy', tester.mean(credits), nothing).high < 0,
        steps: stepsOf(questionnaire),
        isByHand: questionnaire.models.length === 0,
        withBlanks: featureNames(
          examples,
          asked.filter((at) => examples.features[at].numbers?.some(Number.isNaN)),
        ),
      },
      levelledDown: policyOf(same.set, { credits: levelDown(search, chosen) }),
    },
    advice,
    pricing: {
      ...about,
      metric,
      heldOut: tester.people,
      isCutShort,
      notices: [
        ...leakNotices(examples),
        ...inputNotices(examples, featureNames(examples, [...same.set, ...asked]), 'This advice'),
        ...selection.notices(),
        ...groupingNotices(examples),
        ...limitNotices({ stoppedBy: isCutShort ? 'time' : null }),
      ],
    },
  };
}
