import type { Dataset } from '../../cohort/dataset';
import { flagHint, type Message, quotedColumn, say } from '../../common/message';
import { grouped } from '../../common/words';
import { askAsNeeded, type Questionnaire, withoutStops } from '../../policies/as-needed';
import { MOST_CLASSES, Selection } from '../selection';
import type { PolicyContext } from './policies';

const FEWEST_PEOPLE = 40;

/** The rest of `--budget` is for the exact searches. */
export const POLICIES_TIME = 0.7;

/** The latest choice, so that an export holds what was shown without fitting it all again. */
const chosen = new WeakMap<
  Dataset,
  { key: string; selection: Selection; few: number; plan: Questionnaire }
>();

export function choose(
  context: PolicyContext,
  dataset: Dataset,
  isRough = false,
): NonNullable<ReturnType<typeof chosen.get>> {
  const { keep, maxLoss, metric, seed, costs, privacy, work, budget, confidence } = context.settings;
  const key = JSON.stringify([keep, maxLoss, metric, seed, costs, privacy, work, budget, confidence]);
  if (chosen.get(dataset)?.key === key) return chosen.get(dataset)!;
  const selection = new Selection(context, dataset, { ofTheTime: POLICIES_TIME, isRough });
  const { study, ladder } = selection;
  const few = selection.few();
  let plan = withoutStops(few < 0 ? [ladder.everything] : ladder.rungs.slice(0, few + 1));
  if (few >= 0)
    selection.attempt(
      () => 'Finding when to stop asking',
      () => (plan = askAsNeeded(study, ladder, few, selection.costs)),
    );
  const choice = { key, selection, few, plan };
  if (!isRough) chosen.set(dataset, choice);
  return choice;
}

/** Why there can be no policies, if there cannot. */
export function obstacleTo({ total, label }: Dataset): Message | undefined {
  if (total < FEWEST_PEOPLE)
    return `With fewer than ${FEWEST_PEOPLE} rows, nothing can be measured on new people.`;
  if (label.categories.length <= MOST_CLASSES) return undefined;
  return say`${quotedColumn(label.name)} has ${grouped(label.categories.length)} values, and accuracy on new people is measured for at most ${MOST_CLASSES}. Bin it${flagHint('bins')}, or choose another label.`;
}
