import { binomial } from '../../src/cohort/people/parts';
import type { Random } from '../../src/common/random';

export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

export const truthAt = (epsilon: number): number => 1 / (1 + Math.exp(-epsilon));

/** The settings for a column `sex` of "a" and "b" that went through randomized response at ε, which may be infinite. */
export const sexAt = (epsilon: number) => ({
  group: 'sex',
  ...(epsilon < Infinity && { privatized: { sex: { epsilon, categories: ['a', 'b'] } } }),
});

export const reported = (isFirst: boolean, epsilon: number, random: Random): string =>
  isFirst === random() < truthAt(epsilon) ? 'a' : 'b';

/** A multinomial draw of people over cells, each a row's values and then its chance. A row ends with its count. */
export function counted(cells: (string | number)[][], people: number, random: Random): (string | number)[][] {
  let [left, rest] = [people, 1];
  return cells.map((cell) => {
    const chance = cell.at(-1) as number;
    const count = binomial(left, Math.min(1, chance / rest), random);
    [left, rest] = [left - count, rest - chance];
    return [...cell.slice(0, -1), count];
  });
}
