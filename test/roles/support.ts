import { seededRandom } from '../../src/common/random';
import { columns } from '../../src/index';
import { below } from '../support/samples';

/** Records with a column for each entry: a list of values to draw from, or a function of the row so far and its number. */
export function drawn(spec, rows = 400, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: rows }, (_, at) => {
    const row = {};
    for (const [name, source] of Object.entries(spec))
      row[name] = Array.isArray(source) ? source[below(random, source.length)] : source(row, at, random);
    return row;
  });
}

export const YES_NO = ['yes', 'no'];
export const THREE = ['a', 'b', 'c'];

/** "role basis" by name, and the questions that are no offers. */
export async function rolesIn(table, options = {}) {
  const result = await columns(table, options);
  const roles = Object.fromEntries(result.columns.map(({ name, role, basis }) => [name, `${role} ${basis}`]));
  return { ...result, roles, asked: result.questions.filter(({ isOffer }) => !isOffer) };
}
