import { sum } from '../common/arithmetic';
import { remembered } from '../common/cache';
import { figure, flagHint, type Message, quotedColumn, say } from '../common/message';
import type { Notice } from '../common/notice';
import { percent } from '../common/words';
import { peopleByCategory, type Sample, type Variable } from '../table/values/variable';
import { accuracy, Refiner } from '../tradeoff/exact/cells';

/** In a smaller table, columns match each other and the label by chance. */
export const ENOUGH_PEOPLE = 20;
/** A leak leaves at most this share of the mistakes made by asking nothing. */
const LEAK_MISTAKES = 0.1;
/** More rows never make fewer mistakes, so this share of them is enough to clear most features. */
const FIRST_ROWS = 0.2;

export interface Leak {
  /** Its position among the features. */
  feature: number;
  accuracy: number;
}

/** The features that alone all but give the label, as one that is recorded after the outcome does. */
export function findLeaks(sample: Sample): Leak[] {
  const byLabel = peopleByCategory(sample.label, sample.counts);
  const people = sum(byLabel);
  if (people < ENOUGH_PEOPLE) return [];
  const correct = byLabel.reduce((most, count) => Math.max(most, count));
  const firstMistakes = mistakeCounter(headOf(sample, Math.ceil(FIRST_ROWS * sample.label.codes.length)));
  const allMistakes = remembered(() => mistakeCounter(sample));
  return sample.features.flatMap(({ categories }, feature) => {
    // One person in each cell is charged as a mistake, so that mere memory does not count as a leak.
    const allowed = LEAK_MISTAKES * (people - correct) - (categories.length - 1);
    if (allowed < 0 || firstMistakes(feature) > allowed) return [];
    const made = allMistakes()(feature);
    return made <= allowed ? [{ feature, accuracy: 1 - made / people }] : [];
  });
}

function mistakeCounter(sample: Sample): (feature: number) => number {
  const refiner = new Refiner(sample);
  const buffer = refiner.allocate();
  return (feature) => {
    const { correct, people } = accuracy(refiner.cellsOf([feature], buffer));
    return people - correct;
  };
}

function headOf({ features, label, counts }: Sample, rows: number): Sample {
  const head = (variable: Variable): Variable => ({ ...variable, codes: variable.codes.subarray(0, rows) });
  return { features: features.map(head), label: head(label), counts: counts?.subarray(0, rows) };
}

/** What follows the column's name. */
export function leakText({ accuracy }: Leak): Message {
  return say`alone gives the label for ${figure(percent(accuracy))} of people. Is it known before the outcome is?`;
}

export function leakNotices(sample: Sample): Notice[] {
  return findLeaks(sample).map((leak) => ({
    code: 'label-leak',
    message: say`${quotedColumn(sample.features[leak.feature].name)} ${leakText(leak)} If not, leave it out${flagHint('exclude')}.`,
  }));
}
