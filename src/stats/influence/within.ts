import { sum } from '../../common/arithmetic';
import { productByPerson, type RowsByPerson } from '../persons';
import type { Estimate, RowWeights, Terms } from './estimate';

/**
 * One group's mean minus another's within strata, weighted as Mantel and Haenszel do. It is a sum over pairs of
 * different people: a person's two memberships share their noise, so their product is left out.
 */
export function differenceWithin(
  { weights, squaredWeights, persons }: RowWeights,
  [first, second]: Float64Array[],
  { value, base }: Terms,
  codes: ArrayLike<number>,
  strata: number,
): Estimate {
  const [topA, topB, sizeA, sizeB, own, total, totalSquares, squares] = Array.from(
    { length: 8 },
    () => new Float64Array(strata),
  );
  const takesPart = (row: number): boolean => base[row] !== 0 && (first[row] !== 0 || second[row] !== 0);
  for (let row = 0; row < weights.length; row++) {
    if (!takesPart(row)) continue;
    const at = codes[row];
    topA[at] += weights[row] * first[row] * value[row];
    topB[at] += weights[row] * second[row] * value[row];
    sizeA[at] += weights[row] * first[row] * base[row];
    sizeB[at] += weights[row] * second[row] * base[row];
    own[at] += squaredWeights[row] * first[row] * second[row] * base[row] ** 2;
    total[at] += weights[row];
    totalSquares[at] += squaredWeights[row];
  }
  const ownExcess = new Float64Array(strata);
  if (persons) {
    own.fill(0);
    totalSquares.fill(0);
    eachPersonWithin(persons, codes, takesPart, (at, rows) => {
      const totalOf = (group: Float64Array, terms: Float64Array): number =>
        rows.reduce((all, row) => all + weights[row] * group[row] * terms[row], 0);
      const [a, b] = [totalOf(first, base), totalOf(second, base)];
      own[at] += a * b;
      ownExcess[at] += totalOf(first, value) * b - totalOf(second, value) * a;
      totalSquares[at] += rows.reduce((all, row) => all + weights[row], 0) ** 2;
    });
  }
  const excesses = total.map(
    (all, at) => all && (topA[at] * sizeB[at] - topB[at] * sizeA[at] - ownExcess[at]) / all,
  );
  const stratumWeights = total.map((all, at) => all && (sizeA[at] * sizeB[at] - own[at]) / all);
  const [excess, weight] = [excesses, stratumWeights].map(sum);
  const influence = new Float64Array(weights.length);
  if (weight <= 0) return { value: 0, influence, people: 0 };

  const gap = excess / weight;
  // A stratum's own means take up one person's worth of its spread, which matters where strata are thin.
  const scales = total.map((all, at) =>
    all ** 2 > 1.001 * totalSquares[at] ? 1 / Math.sqrt(all ** 2 - totalSquares[at]) : 0,
  );
  const contrasts = new Float64Array(persons ? weights.length : 0);
  for (let row = 0; row < weights.length; row++) {
    const at = codes[row];
    if (!takesPart(row) || total[at] === 0) continue;
    const asFirst = first[row] * (value[row] * sizeB[at] - base[row] * (topB[at] + gap * sizeB[at]));
    const asSecond = second[row] * (value[row] * sizeA[at] - base[row] * (topA[at] - gap * sizeA[at]));
    influence[row] = ((asFirst - asSecond - (excesses[at] - gap * stratumWeights[at])) * scales[at]) / weight;
    const contrast = (base[row] * (first[row] * sizeB[at] - second[row] * sizeA[at])) / total[at];
    if (persons) contrasts[row] = contrast;
    else squares[at] += squaredWeights[row] * contrast ** 2;
  }
  const spread = persons ? productByPerson(persons, weights, contrasts) : sum(squares);
  return { value: gap, influence, people: weight ** 2 / spread };
}

/** Visits the rows that one person has in one stratum, for each person and each of their strata. */
function eachPersonWithin(
  { rows, starts }: RowsByPerson,
  codes: ArrayLike<number>,
  takesPart: (row: number) => boolean,
  visit: (stratum: number, rows: number[]) => void,
): void {
  const byStratum = new Map<number, number[]>();
  for (let person = 1; person < starts.length; person++) {
    for (let at = starts[person - 1]; at < starts[person]; at++) {
      const row = rows[at];
      if (!takesPart(row)) continue;
      if (!byStratum.has(codes[row])) byStratum.set(codes[row], []);
      byStratum.get(codes[row])!.push(row);
    }
    for (const [stratum, own] of byStratum) visit(stratum, own);
    byStratum.clear();
  }
}
