import type { Cells } from '../cells';
import type { FractionText } from '../verification';

/** A difference of two fractions has products of counts for terms, and those can pass 2^53. */
export interface Ratio {
  numerator: bigint;
  denominator: bigint;
}

export function ratio(numerator: number, denominator: number): Ratio {
  return { numerator: BigInt(numerator), denominator: BigInt(denominator) };
}

export function phiOf({ top, size }: Cells, cell: number): Ratio {
  return ratio(top[cell], size[cell]);
}

export function minus(a: Ratio, b: Ratio): Ratio {
  return {
    numerator: a.numerator * b.denominator - b.numerator * a.denominator,
    denominator: a.denominator * b.denominator,
  };
}

export function compareRatios(a: Ratio, b: Ratio): number {
  return Math.sign(Number(minus(a, b).numerator));
}

/** The ratio must not be negative. */
export function ratioText({ numerator, denominator }: Ratio): FractionText {
  let [divisor, rest] = [numerator, denominator];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return denominator === divisor
    ? `${numerator / divisor}`
    : `${numerator / divisor}/${denominator / divisor}`;
}
