// People are independent, and one person's rows are not. So terms are added over a person's rows before they are squared.

/** Rows in the order of their people: person p has `rows[starts[p]]` up to, but not including, `rows[starts[p + 1]]`. */
export interface RowsByPerson {
  rows: Uint32Array;
  starts: Uint32Array;
}

export const personsIn = ({ starts }: RowsByPerson): number => starts.length - 1;

/** `codes` give each row's person. */
export function rowsByPerson(rows: Uint32Array, codes: ArrayLike<number>): RowsByPerson {
  const { length } = codes;
  // One key for both person and row lets a typed array sort itself.
  const keys = new Float64Array(rows.length).map((_, at) => codes[rows[at]] * length + rows[at]).sort();
  const sorted = rows.map((_, at) => keys[at] % length);
  const starts = new Uint32Array(rows.length + 1);
  let people = 0;
  for (let at = 0; at < sorted.length; at++)
    if (at === 0 || codes[sorted[at]] !== codes[sorted[at - 1]]) starts[people++] = at;
  starts[people] = sorted.length;
  return { rows: sorted, starts: starts.slice(0, people + 1) };
}

/** The sum over people of the product of their two weighted totals. */
export function productByPerson(
  { rows, starts }: RowsByPerson,
  weights: Float64Array,
  first: Float64Array,
  second = first,
): number {
  let total = 0;
  for (let person = 1; person < starts.length; person++) {
    let a = 0;
    let b = 0;
    for (let at = starts[person - 1]; at < starts[person]; at++) {
      const row = rows[at];
      a += weights[row] * first[row];
      b += weights[row] * second[row];
    }
    total += a * b;
  }
  return total;
}
