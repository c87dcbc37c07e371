import { cached } from '../common/cache';
import { applyChange, type SettingsChange } from '../options/changes';
import { descriptionIn } from '../options/settings';
import type { TableInput } from '../roles/column';
import { resolveRoles } from '../roles/resolve';
import { type Needs, needsGroups, type Roles } from '../roles/roles';
import type { Cohort, CohortFor, CohortNeeds, Label } from './cohort';
import type { Classes } from './features/features';
import { CohortReader } from './reader';

/** The panels ask a few different things of one table. */
const ROLES_KEPT = 3;

/** Kept until the table, or what is said of it, changes. */
export function rolesOf(table: TableInput, needs: Needs): Promise<Roles> {
  const slot = needs.prediction ? 'roles of decisions' : 'roles of features';
  return cached(
    table.frame,
    slot,
    [descriptionIn(table.settings), needs],
    () => resolveRoles(table, needs),
    ROLES_KEPT,
  );
}

export async function cohortOf<const Needed extends CohortNeeds>(
  given: TableInput,
  needs: Needed,
): Promise<CohortFor<Needed>> {
  const table = { ...given, frame: needs.withOutput?.() ?? given.frame };
  // A model's amounts are otherwise held as numbers, and the text of each would take a pass of its own.
  if (needs.withOutput && needs.everything)
    await given.frame.load([...given.frame.names.keys()], given.monitor);
  const roles = await rolesOf(table, needs);
  const read = (): Promise<Cohort<Classes | Label>> => readCohort(table, roles, needs);
  // Two models with the same inputs have the same roles, and decide differently.
  return (await (needs.decide ? read() : cached(roles, 'cohort', '', read))) as CohortFor<Needed>;
}

export async function readCohort(
  table: TableInput,
  roles: Roles,
  needs: CohortNeeds,
): Promise<Cohort<Classes | Label>> {
  const Reader = needsGroups(needs) ? (await import('./grouped-reader')).GroupedReader : CohortReader;
  const under = async (change: SettingsChange): Promise<Cohort> => {
    const changed = { ...table, settings: applyChange(table.settings, change) };
    return (await readCohort(changed, await resolveRoles(changed, needs), needs)) as Cohort;
  };
  return new Reader(table, roles, needs, under).read();
}
