import { countUpTo, edgeBetween, sum } from '../../common/arithmetic';
import { CROWD } from '../../common/crowd';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { quantilePositions } from '../../stats/quantiles';
import { isPlaceholder } from '../../table/values/numbers';
import { type Bins, rangeName, readRange } from '../../table/values/ranges';
import { allocateCodes, type Attribute, peopleByCategory } from '../../table/values/variable';
import { headcountByCategory } from '../people/by-person';
import type { Counting, Persons } from '../people/persons';

export const DEFAULT_BINS = 5;
const MOST_VALUES_UNBINNED = 20;

export interface Feature extends Attribute {
  bins?: Bins;
}

export function wantsBins({ numbers, isCode }: Pick<Attribute, 'numbers'> & { isCode?: boolean }): boolean {
  if (isCode) return false;
  let seen = 0;
  return numbers?.some((number) => Number.isFinite(number) && ++seen > MOST_VALUES_UNBINNED) ?? false;
}

/** Bins a column of numbers into so many quantiles, or at the given edges. Blanks and placeholders stay apart. */
export function binned(
  attribute: Attribute,
  request: number | number[],
  counts?: Float64Array,
  persons?: Persons,
): Feature {
  const { name, numbers } = attribute;
  if (!numbers && holdsRanges(attribute)) return attribute;
  if (!numbers) {
    throw new UserError(
      'not-numbers',
      say`${quotedColumn(name)} cannot be binned, because not all of its values are numbers.`,
      say`Correct the other values or count them as empty${flagHint('missing')}, or remove the bins.`,
    );
  }
  const bins = Array.isArray(request)
    ? { edges: [...new Set(request)].sort((a, b) => a - b), own: [] }
    : quantileBins(attribute, { counts, persons }, request);
  return withBins(attribute, bins);
}

/** The result of an aggregation query is in bins already, and may be read with the settings that made them. */
function holdsRanges({ categories }: Attribute): boolean {
  const words = categories.filter((value) => !isPlaceholder(value) && Number.isNaN(Number(value)));
  return words.length > 0 && words.every(readRange);
}

export function withBins(attribute: Attribute, bins: Bins): Feature {
  const { name, field, numbers } = attribute;
  const names = binNames(bins);
  const codeByName = new Map<string, number>();
  const codeOf = attribute.categories.map((value, category) => {
    const bin = !numbers || Number.isNaN(numbers[category]) ? value : names[binOf(bins, numbers[category])];
    if (!codeByName.has(bin)) codeByName.set(bin, codeByName.size);
    return codeByName.get(bin)!;
  });
  const codes = allocateCodes(attribute.codes.length, codeByName.size);
  for (let row = 0; row < codes.length; row++) codes[row] = codeOf[attribute.codes[row]];
  return { name, field, categories: [...codeByName.keys()], codes, bins };
}

/** A value held by more than a bin's share of people takes one of the bins; the rest are split without it. */
function quantileBins(attribute: Attribute, counting: Counting, count: number): Bins {
  const [numbers, people] = [attribute.numbers!, peopleByCategory(attribute, counting.counts)];
  // Numbers sort many times faster than their positions would.
  const ascending = numbers.filter((number) => !Number.isNaN(number)).sort();
  const held = new Float64Array(ascending.length);
  numbers.forEach((number, category) => {
    if (!Number.isNaN(number)) held[countUpTo(ascending, number) - 1] += people[category];
  });
  const total = sum(held);
  const isCommon = (at: number): boolean => held[at] * count > total;
  const own = [...ascending.filter((_, at) => isCommon(at))];
  // Long codes that round to one number are all counted at the last of them.
  const isSplit = (_: number, at: number): boolean => !isCommon(at) && ascending[at] !== ascending[at + 1];
  const rest = ascending.filter(isSplit);
  const holders = counting.persons ? headcountByCategory(attribute, counting) : people;
  const edges = quantilePositions(held.filter(isSplit), count - own.length, 'lower')
    .filter((at) => at + 1 < rest.length)
    .map((at) => rest[at + 1])
    .map((first) =>
      holders[numbers.indexOf(first)] >= CROWD
        ? first
        : edgeBetween(ascending[ascending.indexOf(first) - 1], first),
    );
  return { edges, own };
}

/** A number's position in `binNames`. */
function binOf({ edges, own }: Bins, value: number): number {
  if (own.includes(value)) return edges.length + 1 + own.indexOf(value);
  return edges.findLastIndex((edge) => edge <= value) + 1;
}

/** The intervals in ascending order, then the values with a bin of their own. */
export function binNames({ edges, own }: Bins): string[] {
  const intervals = [-Infinity, ...edges].map((low, at) => {
    const high = edges[at] ?? Infinity;
    const except = own.filter((value) => value >= low && value < high);
    const range = rangeName({ from: low, under: high });
    return except.length > 0 ? `${range} except ${except.join(' and ')}` : range;
  });
  return [...intervals, ...own.map(String)];
}
