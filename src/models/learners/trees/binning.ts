import { headcountByCategory } from '../../../cohort/people/by-person';
import type { Part } from '../../../cohort/people/parts';
import { countUpTo, edgeBetween } from '../../../common/arithmetic';
import { CROWD } from '../../../common/crowd';
import type { Attribute, Codes } from '../../../table/values/variable';

/** With bin 0, they fill a byte. */
const MOST_BINS = 255;

/** A column in at most 256 bins. Bin 0 holds a number column's blanks, and categories that are rare or unseen. */
export type BinnedColumn = { name: string; bins: number; codes: Codes; binOf: Uint8Array } & (
  | { kind: 'number'; /** Where bins 1, 2… begin. */ edges: number[] }
  | { kind: 'category'; /** The category of bins 1, 2… */ levels: string[] }
);

/** Only the part's people shape the bins, but every row gets one. A category of fewer than `leastNamed` is rare. */
export function binColumn(
  { name, categories, codes, numbers }: Attribute,
  part: Part,
  leastNamed = 0,
): BinnedColumn {
  const people = headcountByCategory({ name, categories, codes }, part, part.rows);
  const seen = [...people.keys()].filter((category) => people[category] > 0);
  const binOf = new Uint8Array(categories.length);
  if (numbers) {
    const finite = seen.filter((category) => Number.isFinite(numbers[category]));
    const edges = edgesOf(finite, numbers, people);
    // The first bin also takes the smaller values of other rows, so a threshold at its edge must send none left.
    for (const value of numbers) if (value < edges[0] && Number.isFinite(value)) edges[0] = value;
    if (edges.length > 0) edges[0] = edgeBetween(edges[0] - Math.abs(edges[0]) / 2, edges[0]);
    numbers.forEach((value, category) => {
      if (Number.isFinite(value))
        binOf[category] = Math.max(Math.min(1, edges.length), countUpTo(edges, value));
    });
    return { name, kind: 'number', bins: edges.length + 1, codes, binOf, edges };
  }
  // Ties go by name, so that the order of the rows does not matter.
  const kept = seen
    .filter((category) => people[category] >= leastNamed)
    .sort((a, b) => people[b] - people[a] || (categories[a] < categories[b] ? -1 : 1))
    .slice(0, MOST_BINS);
  kept.forEach((category, at) => (binOf[category] = at + 1));
  const levels = kept.map((category) => categories[category]);
  return { name, kind: 'category', bins: levels.length + 1, codes, binOf, levels };
}

/** A bin for each value if there is room, and otherwise an equal share of the people who are left. */
function edgesOf(categories: number[], numbers: Float64Array, people: Float64Array): number[] {
  categories.sort((a, b) => numbers[a] - numbers[b]);
  const edges: number[] = [];
  let left = categories.reduce((total, category) => total + people[category], 0);
  let room = 0;
  categories.forEach((category, at) => {
    const free = MOST_BINS - edges.length;
    const isFull = room < people[category] / 2 || categories.length - at <= free;
    const [before, value] = [numbers[categories[at - 1]], numbers[category]];
    if (free > 0 && isFull && value !== before) {
      edges.push(at === 0 || people[category] >= CROWD ? value : edgeBetween(before, value));
      room = left / free;
    }
    room -= people[category];
    left -= people[category];
  });
  return edges;
}

/** The bins of some rows, row after row. */
export interface BinnedRows {
  columns: BinnedColumn[];
  size: number;
  bins: Uint8Array;
}

export function binRows(columns: BinnedColumn[], rows: Uint32Array): BinnedRows {
  const width = columns.length;
  const bins = new Uint8Array(rows.length * width);
  for (let column = 0; column < width; column++) {
    const { codes, binOf } = columns[column];
    for (let at = 0; at < rows.length; at++) bins[at * width + column] = binOf[codes[rows[at]]];
  }
  return { columns, size: rows.length, bins };
}
