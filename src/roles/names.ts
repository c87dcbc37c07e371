import { remembered } from '../common/cache';
import { calledName } from '../table/names';

// All that is ever read into a column's name.

const lettersOf = (name: string): string =>
  calledName(name)
    .toLowerCase()
    .replace(/[\s_./-]/g, '');

/** The words of a name, without accents: "two", "year" and "recid" for two_year_recid or twoYearRecid. */
export function wordsOf(name: string): string[] {
  return (
    calledName(name)
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3 $2$4')
      .toLowerCase()
      .match(/[a-z]+|\d+/g) ?? []
  );
}

/** Whole names, by their letters and digits alone. In each list an earlier one beats a later one. */
const NAMES = {
  group: ['group', 'sex', 'gender', 'race', 'ethnicity', 'religion', 'disability', 'raceethnicity'],
  prediction: ['prediction', 'predicted', 'pred', 'ypred', 'yhat', 'predictedlabel', 'predictedclass'],
};

export function namedLike<Named extends { name: string }>(kind: keyof typeof NAMES, among: Named[]): Named[] {
  const letters = among.map(({ name }) => lettersOf(name));
  return NAMES[kind].flatMap((word) => among.filter((_, at) => letters[at] === word));
}

type Test = (name: string) => boolean;

const phraseOf = remembered((name: string) => wordsOf(name).join(' '));
const hasWords =
  (pattern: RegExp): Test =>
  (name) =>
    pattern.test(phraseOf(name));
/** In a list of words, an underscore joins two that go together. */
const either = (words: string): string => `(${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
const hasAny = (words: string): Test => hasWords(new RegExp(`\\b${either(words)}\\b`));
const isAny = (words: string): Test => hasWords(new RegExp(`^${either(words)}$`));
/** "loan_approved" and "approved_flag" say that someone was approved. "approved_by" does not. */
const endsInAny = (words: string): Test =>
  hasWords(new RegExp(`\\b${either(words)}( (flag|ind|indicator|yn|y n|status|bin|binary|num|\\d+))?$`));
const hasGroupWord = (name: string): boolean => wordsOf(name).some((word) => NAMES.group.includes(word));

// These rank the candidates, and need not be complete: what they miss is asked.
const FOR = 'approved? accept(ed)? selected hired? granted promoted shortlisted funded offered invited';
const AGAINST = 'den(y|ied) reject(ed)? declined? refused flagged fired';
const WENT_WELL = 'repaid survived survive graduated recovered cured';
const WENT_BADLY = `defaulted recid recidivism recidivated reoffend(ed)? readmi(tted|ssion) churn(ed)? fraud died
  (re)?arrested convicted relapsed`;
/** Each is as often a trait, or something in the person's past. */
const GOOD = 'success(ful)? passed released approval offer promotion alive';
const BAD = `default death dead mortality (re)?arrest relapse recurrence custody injury injured dropout attrition
  denial rejection`;

/** A model's guess at an outcome, or one from the person's past, is not what became of them. */
const isNoOutcome = hasAny(
  String.raw`pred\w* hat model score prob\w* risk prior prev\w* past history hist family has ever count num rate date id
  by reason cause type amount`,
);
const outcome =
  (test: Test): Test =>
  (name) =>
    test(name) && !isNoOutcome(name);
/** These can turn a yes round. */
const isTurned = hasAny(
  String.raw`no not non never without free cens\w* avoided prevented dismissed overturned`,
);
const [soundsGood, soundsBad] = [
  endsInAny(`${FOR} ${WENT_WELL} ${GOOD}`),
  hasAny(`${AGAINST} ${WENT_BADLY} ${BAD} obese`),
];
const isPrediction = hasAny(
  'pred predicted prediction predictions preds yhat ypred y_hat model_(output|decision|label|class)',
);
const [isBareScore, isOfModel, hasScoreWord] = [
  isAny('scores? score_text (y_)?(prob|proba|probability|score) logit decile'),
  hasAny('model ml risk decile pd propensity fraud default churn classifier'),
  hasAny('scores? prob proba probability'),
];
const PERSONS = `person patient user participant respondent applicant candidate employee customer client student
  member borrower child individual worker defendant subject subj`;

const HINTS = {
  /** `label` or `target`: a label, whatever its values. */
  label: (name) => /^(label|class|target|outcome|y|ytrue|actual|truth|groundtruth)$/.test(lettersOf(name)),
  /** A ticket has a class too, and a point a y. */
  'short-label': isAny('class y'),
  /** It is set against a prediction. */
  truth: hasAny('true actual truth'),
  /** `label_value` or `two_year_recid`: a label, if its values fit one. */
  outcome: outcome(
    hasAny(
      `label outcome target ground_truth y_(test|actual) (true|actual)_(y|class|value) ${WENT_WELL} ${WENT_BADLY}`,
    ),
  ),
  /** `loan_approved`: what was decided about a person. */
  decision: outcome(endsInAny(`decision verdict ${FOR} ${AGAINST}`)),
  /** `default` or `death`: an outcome, if it also stands where one does. */
  event: outcome(hasAny(`${GOOD} ${BAD}`)),
  result:
    isAny(`((loan|application|claim|case|final|admission|hiring|vital)_)?(status|result) response diagnosis
    admit(ted)? action_taken`),
  'outcome-word': outcome(
    hasAny(String.raw`class status result response event diagnos\w* disease obes\w* hospital\w* admi(t|tted|ssion) pass fail\w*
    surviv\w* vot\w* volunteer\w* us(e|ed|age) take_?up uptake choice chose\w* participat\w* purchas\w* bought subscri\w*
    conver(ted|sion) click\w* insur\w* grade rating callback call sentence\w* won win quit left`),
  ),
  pay: hasAny('wages? salary pay paid earnings? compensation bonus charges'),
  /** It describes a person or a place, or the design of a study. */
  trait:
    hasAny(String.raw`urban rural region state city country district area south north east west smok\w* educ\w* union owner
    year month day week date time treat\w* arm grp occupation job part_?time sector kids children prior prev\w* history`),
  prediction: isPrediction,
  /** What a model gives, as against a test or a credit bureau. */
  'model-score': (name) =>
    isBareScore(name) || (hasScoreWord(name) && (isPrediction(name) || isOfModel(name))),
  'bare-score': isAny('scores?'),
  /** Its few whole numbers are in order, and are no codes. */
  score: hasAny('scores? decile percentile prob proba probability risk points'),
  /** A yes is bad for the person, or good. */
  adverse: (name) => soundsBad(name) && !soundsGood(name) && !isTurned(name),
  favourable: (name) => soundsGood(name) && !soundsBad(name) && !isTurned(name),

  group: hasGroupWord,
  sex: hasAny('sex gender geschlecht sexe sexo genero sesso geslacht'),
  race: hasAny('race racial rasse raza raca razza'),
  ethnicity: hasAny(String.raw`eth ethnic\w* hispanic etnia ethnie`),
  'other-protected': hasAny(
    String.raw`religion disab\w* handicap\w* nationality citizenship native_country (country_of_birth) national_origin
    sexual_orientation sexuality pregnan(t|cy) caste`,
  ),
  /** `is_female` or `white`: protected, where it has two values. */
  'one-group': hasAny(
    String.raw`male female woman women man men girl boy n?white non_?white black afam asian hisp latin[oax] minority
    indigenous immigrant foreign citizen native_born muslim jewish catholic lgbt\w* transgender`,
  ),
  /** Not audited unasked, though a reviewer may want it audited. */
  offered: hasAny(
    String.raw`age(s|d|gr|grp|group|cat|band|yrs|years)? alter edad dob birth_?(year|date) (year|date)_of_birth marit\w*
    married marr familienstand veteran orientation pregnancies`,
  ),
  hispanic: (name) => /hispanic|latin[oax]/i.test(name),
  /** `sex_ldp` or `race_private`. */
  privatized: (name) =>
    hasWords(/\b(ldp|privati[sz]ed)\b/)(name) ||
    (hasWords(/\b(private|noisy|randomi[sz]ed|dp|rr)\b/)(name) && hasGroupWord(name)),
  /** As our own queries, SQL, pandas and R name a column of counts. */
  count: isAny(String.raw`people(_\d+)? count(s|_star)? n freq frequency cases anzahl effectif
    (n|num|number_of)_(people|persons|applicants|rows|cases)`),
  /** Only our own queries name it so, and they may group by many columns. */
  'query-count': (name) => /^(people(_\d+)?|count(\(\*\)|_star\(\))|freq)$/i.test(name),
  'row-number': isAny('row_?(names?|num|number|no|id)? index idx x unnamed_0 obs s_?no'),
  /** `user_id`, and the same without its last word. */
  'person-id': hasWords(new RegExp(`^[up]?id$|\\b${either(PERSONS)} ?(id|no|nr|number|code|key)$`)),
  person: isAny(PERSONS),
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

/** What `emp1` and `emp2`, or `job_nurse` and `job_clerk`, have in common. */
export const stemOf = (name: string): string | undefined =>
  wordsOf(name).length > 1 ? wordsOf(name)[0] : undefined;
