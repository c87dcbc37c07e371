import type { Random } from '../../src/common/random';

/** From 1 to 12 rows for each of so many people. `person` draws who they are, and gives what draws each row. */
export function rowsOfPeople(people: number, random: Random, person) {
  const rows = [];
  for (let id = 0; id < people; id++) {
    const draw = person(id);
    const length = 1 + Math.floor(12 * random());
    for (let at = 0; at < length; at++) {
      const row = draw(at);
      row.id = id;
      rows.push(row);
    }
  }
  return rows;
}

/** Uniform draws, each of which is the person's own with the chance `alike`, and otherwise a fresh one. */
export function luckOf(alike: number, random: Random): Random {
  const own = random();
  return () => (random() < alike ? own : random());
}

export const personsOf = (rows) => ({
  column: 'id',
  codes: new Uint32Array(rows.map(({ id }) => id)),
  count: rows.at(-1).id + 1,
});
