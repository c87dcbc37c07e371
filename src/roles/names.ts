import { calledName } from '../table/names';

// All that is ever read into a column's name.

const lettersOf = (name: string): string =>
  calledName(name)
    .toLowerCase()
    .replace(/[\s_./-]/g, '');

/** The words of a name: "two", "year" and "recid" for two_year_recid or twoYearRecid. */
export function wordsOf(name: string): string[] {
  return (
    calledName(name)
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+|\d+/g) ?? []
  );
}

/** A yes in such a column is a decision for the person. */
const FAVOURABLE = ['approved', 'selected', 'hired'];

/** Whole names, by their letters and digits alone. In each list an earlier one beats a later one. */
const NAMES = {
  group: ['group', 'sex', 'gender', 'race', 'ethnicity', 'religion', 'disability', 'raceethnicity'],
  prediction: ['prediction', 'predicted', 'pred', 'ypred', 'yhat', 'predictedlabel', 'predictedclass'],
  probability: ['probability'],
  /** These are as often a feature or the label, so only a job that must have a prediction takes them for one. */
  decision: ['decision', ...FAVOURABLE, 'score', 'probability', 'riskscore', 'decilescore'],
};

export function namedLike<Named extends { name: string }>(kind: keyof typeof NAMES, among: Named[]): Named[] {
  const letters = among.map(({ name }) => lettersOf(name));
  return NAMES[kind].flatMap((word) => among.filter((_, at) => letters[at] === word));
}

const hasWords = (pattern: RegExp) => (name: string) => pattern.test(wordsOf(name).join(' '));
const hasGroupWord = (name: string): boolean => wordsOf(name).some((word) => NAMES.group.includes(word));
const isAdverse = hasWords(
  /\b(default(ed)?|recid(ivism|ivated)?|reoffend(ed)?|readmi(tted|ssion)|churn(ed)?|fraud|died)\b/,
);
const isOutcome = hasWords(
  /\b(label|outcome|repaid|survived|ground truth|y (test|actual)|(true|actual) (y|class|value|target))\b/,
);
/** A model's guess at an outcome, or one from the person's past, is not what became of them. */
const isNoOutcome = hasWords(
  /\b(pred\w*|hat|model|score|prob\w*|risk|prior|prev\w*|past|history|has|ever|count|num|rate|date|id)\b/,
);

const HINTS = {
  /** `label` or `target`: a label, whatever its values. */
  label: (name) => /^(label|class|target|outcome|y|ytrue|actual|truth|groundtruth)$/.test(lettersOf(name)),
  /** `label_value` or `two_year_recid`: a label, if its values fit one. */
  outcome: (name) => (isOutcome(name) || isAdverse(name)) && !isNoOutcome(name),
  prediction: (name) => NAMES.prediction.includes(lettersOf(name)),
  /** A yes is bad for the person, or good. */
  adverse: isAdverse,
  favourable: (name) => FAVOURABLE.includes(lettersOf(name)),
  group: hasGroupWord,
  /** Not audited unasked, though a reviewer may want it audited. */
  sensitive: hasWords(
    /\b(age|sex|gender|race|ethnic\w*|religion|disab\w*|marital|nationality|native country|veteran|pregnan\w*|orientation)\b/,
  ),
  sex: hasWords(/\b(sex|gender)\b/),
  race: hasWords(/\brace\b/),
  ethnicity: hasWords(/\b(ethnic\w*|hispanic)\b/),
  hispanic: (name) => /hispanic|latin[oax]/i.test(name),
  /** `sex_ldp` or `race_private`. */
  privatized: (name) =>
    hasWords(/\b(ldp|privati[sz]ed)\b/)(name) ||
    (hasWords(/\b(private|noisy|randomi[sz]ed|dp|rr)\b/)(name) && hasGroupWord(name)),
  /** As our own queries, SQL, pandas and R name a column of counts. */
  count: (name) => /^(people(_\d+)?|count(\(\*\)|_star\(\))?|n|freq)$/i.test(name),
  weight: (name) => /weight|wgt|wt\d*$/i.test(name),
  /** Its numbers name a person. */
  id: (name) =>
    /(^|[^a-z])(id|key|no|nr|num|number)$|[a-z]I[dD]$/.test(
      name.replace(/^[A-Z_ ]+$|(?<![a-z])[A-Z]+/g, (upper) => upper.toLowerCase()),
    ),
  /** Its whole numbers tell things apart, and measure nothing. */
  code: hasWords(
    /\b(id|code|no|nr|number|key|zip|postcode|job|opening|req|requisition|posting|position|store|branch|site|office|school|hospital|district|county|tract|dept|department|unit|team|stratum|strata|year)$/,
  ),
  'personal-name': (name) =>
    /^(first|last|full|given|family|middle|sur|fore|user|applicant|candidate|employee|patient|customer)?[\s_.-]*names?$|^(first|last)$|e-?mail/i.test(
      name,
    ),
} satisfies Record<string, (name: string) => boolean>;

export type NameHint = keyof typeof HINTS;

export const nameSuggests = (name: string, hint: NameHint): boolean => HINTS[hint](name);

/** Whether a column of probabilities is named after a group, as p_hispanic is after Hispanic. */
export function isNamedAfter(name: string, group: string): boolean {
  const [own, words] = [wordsOf(name), wordsOf(group)];
  return words.length > 0 && (words.every((word) => own.includes(word)) || words.includes(own.at(-1)!));
}
