import type { Examples } from '../../cohort/cohort';
import { type Inputs, lackOfInputs } from '../../cohort/features/inputs';
import { cached } from '../../common/cache';
import { flagHint, type Message, quotedColumn, say } from '../../common/message';
import type { Monitor } from '../../common/progress';
import { grouped } from '../../common/words';
import { optionsFrom } from '../../options/resolve';
import { MOST_CLASSES } from '../../roles/ranking';
import { askAsNeeded, type Questionnaire, withoutStops } from '../../tradeoff/held-out/as-needed';
import type { Chosen } from '../analysis';
import { Selection, SELECTION_FLAGS } from '../selection';

export type PolicyOptions = Chosen<typeof SELECTION_FLAGS>;

const FEWEST_PEOPLE = 40;

/** The rest of `--budget` is for the exact searches. */
export const POLICIES_TIME = 0.7;

interface PolicyChoice {
  selection: Selection;
  few: number;
  plan: Questionnaire;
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
  const { study, forward } = selection;
  const few = selection.few();
  let plan = withoutStops(few < 0 ? [forward.everything] : forward.fits.slice(0, few + 1));
  if (few >= 0)
    selection.attempt(
      () => 'Finding when to stop asking',
      () => (plan = askAsNeeded(study, forward, few, selection.costs)),
    );
  return { selection, few, plan };
}

/** Why there can be no policies, if there cannot. */
export function obstacleTo(examples: Examples & Inputs): Message | undefined {
  const { total, label } = examples;
  if (total < FEWEST_PEOPLE)
    return `With fewer than ${FEWEST_PEOPLE} rows, nothing can be measured on new people.`;
  if (label.categories.length <= MOST_CLASSES) return lackOfInputs(examples);
  return say`${quotedColumn(label.name)} has ${grouped(label.categories.length)} values, and accuracy on new people is measured for at most ${MOST_CLASSES}. Bin it${flagHint('bins')}, or choose another label.`;
}
