import type { Categories } from '../../table/values/categories';
import { allocateCodes } from '../../table/values/variable';
import { headcountByCategory } from './by-person';
import type { People } from './people';

/** How many different people hold each of these values. It counts no others, so a column of ids costs one pass. */
export function holdersOf(source: Categories, typed: string[], people: People): number[] {
  const names = typed.map((name) => name.trim());
  const { column, values, categoryOf, keyOf } = source;
  const keys = [...new Set(names.map(keyOf))];
  const positions = new Map(keys.map((key, at) => [key, at]));
  const wanted = new Set([...names, ...keys]);
  const positionOf = column.spellings.map((spelling, code) => {
    // A value that is declared missing is still written in the table.
    const value = values[categoryOf[code]] || spelling;
    const mayMatch = wanted.has(value) || wanted.has(value.toLowerCase());
    return (mayMatch ? positions.get(keyOf(value)) : undefined) ?? keys.length;
  });
  const codes = allocateCodes(people.rows.length, keys.length + 1);
  for (let at = 0; at < codes.length; at++) codes[at] = positionOf[column.codes[people.rows[at]]];
  const held = headcountByCategory({ name: source.name, categories: [...keys, ''], codes }, people);
  return names.map((name) => held[positions.get(keyOf(name))!]);
}
