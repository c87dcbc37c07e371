/** What spreadsheets and their users call a total, as part of a regular expression. */
export const TOTAL_WORDS =
  '(sub-?|sous-)?tota(l[se]?|al)|overall|sum(m?[ae])?|zwischensumme|(ins)?gesamt(summe|ergebnis)?|ergebnis|razem|toplam|итого|всего|[合总總小][计計]|합계';
