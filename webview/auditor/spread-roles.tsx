import type { VNode } from 'preact';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import type { Settings } from '../../src/options/settings';
import { SPREAD_SETTINGS, type SpreadSetting } from '../../src/roles/roles';
import { headerName, optionalColumns, shownName } from '../column-roles';
import { TickList } from '../sentence';
import { useFacts, useSession } from '../state';
import { Select } from '../toolkit';

export const spreadSetting = (settings: Settings): SpreadSetting | undefined =>
  SPREAD_SETTINGS.find((setting) => settings[setting] !== undefined);

/** For groups that have a column each: which columns, and where the true group of some rows is. */
export function SpreadFields({
  roles: { columns, likelyProbabilities },
}: {
  roles: AuditRolesResult;
}): VNode {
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
