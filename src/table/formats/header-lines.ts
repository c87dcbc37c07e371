import { sum } from '../../common/arithmetic';
import { isNumber, isPlaceholder } from '../values/numbers';

/** One of a table's first rows that hold anything, in a text file or a sheet. */
export interface Line {
  fields: string[];
  line: number;
  /** Whether an empty line comes before it. */
  isApart: boolean;
}

/** Qualtrics writes two: the questions, and their ids. */
const MOST_DESCRIPTIONS = 2;
const FEWEST_NUMBERS = 4;
const FEWEST_WORDS = 8;
const QUESTION = /^\S+\s[^?]*\?|^\{"ImportId"/;
/** What SurveyMonkey writes under a question. Under a question with several answers, it writes those. */
const RESPONSE = /^(Open-Ended )?Response$/;

/** The number of fields up to the last one that is not empty. */
export function usedWidth(fields: string[]): number {
  return fields.findLastIndex((field) => field !== '') + 1;
}

/** How many of the lines are above the header. */
export function countTitles(lines: Line[]): number {
  const half = lines.length >> 1;
  const widths = lines.map(({ fields }) => usedWidth(fields));
  const later = widths.slice(half).sort((a, b) => a - b);
  const typical = later[(later.length - 1) >> 1];
  const firstWide = widths.findIndex((width) => width > typical / 2);
  const firstFull = widths.findIndex((width) => width >= typical);
  const startsTable = (at: number): boolean => {
    const { isApart } = lines[at];
    if (isApart && widths.slice(0, at).every((width) => width < typical - (at <= firstWide ? 0 : 1)))
      return true;
    // A title that holds separators is as wide as a row, so the line under it must show itself to be names.
    const isSetOff = at === firstFull || (isApart && at > firstFull && !lines[at + 1]?.isApart);
    return (
      isSetOff &&
      widths[at] >= typical &&
      signsOfNames(lines[at], lines.slice(at + 1)) >= (at === firstFull ? 1 : 2)
    );
  };
  return Math.max(
    firstWide,
    widths.findLastIndex((_, at) => at > 0 && at <= half && startsTable(at)),
  );
}

/** How many of the lines under the header are more names, questions or units. `more` gives a longer sample. */
export function countDescriptions(lines: Line[], more: () => Line[]): number {
  if (lines.length > 1 && holdsKindsOfAnswer(lines[0], more)) return 1;
  if (lines.length < 2 || !standsOut(lines[0], lines.slice(1))) return 0;
  const sample = more();
  const body = sample.slice(MOST_DESCRIPTIONS);
  let count = 0;
  while (
    count < MOST_DESCRIPTIONS &&
    standsOut(sample[count], sample.slice(count + 1)) &&
    signsOfNames(sample[count], body) >= 3
  )
    count++;
  return count;
}

/** "Response" may be a patient's outcome too. But then it comes again, and stands once in a row that has an id. */
function holdsKindsOfAnswer({ fields }: Line, more: () => Line[]): boolean {
  const marked = [...fields.keys()].filter((field) => RESPONSE.test(fields[field]));
  if (marked.length < (fields[0] === '' ? 1 : 2)) return false;
  const below = more().slice(1);
  return marked.every((field) => below.every((other) => other.fields[field] !== fields[field]));
}

/**
 * The field in which the first line has a word over numbers, if that line may as well hold units as a person who gave no
 * number; else −1. It then has no number, and more words that are strange to their columns than usual ones.
 */
export function unitField([first, ...below]: Line[]): number {
  let [field, strangeness] = [-1, 0];
  if (below.length < FEWEST_NUMBERS || first.fields.some(isNumber)) return field;
  first.fields.forEach((text, at) => {
    if (isPlaceholder(text)) return;
    const values = below.map(({ fields }) => fields[at] ?? '');
    // "<18" and "90+" are answers.
    const isUnit =
      values.some(isNumber) &&
      values.every((value) => isNumber(value) || isPlaceholder(value)) &&
      !/^\W*\d+\W*$/.test(text);
    if (isUnit && field < 0) field = at;
    if (values.includes(text)) strangeness--;
    else if (isUnit || 2 * new Set(values).size <= values.length) strangeness++;
  });
  return strangeness > 0 ? field : -1;
}

/** Whether a line holds only words, none of which comes again in its column. */
export function standsOut({ fields }: Line, below: Line[]): boolean {
  return (
    below.length > 0 &&
    fields.every(
      (text, field) =>
        text === '' || (!isNumber(text) && below.every((other) => other.fields[field] !== text)),
    )
  );
}

/** A word over numbers counts 2, as does a question; a word over a few other words, 1. One word repeated is an answer. */
function signsOfNames(line: Line, below: Line[]): number {
  if (!standsOut(line, below)) return 0;
  const signs = line.fields.map((text, field) => {
    if (isPlaceholder(text) || line.fields.indexOf(text) !== line.fields.lastIndexOf(text)) return 0;
    const values = below.map(({ fields }) => fields[field] ?? '').filter((value) => !isPlaceholder(value));
    const isOverNumbers = values.length >= FEWEST_NUMBERS && values.every(isNumber);
    const isOverFew = values.length >= FEWEST_WORDS && new Set(values).size * 3 <= values.length;
    return isOverNumbers || (isOverFew && QUESTION.test(text)) ? 2 : Number(isOverFew);
  });
  return sum(signs);
}
