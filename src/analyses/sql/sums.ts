import { productName } from '../../roles/declared';
import { SUM_TOLERANCE } from '../../roles/probabilities';
import type { Categories } from '../../table/values/categories';

/** The columns that are averaged over each cell, and not grouped by. */
export interface Summed {
  weight?: Categories;
  probabilities: Categories[];
}

export interface SumsQuery {
  outputs: { name: string; output: string }[];
  /** Keeps those with no probabilities in cells of their own. */
  key?: string;
}

const numberOf = ({ field }: Categories): string => `r.n${field}`;

/**
 * Keeps a count within a BIGINT, and products within a double, where PostgreSQL stops at an underflow too. What is
 * negative or past the whole numbers of a double becomes −1, and so a fault.
 */
export function summable(number: string): string {
  return `CASE WHEN ${number} < 0 OR ${number} > ${Number.MAX_SAFE_INTEGER} THEN -1 WHEN ${number} < 1e-30 THEN 0 ELSE ${number} END`;
}

/**
 * The means that `roles/declared.ts` reads. A weight that cannot be used empties its cell's mean, and probabilities that
 * cannot be used give −1, so that reading the result is refused as the row would be.
 */
export function selectSums({ weight, probabilities }: Summed, count?: Categories): SumsQuery {
  const people = count ? [numberOf(count)] : [];
  const d = weight ? [numberOf(weight)] : [];
  const total = (factors: string[]): string =>
    factors.length > 0 ? `SUM(${factors.join(' * ')})` : 'COUNT(*)';
  const mean = (factors: string[], by: string[]): string =>
    `${total([...people, ...by, ...factors])} / NULLIF(${total([...people, ...by])}, 0)`;
  const outputs: SumsQuery['outputs'] = [];
  if (weight) {
    const isSound = `COUNT(*) = COUNT(CASE WHEN ${numberOf(weight)} >= 0 THEN 1 END)`;
    outputs.push(
      { name: weight.name, output: `CASE WHEN ${isSound} THEN ${mean(d, [])} END` },
      { name: productName(weight.name, weight.name), output: mean([...d, ...d], []) },
    );
  }
  if (probabilities.length === 0) return { outputs };

  const sum = `(${probabilities.map((column) => `COALESCE(${numberOf(column)}, 0)`).join(' + ')})`;
  const share = (column: Categories): string => `(COALESCE(${numberOf(column)}, 0) / NULLIF(${sum}, 0))`;
  const isEmpty = ({ field }: Categories): string =>
    `LOWER(COALESCE(r.c${field}, '')) IN ('', 'na', 'n/a', 'nan', 'null')`;
  const isBlank = probabilities.map(isEmpty).join(' AND ');
  const areSound = [
    ...probabilities.map((column) => `(${numberOf(column)} >= 0 OR ${isEmpty(column)})`),
    `(ABS(${sum} - 1) <= ${SUM_TOLERANCE} OR ABS(${sum} / 100 - 1) <= ${SUM_TOLERANCE})`,
  ].join(' AND ');
  const key = `CASE WHEN ${isBlank} THEN 0 WHEN ${areSound} THEN 1 ELSE 2 END`;
  probabilities.forEach((column, at) => {
    const own = mean([share(column)], d);
    outputs.push({
      name: column.name,
      output: at > 0 ? own : `CASE WHEN MAX(${key}) = 2 THEN -1 ELSE ${own} END`,
    });
  });
  const pairs = probabilities.flatMap((first, at) =>
    probabilities.slice(at).map((second) => [first, second]),
  );
  for (const by of weight ? [[], [weight]] : [[]]) {
    for (const pair of pairs) {
      const name = productName(...[...by, ...pair].map((column) => column.name));
      outputs.push({ name, output: mean(pair.map(share), [...d, ...by.map(numberOf)]) });
    }
  }
  return { outputs, key };
}
