// A questionnaire's answers for a table's own people, by the code that a form runs.
import type { Examples } from '../../cohort/cohort';
import { costOf } from '../../cohort/features/features';
import type { Part } from '../../cohort/people/parts';
import { decisionOf, Player } from '../../collect/next-step';
import type { Questionnaire } from '../../collect/questionnaire';
import { namesOf } from '../../common/words';
import { answerIn } from '../../models/imported/questionnaire';

/** Parallel to the part's rows. Classes go by the label's own codes. */
export interface Answered {
  /** The questions that each was asked. */
  asked: number[][];
  paid: Float64Array;
  decided: Float64Array;
  chances: Float64Array;
}

/** Fills in the form for some people, with their cells as the table has them before any recoding. */
export function answeredBy(
  examples: Examples,
  questionnaire: Questionnaire,
  { rows }: Part,
  costs: number[],
): Answered {
  const { features, label } = examples;
  const player = new Player(questionnaire);
  const set = questionnaire.questions.map(({ column }) => namesOf(features).indexOf(column));
  const readers = questionnaire.questions.map((question, at) => {
    const { categories, codes, numbers } = features[set[at]].written();
    const values = new Array<number | undefined>(categories.length);
    const read = (code: number): number =>
      player.readers[at](answerIn(question, { text: categories[code], number: numbers?.[code] })).value;
    return (row: number): number => (values[codes[row]] ??= read(codes[row]));
  });
  const labels = questionnaire.classes.map((name) => label.categories.indexOf(name));
  const width = label.categories.length;
  const [paid, decided, all] = [1, 1, width].map((each) => new Float64Array(rows.length * each));
  // Few sets of questions occur, so people share them.
  const known = new Map<string, { asked: number[]; cost: number }>();
  const asked = Array.from(rows, (row, at) => {
    const { asked, chances } = player.play((question) => readers[question](row));
    chances!.forEach((chance, each) => (all[at * width + labels[each]] = chance));
    decided[at] = labels[decisionOf(chances!)];
    const key = asked.join();
    if (!known.has(key))
      known.set(key, {
        asked,
        cost: costOf(
          asked.map((question) => set[question]),
          costs,
        ),
      });
    paid[at] = known.get(key)!.cost;
    return known.get(key)!.asked;
  });
  return { asked, paid, decided, chances: all };
}
