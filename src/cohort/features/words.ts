import type { Variable } from '../../table/values/variable';

const MOST_WORDS = 60;
/** A word, with a code such as 57024F in its two parts. A longer mix of letters and digits is one word. */
const WORD = /(?<![\p{L}\d])(?:\p{L}+(?=\d+(?![\p{L}\d]))|\d+(?=\p{L}+(?![\p{L}\d])))|[\p{L}\d]+/gu;

/** A column of text with an entry for each word of a cell, and for each two in a row. `rows` says whose each entry is. */
export function wordsOf({ name, categories, codes }: Variable): { words: Variable; rows: Uint32Array } {
  const codeOf = new Map<string, number>();
  const known: (number[] | undefined)[] = [];
  function wordsIn(text: string): number[] {
    const all = text.toLowerCase().match(WORD) ?? [];
    // Both ends of a long text, where its greeting and its signature are.
    const some = all.toSpliced(MOST_WORDS / 2, Math.max(0, all.length - MOST_WORDS));
    const pairs = some.slice(1).map((word, at) => `${some[at]} ${word}`);
    return [...new Set([...some, ...pairs])].map((word) => {
      if (!codeOf.has(word)) codeOf.set(word, codeOf.size);
      return codeOf.get(word)!;
    });
  }
  const [entries, rows] = [[] as number[], [] as number[]];
  codes.forEach((code, row) => {
    for (const word of (known[code] ??= wordsIn(categories[code]))) {
      entries.push(word);
      rows.push(row);
    }
  });
  const words = { name, categories: [...codeOf.keys()], codes: Uint32Array.from(entries) };
  return { words, rows: Uint32Array.from(rows) };
}
