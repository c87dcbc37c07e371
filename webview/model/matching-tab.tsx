import type { VNode } from 'preact';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { AmongWord } from '../auditor/outcome-roles';
import { Tied } from '../sentence';
import { ClassesControl, InputsControl } from './matching';

/** How a library's model is tied to the table. */
export function MatchingTab({ roles }: { roles?: AuditRolesResult }): VNode {
  return (
    <>
      <h2>What it predicts</h2>
      {roles && (
        <div class="sentence">
          Its accuracy is measured against{' '}
          <Tied word={<AmongWord roles={roles} isUsed title={(name) => name} none="no outcome" />} mark="." />
        </div>
      )}
      <ClassesControl />
      <h2>The column of each input</h2>
      <InputsControl />
    </>
  );
}
