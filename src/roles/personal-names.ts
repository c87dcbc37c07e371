import { sum } from '../common/arithmetic';
import { type Attribute, peopleByCategory } from '../table/values/variable';
import { nameSuggests } from './names';
import { ENOUGH_ROWS } from './shapes';
import { parseName } from './word-lists';

/** `email_opt_in` and `first` can hold a few answers. */
export const FEWEST_NAMES = 8;
const FEWEST_ADDRESSED = 1 / 20;
const ADDRESS = /[^@\s]@[^@\s.]+\.\p{L}/u;
export const FULL_NAME =
  /^\p{Lu}[\p{L}'’.-]*(,? (\p{Lu}[\p{L}'’.-]*|van|von|de[lnr]?|d[ai]|la|bin|al)){1,4}$/u;
const NAME_WORDS =
  `firstname lastname fullname givenname forename surname maidenname nickname fname lname vorname nachname
  familienname nom prenom nombre apellido apellidos nome cognome sobrenome voornaam achternaam`.split(/\s+/);
/** `mother_name` names a person, and `school_name` does not. */
const WHOSE =
  `first last full given family middle maiden legal preferred display contact holder owner mother father spouse
  parent`.split(/\s+/);

/** Counting cannot find names or e-mail addresses: each is one person's, and it is the reader who knows what it says. */
export function namesPeople(column: Attribute): boolean {
  const { name, categories, codes, numbers } = column;
  if (numbers) return false;
  if (holdsEmails(column)) return true;
  if (
    categories.length > 2 &&
    categories.length >= Math.min(FEWEST_NAMES, codes.length / 2) &&
    isCalledName(name)
  )
    return true;
  const areOwn = codes.length >= ENOUGH_ROWS && 2 * categories.length > codes.length;
  return areOwn && 2 * rowsLike(column, FULL_NAME) >= codes.length;
}

export const holdsEmails = (column: Attribute): boolean =>
  !column.numbers && rowsLike(column, ADDRESS) >= FEWEST_ADDRESSED * column.codes.length;

function rowsLike(column: Attribute, form: RegExp): number {
  if (!column.categories.some((text) => form.test(text))) return 0;
  return sum(peopleByCategory(column).filter((_, at) => form.test(column.categories[at])));
}

export function isCalledName(written: string): boolean {
  const name = parseName(written);
  const { words } = name;
  const isPersons = (word: string): boolean => WHOSE.includes(word) || nameSuggests(word, 'person');
  return (
    nameSuggests(name, 'personal-name') ||
    words.some(
      (word, at) =>
        NAME_WORDS.includes(word) || (/^names?$/.test(word) && words.slice(0, at).some(isPersons)),
    )
  );
}
