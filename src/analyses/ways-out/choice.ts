import type { Examples } from '../../cohort/cohort';
import { type Inputs, lackOfInputs } from '../../cohort/features/inputs';
import type { Questionnaire } from '../../collect/questionnaire';
import { cached } from '../../common/cache';
import { flagHint, type Message, quotedColumn, say } from '../../common/message';
import type { Monitor } from '../../common/progress';
import { grouped } from '../../common/words';
import { optionsFrom } from '../../options/resolve';
import { MOST_CLASSES } from '../../roles/ranking';
import { askAsNeeded, withoutStops } from '../../tradeoff/held-out/as-needed';
import { questionnaireOf } from '../../tradeoff/held-out/questionnaire';
import type { Chosen } from '../analysis';
import { lackOfPeople, Selection, SELECTION_FLAGS } from '../selection';

export type PolicyOptions = Chosen<typeof SELECTION_FLAGS>;

/** The rest of `--budget` is for the exact searches. */
export const POLICIES_TIME = 0.7;

interface PolicyChoice {
  selection: Selection;
  /** One for each rotation that is measured. The first is the one to follow. */
  questionnaires: Questionnaire[];
}

/** The latest is kept, so that an export holds what was shown without fitting it all again. */
export function choose(
  examples: Examples,
  options: PolicyOptions,
  monitor: Monitor,
  isRough = false,
): PolicyChoice {
  const make = (): PolicyChoice =>
    chooseFrom(new Selection(examples, options, monitor, { ofTheTime: POLICIES_TIME, isRough }));
  return isRough ? make() : cached(examples, 'policies', optionsFrom(options, SELECTION_FLAGS), make);
}

function chooseFrom(selection: Selection): PolicyChoice {
  const { search, few, chosen, costs, keep, metric } = selection;
  const rotations = search.rotations.slice(0, search.measured.rotations);
  // To stop once the answer is sure is to give up ranking the sure cases, so AUC counts only where accuracy tells little.
  const metrics = metric === 'auc' ? search.study.options.metrics.toReversed() : [metric];
  let plans = rotations.map((_, at) => withoutStops(chosen[at], few < 0 ? 0 : keep.length));
  if (few >= 0)
    selection.attempt(
      () => 'Finding when to stop asking',
      () => (plans = rotations.map((rotation) => askAsNeeded(rotation, few, costs, metrics))),
    );
  return { selection, questionnaires: plans.map((plan, at) => questionnaireOf(rotations[at].study, plan)) };
}

/** Why there can be no policies, if there cannot. */
export function obstacleTo(examples: Examples & Inputs): Message | undefined {
  const { label } = examples;
  const lack = lackOfPeople(examples);
  if (lack) return lack;
  if (label.categories.length <= MOST_CLASSES) return lackOfInputs(examples);
  return say`${quotedColumn(label.name)} has ${grouped(label.categories.length)} values, and accuracy on new people is measured for at most ${MOST_CLASSES}. Bin it${flagHint('bins')}, or choose another label.`;
}
