import { capitalized } from '../common/words';
import { attributeNamedBy, plainTruthOf } from './vocabulary';
import { wordsOf } from './word-lists';

// Everyday words for what a name or a value says. Each only inflects the table's own word, and adds no meaning to it.

/** What happened to somebody, or did not. */
export interface Deed {
  /** "repaid", or "were not hired". */
  past: string;
  /** "to repay", or "not to be hired". */
  infinitive: string;
}

/** Each is a past form, then its base, then any other spelling. */
const verbs = (list: string): string[][] => list.split(/\s+/).map((verb) => verb.split('/'));

const DONE_TO =
  verbs(`approved/approve/approval accepted hired/hire selected admitted/admit funded promoted/promote
  shortlisted/shortlist denied/deny/denial rejected/reject waitlisted flagged interviewed invited
  referred released detained arrested/arrest rearrested/rearrest convicted readmitted/readmit/readmission treated insured`);
const DONE_BY =
  verbs(`repaid/repay defaulted/default reoffended/reoffend/recid/recidivism/recidivated died/die/dead/death
  survived/survive churned/churn passed/pass failed/fail graduated/graduate voted/vote relapsed/relapse volunteered/volunteer`);

/** Words that only say that a column is a yes or a no, or over what time. */
const FILLER = /^(is|was|has|did|got|\d+|one|two|three|five|within|(year|month|day)s?)$/;
const PREDICTED = /^(y|pred|predicted|predictions?|model)$/;

/** These are nouns too: a default may be an option, a vote a ballot, and a pass a refusal. */
const VAGUE = ['default', 'vote', 'pass'];

function deedNamed(words: string[], isSo: boolean): Deed | undefined {
  const [word] = words.length === 1 && !VAGUE.includes(words[0]) ? words : [];
  const [passive, active] = [DONE_TO, DONE_BY].map((list) => list.find((forms) => forms.includes(word)));
  const not = isSo ? '' : 'not ';
  if (passive) return { past: `were ${not}${passive[0]}`, infinitive: `${not}to be ${passive[0]}` };
  return active && { past: isSo ? active[0] : `did not ${active[1]}`, infinitive: `${not}to ${active[1]}` };
}

/** What one of a column's two sides says of a person: by its own word, or as a yes or a no to the column's name. */
export function deedOf(column: string, sides: readonly string[], side: number): Deed | undefined {
  const truths = sides.map(plainTruthOf);
  if (truths.includes(true) && truths.includes(false)) {
    const words = wordsOf(column).filter((word) => !FILLER.test(word) && !PREDICTED.test(word));
    return isAllLatin(column) ? deedNamed(words, truths[side]!) : undefined;
  }
  const words = wordsOf(sides[side]);
  const isSo = words[0] !== 'not';
  return isAllLatin(sides[side]) ? deedNamed(words.slice(Number(!isSo)), isSo) : undefined;
}

/** `wordsOf` passes over other letters and signs, which may turn the meaning round. */
const isAllLatin = (text: string): boolean => /^[\w .-]+$/.test(text);

/** Whether a column's name says that it holds predictions. */
export function isPredicted(column: string): boolean {
  const words = wordsOf(column);
  if (words.some((word) => /^(pred(icted|ictions?)?|forecast|y?hat)$/.test(word))) return true;
  return words.some((word) => /^(model|classifier|output)$/.test(word)) && !words.includes('decision');
}

/** "prediction" or "decision", where the column's name says that and nothing more. */
export function outputNoun(column: string): string | undefined {
  const words = wordsOf(column);
  if (isPredicted(column) && words.every((word) => PREDICTED.test(word))) return 'prediction';
  return String(words) === 'decision' ? 'decision' : undefined;
}

/** Whether a column's name says only that it is a score. */
export const isPlainScore = (column: string): boolean => String(wordsOf(column)) === 'score';

const PEOPLES =
  /^(white|black|asian|hispanic|latino|caucasian|(black or )?african[ -]american|native american|hispanic or latino|christian|catholic|protestant|muslim|jewish|hindu|buddhist|sikh)$/i;

/** A `victim_race` or a `doctor_gender` is somebody else's. */
const OF_ONESELF =
  /^(sex|gender|race|ethnic(ity)?|religion|group|reported|self|ldp|applicant|candidate|person|respondent)$/;

/** "women", or "Black people", where a group's name among those of its column says who they are. */
export function peopleCalled(name: string, all: string[], column: string): string | undefined {
  const truths = all.map(plainTruthOf);
  if (truths.includes(true) && truths.includes(false)) return tickedOrNot(column, plainTruthOf(name));
  const words = wordsOf(column);
  if (words.length === 0 || !words.every((word) => OF_ONESELF.test(word))) return undefined;
  // Alone, an M may be a mujer, or a size.
  const areInitials = /^(sex|gender)$/i.test(column) && attributeNamedBy(all) === 'sex';
  if (areInitials && /^[fm]$/i.test(name)) return /f/i.test(name) ? 'women' : 'men';
  if (/^(females?|wom[ae]n)$/i.test(name)) return 'women';
  if (/^(males?|m[ae]n)$/i.test(name)) return 'men';
  if (!PEOPLES.test(name) || !attributeNamedBy(all)) return undefined;
  return `${capitalized(name)} people`;
}

/** The two sides of a column such as is_male. Who is not male may be no woman either. */
function tickedOrNot(column: string, isTicked?: boolean): string | undefined {
  const word = column.replace(/^is[_. ]?/i, '').toLowerCase();
  if (isTicked === undefined) return undefined;
  if (word === 'male' || word === 'female')
    return isTicked ? { male: 'men', female: 'women' }[word] : `people who are not ${word}`;
  if (!PEOPLES.test(word)) return undefined;
  const proper = capitalized(word);
  return isTicked ? `${proper} people` : `people who are not ${proper}`;
}
