// What a column may disclose of who a person is, by its name and by its values.
import type { Attribute } from '../table/values/variable';
import { nameSuggests } from './names';
import { FEWEST_NAMES, FULL_NAME, holdsEmails, isCalledName } from './personal-names';
import { ENOUGH_ROWS } from './shapes';
import { eachPair, endsInAny, hasAny, isAny, type Name, type NameTest, parseName } from './word-lists';

export type IdentifierKind =
  | 'name'
  | 'email'
  | 'telephone'
  | 'national-number'
  | 'account-number'
  | 'street-address'
  | 'ip-address'
  | 'id';

const VALUES_TRIED = 200;
/** A longer text is tried by its beginning. */
const LONGEST_TRIED = 200;
const NUMBERED = 'no nr num number id';

/** What a column's values must look like, where its name suggests the kind, and where they alone must show it. */
interface Sign {
  kind: IdentifierKind;
  isNamed: NameTest;
  fits(value: string): boolean;
  shows(value: string): boolean;
}

const like =
  (...forms: RegExp[]) =>
  (value: string): boolean =>
    forms.some((form) => form.test(value));
const digitsIn = (value: string): string => value.replace(/\D/g, '');
/** A whole number that went through a column of floats ends in ".0". */
const isFraction = like(/^-?\d*[.,]\d*[1-9]\d*$/);
const hasDigits = (least: number) => (value: string) => digitsIn(value).length >= least && !isFraction(value);
const isDate = like(/^\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)/, /^\d\d?[-/.]\d\d?[-/.]\d{4}(?!\d)/);
const isToken = like(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, /^(?=.*[a-f])[\da-f]{16,}$/i);
const isIp = like(
  /^((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)$/,
  /^([\da-f]{1,4}:){7}[\da-f]{1,4}$/i,
  /^[\da-f:]*[\da-f]::[\da-f:]*$/i,
);

/** Luhn's check, which one number in ten passes by chance. */
function isCardNumber(value: string): boolean {
  if (!/^[2-6](?:[ -]?\d){12,18}$/.test(value)) return false;
  const digits = [...digitsIn(value)].reverse().map(Number);
  const doubled = (digit: number): number => 2 * digit - (digit > 4 ? 9 : 0);
  return digits.reduce((total, digit, at) => total + (at % 2 ? doubled(digit) : digit), 0) % 10 === 0;
}

const SIGNS: Sign[] = [
  {
    kind: 'ip-address',
    isNamed: endsInAny('ip ipaddr ipaddress ipv', '4 6'),
    fits: (value) => isIp(value) || hasDigits(8)(value),
    shows: isIp,
  },
  {
    kind: 'national-number',
    isNamed:
      hasAny(`ssn nino bsn cpf dni nif pesel aadhaar aadhar personnummer steuerid codicefiscale passport
      socialsecurity nationalinsurance ${eachPair('national tax taxpayer nhs ni licence license', NUMBERED)} driverslicense drivinglicence`),
    fits: (value) => hasDigits(6)(value) && !isDate(value),
    shows: like(/^\d{3}-\d\d-\d{4}$/, /^[A-Z]{2} ?(\d\d ?){3}[A-D]$/, /^\d{3}\.\d{3}\.\d{3}-\d\d$/),
  },
  {
    kind: 'account-number',
    isNamed: endsInAny(
      `iban account acct creditcard kontonummer ${eachPair('account acct card cc policy', NUMBERED)}`,
    ),
    fits: (value) => hasDigits(6)(value) && !isDate(value),
    shows: (value) => /^[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}$/.test(value) || isCardNumber(value),
  },
  {
    kind: 'telephone',
    isNamed: hasAny(
      'phone telephone tel mobile cellphone cell fax msisdn telefon* handy contactnumber contactno',
    ),
    fits: (value) => hasDigits(7)(value) && !isDate(value) && /^'?[\d\s()+./x-]+$/.test(value),
    shows: like(
      /^'?\+\d(?:[ ()-]{0,2}\d){7,14}$/,
      /^(1[ .-])?(\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}( ?x\d+)?$/,
      /^0\d{1,4}[ /]\d(?: ?\d){5,7}$/,
    ),
  },
  {
    kind: 'street-address',
    isNamed: hasAny('address addr street strasse anschrift adresse direccion indirizzo'),
    fits: like(/\d[\p{L}]?,? +\p{L}|\p{L}\.?,? +\d/u),
    shows: like(
      /(^|, )\d+[a-z]?,? (\S+ ){1,4}(street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|close|terrace)\b/i,
      /(stra(ß|ss)e|str\.|weg|gasse|straat|laan) \d+/i,
      /^(\d+,? (rue|avenue|boulevard) |(calle|via|rua) \D+\d)/i,
    ),
  },
];

/** Its values may be written as people's names, or as addresses of machines, are. */
const isOfThings =
  hasAny(`city town country state county region place location district neighbo* school university
  college hospital company employer organi* business product item brand model make title job occupation team course version`);
const isEmailName = endsInAny('email mail emailaddress');
const isRowName = isAny('rownames rowname');

/** The kind of direct identifier that a column is, if it is one. `people` are those who have a row. */
export function identifierKind(column: Attribute, people: number): IdentifierKind | undefined {
  if (holdsEmails(column)) return 'email';
  const { categories, codes, numbers } = column;
  const values = triedOf(categories);
  // Whether someone has a telephone is no telephone number.
  if (values.length <= 2 || values.length < Math.min(FEWEST_NAMES, people / 2)) return undefined;
  const name = parseName(column.name);
  const shareThat = (test: (value: string) => boolean): number => values.filter(test).length / values.length;
  const blank = categories.indexOf('');
  const filled = blank < 0 ? people : Math.min(people, codes.length - countOf(codes, blank));
  const distinct = categories.length - Number(blank >= 0);
  const areMostlyOwn = 2 * distinct > filled;

  const sign =
    SIGNS.find(
      ({ isNamed, fits }) => isNamed(name) && shareThat((value) => fits(value) || isToken(value)) >= 0.6,
    ) ?? SIGNS.find(({ shows }) => !isOfThings(name) && shareThat(shows) >= 0.6);
  if (sign) return sign.kind;
  if (!numbers) {
    if (isEmailName(name) && areMostlyOwn) return 'email';
    if (isCalledName(column.name) && !/mail/.test(name.whole) && (areMostlyOwn || !isOfThings(name)))
      return 'name';
    const isLikeNames = people >= ENOUGH_ROWS && areMostlyOwn && shareThat(like(FULL_NAME)) >= 0.5;
    if (isLikeNames && !isOfThings(name)) return 'name';
  }
  if (shareThat(isFraction) > 0 || shareThat(isDate) > 0.5) return undefined;
  if (nameSuggests(name, 'person-id')) return 'id';
  if (nameSuggests(name, 'place') || distinct * 10 <= filled * 9) return undefined;
  const isNamed = nameSuggests(name, 'id') || nameSuggests(name, 'person') || isRowName(name);
  if (people < ENOUGH_ROWS) return isNamed && distinct === people && people > 4 ? 'id' : undefined;
  const isSerial = (value: string): boolean => isToken(value) || /^\p{L}{1,10}[-_#]?\d+$/u.test(value);
  return isNamed || shareThat(isSerial) >= 0.9 || countsFromOne(column) ? 'id' : undefined;
}

/** Some of the values that are not blank, evenly spread. */
function triedOf(categories: string[]): string[] {
  const step = Math.ceil(categories.length / VALUES_TRIED);
  return Array.from({ length: Math.ceil(categories.length / step) }, (_, at) =>
    categories[at * step].slice(0, LONGEST_TRIED),
  ).filter(Boolean);
}

function countOf(codes: ArrayLike<number>, code: number): number {
  let count = 0;
  for (let row = 0; row < codes.length; row++) if (codes[row] === code) count++;
  return count;
}

/** Years and ages may count up too, but from elsewhere. */
function countsFromOne({ numbers, codes }: Attribute): boolean {
  const first = numbers?.[codes[0]];
  return (first === 0 || first === 1) && codes.every((code, row) => numbers![code] === first + row);
}

/** Whether it holds sentences, which may say anything of anyone. */
export function isFreeText({ categories, numbers }: Attribute): boolean {
  const values = numbers ? [] : triedOf(categories);
  const sentences = values.filter((value) => value.split(' ').length > 4);
  return values.length >= ENOUGH_ROWS && 2 * sentences.length > values.length;
}

const isPublicFact =
  hasAny(`zip* postcode postal plz tract county district region city town village state stateabb
  province country neighbo* borough municipality birth* born occupation profession job jobtitle employer workclass
  department educ* school language children kids dependents dependants householdsize familysize`);
const isMeasure = endsInAny(
  'rate score pct percent share income cost fee fees spending satisfaction quality',
);

/** Whether its name is that of a quasi-identifier: something that a neighbour or a public record could tell. */
export const soundsKnowable = (name: Name): boolean => isPublicFact(name) && !isMeasure(name);
