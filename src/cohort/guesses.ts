import type { Frame } from '../data/frame';
import { calledName, optionalField } from '../data/names';
import type { Settings } from '../settings/options';

/** In each list an earlier name beats a later one. Names are compared by their letters and digits alone. */
export const GROUP_NAMES = [
  'group',
  'sex',
  'gender',
  'race',
  'ethnicity',
  'religion',
  'disability',
  'raceethnicity',
];
const PREDICTION_NAMES = [
  'prediction',
  'predicted',
  'pred',
  'ypred',
  'yhat',
  'predictedlabel',
  'predictedclass',
];
/** A yes in such a column is a decision for the person. */
export const FAVOURABLE_NAMES = ['approved', 'selected', 'hired'];
/** These are as often a feature or the label, so only the group audit, which must have a prediction, takes them for one. */
export const DECISION_NAMES = [
  'decision',
  ...FAVOURABLE_NAMES,
  'score',
  'probability',
  'riskscore',
  'decilescore',
];

const lettersOf = (name: string): string =>
  calledName(name)
    .toLowerCase()
    .replace(/[\s_./-]/g, '');

export function fieldsNamed(
  { names }: Pick<Frame, 'names'>,
  words: string[],
  among: number[] = [...names.keys()],
): number[] {
  const letters = among.map((field) => lettersOf(names[field]));
  return words.flatMap((word) => among.filter((_, at) => letters[at] === word));
}

/** The columns that a model wrote, with the one to audit first. */
export function modelOutputs(frame: Frame, settings: Settings): number[] {
  const chosen = optionalField(frame, settings, 'prediction');
  const named = fieldsNamed(frame, PREDICTION_NAMES);
  const beside = named.length > 0 ? fieldsNamed(frame, ['probability']) : [];
  return [...(chosen === undefined ? [] : [chosen]), ...named, ...beside];
}

/** The words of a name: "two", "year" and "recid" for two_year_recid or twoYearRecid. */
export function wordsOf(name: string): string[] {
  return (
    calledName(name)
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+|\d+/g) ?? []
  );
}

const PLAIN_LABEL = /^(label|class|target|outcome|y|ytrue|actual|truth|groundtruth)$/;
const ADVERSE =
  /\b(default(ed)?|recid(ivism|ivated)?|reoffend(ed)?|readmi(tted|ssion)|churn(ed)?|fraud|died)\b/;
const OUTCOME =
  /\b(label|outcome|repaid|survived|ground truth|y (test|actual)|(true|actual) (y|class|value|target))\b/;
/** A model's guess at an outcome, or one from the person's past, is not what became of them. */
const NOT_OUTCOME =
  /\b(pred\w*|hat|model|score|prob\w*|risk|prior|prev\w*|past|history|has|ever|count|num|rate|date|id)\b/;

/** Such a name, as `label` or `target`, makes a label of a column with any values. */
export const isPlainLabelName = (name: string): boolean => PLAIN_LABEL.test(lettersOf(name));

/** Such a name, as `label_value` or `two_year_recid`, makes a label of a column whose values fit one. */
export function isOutcomeName(name: string): boolean {
  const words = wordsOf(name).join(' ');
  return (OUTCOME.test(words) || ADVERSE.test(words)) && !NOT_OUTCOME.test(words);
}

export const isLabelName = (name: string): boolean => isPlainLabelName(name) || isOutcomeName(name);

/** Whether a yes in such a column is bad for the person. */
export const isAdverseName = (name: string): boolean => ADVERSE.test(wordsOf(name).join(' '));

const SENSITIVE =
  /\b(age|sex|gender|race|ethnic\w*|religion|disab\w*|marital|nationality|native country|veteran|pregnan\w*|orientation)\b/;

/** Columns that are not audited unasked, and that a reviewer may want audited. */
export const isSensitiveName = (name: string): boolean => SENSITIVE.test(wordsOf(name).join(' '));

export const isWeightName = (name: string): boolean => /weight|wgt|wt\d*$/i.test(name);
