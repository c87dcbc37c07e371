/** JavaScript's `Number`, for the few decimals that the arithmetic here cannot be sure to round alike. */
declare function parseNumber(start: usize, length: usize): f64;

/** No plain decimal is infinite. */
export const NOT_PLAIN: f64 = Infinity;

const PLUS: u8 = 43;
const MINUS: u8 = 45;
const POINT: u8 = 46;
const ZERO: u8 = 48;
const SMALL_E: u8 = 101;
const CAPITAL_E: u8 = 69;

/** A double holds every whole number of so many digits. */
const MOST_WHOLE_DIGITS = 15;
/** A u64 holds 19 digits, so from here on there is no room for another. */
const FULL = 1e18 as u64;
/** As in src/table/values/numbers.ts, which takes anything beyond these for text. */
const MOST_EXPONENT_DIGITS = 3;
const LARGEST_MAGNITUDE = 300;

/** Those that a double holds exactly. */
const POWERS_OF_TEN: StaticArray<f64> = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
];

let at: usize = 0;
let end: usize = 0;
/** The digits so far as a whole number, unless they have overflowed. */
let digits: u64 = 0;
let hasOverflowed = false;

function skip(byte: u8): bool {
  const isThere = at < end && load<u8>(at) === byte;
  if (isThere) at++;
  return isThere;
}

function readSign(): i32 {
  if (skip(MINUS)) return -1;
  skip(PLUS);
  return 1;
}

/** Appends a run of digits to `digits`, and returns its length. */
function readDigits(): i32 {
  const start = at;
  let next = start;
  let sum = digits;
  for (; next < end; next++) {
    const digit = (load<u8>(next) as u32) - ZERO;
    if (digit > 9) break;
    if (sum >= FULL) hasOverflowed = true;
    sum = 10 * sum + digit;
  }
  digits = sum;
  at = next;
  return (next - start) as i32;
}

/** Veltkamp's split: the leading 26 bits, so that products of halves are exact. */
function upperHalf(value: f64): f64 {
  const scaled = value * 134217729;
  return scaled - (scaled - value);
}

/** What rounding took from `a * b`, exactly (Dekker). */
function productError(a: f64, b: f64): f64 {
  const aUpper = upperHalf(a);
  const bUpper = upperHalf(b);
  const aLower = a - aUpper;
  const bLower = b - bUpper;
  return aUpper * bUpper - a * b + aUpper * bLower + aLower * bUpper + aLower * bLower;
}

/** The double nearest to `whole / power`, or NaN where that lies almost midway between two. */
function divide(whole: u64, power: f64): f64 {
  const rounded = whole as f64;
  const quotient = rounded / power;
  // Both operands are exact, so the division is the only rounding.
  if (whole >> 53 === 0) return quotient;
  const lost = (whole - (rounded as u64)) as i64 as f64;
  const correction = (rounded - quotient * power - productError(quotient, power) + lost) / power;
  // The remainder is exact, so the correction is off by two roundings: far less than this margin.
  const margin = correction * 1e-12;
  const nearest = quotient + (correction + margin);
  return nearest === quotient + (correction - margin) ? nearest : NaN;
}

/** What `Number` makes of a decimal such as -0.5 or 1.2e-05. No bytes give NaN, and any others `NOT_PLAIN`. */
export function readDecimal(start: usize, length: usize): f64 {
  if (length === 0) return NaN;
  at = start;
  end = start + length;
  digits = 0;
  hasOverflowed = false;
  const sign = readSign();
  const before = readDigits();
  const after = skip(POINT) ? readDigits() : 0;
  const significand = digits;
  let exponent = 0;
  if (skip(SMALL_E) || skip(CAPITAL_E)) {
    const exponentSign = readSign();
    digits = 0;
    const count = readDigits();
    if (count === 0 || count > MOST_EXPONENT_DIGITS) return NOT_PLAIN;
    exponent = exponentSign * (digits as i32);
  }
  if (at < end || before + after === 0) return NOT_PLAIN;
  if (before > MOST_WHOLE_DIGITS || before + exponent > LARGEST_MAGNITUDE) return NOT_PLAIN;

  const places = after - exponent;
  const isInReach = !hasOverflowed && places >= 0 && places < POWERS_OF_TEN.length;
  const magnitude = isInReach ? divide(significand, POWERS_OF_TEN[places]) : NaN;
  return isNaN(magnitude) ? parseNumber(start, length) : (sign as f64) * magnitude;
}

/** So many digits fit a u64. */
const MOST_PLACES: usize = 19;
const EACH_BYTE: u64 = ((0x01010101 as u64) << 32) | 0x01010101;
const EACH_PAIR: u64 = ((0x00ff00ff as u64) << 32) | 0x00ff00ff;
const EACH_FOUR: u64 = ((0x0000ffff as u64) << 32) | 0x0000ffff;

/** The number that eight digits make, with the first in the lowest byte. Each step joins neighbours. */
function joinDigits(eight: u64): u64 {
  const pairs = (10 * eight + (eight >> 8)) & EACH_PAIR;
  const fours = (100 * pairs + (pairs >> 16)) & EACH_FOUR;
  return (10000 * fours + (fours >> 32)) & 0xffffffff;
}

/** The same for the usual score, "0." and digits, which it takes eight at a time. It leaves any other to that, as NaN. */
export function readFraction(start: usize, length: usize): f64 {
  const places = length - 2;
  if (length < 3 || places > MOST_PLACES || load<u8>(start) !== ZERO || load<u8>(start, 1) !== POINT)
    return NaN;
  let whole: u64 = 0;
  let strays: u64 = 0;
  // The first step is the short one: the shift drops the bytes after it, and puts zeros before it.
  for (
    let next = start + 2, count = ((places - 1) & 7) + 1;
    next < start + length;
    next += count, count = 8
  ) {
    const eight = (load<u64>(next) ^ ((ZERO as u64) * EACH_BYTE)) << ((64 - 8 * count) as u64);
    // A byte over 9 has its top bit set, or gets it by this sum.
    strays |= eight | (eight + 118 * EACH_BYTE);
    whole = 100000000 * whole + inline.always(joinDigits(eight));
  }
  return strays & (128 * EACH_BYTE) ? NaN : inline.always(divide(whole, POWERS_OF_TEN[places as i32]));
}

/** Whether the decimal has a point that cannot be a thousands mark, as that of 1.234 could. */
export function hasSurePoint(start: usize, length: usize): bool {
  at = start;
  end = start + length;
  readSign();
  const isUnderOne = skip(ZERO);
  readDigits();
  return skip(POINT) && (isUnderOne || readDigits() !== 3);
}

/** Whether the bytes are none, or the one way to write a whole number that a double holds exactly. */
export function isPlainWhole(start: usize, length: usize): bool {
  if (length > 15 || (length > 1 && load<u8>(start) === 48)) return false;
  for (let at = start; at < start + length; at++) {
    if (((load<u8>(at) - 48) as u8) > 9) return false;
  }
  return true;
}
