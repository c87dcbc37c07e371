import { calledName } from '../table/names';

// Sets of words, since compiling as many patterns would add a tenth to the time of a small audit.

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

/** A name, ready to be looked up. Words that follow one another are also joined, so `y_hat` and `yhat` are alike. */
export interface Name {
  text: string;
  words: string[];
  /** All its words as one. */
  whole: string;
  /** Each run of up to three words. */
  runs: string[];
}

export function parseName(text: string): Name {
  const words = wordsOf(text);
  const runs = [...words];
  for (let length = 2; length <= 3; length++)
    for (let at = 0; at + length <= words.length; at++) runs.push(words.slice(at, at + length).join(''));
  return { text, words, whole: words.join(''), runs };
}

export type NameTest = (name: Name) => boolean;

/** Words with spaces between them. One that ends in a star is the start of any word. */
function listOfWords(list: string): (word: string) => boolean {
  const all = list.trim().split(/\s+/);
  const [words, starts] = [
    new Set(all),
    all.filter((word) => word.endsWith('*')).map((word) => word.slice(0, -1)),
  ];
  return (word) => words.has(word) || starts.some((start) => word.startsWith(start));
}

export function hasAny(list: string): NameTest {
  const isListed = listOfWords(list);
  return ({ runs }) => runs.some(isListed);
}

/** Numbers apart. */
export function hasOnly(list: string): NameTest {
  const isListed = listOfWords(list);
  return ({ words }) => words.every((word) => isListed(word) || word < 'a');
}

export function isAny(list: string): NameTest {
  const isListed = listOfWords(list);
  return ({ whole }) => isListed(whole);
}

export function endsInAny(list: string, passedOver = ''): NameTest {
  const [isListed, isPassedOver] = [listOfWords(list), listOfWords(passedOver)];
  return ({ words }) => {
    const own = words.length > 1 && isPassedOver(words.at(-1)!) ? words.slice(0, -1) : words;
    return own.length > 0 && (isListed(own.at(-1)!) || isListed(own.slice(-2).join('')));
  };
}

/** Each of the first words joined to each of the second, as a list. */
export const eachPair = (firsts: string, seconds: string): string =>
  firsts
    .split(/\s+/)
    .flatMap((first) => seconds.split(' ').map((second) => first + second))
    .join(' ');
