import type { FractionText } from './results';

// Fractions as two counts, for the loops over cells and rows: these allocate nothing.

/** The sign of an/ad − bn/bd, exactly, for counts below 2^53. */
export function compareFractions(an: number, ad: number, bn: number, bd: number): number {
  const left = an * bd;
  const right = bn * ad;
  // Rounding can make unequal products equal, but it never swaps them.
  if (left !== right) return left < right ? -1 : 1;
  if (left <= Number.MAX_SAFE_INTEGER) return 0;
  return Math.sign(Number(BigInt(an) * BigInt(bd) - BigInt(bn) * BigInt(ad)));
}

function gcd(a: number, b: number): number {
  while (b !== 0) {
    const remainder = a % b;
    a = b;
    b = remainder;
  }
  return a;
}

export function commonDivisor(counts: Float64Array): number {
  let divisor = 0;
  for (let i = 0; i < counts.length && divisor !== 1; i++) divisor = gcd(counts[i], divisor);
  return divisor;
}

/** In lowest terms. */
export function fractionText(top: number, size: number): FractionText {
  const divisor = gcd(top, size);
  return size === divisor ? `${top / divisor}` : `${top / divisor}/${size / divisor}`;
}
