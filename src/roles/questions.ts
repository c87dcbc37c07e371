import { sum } from '../common/arithmetic';
import type { Answer, Question } from '../common/errors';
import { joined, type Message, quotedColumn, quotedValue, RARE_VALUE, resting, say } from '../common/message';
import { namesOf, percent, plural } from '../common/words';
import { laidOver } from '../options/changes';
import { peopleByValue } from '../table/values/value-counts';
import type { Column } from './column';
import { FEW, shapeOf } from './shapes';

/** The Columns view has the rest. */
export const MOST_CANDIDATES = 8;
const VALUES_LISTED = 4;

/** The share of people who hold each of a column's values, the commonest first. */
function sharesOf(column: Column, count?: Column): { value: string; share: number }[] {
  const categories = column.outcomes();
  const people = peopleByValue(categories, count?.values());
  const total = sum(people) || 1;
  return categories.values
    .map((value, category) => ({ value, share: people[category] / total }))
    .sort((a, b) => b.share - a.share);
}

/** `"yes" 57%, "no" 43%`, or `40 different numbers`. */
export function valuesInWords(column: Column, count?: Column): Message {
  const { distinct, holds } = shapeOf(column);
  if (column.stored().kind === 'numeric') return 'many different numbers';
  if (distinct > FEW || column === count)
    return plural(distinct, holds === 'text' ? 'value' : 'different number');
  const shares = sharesOf(column, count);
  const shown = shares
    .slice(0, shares.length > VALUES_LISTED ? VALUES_LISTED - 1 : undefined)
    .map(({ value, share }) =>
      resting(
        [{ name: value, of: column.name }],
        say`${value ? quotedValue(value) : 'blank'} ${percent(share, 0)}`,
        RARE_VALUE,
      ),
    );
  return joined(
    [...shown, ...(shown.length < shares.length ? [`${shares.length - shown.length} more`] : [])],
    ', ',
  );
}

interface Asked extends Pick<Question, 'about' | 'text' | 'isOffer'> {
  /** What choosing a column sets, where that is more than its role. */
  settingsFor?(column: Column): object;
  /** The answer that rejects them all. */
  otherwise?: Answer;
}

/** Asks which of these columns has a role. */
export function whichColumn(
  all: Column[],
  count: Column | undefined,
  { settingsFor, otherwise, ...asked }: Asked,
): Question {
  const columns = all.slice(0, MOST_CANDIDATES);
  const answers = columns.map((column) => ({
    title: say`${otherwise && columns.length === 1 ? 'Yes, ' : ''}${quotedColumn(column.name)}`,
    detail: valuesInWords(column, count),
    settings: settingsFor?.(column) ?? { [asked.about]: column.name },
  }));
  return {
    ...asked,
    candidates: namesOf(columns),
    answers: [...answers, ...(otherwise ? [otherwise] : [])].map(withOptions),
  };
}

/** Null removes a setting, and is no option. */
function withOptions(answer: Answer): Answer {
  const options = laidOver({}, answer.settings);
  return Object.values(answer.settings).includes(null) ? { ...answer, options } : answer;
}

export function questionAbout(
  { questions }: { questions: Question[] },
  about: Question['about'],
): Question | undefined {
  return questions.find((question) => question.about === about);
}

/** A role that was guessed. Where it is open, the column may or may not be in use. */
export interface Guess {
  column?: Column;
  question?: Question;
}
