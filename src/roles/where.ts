import { UserError } from '../common/errors';
import { flagHint, type Message, quotedValue, say } from '../common/message';
import type { DeclaredRoles } from './declared';
import type { Restriction, Where } from './roles';

export function restrictionsOf(declared: DeclaredRoles, where: Where = []): Restriction[] {
  const pairs = Array.isArray(where) ? where.map((text) => parsed(declared, text)) : Object.entries(where);
  return pairs.map(([name, value]) => ({ column: declared.find(name, 'where')!, value: String(value) }));
}

export const badSubgroup = (message: Message): UserError =>
  new UserError('bad-subgroup', message, say`Choose other conditions${flagHint('where')}.`);

/** Both a name and a value may hold an equals sign. */
function parsed(declared: DeclaredRoles, text: string): [string, string] {
  const signs = [...text.matchAll(/=/g)].map(({ index }) => index);
  const at = signs.find((sign) => declared.find(text.slice(0, sign), 'where', false)) ?? signs.at(0);
  if (at === undefined)
    throw badSubgroup(say`${quotedValue(text)} is not a condition such as region=north or age=>=40.`);
  return [text.slice(0, at), text.slice(at + 1)];
}
