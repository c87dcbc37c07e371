import type { Column } from './column';
import { namesSomeone } from './identifiers';
import { looksPrivatized } from './protected';
import type { GroupRoles, OutcomeRoles } from './roles';
import type { Survey } from './survey';

/** For explaining a gap: what describes a person, as against their decision or its outcome. */
export function describingColumns(
  survey: Survey,
  { label, prediction }: OutcomeRoles,
  groups: GroupRoles,
): Column[] {
  const { declared, count, person, outputs, rowNumbers } = survey;
  const [listed, excluded = []] = [declared.listed('features'), declared.listed('exclude')];
  const truths = declared.probabilities.length > 0 ? groups.taken : [];
  const taken = [
    ...excluded,
    ...declared.weighing,
    ...rowNumbers,
    ...truths,
    count,
    person,
    prediction,
    label?.basis === 'open' ? undefined : label,
  ];
  const free = (
    listed ?? declared.columns.filter((column) => declared.shown.includes(column) || column.facts.feature)
  ).filter((column) => !taken.includes(column) && !looksPrivatized(column));
  for (const column of free) {
    if (listed ?? column.facts.feature) column.basis = 'declared';
    else if (outputs.includes(column) || column.suggests('decision') || column.suggests('outcome'))
      column.role = 'prediction';
  }
  return free.filter((column) => column.basis === 'declared' || !namesSomeone(column, survey.rows));
}
