import { UserError } from '../common/errors';
import { flagHint, say } from '../common/message';
import { declaredBy } from '../options/declaration';
import type { Settings } from '../options/settings';
import { findCategory } from '../table/values/categories';
import type { Basis, Column } from './column';
import { type DeclaredRoles, twoRoles } from './declared';
import { groupRoleOf, namesTheGroups, withChoices, withFlags } from './group-role';
import { looksPrivatized, soundsProtected } from './protected';
import { type GroupRoles, namesGroup, type Needs } from './roles';
import { standardGroups } from './standards';
import type { Survey } from './survey';

/** Whether the user gave the groups' shares in place of a group column. */
export function usesKnownShares({
  shares,
  positiveShares,
  group,
  groupProbabilities,
  groupBits,
  protected: named,
}: Omit<Settings, 'model'>): boolean {
  return (
    (shares ?? positiveShares) !== undefined &&
    ![group, groupProbabilities, groupBits, named].some((names) => names?.length)
  );
}

/** The columns of the grouping that the settings name as the group. */
function namedGroup(declared: DeclaredRoles): Column[] {
  return [...new Set([...(declared.listed('group') ?? []), ...declared.bits, ...declared.probabilities])];
}

/** The columns that the groups are read from, or all of them where that must be guessed. */
export function groupsToLoad(declared: DeclaredRoles, needs: Needs): Column[] {
  const { settings, columns } = declared;
  if (needs.answers) return [...answerColumns(declared, needs.answers.column), ...answersWithin(declared)];
  if (needs.groups === 'each' && !needs.label && usesKnownShares(settings)) return [];
  const named = [...namedGroup(declared), ...(declared.listed('protected') ?? [])];
  // A filing looks for a column of Hispanic origin, and for the stages of a funnel.
  if (!declared.isGroupNamed || needs.standard) return needs.groups ? declared.readable(needs) : [];
  return [
    ...named,
    ...trueGroupCandidates(declared, named),
    ...((needs.features ?? needs.label) ? columns.filter(soundsProtected) : []),
  ];
}

export function groupsOf(survey: Survey, needs: Needs): GroupRoles {
  const own = (): GroupRoles => ownGroups(survey, needs);
  return needs.standard ? standardGroups(survey, needs, own) : own();
}

function ownGroups(survey: Survey, needs: Needs): GroupRoles {
  const { declared, sensitive, named } = survey;
  const { settings, columns } = declared;
  if (needs.answers) return { ...answerGroups(declared, needs.answers.column), protected: [] };

  if (needs.groups === 'each' && !needs.label && usesKnownShares(settings)) {
    const { shares, positiveShares, negativeShares, compare, reference } = settings;
    return {
      groupings: [],
      protected: [],
      taken: [],
      shares: { shares, positiveShares, negativeShares, compare, reference },
    };
  }

  const by = declared.named('by', false);
  const evident = sensitive.evident
    .filter((column) => column.isLoaded)
    .sort((a, b) => Number(a === by) - Number(b === by));
  const group = namedGroup(declared);
  const listed = declared.listed('protected') ?? [];
  const isAudit = needs.prediction && needs.groups === 'each' && !needs.label;
  // What is trained or advised is shown by every protected column. An audit is of those that the user names.
  const guessed = !declared.isGroupNamed || (!isAudit && named.length + group.length > 0) ? evident : [];
  const offered = isAudit && !namesGroup(settings) && evident.length === 0 ? sensitive.offered : [];
  const sets = [
    ...(group.length > 0 ? [{ set: group, basis: 'declared' as Basis }] : []),
    ...listed.map((column) => ({ set: [column], basis: 'declared' as Basis })),
    ...guessed.map((column) => ({ set: [column], basis: 'evident' as Basis })),
    ...offered.map((column) => ({ set: [column], basis: 'open' as Basis })),
  ].filter(
    ({ set }, at, each) =>
      !each.slice(0, at).some((other) => other.set.length === 1 && other.set[0] === set[0]),
  );

  // What the flags say of the groups is said of the first column, so the one that has those groups comes first.
  const typed =
    (declaredBy(settings) ?? needs.standard) ? undefined : (settings.reference ?? settings.compare?.[0]);
  const holds = ({ set }: { set: Column[] }): number =>
    Number(set.length > 1 || findCategory(set[0].values(), typed!) >= 0);
  if (typed !== undefined && group.length === 0) sets.sort((a, b) => holds(b) - holds(a));

  const truths = trueGroupCandidates(declared, sets[0]?.set ?? []);
  const trueGroup = truths.find(
    (column) => settings.trueGroup !== undefined || namesTheGroups(column, declared.probabilities),
  );
  const groupings = sets
    .slice(0, needs.groups === 'first' ? 1 : undefined)
    .filter(({ set }, at) => at === 0 || set[0] !== trueGroup)
    .map(({ set, basis }, at) => {
      const role = groupRoleOf(declared, set, basis);
      return at === 0
        ? withChoices(withFlags({ ...role, trueGroup }, settings), settings)
        : withChoices(role, {});
    });
  const marked = columns.filter((column) => column.isLoaded && column.sensitivity === 'protected');
  return {
    groupings,
    protected: [...new Set([...marked, ...offered])],
    taken: [...(sets[0]?.set ?? []), ...listed, ...offered, ...truths],
  };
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

function answerColumns(declared: DeclaredRoles, name?: string): Column[] {
  const { columns, bits } = declared;
  const by = declared.named('by');
  const privatized = columns.filter((column) => column.isPrivatized && column !== by);
  const answers = bits.length > 0 ? bits : name === undefined ? privatized : [declared.find(name, 'column')!];
  if (bits.length === 0 && answers.length !== 1) {
    const message =
      answers.length > 1 ? 'Several columns are privatized.' : 'No column is declared to be privatized.';
    throw new UserError('no-column', message, say`Choose the one with the answers${flagHint('column')}.`);
  }
  if (answers[0] === by) throw twoRoles(by, 'Group the answers by another column.');
  return answers;
}

const answersWithin = (declared: DeclaredRoles): Column[] =>
  [declared.named('by') ?? [], declared.probabilities].flat();

function answerGroups(declared: DeclaredRoles, name?: string): Omit<GroupRoles, 'protected'> {
  const within = answersWithin(declared);
  return {
    groupings: [
      withFlags(groupRoleOf(declared, answerColumns(declared, name), 'declared'), declared.settings),
      ...(within.length > 0 ? [groupRoleOf(declared, within, 'declared')] : []),
    ],
    taken: [],
  };
}

/** Whether the names and the settings alone give a group audit its two columns. */
export function namesGroupAndDecision(declared: DeclaredRoles): boolean {
  const { settings, columns } = declared;
  const isDecision = (column: Column): boolean =>
    (['prediction', 'model-score', 'decision'] as const).some((hint) => column.suggests(hint));
  const isGroup = (column: Column): boolean =>
    !isDecision(column) && (soundsProtected(column) || looksPrivatized(column));
  const hasGroup = namesGroup(settings)
    ? namedGroup(declared).length + (settings.protected?.length ?? 0) > 0
    : columns.some(isGroup);
  return (
    (hasGroup || usesKnownShares(settings)) && (settings.prediction !== undefined || columns.some(isDecision))
  );
}
