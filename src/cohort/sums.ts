import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Frame } from '../data/frame';
import { lookUpField } from '../data/names';
import type { Settings } from '../settings/options';

// A table that `sql` has summed holds, for each cell of people, their mean weight and mean probabilities. An interval
// needs the means of their products too, which are in columns that are named after the factors.

export const productName = (...factors: string[]): string => factors.join(' x ');

/** The factors of every product that these settings need. */
function productsNeeded({ weight, groupProbabilities: columns = [] }: Settings): string[][] {
  const pairs = columns.flatMap((first, at) => columns.slice(at).map((second) => [first, second]));
  return weight === undefined
    ? pairs
    : [[weight, weight], ...pairs, ...pairs.map((pair) => [weight, ...pair])];
}

/** The last two factors may stand in either order. It is −1 where there is no such column. */
export function productField(frame: Frame, factors: string[]): number {
  const swapped = [...factors.slice(0, -2), ...factors.slice(-2).reverse()];
  return Math.max(...[factors, swapped].map((each) => lookUpField(frame, productName(...each))));
}

/** None, unless the table is one of sums. */
export function productFields(frame: Frame, settings: Settings): number[] {
  const needed = productsNeeded(settings);
  const fields = needed.map((factors) => productField(frame, factors));
  if (fields.every((field) => field < 0)) return [];
  const absent = needed.find((_, at) => fields[at] < 0);
  const isWeighted = frame.names.some((name) => name.endsWith(productName('', frame.names[fields.at(-1)!])));
  const unnamed =
    settings.count === undefined ? 'count' : isWeighted && settings.weight === undefined && 'weight';
  if (!absent && !unnamed) return fields;
  throw new UserError(
    'bad-sums',
    say`This is a table of sums, and ${absent ? say`it lacks ${quotedColumn(productName(...absent))}` : `its ${unnamed} is not named`}.`,
    say`Read it with its count${flagHint('count')}, and with the weight and the probabilities that its query was written for.`,
  );
}

/** `job` begins a sentence. */
export function refuseSums(frame: Frame, settings: Settings, job: string): void {
  if (productFields(frame, settings).length === 0) return;
  throw new UserError(
    'needs-rows',
    `${job} needs each person’s own weight and probabilities, and this table holds their sums.`,
    'Use the table that it was summed from, or a sample of that.',
  );
}
