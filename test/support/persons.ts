import type { Random } from '../../src/common/random';

/** From 1 to 12 rows for each of so many people. `person` draws who they are, and gives what draws each row. */
export function rowsOfPeople(people: number, random: Random, person) {
  return Array.from({ length: people }, (_, id) => {
    const row = person(id);
    return Array.from({ length: 1 + Math.floor(12 * random()) }, (_, at) => Object.assign(row(at), { id }));
  }).flat();
}

/** Uniform draws, each of which is the person's own with the chance `alike`, and otherwise a fresh one. */
export function luckOf(alike: number, random: Random): Random {
  const own = random();
  return () => (random() < alike ? own : random());
}

export const personsOf = (rows) => ({
  column: 'id',
  codes: Uint32Array.from(rows, ({ id }) => id),
  count: rows.at(-1).id + 1,
});
