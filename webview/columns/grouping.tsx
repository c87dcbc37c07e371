import type { VNode } from 'preact';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { lookUpGroup } from '../../src/cohort/groups/crossing';
import { namesOf } from '../../src/common/words';
import type { FactsChange } from '../../src/options/changes';
import type { Settings } from '../../src/options/settings';
import { type GroupChoices, SPREAD_SETTINGS, type SpreadSetting } from '../../src/roles/roles';
import { bareName } from '../../src/table/names';
import type { Value } from '../../src/table/reading';
import { optionalColumns, shownName } from '../column-roles';
import { TickList } from '../sentence';
import { useFacts, useSession } from '../state';
import { type Choice, namedChoices, Select } from '../toolkit';
import { PrivatizationFields } from './privatization';
import { headerName } from './role-change';

export const spreadSetting = (settings: Settings): SpreadSetting | undefined =>
  SPREAD_SETTINGS.find((setting) => settings[setting] !== undefined);

/** Whether the groups are an intersection's, or have a column each, and so are no one column's. */
export const hasJointGroups = ({ groups }: AuditRolesResult, settings: Settings): boolean =>
  groups.length > 1 || spreadSetting(settings) !== undefined;

/** Groups that are more than one column's values: crossed columns, probabilities and bits. */
export function GroupingControls({ roles }: { roles: AuditRolesResult }): VNode {
  const { columns, groups, bits, groupNames } = roles;
  const { settings, change } = useSession();
  const { groupProbabilities, groupBits, trueGroup } = settings;
  const names = namesOf(groups);
  const cross = (at: number, label: string): VNode => (
    <Select
      label={label}
      value={names[at] ?? null}
      choices={optionalColumns(columns, 'nothing')}
      onChange={(name) =>
        change({
          group: names.toSpliced(at, 1, ...(name === null ? [] : [name])),
          groupProbabilities,
          groupBits,
          trueGroup,
        })
      }
    />
  );
  return (
    <>
      <SpreadFields roles={roles} />
      <div class="controls">
        {bits && <PrivatizationFields key={bits.name} group={bits} columns={columns} />}
        {spreadSetting(settings) && cross(0, 'Cross them with')}
        {names.map((name, at) => cross(at + 1, `Cross ${bareName(name)} with`))}
      </div>
      {hasJointGroups(roles, settings) && (
        <ComparedGroups names={groupNames} choices={settings} onChange={change} />
      )}
    </>
  );
}

interface ComparedProps {
  names: string[];
  choices: GroupChoices;
  /** The values that mean "did not say". They keep their tick, out of sight. */
  refusals?: string[];
  onChange(choices: Pick<FactsChange, keyof GroupChoices>): void;
}

/** They come from the settings and the table, not from a result, so they stay when a wrong one stops the audit. */
export function ComparedGroups({
  names: all,
  choices: { compare, reference },
  refusals = [],
  onChange,
}: ComparedProps): VNode {
  const isRefusal = (typed: Value): boolean => lookUpGroup(refusals, typed) >= 0;
  const names = all.filter((name) => !isRefusal(name));
  const hidden = compare?.filter(isRefusal) ?? [];
  const spelt = (typed: Value): string => names[lookUpGroup(names, typed)] ?? String(typed);
  const isAll = (ticked: string[]): boolean => ticked.join() === names.join();
  const highest: Choice<string>[] = names.includes('highest')
    ? []
    : [['highest', 'the one with the highest rate']];
  return (
    <>
      <TickList
        legend="Groups to compare"
        values={names}
        ticked={compare?.filter((typed) => !isRefusal(typed)).map(spelt) ?? names}
        onChange={(ticked) => onChange({ compare: isAll(ticked) ? null : [...ticked, ...hidden] })}
      />
      <div class="controls">
        <Select<string | null>
          label="Reference group"
          value={reference === undefined ? null : spelt(reference)}
          choices={[[null, 'the largest'], ...highest, ...namedChoices(names)]}
          onChange={(chosen) => onChange({ reference: chosen })}
        />
      </div>
    </>
  );
}

/** For groups that have a column each: which columns, and where the true group of some rows is. */
function SpreadFields({ roles: { columns, likelyProbabilities } }: { roles: AuditRolesResult }): VNode {
  const { settings, change } = useSession();
  const setting = spreadSetting(settings);
  const choose = (chosen: SpreadSetting | null): void =>
    change({
      groupBits: chosen === 'groupBits' ? [] : null,
      groupProbabilities: chosen === 'groupProbabilities' ? (likelyProbabilities ?? []) : null,
    });
  return (
    <>
      <div class="controls">
        <Select<SpreadSetting | null>
          label="The groups are given as"
          value={setting ?? null}
          choices={[
            [null, 'values in a column'],
            ['groupProbabilities', 'a probability for each'],
            ['groupBits', 'a noisy bit for each'],
          ]}
          onChange={choose}
        />
        {setting === 'groupProbabilities' && (
          <Select<string | null>
            label="Check them against"
            value={shownName(columns, settings.trueGroup)}
            choices={optionalColumns(columns, 'any column with their names')}
            onChange={(trueGroup) => change({ trueGroup })}
          />
        )}
      </div>
      {setting && (
        <TickList
          legend={setting === 'groupBits' ? 'Columns of bits' : 'Columns of probabilities'}
          values={columns}
          ticked={settings[setting]!.map((name) => headerName(columns, name) ?? name)}
          onChange={(ticked) =>
            change({ [setting]: ticked, group: settings.group, trueGroup: settings.trueGroup })
          }
        />
      )}
    </>
  );
}

/** Which groups to compare, and against which. Those of an intersection, or of a column for each, are no one column's. */
export function useGroupChoices(columns: string[], groups: string[]): ReturnType<typeof useFacts> {
  const isOneColumn = !spreadSetting(useSession().settings) && groups.length === 1;
  return useFacts(columns, isOneColumn ? shownName(columns, groups[0])! : undefined);
}
