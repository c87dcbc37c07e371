import { wantsBins } from '../../cohort/bins';
import type { ManyNumbers } from '../../cohort/dataset';
import { featureRoles, type Role } from '../../cohort/feature-roles';
import { unlessRefused } from '../../common/errors';
import type { Context } from '../analysis';
import { datasetOf } from '../feature-sets';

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
export async function columns(
  context: Context,
  { manyNumbers }: { manyNumbers?: ManyNumbers },
): Promise<ColumnsResult> {
  const { frame } = context;
  const dataset = await unlessRefused(() => datasetOf(context, manyNumbers));
  const roles = dataset?.roles ?? (await unlessRefused(() => featureRoles(context)));
  const used = dataset ? [dataset.label, ...dataset.features] : [];
  const features = new Map(used.map((feature) => [feature.field, feature]));
  return {
    columns: frame.names.map((name, field) => {
      const feature = features.get(field);
      return {
        name,
        role: roles?.[field],
        binned: !!feature?.bins,
        wantsBins: !!feature && wantsBins(feature),
      };
    }),
  };
}
