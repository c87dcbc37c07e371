import { UserError } from '../../common/errors';
import { quotedValue, quotedValues, say } from '../../common/message';
import { foldCase } from '../../table/values/categories';
import { typedNumber } from '../../table/values/numbers';
import type { Value } from '../../table/reading';

/** The group that the user means, or −1. Its values are matched as a column's are, and may have commas between them. */
export function lookUpGroup(names: string[], typed: Value): number {
  const keyOf = (name: string): string =>
    String(name.split(/[&,]/).map((part) => typedNumber(part.trim()) ?? foldCase(part.trim())));
  const text = String(typed);
  if (names.includes(text)) return names.indexOf(text);
  const matches = [...names.keys()].filter((group) => keyOf(names[group]) === keyOf(text));
  return matches.length === 1 ? matches[0] : -1;
}

/** As `lookUpGroup`; `setting` is the flag or key that gave the name. */
export function findGroup(names: string[], typed: Value, setting: string): number {
  const group = lookUpGroup(names, typed);
  if (group >= 0) return group;
  throw new UserError(
    'unknown-group',
    say`There is no group ${quotedValue(String(typed))}, which was given for "${setting}".`,
    say`Use one of ${quotedValues(names, 12)}.`,
  );
}
