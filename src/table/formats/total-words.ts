import type { Bytes, Source } from './source';

/** What spreadsheets and their users call a total, as part of a regular expression. */
export const TOTAL_WORDS =
  '(sub-?|sous-)?tota(l[se]?|al)|overall|sum(m?[ae])?|zwischensumme|(ins)?gesamt(summe|ergebnis)?|ergebnis|razem|toplam|итого|всего|[合总總小][计計]|합계';

/** These begin the name of a margin, as in "All regions", and of many a category. */
export const WHOLE_WORDS = 'all|both|everyone|persons';

const END_BYTES = 2 ** 13;
const TOTAL_CELL = new RegExp(
  `(^|[,;\t|" (])(${TOTAL_WORDS}|${WHOLE_WORDS}|average|mean|median|count)($|[,;\t|" :)])`,
  'im',
);

/** A text file that has totals has one among its first rows, which start at `offset`, or among its last. */
export function mayHoldTotals(source: Source | Bytes, offset: number): boolean {
  let [first, last, seen] = ['', '', 0];
  if ('slice' in source) {
    first = source.slice(offset, offset + END_BYTES).toString();
    last = source.slice(Math.max(offset, source.size - END_BYTES), source.size).toString();
  } else {
    for (const chunk of source.chunks()) {
      const rows = chunk.subarray(Math.max(0, offset - seen));
      seen += chunk.length;
      if (first.length < END_BYTES) first += rows.toString('utf8', 0, END_BYTES);
      last = last.slice(-END_BYTES) + rows.subarray(-END_BYTES).toString();
    }
  }
  return TOTAL_CELL.test(`${first}\n${last}`);
}
