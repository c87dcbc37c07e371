import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import { namesOf } from '../common/words';
import type { Column } from './column';
import type { DeclaredRoles } from './declared';
import type { SumColumns } from './roles';

// A table that `sql` has summed holds, for each cell of people, their mean weight and mean probabilities. An interval
// needs the means of their products too, which are in columns that are named after the factors.

export const productName = (...factors: string[]): string => factors.join(' x ');

/** Nothing, unless the table is one of sums. */
export function sumColumns(declared: DeclaredRoles): SumColumns | undefined {
  const { count, weight, probabilities } = declared;
  const pairs = probabilities.flatMap((first, at) =>
    probabilities.slice(at).map((second) => [first, second]),
  );
  const needed = weight ? [[weight, weight], ...pairs, ...pairs.map((pair) => [weight, ...pair])] : pairs;
  const nameOf = (factors: Column[]): string => productName(...namesOf(factors));
  // The last two factors may stand in either order.
  const find = (factors: Column[]): Column | undefined =>
    [factors, [...factors.slice(0, -2), ...factors.slice(-2).reverse()]]
      .map((each) => declared.find(nameOf(each), 'weight', false))
      .find(Boolean);
  const columns = needed.flatMap((factors) => find(factors) ?? []);
  if (columns.length === 0) return undefined;
  const absent = needed.find((factors) => !find(factors));
  const isWeighted = declared.columns.some(({ name }) =>
    name.endsWith(productName('', columns.at(-1)!.name)),
  );
  const unnamed = !count ? 'count' : isWeighted && !weight && 'weight';
  if (!absent && !unnamed) return { columns, productOf: (...factors) => find(factors)! };
  throw new UserError(
    'bad-sums',
    say`This is a table of sums, and ${absent ? say`it lacks ${quotedColumn(nameOf(absent))}` : `its ${unnamed} is not named`}.`,
    say`Read it with its count${flagHint('count')}, and with the weight and the probabilities that its query was written for.`,
  );
}

/** `job` begins a sentence. */
export function needsRows(job: string): UserError {
  return new UserError(
    'needs-rows',
    `${job} needs each person’s own weight and probabilities, and this table holds their sums.`,
    'Use the table that it was summed from, or a sample of that.',
  );
}
