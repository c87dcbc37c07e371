import type { FractionText } from './results';

/** Sums and differences have products of counts for terms, and those can pass 2^53. The denominator is positive. */
export interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

export function fraction(numerator: number, denominator = 1): Fraction {
  return { numerator: BigInt(numerator), denominator: BigInt(denominator) };
}

/**
 * Reads "3/4", or a decimal as so many parts of a power of ten. A finite number is read as the shortest decimal
 * that prints it, which is the one that was typed.
 */
export function parseFraction(typed: string | number): Fraction {
  const [decimal, divisor = '1'] = String(typed).split('/');
  const [mantissa, exponent = '0'] = decimal.split('e');
  const [whole, digits = ''] = mantissa.split('.');
  const places = digits.length - Number(exponent);
  return {
    numerator: BigInt(whole + digits) * 10n ** BigInt(Math.max(0, -places)),
    denominator: BigInt(divisor) * 10n ** BigInt(Math.max(0, places)),
  };
}

/** In lowest terms, so that a long sum stays small. */
export function addFractions(a: Fraction, b: Fraction): Fraction {
  return lowestTerms(subtractFractions(a, { numerator: -b.numerator, denominator: b.denominator }));
}

export function subtractFractions(a: Fraction, b: Fraction): Fraction {
  return {
    numerator: a.numerator * b.denominator - b.numerator * a.denominator,
    denominator: a.denominator * b.denominator,
  };
}

export function multiplyFractions(a: Fraction, b: Fraction): Fraction {
  return { numerator: a.numerator * b.numerator, denominator: a.denominator * b.denominator };
}

export function compare(a: Fraction, b: Fraction): number {
  return Math.sign(Number(subtractFractions(a, b).numerator));
}

/** The fraction must not be negative. */
function lowestTerms({ numerator, denominator }: Fraction): Fraction {
  let [divisor, rest] = [numerator, denominator];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return { numerator: numerator / divisor, denominator: denominator / divisor };
}

export function formatFraction(value: Fraction): FractionText {
  const { numerator, denominator } = lowestTerms(value);
  return denominator === 1n ? `${numerator}` : `${numerator}/${denominator}`;
}
