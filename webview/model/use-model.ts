import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import type { AuditView } from '../../src/roles/roles';
import type { ModelOutline } from '../../src/runtime/model-outline';
import { MODEL_OUTPUT } from '../../src/table/names';
import { useSession } from '../state';
import { useJob } from '../use-job';

/** What the file of the model in force says, once it has been read. */
export function useOutline(): ModelOutline | undefined {
  const { model } = useSession().settings;
  const { latest } = useJob('modelOutline', model === undefined ? undefined : { path: model });
  return model === undefined ? undefined : latest;
}

/** How many classes a library's model has, or 0 where it gives an amount. One of ours has nothing to choose. */
export function useLibraryClasses(): number | undefined {
  const outline = useOutline();
  return outline?.isOwn === false ? outline.classes : undefined;
}

/** A library's model adds a column, which has the role. Under any other model, no column holds the decisions. */
export function useRolesUnderModel(views?: AuditView[]): AuditRolesResult | undefined {
  const { model } = useSession().settings;
  const roles = useJob('auditRoles', { views }).latest;
  if (!roles || model === undefined || [roles.prediction?.name, roles.amount].includes(MODEL_OUTPUT))
    return roles;
  const { prediction, label, isRecord, hasScores } = roles;
  return {
    ...roles,
    ...{ prediction: undefined, favour: undefined, amount: undefined, classes: undefined, isRecord: false },
    label: isRecord ? prediction : label,
    hasScores: hasScores || prediction?.isScore,
  };
}
