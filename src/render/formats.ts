import { grouped, percent } from '../common/words';

/** Text is a number that a float would spoil: a fraction such as "2/3", or a count of any size. */
export type Quantity = number | string;

export function fractionValue(fraction: Quantity): number {
  const [numerator, denominator = '1'] = String(fraction).split('/');
  return Number(numerator) / Number(denominator);
}

/** "2/3 (66.7%)": exact, and easy to compare. */
export function fractionAndPercent(fraction: Quantity): string {
  return `${fraction} (${percent(fractionValue(fraction), fraction === '1' ? 0 : 1)})`;
}

export function roundedShare(fraction: string): { text: string; exact: string } {
  return { text: percent(fractionValue(fraction)), exact: fraction };
}

/** A count of sets. Past a thousand million million, its size tells more than its digits. */
export function setCount(count: string): string {
  if (count.length <= 15) return grouped(count);
  return `≈${count[0]}.${count.slice(1, 3)}e${count.length - 1}`;
}

/** A difference of rates in percentage points. */
export function points(gap: number | null): string {
  return gap === null ? 'no estimate' : percent(gap).replace('%', '');
}

export function decimal(value: number, digits = 3): string {
  return String(Number(value.toFixed(digits)) || Number(value.toPrecision(2)));
}

const SMALLEST_P = 0.001;

function pValueText(p: number): string {
  return p < SMALLEST_P ? `< ${SMALLEST_P}` : p.toFixed(3);
}

/** "p = 0.040", or "p < 0.001". */
export const pValueClause = (p: number): string => `p ${p < SMALLEST_P ? '' : '= '}${pValueText(p)}`;

/** A number in any unit: four digits that matter, and never fewer than its whole ones. */
export function amount(value: number): string {
  return Math.abs(value) >= 1000 ? grouped(value) : String(Number(value.toPrecision(4)));
}

/** Enough for four digits of the largest. */
export function decimalsFor(values: number[]): number {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest > 0 ? Math.min(20, Math.max(0, 3 - Math.floor(Math.log10(largest)))) : 0;
}

/** What rounds to zero has no sign. */
const fixed = (value: Quantity, digits: number): string =>
  Number(fractionValue(value).toFixed(digits)).toFixed(digits);

/** How a column shows its numbers, and the unit in which it exports them. */
export const FORMATS = {
  plain: { show: String },
  count: { show: (value) => (typeof value === 'string' ? setCount(value) : grouped(value)) },
  decimal: { show: (value) => decimal(fractionValue(value)) },
  amount: {
    show: (value, decimals) =>
      decimals ? fractionValue(value).toFixed(decimals) : grouped(fractionValue(value)),
  },
  tenths: { show: (value) => fixed(value, 1) },
  hundredths: { show: (value) => fixed(value, 2) },
  thousandths: { show: (value) => fixed(value, 3) },
  'p-value': { show: (value) => pValueText(fractionValue(value)) },
  points: { unit: 'points', show: (value) => points(fractionValue(value)) },
  share: { unit: 'share', show: (value) => percent(fractionValue(value)) },
  'fine-share': { unit: 'share', show: (value) => percent(fractionValue(value), 2) },
  fraction: { unit: 'share', show: String },
  'fraction-and-share': { unit: 'share', show: fractionAndPercent },
} satisfies Record<string, Style>;

export type Format = keyof typeof FORMATS;
export type Style = { unit?: 'share' | 'points'; show(value: Quantity, decimals?: number): string };
