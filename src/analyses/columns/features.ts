import { wantsBins } from '../../cohort/features/bins';
import { type ManyNumbers, roleIn } from '../../cohort/features/features';
import { cohortOf, rolesOf } from '../../cohort/read';
import { unlessRefused } from '../../common/errors';
import type { Role } from '../../roles/column';
import { type Context, type NoOptions, tableJob } from '../analysis';
import { EXAMPLES } from '../feature-sets';

export interface ColumnSummary {
  name: string;
  /** Absent where the settings are at fault. */
  role?: Role;
  binned: boolean;
  wantsBins: boolean;
}

export interface ColumnsResult {
  columns: ColumnSummary[];
}

/** What the panels' controls show. It answers even where an audit would not, so that the cause can be mended there. */
export const columnSummaries = tableJob(summarizeRoles);

async function summarizeRoles(
  context: Context<NoOptions, { manyNumbers?: ManyNumbers }>,
): Promise<ColumnsResult> {
  const { frame, options } = context;
  const roles = await unlessRefused(() => rolesOf(context, EXAMPLES));
  const examples = await unlessRefused(async () =>
    (await cohortOf(context, EXAMPLES)).withFeatures(options.manyNumbers),
  );
  const used = examples ? [examples.label, ...examples.features] : [];
  const features = new Map(used.map((feature) => [feature.field, feature]));
  return {
    columns: frame.names.map((name, field) => {
      const feature = features.get(field);
      return {
        name,
        role: roles && (examples ? roleIn(examples, roles.columns[field]) : roles.columns[field].role),
        binned: !!feature?.bins,
        wantsBins: !!feature && wantsBins(feature),
      };
    }),
  };
}
