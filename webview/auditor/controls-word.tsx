import type { VNode } from 'preact';
import { theSame } from '../../src/analyses/audit/controls/words';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { namesOf } from '../../src/common/words';
import { shownName } from '../column-roles';
import { Popup, TickList } from '../sentence';
import { useSession } from '../state';

interface Props {
  roles: AuditRolesResult;
  /** What it says with no controls, and before the same columns. */
  none?: string;
  before?: string;
  startsOpen?: boolean;
  onClose?(): void;
}

/** "everyone", or "people with the same level and tenure". */
export function ControlsWord({ roles, none = 'everyone', before = 'people with ', ...popup }: Props): VNode {
  const { columns, prediction, amount, groups, otherGroups } = roles;
  const { settings, change } = useSession();
  const controls = (settings.controls ?? []).map((name) => shownName(columns, name)!);
  // Where each of several columns is audited, one of them can be a control of the others.
  const taken = [
    ...[prediction?.name, amount, settings.count, settings.weight, settings.person],
    ...(otherGroups.length > 0 ? [] : namesOf(groups)),
  ];
  // The picture adds them in the order in which they were ticked.
  const choose = (ticked: string[]): void => {
    const chosen = [...new Set([...controls, ...ticked])].filter((name) => ticked.includes(name));
    change({ controls: chosen.length > 0 ? chosen : null });
  };
  return (
    <Popup
      label="Controls"
      look="word"
      title={controls.length > 0 ? before + theSame(controls) : none}
      {...popup}
    >
      <TickList
        legend="Compare people with the same"
        values={columns.filter((name) => controls.includes(name) || !taken.includes(name))}
        ticked={controls}
        onChange={choose}
      />
    </Popup>
  );
}
