import { allocateCodes, type Sample } from '../../src/table/values/variable';

/** Categories are numbered by first appearance. */
export function variableOf(name, values) {
  const categories = [...new Set<string>(values.map(String))];
  const codeOf = new Map(categories.map((category, code) => [category, code]));
  const codes = allocateCodes(values.length, categories.length);
  values.forEach((value, row) => (codes[row] = codeOf.get(String(value))));
  return { name, categories, codes };
}

/** Each row lists its features, named f1, f2…, and then its label. */
export function sampleOf(rows, counts?): Sample {
  const column = (index) => rows.map((row) => row[index]);
  const width = rows[0].length - 1;
  return {
    features: Array.from({ length: width }, (_, index) => variableOf(`f${index + 1}`, column(index))),
    label: variableOf('label', column(width)),
    ...(counts && { counts: Float64Array.from(counts) }),
  };
}

/** The worked example: it has the trade-off. */
export const EXAMPLE_ROWS = [
  [0, 0, '-'],
  [0, 1, '-'],
  [0, 3, '+'],
  [2, 3, '-'],
];

export const below = (random, bound) => Math.floor(random() * bound);

export function shuffled(random, items) {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** Fair coin flips with a label that leans on the first five: the hardest kind of table to search. */
export function coinFlipRows(random, rows, features) {
  return Array.from({ length: rows }, () => {
    const flips = Array.from({ length: features }, () => below(random, 2));
    const heads = flips.slice(0, 5).reduce((sum, flip) => sum + flip, 0);
    return [...flips, random() < 0.3 + 0.08 * heads ? 1 : 0];
  });
}

/** A small table. Pure noise seldom has a witness, so most have one planted, and some of those are spoiled. */
export function randomRows(random) {
  const rows = random() < 0.3 ? noiseRows(random) : plantedRows(random);
  if (random() < 0.25) rows.splice(below(random, rows.length), 1);
  const order = shuffled(random, [...rows[0].keys()].slice(0, -1));
  return shuffled(random, rows).map((row) => [...order.map((column) => row[column]), row.at(-1)]);
}

function noiseRows(random) {
  const widths = Array.from({ length: 1 + below(random, 6) }, () => 1 + below(random, 3));
  widths.push(2 + below(random, 2));
  return Array.from({ length: 2 + below(random, 40) }, () => widths.map((width) => below(random, width)));
}

/** Every cell of the first few features has the same share of its commonest label. */
function plantedRows(random) {
  const planted = 1 + below(random, 3);
  const labels = 2 + below(random, 2);
  const others = Array.from({ length: below(random, 4) }, () => 1 + below(random, 3));
  const wrong = below(random, 3);
  const right = wrong + 1 + below(random, 2);
  const byParity = random() < 0.7;
  const rows = [];
  for (let cell = 0; cell < 2 ** planted; cell++) {
    const bits = Array.from({ length: planted }, (_, bit) => (cell >> bit) & 1);
    const commonest = byParity ? bits.reduce((sum, bit) => sum + bit) % labels : below(random, labels);
    const copies = random() < 0.2 ? 2 : 1;
    for (let i = 0; i < copies * (right + wrong); i++) {
      const label = i < copies * right ? commonest : (commonest + 1) % labels;
      rows.push([...bits, ...others.map((width) => below(random, width)), label]);
    }
  }
  return rows;
}
