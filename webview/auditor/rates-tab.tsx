import type { VNode } from 'preact';
import { describeAdjusted } from '../../src/analyses/audit/controls/describe-rates';
import { describeClasses } from '../../src/analyses/audit/describe-classes';
import { describeAuditEvidence } from '../../src/analyses/audit/describe-evidence';
import type { DecisionAudit, GroupAudit } from '../../src/analyses/audit/result';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { CRITERIA, type Criterion, needsLabel } from '../../src/stats/rates/criteria';
import { Blocks } from '../blocks';
import { CriterionWord } from '../criterion-word';
import { Outdatable } from '../outdatable';
import { useSession } from '../state';
import type { JobState } from '../use-job';
import { FavourWord } from './outcome-roles';
import { Tied } from '../sentence';

interface ChoiceProps {
  roles: AuditRolesResult;
  criterion: Criterion;
}

/** Only the criteria that the table can give are offered. */
export function CriterionChoice({ roles, criterion }: ChoiceProps): VNode {
  const { settings, change } = useSession();
  const hasLabel = !settings.unlabelled && (!!roles.label || settings.model !== undefined);
  return (
    <>
      The groups are compared by{' '}
      <Tied
        word={
          <CriterionWord
            value={settings.criterion ?? criterion}
            allowed={CRITERIA.filter((name) => hasLabel || !needsLabel(name))}
            onChange={(chosen) => change({ criterion: chosen })}
          />
        }
        mark="."
      />
    </>
  );
}

export function RatesTab({
  result,
  job,
  ...props
}: ChoiceProps & { result: DecisionAudit & GroupAudit; job: JobState<unknown> }): VNode {
  const { roles, criterion } = props;
  return (
    <>
      <div class="sentence">
        <CriterionChoice {...props} />
        {/* Selection rates count it, so there it is part of the question. */}
        {needsLabel(criterion) && roles.favour?.side !== undefined && (
          <>
            {' '}
            For a person, <FavourWord roles={roles} /> is better.
          </>
        )}
      </div>
      <Outdatable job={job}>
        <Blocks
          of={[...describeClasses(result), ...describeAdjusted(result), ...describeAuditEvidence(result)]}
        />
      </Outdatable>
    </>
  );
}
