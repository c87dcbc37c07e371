import { UserError } from '../common/errors';
import { flagHint, say } from '../common/message';
import type { Settings } from '../options/settings';
import type { Column } from './column';
import { type DeclaredRoles, twoRoles } from './declared';
import { groupRoleOf, namesTheGroups, withChoices, withFlags } from './group-role';
import { isNamedLikeLabel } from './label';
import { namedLike } from './names';
import { type GroupRoles, namesGroup, type Needs, type OutcomeRoles, type PendingGroups } from './roles';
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
