import { UserError } from '../common/errors';
import { flagHint, say, settingHint } from '../common/message';
import { declaredBy } from '../options/declaration';
import type { Settings } from '../options/settings';
import type { Basis, Column } from './column';
import { type DeclaredRoles, twoRoles } from './declared';
import { factsInRole } from './facts';
import { isNamedLikeLabel } from './label';
import { isNamedAfter, namedLike } from './names';
import {
  type GroupRole,
  type GroupRoles,
  namesGroup,
  type Needs,
  type OutcomeRoles,
  type PendingGroups,
} from './roles';
import { standardColumns } from './standards';

/** Whether the user gave the groups' shares in place of a group column. */
export function usesKnownShares({
  shares,
  positiveShares,
  group,
  groupProbabilities,
  groupBits,
}: Settings): boolean {
  return (
    (shares ?? positiveShares) !== undefined &&
    ![group, groupProbabilities, groupBits].some((named) => named?.length)
  );
}

/** The columns that could be the group, likeliest first: privatized ones, then those named like one. */
export function likelyGroups(declared: DeclaredRoles): Column[] {
  const { columns } = declared;
  const outcomes = [
    declared.named('label', false),
    declared.named('prediction', false),
    ...namedLike('prediction', columns),
    ...namedLike('decision', columns),
  ];
  const privatized = [
    ...columns.filter((column) => column.isPrivatized),
    ...columns.filter((column) => column.suggests('privatized')),
  ].filter((column) => !outcomes.includes(column) && !isNamedLikeLabel(column));
  const by = declared.named('by', false);
  return [...new Set([...privatized, ...namedLike('group', columns)])].sort(
    (a, b) => Number(a === by) - Number(b === by),
  );
}

/** The columns of the grouping that is named, or else the likeliest one. */
export function firstGroupColumns(declared: DeclaredRoles): Column[] {
  if (!namesGroup(declared.settings)) return likelyGroups(declared).slice(0, 1);
  return [...new Set([...(declared.listed('group') ?? []), ...declared.bits, ...declared.probabilities])];
}

export function groupColumns(declared: DeclaredRoles, needs: Needs): PendingGroups {
  const { settings } = declared;

  if (needs.answers) return answerColumns(declared, needs.answers.column);

  const { shares, positiveShares, negativeShares, compare, reference } = settings;
  const tables = needs.standard && standardColumns(declared, needs.standard);
  if (tables) return tables;
  if (needs.groups === 'each' && usesKnownShares(settings)) {
    const known = { shares, positiveShares, negativeShares, compare, reference };
    return { taken: [], toLoad: [], settle: () => ({ groupings: [], protected: [], shares: known }) };
  }

  const isNamed = namesGroup(settings);
  const first = firstGroupColumns(declared);
  const others = isNamed || needs.groups !== 'each' ? [] : likelyGroups(declared).slice(1);
  const namedSo =
    settings.group === undefined && needs.groups === 'if-any' ? namedLike('group', declared.columns) : [];
  const truths = trueGroupCandidates(declared, first);

  function settle({ label, prediction }: OutcomeRoles): GroupRoles {
    // A guess gives way to the label. A named group that has another role is refused later.
    const own = first.filter((column) => isNamed || needs.groups !== 'if-any' || column !== label);
    const rest = others.filter(
      (column) => ![label, prediction, declared.count, ...declared.weighing].includes(column),
    );
    const trueGroup = truths.find(
      (column) => settings.trueGroup !== undefined || namesTheGroups(column, declared.probabilities),
    );
    const leading =
      own.length > 0 ? [{ ...groupRoleOf(declared, own, isNamed ? 'declared' : 'evident'), trueGroup }] : [];
    return {
      groupings: [
        ...leading.map((role) => withChoices(withFlags(role, settings), settings)),
        ...rest.map((column) => withChoices(groupRoleOf(declared, [column], 'evident'), {})),
      ],
      protected: [...new Set([...own, ...rest, ...namedSo.filter((column) => column !== label)])],
    };
  }
  return { taken: [...first, ...truths], toLoad: [...first, ...others, ...namedSo, ...truths], settle };
}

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

/** An intersection's groups are no one column's, so only the top of the settings can choose among them. */
export function withChoices(role: GroupRole, settings: Settings): GroupRole {
  const isOneColumn = role.columns.length === 1 && role.bits.length + role.probabilities.length === 0;
  const { compare, reference } = factsInRole(settings, 'group', isOneColumn ? role.columns[0] : undefined);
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

function trueGroupCandidates(declared: DeclaredRoles, groups: Column[]): Column[] {
  const { columns, bits, probabilities } = declared;
  if (probabilities.length === 0) return [];
  const named = declared.named('trueGroup');
  if (named) return [named];
  const likely = new Set([...groups, ...columns.filter((column) => column.suggests('group'))]);
  return [...likely].filter(
    (column) => !column.isPrivatized && ![...bits, ...probabilities].includes(column),
  );
}

/** Whether a column holds the groups that the probabilities are about, as Hispanic is what p_hispanic is about. */
function namesTheGroups(column: Column, probabilities: Column[]): boolean {
  const { values } = column.values();
  const named = probabilities.filter(({ name }) => values.some((value) => isNamedAfter(name, value)));
  return 2 * named.length >= probabilities.length;
}

function answerColumns(declared: DeclaredRoles, name?: string): PendingGroups {
  const { settings, columns, bits, probabilities } = declared;
  const by = declared.named('by');
  const privatized = columns.filter((column) => column.isPrivatized && column !== by);
  const answers = bits.length > 0 ? bits : name === undefined ? privatized : [declared.find(name, 'column')!];
  if (bits.length === 0 && answers.length !== 1) {
    const message =
      answers.length > 1 ? 'Several columns are privatized.' : 'No column is declared to be privatized.';
    throw new UserError('no-column', message, say`Choose the one with the answers${flagHint('column')}.`);
  }
  if (answers[0] === by) throw twoRoles(by, 'Group the answers by another column.');
  const within = [by ?? [], probabilities].flat();
  const settle = (): GroupRoles => ({
    groupings: [
      withFlags(groupRoleOf(declared, answers, 'declared'), settings),
      ...(within.length > 0 ? [groupRoleOf(declared, within, 'declared')] : []),
    ],
    protected: [],
  });
  return { taken: [], toLoad: [...answers, ...within], settle };
}

/** Whether the names and the settings alone give a group audit its two columns. */
export function namesGroupAndDecision(declared: DeclaredRoles): boolean {
  const groups = firstGroupColumns(declared);
  const decisions = [...declared.outputs(), ...namedLike('decision', declared.columns)];
  return (
    (groups.length > 0 || usesKnownShares(declared.settings)) &&
    decisions.some((column) => !groups.includes(column))
  );
}
