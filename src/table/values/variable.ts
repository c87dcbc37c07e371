export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** A column of categories. Row i holds `categories[codes[i]]`; every category is held by some row. */
export interface Variable {
  name: string;
  categories: string[];
  codes: Codes;
}

/** What the trade-off mathematics sees of a table. */
export interface Sample {
  features: Variable[];
  label: Variable;
  /** People in each row: whole, at least 1, and below 2^53 in total. Absent when each row is one person. */
  counts?: Float64Array;
}

/** The narrowest array that can hold codes for so many categories. */
export function allocateCodes(length: number, categories: number): Codes {
  if (categories <= 0x100) return new Uint8Array(length);
  return categories <= 0x10000 ? new Uint16Array(length) : new Uint32Array(length);
}

/** Fills `into` with the table's entry for each code, or for the codes of these rows. Rows ascend, so as many are all. */
export function lookUp<Into extends Codes | Float64Array>(
  codes: Codes,
  table: ArrayLike<number>,
  into: Into,
  rows?: Uint32Array,
): Into {
  const { length } = into;
  if (rows && length < codes.length) for (let at = 0; at < length; at++) into[at] = table[codes[rows[at]]];
  else for (let at = 0; at < length; at++) into[at] = table[codes[at]];
  return into;
}

/** Category c holds `rows[starts[c]]` up to, but not including, `rows[starts[c + 1]]`, in their order. */
export function rowsByCategory({ categories, codes }: Variable): { starts: Uint32Array; rows: Uint32Array } {
  const starts = new Uint32Array(categories.length + 1);
  for (let row = 0; row < codes.length; row++) starts[codes[row] + 1]++;
  for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
  const [rows, next] = [new Uint32Array(codes.length), starts.slice()];
  for (let row = 0; row < codes.length; row++) rows[next[codes[row]]++] = row;
  return { starts, rows };
}

/** A column of the rows that take part. */
export interface Attribute extends Variable {
  field: number;
  /** In a column of numbers, each category's number; NaN for a blank or a placeholder. */
  numbers?: Float64Array;
}

/** How many people hold each category. */
export function peopleByCategory({ categories, codes }: Variable, counts?: Float64Array): Float64Array {
  const people = new Float64Array(categories.length);
  for (let row = 0; row < codes.length; row++) people[codes[row]] += counts ? counts[row] : 1;
  return people;
}
