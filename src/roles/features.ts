import { peopleByCategory, type Variable } from '../table/values/variable';
import type { Column, Role } from './column';
import type { DeclaredRoles } from './declared';
import { namedLike } from './names';
import type { Needs, Roles } from './roles';

type Taken = Omit<Roles, 'questions' | 'features'>;

export interface PendingFeatures {
  toLoad: Column[];
  /** `groups` are the columns that hold the groups, or that may. */
  settle(roles: Taken, groups: Column[]): Column[];
}

/** Gives each column that has no other role that of a feature, or the reason why it is none. */
export function featureColumns(declared: DeclaredRoles, needs: Needs): PendingFeatures {
  if (!needs.features) return { toLoad: [], settle: () => [] };
  const { columns, count, weighing, table } = declared;
  const [listed, excluded = []] = [declared.listed('features'), declared.listed('exclude')];
  const asked = needs.features === true ? [] : needs.features.map((name) => declared.find(name, 'set')!);
  const outputs = declared.outputs();
  const isIndex = ({ field }: Column): boolean => field === 0 && table.frame.hasIndex;

  function roleOf(column: Column, chosen?: Column[]): Role {
    if (column === count) return 'count';
    if (column === declared.person) return 'person';
    if (column === declared.weight) return 'weight';
    if (excluded.includes(column) || weighing.includes(column)) return 'excluded';
    if (chosen) return chosen.includes(column) ? 'feature' : 'excluded';
    if (column.isPrivatized) return 'privatized';
    if (outputs.includes(column)) return 'prediction';
    return isIndex(column) ? 'index' : 'feature';
  }

  function settle({ label, prediction, groupings }: Taken): Column[] {
    const chosen = listed ?? (asked.length > 0 && !asked.includes(label!) ? asked : undefined);
    // A model that we train reads no group, whatever the settings list.
    const groups =
      needs.label === 'sides' ? groupings.flatMap(({ columns, trueGroup }) => [...columns, trueGroup]) : [];
    for (const column of columns.filter((each) => each !== label && each !== prediction)) {
      column.role = groups.includes(column) ? 'protected' : roleOf(column, chosen);
      if (chosen) column.basis = 'declared';
    }
    return columns.filter(({ role }) => role === 'feature');
  }

  function mayDescribe(): Column[] {
    const taken = [...excluded, ...weighing, count];
    const isNoisy = (column: Column): boolean => column.isPrivatized || column.suggests('privatized');
    return (listed ?? columns).filter(
      (column) => !taken.includes(column) && !isNoisy(column) && !isIndex(column),
    );
  }

  /** For explaining a gap: what describes a person, as against their decision or its outcome. */
  function describing({ label, prediction }: Taken, groups: Column[]): Column[] {
    const truths = declared.probabilities.length > 0 ? groups : [];
    const taken = [...truths, prediction, label?.basis === 'open' ? undefined : label];
    const free = mayDescribe().filter((column) => !taken.includes(column));
    const later = [
      declared.named('score'),
      declared.named('against'),
      ...outputs,
      ...namedLike('decision', columns),
    ];
    for (const column of free) {
      if (listed) column.basis = 'declared';
      else if (later.includes(column) || column.suggests('outcome')) column.role = 'prediction';
    }
    return free;
  }

  if (!needs.label) return { toLoad: mayDescribe(), settle: describing };
  const mayBeOne = (column: Column): boolean =>
    roleOf(column, listed) === 'feature' || asked.includes(column);
  return { toLoad: columns.filter(mayBeOne), settle };
}

/** Whether, among 20 people or more, over 90% have a value of their own. */
export function isIdentifier(
  variable: Variable,
  { counts, total }: { counts?: Float64Array; total: number },
): boolean {
  if (total < 20 || variable.categories.length * 10 <= total * 9) return false;
  return peopleByCategory(variable, counts).filter((people) => people === 1).length * 10 > total * 9;
}

/** Numbers that measure something, as against those that are named as ids, run in order, or fill their range. */
export function isMeasure(column: Column, numbers?: Float64Array): boolean {
  if (!numbers || column.suggests('id')) return false;
  if (!numbers.every(Number.isInteger)) return true;
  const sorted = numbers.toSorted();
  return (
    sorted.at(-1)! - sorted[0] > 2 * numbers.length && !sorted.every((value, at) => value === numbers[at])
  );
}
