import { type ManyNumbers, roleIn } from '../../cohort/features/features';
import { cohortOf, rolesOf } from '../../cohort/read';
import { unlessRefused } from '../../common/errors';
import type { Role } from '../../roles/column';
import { DeclaredRoles } from '../../roles/declared';
import { namesGroupAndDecision } from '../../roles/groups';
import { type Context, type NoOptions, tableJob } from '../analysis';
import { EXAMPLES } from '../examples';

export interface ColumnSummary {
  name: string;
  /** Absent where the settings are at fault. */
  role?: Role;
  /** The exact verdict reads it, but nothing that is trained or advised does until it is named as a feature. */
  isProtected: boolean;
}

export interface FeaturesResult {
  columns: ColumnSummary[];
}

/** What the panels' controls show. It answers even where an audit would not, so that the cause can be mended there. */
export const columnSummaries = tableJob(summarizeRoles);

async function summarizeRoles(
  context: Context<NoOptions, { manyNumbers?: ManyNumbers }>,
): Promise<FeaturesResult> {
  const { frame, options } = context;
  const roles = await unlessRefused(() => rolesOf(context, EXAMPLES));
  const examples = await unlessRefused(async () =>
    (await cohortOf(context, EXAMPLES)).withFeatures(options.manyNumbers),
  );
  return {
    columns: frame.names.map((name, field) => ({
      name,
      role: roles && (examples ? roleIn(examples, roles.columns[field]) : roles.columns[field].role),
      isProtected: roles?.columns[field].sensitivity === 'protected',
    })),
  };
}

export interface HeaderResult {
  hasPrivatized: boolean;
  /** Whether a column is named like a privatized one, as sex_ldp is. */
  looksPrivatized: boolean;
  hasGroupAndDecision: boolean;
}

/** What can be told without reading the rows. */
export const headerSummary = tableJob((table: Context): HeaderResult => {
  const declared = new DeclaredRoles(table);
  const { columns } = declared;
  return {
    hasPrivatized: columns.some((column) => column.isPrivatized),
    looksPrivatized: columns.some((column) => column.suggests('privatized-attribute')),
    hasGroupAndDecision: namesGroupAndDecision(declared),
  };
});
