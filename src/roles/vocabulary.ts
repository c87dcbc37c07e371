const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`, 'i');

/** Words are compared with their spaces, hyphens and underscores taken out. */
const squeezed = (value: string): string => value.replace(/(?<=\p{L})[\s_-]+(?=\p{L})/gu, '');

const PLAIN = [anyOf('0 n no f false'), anyOf('1 y yes t true')];

/** Decisions about a person: against them, and for them. */
const DECISIONS = [
  anyOf(`den(y|ied|ial) decline[ds]? reject(ed|ion)? refus(ed?|al) unsuccessful ineligible waitlisted
    (not|no|un|dis)(approved?|accept(ed)?|granted|hired?|selected|offer(ed)?|admit(ted)?|funded|promoted|shortlisted|eligible|successful)`),
  anyOf(
    'approv(ed?|al) accept(ed|ance)? grant(ed)? hired? selected offer(ed)? admit(ted)? funded promoted shortlisted eligible successful',
  ),
];

/** What became of a person: bad for them, and good. */
const OUTCOMES = [
  anyOf(
    'default(ed)? chargedoff delinquent (not|un)(re)?paid reoffended recidivated readmitted died dead deceased churned fraud(ulent)?',
  ),
  anyOf(
    '(fully|re)?paid(off|back)? no[tn]?default(ed)? (didnotreoffend|norecid) notreadmitted survived alive retained legit(imate)?',
  ),
];

const OTHERS = [
  anyOf('-1 - neg negative bad fail(ed)? low <.*'),
  anyOf(String.raw`\+ pos positive good pass(ed)? high >.*`),
];

function sideIn([against, inFavour]: RegExp[], value: string): boolean | undefined {
  return inFavour.test(squeezed(value)) ? true : against.test(squeezed(value)) ? false : undefined;
}

/** Whether a value is a word for yes or for no. */
export function truthOf(value: string): boolean | undefined {
  return sideIn(PLAIN, value) ?? sideIn(DECISIONS, value) ?? sideIn(OTHERS, value);
}

/** Whether a value names a decision, such as "Approved", that is for the person or against them. */
export const isFavourableWord = (value: string): boolean | undefined => sideIn(DECISIONS, value);

/** Whether a value names an outcome, such as "repaid", that is good for the person or bad. */
export const isGoodOutcome = (value: string): boolean | undefined => sideIn(OUTCOMES, value);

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
  /\b(prefer(s|red)?|rather|choose|chose) not\b|\b(decline[ds]?|refuse[ds]?)\b|\b(not|n['’]t) (wish|want)\b|dont (wish|want)\b|\b(not|no|non|un) ?(disclos|answer|respon|stated|specified|reported|provided|given|available|self|say)|^(unknown|n\/a)$/i;

/** Whether a value in a group column says only that the person gave none. */
export const isRefusal = (value: string): boolean => REFUSAL.test(value.replace(/[_-]/g, ' '));
