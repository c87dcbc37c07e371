import { binNames } from '../../cohort/features/bins';
import type { Categories } from '../../table/values/categories';
import type { Settings } from '../../options/settings';
import { isAmong } from './characters';
import type { SqlDialect } from './syntax';
import type { Treatment } from './plan';
import { missingNumbers } from './missing';
import { numberLiteral } from './quoting';

/** A condition in SQL, and the text that the result holds where it is met. */
export type Case = [condition: string, result: string];

/** The bin, or the side of the cut-off, of a number. Text that is no number meets no condition. */
export function numberCases(number: string, treatment: Treatment, settings: Settings): Case[] {
  if (treatment.kind === 'values' || treatment.kind === 'day') return [];
  const intervals = (edges: number[], results: string[]): Case[] => [
    ...edges.map((edge, at): Case => [`${number} < ${numberLiteral(edge)}`, results[at]]),
    [`${number} IS NOT NULL`, results[edges.length]],
  ];
  const written = (value: number): string => String(value).replace('.', settings.decimal ?? '.');
  const missing = missingNumbers(settings);
  const standIns = (edges: number[]): string[] =>
    [-Infinity, ...edges].map((low, at) => written(numberWithin(low, edges[at] ?? Infinity, missing)));

  if (treatment.kind === 'cut-off') {
    const edges = [treatment.threshold];
    return intervals(edges, cutsToBits(settings) ? ['0', '1'] : standIns(edges));
  }
  const { edges, own } = treatment.bins;
  if (treatment.kind === 'edges') return intervals(edges, standIns(edges));
  // These are written as their names: quantiles taken again, of one number for each bin, would merge some.
  const names = binNames(treatment.bins);
  return [
    ...own.map((value): Case => [`${number} = ${numberLiteral(value)}`, String(value)]),
    ...intervals(edges, names),
  ];
}

/** Whether 0 and 1 are the model's decisions and also fall on the right sides of the cut-off. */
export function cutsToBits(settings: Settings): boolean {
  const { threshold = NaN, below } = settings;
  return (
    !below && threshold > 0 && threshold <= 1 && !missingNumbers(settings).some((n) => n === 0 || n === 1)
  );
}

/** A number from `low` up to `high` that is not read as missing: the lower edge, if it can be. */
function numberWithin(low: number, high: number, missing: number[]): number {
  let value =
    low > -Infinity ? low : high < Infinity ? Math.floor(high) - Math.max(1, Math.abs(high) / 2 ** 50) : 0;
  for (let tries = 0; tries < missing.length && missing.includes(value); tries++)
    value = Math.min(value + 1, (value + high) / 2);
  return value;
}

/** A category is named by its commonest spelling, which the rows of the result no longer show. */
export function spellingCases(dialect: SqlDialect, text: string, sample: Categories): Case[] {
  const { mixedCase, column, categoryOf, values } = sample;
  return mixedCase.map((category) => {
    const others = column.spellings.filter(
      (spelling, at) => categoryOf[at] === category && spelling !== values[category],
    );
    return [isAmong(dialect, text, others), values[category]];
  });
}
