const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`, 'i');

/** Words are compared with their spaces, hyphens and underscores taken out. */
const squeezed = (value: string): string => value.replace(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, '');

const PLAIN = [
  anyOf('0 n no f false nein non não nao nee nej nei nie ne nu nem ei hayır нет ні όχι falsch faux falso'),
  anyOf(
    '1 y yes t true ja oui s[iíì] sim tak ano áno da igen kyllä evet да так ναι wahr vrai vero verdadero',
  ),
];

/** Decisions about a person: against them, and for them. */
const DECISIONS = [
  anyOf(`den(y|ied|ial) decline[ds]? reject(ed|ion)? refus(ed?|al) unsuccessful ineligible waitlisted
    abgelehnt refusée? rejetée? rechazad[oa] denegad[oa] rifiutat[oa] respint[oa] afgewezen
    (not|no|un|dis)(approved?|accept(ed)?|granted|hired?|selected|offer(ed)?|admit(ted)?|funded|promoted|shortlisted|eligible|successful)`),
  anyOf(`approv(ed?|al) accept(ed|ance)? grant(ed)? hired? selected offer(ed)? admit(ted)? funded promoted shortlisted eligible successful
    angenommen genehmigt bewilligt acceptée? approuvée? aprobad[oa] aceptad[oa] approvat[oa] goedgekeurd`),
];

/** What became of a person: bad for them, and good. */
const OUTCOMES = [
  anyOf(
    'default(ed)? chargedoff delinquent (not|un)(re)?paid reoffended recidivated readmitted died dead death deceased churned fraud(ulent)?',
  ),
  anyOf(
    '(fully|re)?paid(off|back)? no[tn]?default(ed)? (didnotreoffend|norecid) notreadmitted survived alive lived? retained legit(imate)?',
  ),
];

/** These say which is better, and not that a column is an outcome: health is good or bad too. */
const MARKS = [anyOf('bad fail(ed|ure)?'), anyOf('good pass(ed)? success')];
const OTHERS = [anyOf('-1 - neg negative low <.*'), anyOf(String.raw`\+ pos positive high >.*`)];

function sideIn([against, inFavour]: RegExp[], value: string): boolean | undefined {
  return inFavour.test(squeezed(value)) ? true : against.test(squeezed(value)) ? false : undefined;
}

/** Whether a value is a word for yes or for no. */
export function truthOf(value: string): boolean | undefined {
  return sideIn(PLAIN, value) ?? sideIn(DECISIONS, value) ?? sideIn(MARKS, value) ?? sideIn(OTHERS, value);
}

/** Whether a value names a decision, such as "Approved", that is for the person or against them. */
export const isFavourableWord = (value: string): boolean | undefined => sideIn(DECISIONS, value);

/** Whether a value names an outcome, such as "repaid", that is good for the person or bad. */
export const isGoodOutcome = (value: string): boolean | undefined => sideIn(OUTCOMES, value);

/** Whether a value, by any of those words or as a pass or a fail, is one that people want. */
export const isWanted = (value: string): boolean | undefined =>
  isFavourableWord(value) ?? isGoodOutcome(value) ?? sideIn(MARKS, value);

/** Whether a value is a bare yes or no, whose meaning lies in the column's name. */
export const plainTruthOf = (value: string): boolean | undefined => sideIn(PLAIN, value);

const SEXES = [
  anyOf(
    'f females? wom[ae]n girls? weiblich frau femmes? féminin mujer f[ea]m[ei]nino femmina donna vrouw kobieta',
  ),
  anyOf('m males? m[ae]n boys? männlich mann hommes? masculino? hombre maschio uomo mężczyzna'),
];
/** True for a word for men, and false for one for women. */
export const sexOf = (value: string): boolean | undefined => sideIn(SEXES, value);

const RACE =
  /\b(cauc(asian)?|afam|african|asian|hisp(anic)?|latin[oax]|native american|american indian|non-? ?white)\b/i;
const COLOUR = /\b(red|blue|green|gr[ae]y|silver|blonde?|hazel|pink|orange)\b/i;
const RELIGION = /\b(christian|catholic|protestant|muslim|islam|jewish|hindu|buddhist|sikh)/i;
const MARITAL = /\b((un)?married|divorced|widowed)\b/i;

/** The attribute that a column's values name, whatever the column is called. */
export function attributeNamedBy(values: string[]): 'sex' | 'race' | 'religion' | 'marital' | undefined {
  const having = (pattern: RegExp): number =>
    values.filter((value) => pattern.test(value.replaceAll('_', ' '))).length;
  const sexes = values.map(sexOf);
  // Among many letters, an F and an M are any codes.
  const mostOthers = values.every((value) => value.length === 1) ? 1 : 4;
  if (
    sexes.includes(true) &&
    sexes.includes(false) &&
    sexes.filter((sex) => sex === undefined).length <= mostOthers
  )
    return 'sex';
  if (having(COLOUR) === 0 && having(RACE) + having(/^(white|black)\b/i) >= 2) return 'race';
  if (having(RELIGION) >= 2) return 'religion';
  return having(MARITAL) > 0 ? 'marital' : undefined;
}

/** Whether two values are spellings of one word: Y and Yes, Offer and Offered. */
export function isSameWord(a: string, b: string): boolean {
  if (sideIn(PLAIN, a) !== undefined) return sideIn(PLAIN, a) === sideIn(PLAIN, b);
  const stem = (value: string): string =>
    squeezed(value)
      .toLowerCase()
      .replace(/(e?d|e|y|ied|i?al|ion|ance)$/, '');
  return (
    a === b ||
    (isFavourableWord(a) !== undefined && isFavourableWord(a) === isFavourableWord(b) && stem(a) === stem(b))
  );
}

const UNKNOWN = anyOf(String.raw`#?n/?a <na> nan null \? \\n`);

/** How programs write a value that they lack. */
export const isUnknownMark = (value: string): boolean => UNKNOWN.test(value);

const REFUSAL =
  /\b(prefer(s|red)?|rather|choose|chose) not\b|\b(decline[ds]?|refuse[ds]?)\b|(\bnot|n['’]t|dont) (wish|want|know|care)\b|keine angabe|\b(not|no|non|un) ?(disclos|answer|respon|stated|specified|reported|provided|given|available|self|say)|^(unknown|n\/a|\?)$/i;

/** Whether a value in a group column says only that the person gave none. */
export const isRefusal = (value: string): boolean => REFUSAL.test(value.replace(/[_-]/g, ' '));
