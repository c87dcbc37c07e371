import { UserError } from '../common/errors';
import { say, settingHint } from '../common/message';
import { declaredBy } from '../options/declaration';
import type { Settings } from '../options/settings';
import { holdsCodes } from './codes';
import type { Basis, Column } from './column';
import type { DeclaredRoles } from './declared';
import { factsInRole } from './facts';
import { isNamedAfter } from './names';
import type { GroupRole } from './roles';
import { FEW, shapeOf } from './shapes';

export function groupRoleOf({ bits, probabilities }: DeclaredRoles, all: Column[], basis: Basis): GroupRole {
  const [ownBits, chances] = [bits, probabilities].map((some) =>
    some.filter((column) => all.includes(column)),
  );
  // The column that the probabilities estimate is for checking them: crossing the two would mean nothing.
  const columns = all.filter(
    (column) =>
      ![...ownBits, ...chances].includes(column) && !(chances.length > 0 && namesTheGroups(column, chances)),
  );
  return { columns, bits: ownBits, probabilities: chances, basis, notices: [] };
}

/** None for an intersection, or for groups that have a column each. */
export const onlyColumnOf = ({ columns, bits, probabilities }: GroupRole): Column | undefined =>
  columns.length === 1 && bits.length + probabilities.length === 0 ? columns[0] : undefined;

/** An intersection's groups are no one column's, so only the top of the settings can choose among them. */
export function withChoices(role: GroupRole, settings: Settings): GroupRole {
  const { compare, reference } = factsInRole(settings, 'group', onlyColumnOf(role));
  return { ...role, compare, reference };
}

/** Of a column for each bit, the one under which they are all declared. */
export const declaringBit = ({ bits }: GroupRole): Column | undefined =>
  bits.find((column) => column.isPrivatized) ?? bits.at(0);

/** Finds the column that --epsilon, --design and --categories are about. */
export function withFlags(role: GroupRole, settings: Settings): GroupRole {
  const flags = declaredBy(settings);
  if (!flags) return role;
  const { columns } = role;
  const privatized = columns.length === 1 ? columns : columns.filter((column) => column.isPrivatized);
  const column = declaringBit(role) ?? (privatized.length === 1 ? privatized[0] : undefined);
  if (!column) throw columns.length > 0 ? ambiguousFlags() : flagsOnProbabilities();
  column.flagged = flags;
  return role;
}

const flagsOnProbabilities = (): UserError =>
  new UserError(
    'bad-epsilon',
    'Probabilities are not privatized reports, so no ε or design applies to them.',
    'Leave that declaration out.',
  );

export const ambiguousFlags = (): UserError =>
  new UserError(
    'bad-epsilon',
    'There are several group columns, so it is not clear which one the flags declare.',
    say`Declare each privatized column in its header, or one by one${settingHint('privatized')}.`,
  );

/** Whether a column holds the groups that the probabilities are about, as Hispanic is what p_hispanic is about. */
export function namesTheGroups(column: Column, probabilities: Column[]): boolean {
  const { values } = column.values();
  const named = probabilities.filter(({ name }) => values.some((value) => isNamedAfter(name, value)));
  return 2 * named.length >= probabilities.length;
}

/** Whether its numbers measure something, as an age does, and are no codes, as those of branches are. */
export function holdsMeasures(column: Column): boolean {
  const { numbers } = column.values();
  const isCode =
    !column.suggests('offered') &&
    (holdsCodes(column) ||
      ((column.suggests('code') || column.suggests('category')) && shapeOf(column).holds === 'whole'));
  return !!numbers && numbers.filter(Number.isFinite).length > FEW && !isCode && !column.facts.eachValue;
}

/** Whether it is a box to tick: one value, and blanks. */
export const isTickBox = (column: Column): boolean =>
  shapeOf(column).distinct === 1 && column.values().values.includes('');
