import type { ColumnResult } from '../../src/analyses/columns/result';
import { namesOf } from '../../src/common/words';
import { factsUnder, keysNaming, type SettingsChange } from '../../src/options/changes';
import type { Settings } from '../../src/options/settings';
import type { Basis } from '../../src/roles/column';
import { lookUpField, MODEL_OUTPUT } from '../../src/table/names';

/** An `output` is a decision or a score other than the one that is audited. */
export type ShownRole = ColumnResult['role'] | 'output';
/** A column is an identifier, or an output, by its name and values alone. */
export type ChosenRole = Exclude<ShownRole, 'identifier' | 'output'>;

export const isChosenRole = (role: ShownRole): role is ChosenRole =>
  role !== 'identifier' && role !== 'output';

export interface RoleHolder {
  name: string;
  role?: ShownRole;
  basis?: Basis;
}

/** One column has each of these roles, and the setting is named after it. */
const SINGLE = ['label', 'prediction', 'count', 'weight', 'person'] as const;
const LISTS = ['protected', 'group', 'groupProbabilities', 'groupBits', 'exclude', 'features'] as const;
type ListKey = (typeof LISTS)[number];

export const isSingleRole = (role: ShownRole): role is (typeof SINGLE)[number] =>
  (SINGLE as readonly string[]).includes(role);

/** The header's own spelling of a name from the settings. */
export function headerName(names: string[], typed: string | undefined): string | undefined {
  return typed && names[lookUpField({ names }, typed)];
}

const listIn = (settings: Settings, key: ListKey, names: string[]): string[] | undefined =>
  settings[key] === undefined
    ? undefined
    : [settings[key]].flat().map((typed) => headerName(names, typed) ?? typed);

/** The roles that the settings give by name. They show at once, and also where no role can be guessed. */
function declaredRoles(settings: Settings, names: string[]): Map<string | undefined, ChosenRole> {
  const each = (key: ListKey, role: ChosenRole) =>
    (listIn(settings, key, names) ?? []).map((name) => [name, role] as const);
  return new Map<string | undefined, ChosenRole>([
    ...each('exclude', 'excluded'),
    ...each('group', 'protected'),
    ...each('protected', 'protected'),
    ...SINGLE.toReversed().map((role) => [headerName(names, settings[role]), role] as const),
  ]);
}

/**
 * The roles under the settings as they are now. `columns` were found under the `earlier` ones, so a role that rested on a
 * setting which has changed since is gone, and must not be written back by the next change.
 */
export function rolesInForce<Column extends RoleHolder>(
  columns: Column[],
  earlier: Settings,
  settings: Settings,
): Column[] {
  const names = namesOf(columns);
  const [before, declared] = [earlier, settings].map((each) => declaredRoles(each, names));
  const differs = (key: keyof Settings): boolean =>
    JSON.stringify(earlier[key]) !== JSON.stringify(settings[key]);
  const isGone = ({ name, role }: Column): boolean =>
    before.has(name) ||
    (role === 'label' && differs('unlabelled')) ||
    (role === 'excluded' && !!listIn(settings, 'features', names)?.includes(name)) ||
    (!!role && (role === 'protected' || isSingleRole(role)) && differs(role)) ||
    (!!factsUnder(settings, names, name).feature && !factsUnder(earlier, names, name).feature);
  return columns.map((column) => {
    const role = declared.get(column.name) ?? (isGone(column) ? 'feature' : undefined);
    return role ? { ...column, role, basis: 'declared' } : column;
  });
}

/** Gives columns a role, and takes them out of the ones that they had. */
export function roleChange(
  settings: Settings,
  columns: RoleHolder[],
  moved: string[],
  role: ChosenRole,
): SettingsChange {
  const names = namesOf(columns);
  const holders = (held: ShownRole): string[] => namesOf(columns.filter((column) => column.role === held));
  const leaves = (held: ShownRole): boolean =>
    held !== role && holders(held).some((name) => moved.includes(name));
  const others = (list: string[] = []): string[] => list.filter((name) => !moved.includes(name));
  const listed = (key: ListKey): string[] | undefined => listIn(settings, key, names);

  const change = withoutColumns(
    settings,
    (typed) => moved.includes(headerName(names, typed)!),
    keptFor(role),
  );
  // With no list at all, every column would be a feature again.
  if (change.features === null) change.features = [];
  // A role that was only guessed would be guessed again, unless the settings say that it is not so.
  if (leaves('count')) change.count = '';
  if (leaves('person')) change.person = '';
  if (leaves('label')) change.unlabelled = true;
  const isOffered = columns.some(
    (each) => moved.includes(each.name) && each.role === 'feature' && each.basis === 'open',
  );
  if (leaves('protected') || (isOffered && role === 'feature'))
    change.protected = others(holders('protected'));

  if (isSingleRole(role)) change[role] = moved[0];
  else if (role === 'protected') change.protected = [...others(holders('protected')), ...moved];
  else if (role === 'excluded') change.exclude = [...others(listed('exclude')), ...moved];
  else if (settings.features) change.features = [...others(listed('features')), ...moved];

  const overrulesGuess =
    role === 'feature' &&
    !settings.features &&
    (['protected', 'identifier', 'output', 'prediction', 'label'] as const).some(leaves);
  const marked = moved.filter(
    (name) => overrulesGuess || (role !== 'feature' && factsUnder(settings, names, name).feature),
  );
  if (marked.length > 0)
    change.columns = Object.fromEntries(
      marked.map((name) => [
        keysNaming(settings, names, name).at(0) ?? name,
        { feature: overrulesGuess || null },
      ]),
    );
  return keepingTheRest(settings, change);
}

/** The lists that may go on naming a column that has this role. */
const keptFor = (role: ChosenRole): ListKey[] =>
  role === 'protected' ? ['group'] : role === 'excluded' ? ['groupProbabilities', 'groupBits'] : [];

function withoutColumns(
  settings: Settings,
  isGone: (typed: string) => boolean,
  kept: ListKey[] = [],
): SettingsChange {
  const change: SettingsChange = {};
  for (const key of SINGLE) if (settings[key] && isGone(settings[key])) change[key] = null;
  for (const key of LISTS.filter((each) => !kept.includes(each))) {
    const list = [settings[key] ?? []].flat();
    const rest = list.filter((typed) => !isGone(typed));
    if (rest.length < list.length) change[key] = rest.length > 0 ? rest : null;
  }
  return change;
}

/** Naming the features, or a grouping, takes the place of its rivals unless they are named with it. */
function keepingTheRest(settings: Settings, change: SettingsChange): SettingsChange {
  const { exclude, group, groupProbabilities, groupBits } = settings;
  const regroups = change.group ?? change.groupProbabilities ?? change.groupBits;
  return {
    ...(change.features && exclude && { exclude }),
    ...(regroups && { group, groupProbabilities, groupBits }),
    ...change,
  };
}

/** The settings that name columns, and give them no role in the list. */
const OF_TABS = ['by', 'score', 'amount', 'against', 'trueGroup'] as const;

const OF_ADVICE = ['keep', 'known'] as const;

export function namedColumns(settings: Settings): string[] {
  const named = [...SINGLE, ...LISTS, ...OF_TABS, ...OF_ADVICE].flatMap((key) => settings[key] ?? []);
  const described = Object.keys(settings.columns ?? {}).filter((name) => name !== MODEL_OUTPUT);
  return [...new Set([...named, ...described])].filter(Boolean);
}

/** The columns that the settings name and the table lacks. */
export const absentColumns = (settings: Settings, names: string[]): string[] =>
  namedColumns(settings).filter((typed) => !headerName(names, typed));

export function forgetting(settings: Settings, absent: string): SettingsChange {
  const change = withoutColumns(settings, (typed) => typed === absent);
  for (const key of OF_TABS) if (settings[key] === absent) change[key] = null;
  for (const key of OF_ADVICE) {
    const rest = settings[key]?.filter((typed) => typed !== absent) ?? [];
    if (settings[key]?.includes(absent)) change[key] = rest.length > 0 ? rest : null;
  }
  return { ...keepingTheRest(settings, change), columns: { [absent]: null } };
}
