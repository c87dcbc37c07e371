import {
  eachPair,
  endsInAny,
  hasAny,
  hasOnly,
  isAny,
  type Name,
  type NameTest,
  parseName,
  wordsOf,
} from './word-lists';

// What is read into a column's name to give it a role. The words rank the candidates, and need not be complete: what they miss is asked.

/** Whole names. In each list an earlier one beats a later one. */
const NAMES = {
  group: ['group', 'sex', 'gender', 'race', 'ethnicity', 'religion', 'disability', 'raceethnicity'],
  prediction: ['prediction', 'predicted', 'pred', 'ypred', 'yhat', 'predictedlabel', 'predictedclass'],
};

export function namedLike<Named extends { parsedName: Name }>(
  kind: keyof typeof NAMES,
  among: Named[],
): Named[] {
  return NAMES[kind].flatMap((whole) => among.filter(({ parsedName }) => parsedName.whole === whole));
}

const FOR =
  'approve approved accept accepted selected hire hired granted promoted shortlisted funded offered invited';
const AGAINST = 'deny denied reject rejected decline declined refused flagged fired';
const WENT_WELL = 'repaid survived survive graduated recovered cured';
const WENT_BADLY =
  'defaulted recid* reoffend* readmi* churn churned fraud died arrested rearrested convicted relapsed';
/** Each is as often a trait, or something in the person's past. */
const GOOD = 'success successful passed released approval offer promotion alive';
const BAD = `default death dead mortality arrest rearrest relapse recurrence custody injury injured dropout attrition
  denial rejection`;
/** `approved_flag` says that someone was approved. `approved_by` does not. */
const FLAGS = 'flag ind indicator yn status bin binary num 1 2';
const PERSONS = `person patient user participant respondent applicant candidate employee customer client student
  member borrower child individual worker defendant subject subj`;

/** A model's guess at an outcome, or one from the person's past, is not what became of them. */
const isNoOutcome =
  hasAny(`pred* hat model score prob* risk prior prev* past history hist family has ever count num rate
  date id by reason cause type amount group audience terms cookie* consent policy privacy`);
const outcome =
  (test: NameTest): NameTest =>
  (name) =>
    test(name) && !isNoOutcome(name);
/** Any other word may turn a yes round, as in `custody_awarded` or `layoff_selected`. */
const isPlain = hasOnly(`${FOR} ${AGAINST} ${WENT_WELL} ${WENT_BADLY} ${GOOD} ${BAD} ${FLAGS} ${PERSONS} obese
  is was got will ever any y n final event label target class outcome decision result stage pred* true actual model
  loan credit application claim job hiring course exam payment hospital in within next one two day days month months year years`);
const soundsGood = endsInAny(`${FOR} ${WENT_WELL} ${GOOD}`, FLAGS);
const soundsBad = hasAny(`${AGAINST} ${WENT_BADLY} ${BAD} obese`);

const isPrediction = hasAny(
  `pred preds predicted prediction predictions ypred yhat ${eachPair('model', 'output decision label class')}`,
);
const isScoreAlone = isAny('score scores scoretext prob proba probability yprob yproba yscore logit decile');
const hasScoreWord = hasAny('score scores prob proba probability');
const isOfModel =
  hasAny(`model ml risk decile pd propensity fraud default churn classifier xgb* lgb* lightgbm catboost gbm rf
  logit logistic nn`);
const isVersion = hasOnly('score scores prob proba probability class v old new raw final pos positive yes');
const isChance: NameTest = (name) => hasChanceWord(name) || (name.words.length > 1 && name.words[0] === 'p');
const hasChanceWord = hasAny('prob proba probability');
const hasOutcomeWord = hasAny(`${FOR} ${AGAINST} ${WENT_WELL} ${WENT_BADLY} ${GOOD} ${BAD}`);
const isModelScore: NameTest = (name) =>
  isScoreAlone(name) ||
  (hasScoreWord(name) && (isPrediction(name) || isOfModel(name) || isVersion(name))) ||
  (isChance(name) && hasOutcomeWord(name));
const hasShareWord = hasAny('pct percent percentage share frac fraction rating');

const hasGroupWord: NameTest = ({ words }) => words.some((word) => NAMES.group.includes(word));
const isOfAttribute = hasOnly(`${NAMES.group.join(' ')} label target class pred* true actual y model`);
const [isPrivatized, isNoisy] = [
  hasAny('ldp privatized privatised'),
  hasAny('private noisy randomized randomised dp rr'),
];
const [isBareId, endsInPersonId] = [
  isAny('id uid pid uuid guid ssn mrn seqn empno personalnummer badge email emailaddress username'),
  endsInAny(eachPair(PERSONS, 'id no nr number code key')),
];
const isOurCount: NameTest = ({ words: [first, ...rest] }) =>
  first === 'people' && rest.length < 2 && rest.every(Number);
const [isCount, isQueryCount] = [
  isAny(
    `n count counts countstar freq frequency cases anzahl effectif ${eachPair('n num numberof', 'people persons applicants rows cases')}`,
  ),
  isAny('freq countstar'),
];

/** `years_in_occupation` and `median_income_zip` are amounts. */
const isAmount =
  hasAny(`at in to per since from by age year years yrs month months day days time num n count total
  mean avg median size income pop population density rate pct share price rent value score dist distance sales`);
const endsInSerial = endsInAny('key no nr number');
const [endsInCode, isOfSoftware] = [endsInAny('id uid code', '1 2 3'), hasAny('lines')];
const hasPostcode = hasAny('zip zipcode postcode postal plz postleitzahl cep pincode');
const endsInKind = endsInAny(
  `fips geoid tract district county precinct ward borough municipality neighborhood neighbourhood region state province
  country nationality occupation occ industry diagnosis diag icd icd9 icd10 drg cpt naics nace sic isco mcc branch store
  department dept`,
  '1 2 3 4 5 08 88 no nr number type group category',
);

const ATTRIBUTES = ['group', 'sex', 'race', 'ethnicity', 'other-protected', 'one-group', 'offered'] as const;

const HINTS = {
  /** `label` or `target`: a label, whatever its values. */
  label: isAny('label class target outcome y ytrue actual truth groundtruth'),
  /** A ticket has a class too, and a point a y. */
  'short-label': isAny('class y'),
  /** It is set against a prediction. */
  truth: hasAny('true actual truth'),
  /** `label_value` or `two_year_recid`: a label, if its values fit one. */
  outcome: outcome(
    hasAny(
      `label outcome target groundtruth ytest yactual ${eachPair('true actual', 'y class value')} ${WENT_WELL} ${WENT_BADLY}`,
    ),
  ),
  /** `loan_approved`: what was decided about a person. */
  decision: outcome(endsInAny(`decision verdict ${FOR} ${AGAINST}`, FLAGS)),
  /** `default` or `death`: an outcome, if it also stands where one does. */
  event: outcome(hasAny(`${GOOD} ${BAD}`)),
  result: isAny(`status result response diagnosis admit admitted actiontaken
    ${eachPair('loan application claim case final admission hiring vital', 'status result')}`),
  'outcome-word': outcome(
    hasAny(`class status result response event diagnos* disease obes* hospital* admit* admission pass fail* surviv* vot*
      volunteer* use used usage takeup uptake choice chose* participat* purchas* bought subscri* converted conversion click*
      insur* grade rating callback call sentence* won win quit left`),
  ),
  pay: hasAny('wage wages salary pay paid earning earnings compensation bonus charges'),
  /** It describes a person or a place, or the design of a study. */
  trait:
    hasAny(`urban rural region state city country district area south north east west smok* educ* union owner year month
    day week date time treat* arm grp occupation job parttime sector kids children prior prev* history`),
  prediction: isPrediction,
  /** What a model gives, as against a test or a credit bureau. */
  'model-score': isModelScore,
  'bare-decision': isAny('decision'),
  'bare-score': isAny('score scores'),
  /** Its few whole numbers are in order, and are no codes. */
  score: hasAny('score scores decile percentile prob proba probability risk points'),
  /** A yes is bad for the person, or good. */
  adverse: (name) => soundsBad(name) && !soundsGood(name) && isPlain(name),
  favourable: (name) => soundsGood(name) && !soundsBad(name) && isPlain(name),
  plain: isPlain,

  group: hasGroupWord,
  /** `race_label` and `predicted_race` hold the attribute. `pregnancy_outcome` does not. */
  'of-attribute': (name) => hasGroupWord(name) && isOfAttribute(name),
  'whole-group': ({ whole }) => NAMES.group.includes(whole),
  sex: hasAny('sex gender geschlecht sexe sexo genero sesso geslacht riagendr'),
  race: hasAny('race racial rasse raza raca razza rac1p'),
  ethnicity: hasAny('eth ethnic* hispanic etnia ethnie ridreth'),
  /** `p_white` or `disability_pct`, where it also has such a word. */
  share: (name) => isChance(name) || hasShareWord(name),
  /** Its whole numbers are codes. */
  category: hasAny('race ethnic* religion nationality country tribe ancestry'),
  'other-protected':
    hasAny(`religion religious faith konfession behinder* schwanger* staatsangehorigkeit nationalit* birthcountry countryoforigin disab* handicap* citizenship nativecountry countryofbirth nationalorigin
    sexualorientation sexuality pregnant pregnancy caste`),
  /** `is_female` or `white`: protected, where it has two values. */
  'one-group':
    hasAny(`male female woman women man men girl boy white nwhite nonwhite black afam asian hisp latino latina
    latinx minority indigenous immigrant foreign citizen nativeborn muslim jewish catholic lgbt* transgender`),
  /** Not audited unasked, though a reviewer may want it audited. */
  offered:
    hasAny(`age ${eachPair('age', 's d gr grp group cat band yrs years')} alter edad dob birthyear birthdate yearofbirth
    dateofbirth marital* maritl married marr familienstand veteran orientation pregnancies`),
  hispanic: ({ text }) => /hisp|latin[oax]/i.test(text),
  /** Of a column that is taken as a group: `smoker_ldp` or `race_private`. */
  privatized: (name) => isPrivatized(name) || (isNoisy(name) && hasGroupWord(name)),
  /** Of any column: `sex_ldp`. In `mpls_ldp` and `year_privatized` the same words mean something else. */
  'privatized-attribute': (name): boolean =>
    HINTS.privatized(name) && ATTRIBUTES.some((hint) => HINTS[hint](name)),

  /** As our own queries, SQL, pandas and R name a column of counts. */
  count: (name) => isOurCount(name) || isCount(name),
  'count-word': endsInAny('count counts cnt total freq frequency n people'),
  /** Only a query names it so, and that may group by many columns. */
  'query-count': (name) => isOurCount(name) || isQueryCount(name) || name.text.toLowerCase() === 'count(*)',
  'row-number': isAny(`row ${eachPair('row', 'name names num number no id')} index idx x unnamed0 obs sno`),
  /** `user_id`, and the same without its last word. */
  'person-id': (name) => isBareId(name) || endsInPersonId(name),
  person: isAny(`${PERSONS} account`),
  place: hasAny(
    'zip* postcode postal tract block county district area region city school branch store household',
  ),
  weight: ({ text }) => /weight|wgt|wt\d*$/i.test(text),
  /** Its numbers name a person. */
  id: endsInAny('id key no nr num number'),
  /** Its whole numbers tell things apart, and measure nothing. */
  code: endsInAny(`id code no nr number key zip postcode job opening req requisition posting position store branch site office
    school hospital district county tract dept department unit team stratum strata year`),
  /** Of a feature: its numbers stand for places or kinds, in no order. A `year` or a `job` grade may well have one. */
  nominal: (name) =>
    endsInCode(name) ? !isOfSoftware(name) : (hasPostcode(name) || endsInKind(name)) && !isAmount(name),
  /** `account_no`: a code, if it has many values. */
  serial: (name) => endsInSerial(name) && !isAmount(name),
  /** A code, if its numbers are long. */
  dialled: endsInAny('phone telephone tel mobile cell fax ssn passport'),
  /** ICD-9 writes a code as 250.01. */
  'decimal-code': hasAny('code icd icd9 diagnosis'),
  'personal-name': ({ text }) =>
    /^(first|last|full|given|family|middle|sur|fore|user|applicant|candidate|employee|patient|customer)?[\s_.-]*names?$|^(first|last)$|e-?mail/i.test(
      text,
    ),
} satisfies Record<string, NameTest>;

export type NameHint = keyof typeof HINTS;

export const nameSuggests = (name: string | Name, hint: NameHint): boolean =>
  HINTS[hint](typeof name === 'string' ? parseName(name) : name);

/** Whether the first lines of a table could name a privatized column. It spares reading them as a table. */
export function mentionsNoise(lines: string): boolean {
  // A name's own declaration, at its end, would be passed over.
  const all = parseName(`${lines}.`);
  return isPrivatized(all) || isNoisy(all);
}

/** Whether a column of probabilities is named after a group, as p_hispanic is after Hispanic. */
export function isNamedAfter(name: string, group: string): boolean {
  const [own, words] = [wordsOf(name), wordsOf(group)];
  return words.length > 0 && (words.every((word) => own.includes(word)) || words.includes(own.at(-1)!));
}

/** What `emp1` and `emp2`, or `job_nurse` and `job_clerk`, have in common. */
export const stemOf = ({ words }: Name): string | undefined => (words.length > 1 ? words[0] : undefined);
