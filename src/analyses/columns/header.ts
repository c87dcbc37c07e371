import { DeclaredRoles } from '../../roles/declared';
import { namesGroupAndDecision } from '../../roles/groups';
import { type Context, tableJob } from '../analysis';

export interface HeaderResult {
  hasPrivatized: boolean;
  /** Whether a column is named like a privatized one, as sex_ldp is. */
  looksPrivatized: boolean;
  hasGroupAndDecision: boolean;
  sheets?: string[];
}

/** What can be told without reading the rows. */
export const headerSummary = tableJob((table: Context): HeaderResult => {
  const declared = new DeclaredRoles(table);
  const { columns } = declared;
  return {
    hasPrivatized: columns.some((column) => column.isPrivatized),
    looksPrivatized: columns.some((column) => column.suggests('privatized')),
    hasGroupAndDecision: namesGroupAndDecision(declared),
    sheets: table.frame.sheets,
  };
});
