import { binomial } from '../../cohort/people/parts';
import type { People } from '../../cohort/people/people';
import type { Random } from '../../common/random';
import { finalChance } from '../../models/fit';
import type { Applied } from '../../models/apply';

/** The chance and the bit of those whom the model cannot decide. */
export const NO_CHANCE = -1;
const NO_BIT = 2;

/** An entry for each row of the copy. */
interface Draws {
  rows: Uint32Array;
  chances: Float64Array;
  sizes: Float64Array;
  bits: Uint8Array;
  positives: number;
  byChance: number;
}

/** `people` are those of `everyone` to whom the model was applied. A counted row becomes two, if its people are not all told the same. */
export function drawn(applied: Applied & { everyone: People; people: People }, random: Random): Draws {
  const { everyone, people, groups } = applied;
  const most = (everyone.counts ? 2 : 1) * everyone.rows.length;
  const [rows, chances, sizes] = [new Uint32Array(most), new Float64Array(most), new Float64Array(most)];
  const bits = new Uint8Array(most);
  let [parts, positives, byChance, decided] = [0, 0, 0, 0];
  const add = (row: number, chance: number, bit: number, size: number): void => {
    if (size === 0) return;
    rows[parts] = row;
    chances[parts] = chance;
    sizes[parts] = size;
    bits[parts++] = bit;
  };
  for (let at = 0; at < everyone.rows.length; at++) {
    const row = everyone.rows[at];
    const all = everyone.counts?.[at] ?? 1;
    if (people.rows[decided] !== row) {
      add(row, NO_CHANCE, NO_BIT, all);
      continue;
    }
    const chance = finalChance(applied, decided, groups?.reports[decided] ?? 0);
    const ones = binomial(all, chance, random);
    add(row, chance, 0, all - ones);
    add(row, chance, 1, ones);
    positives += ones;
    if (chance > 0 && chance < 1) byChance += all;
    decided++;
  }
  return {
    rows: rows.subarray(0, parts),
    chances,
    sizes,
    bits: bits.subarray(0, parts),
    positives,
    byChance,
  };
}
