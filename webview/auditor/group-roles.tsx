import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { listed, namesOf } from '../../src/common/words';
import type { SettingsChange } from '../../src/options/changes';
import { namesGroup } from '../../src/roles/roles';
import { bareName } from '../../src/table/names';
import { shownName } from '../column-roles';
import { spreadSetting } from '../columns/grouping';
import { Popup, TickList, Word } from '../sentence';
import { useSession } from '../state';
import type { Choice } from '../toolkit';

type Props = { roles: AuditRolesResult };

/** With none named, it shows every protected column, since each is audited. */
export function GroupWord({ roles, isTraining }: Props & { isTraining?: boolean }): VNode {
  const { settings } = useSession();
  // Picking one of several would unprotect the rest. The list stays while they are unticked.
  const isList = useRef(false);
  isList.current =
    !isTraining &&
    !spreadSetting(settings) &&
    settings.protected !== undefined &&
    (isList.current || settings.protected.length > 1);
  return isList.current ? <ProtectedList roles={roles} /> : <OneGroup {...{ roles, isTraining }} />;
}

/** A column is not compared within itself, so as the group it stops being the strata. */
function useLeavingStrata(columns: string[]): (groups: (string | null)[]) => SettingsChange {
  const by = shownName(columns, useSession().settings.by);
  return (groups) => (by !== null && groups.length === 1 && groups[0] === by ? { by: null } : {});
}

function ProtectedList({ roles: { columns } }: Props): VNode {
  const { settings, change } = useSession();
  const leavingStrata = useLeavingStrata(columns);
  const [crossed, each] = [[settings.group ?? []].flat(), settings.protected!].map((names) =>
    names.map((name) => shownName(columns, name)!),
  );
  const titles = [crossed.map(bareName).join(' and '), ...each.map(bareName)].filter(Boolean);
  const choose = (ticked: string[]): void =>
    change({
      protected: ticked,
      ...(crossed.some((name) => !ticked.includes(name)) && { group: null }),
      ...leavingStrata(ticked),
    });
  return (
    <Popup look="word" label="Group" title={[...new Set(titles)].join(' or ') || 'choose…'}>
      <TickList
        legend="Protected columns: each is audited"
        values={columns}
        ticked={[...crossed, ...each]}
        onChange={choose}
      />
    </Popup>
  );
}

function OneGroup({ roles, isTraining }: Props & { isTraining?: boolean }): VNode {
  const { columns, groups, otherGroups, guessedGroups, likelyProbabilities } = roles;
  const { settings, change } = useSession();
  const leavingStrata = useLeavingStrata(columns);
  const names = namesOf(groups);
  const [first] = names.length > 0 ? names : [settings.group ?? []].flat();
  const isEach = otherGroups.length > 0;
  const setting = spreadSetting(settings);
  const inForce = setting && settings[setting]!.length > 0 ? settings[setting] : undefined;
  const spread = inForce ?? likelyProbabilities;
  const how = inForce && setting === 'groupBits' ? 'reported' : 'estimated';
  const spreadTitle = [
    ...(inForce ? names.map(bareName) : []),
    `the groups ${how} in ${listed(spread ?? [], 3)}`,
  ].join(' and ');
  const isDeclared = !isTraining && settings.protected !== undefined;
  const canWiden = !isTraining && !isEach && namesGroup(settings);
  const noGroup = { group: null, groupProbabilities: null, groupBits: null };
  const changeFor = (choice: string | string[] | true | null): SettingsChange => {
    if (Array.isArray(choice)) return { groupProbabilities: choice };
    if (choice === true) return { ...noGroup, protected: null };
    if (choice === null) return { protected: null, group: [] };
    // Naming the group to train for must not end the audit of the others.
    if (isTraining)
      return {
        group: [choice],
        ...(guessedGroups.some((name) => name !== choice) && { protected: guessedGroups }),
      };
    return {
      ...(isDeclared ? { ...noGroup, protected: [choice] } : { group: [choice] }),
      ...leavingStrata([choice]),
    };
  };
  type Chosen = Parameters<typeof changeFor>[0] | undefined;
  const choices: Choice<Chosen>[] = [
    ...(spread ? [[spread, spreadTitle] as Choice<Chosen>] : []),
    ...(isEach ? [[true, [...names, ...otherGroups].map(bareName).join(' or ')] as Choice<Chosen>] : []),
    ...(canWiden ? [[true, 'each protected column'] as Choice<Chosen>] : []),
    ...columns.map((name): Choice<string> => [
      name,
      name === first && !isEach && !inForce ? names.map(bareName).join(' and ') || name : bareName(name),
    ]),
    ...(isTraining ? [] : [[null, 'their known shares'] as Choice<Chosen>]),
  ];
  const isByShares =
    !isTraining &&
    (settings.group?.length === 0 || (settings.shares ?? settings.positiveShares) !== undefined);
  return (
    <Word<Chosen>
      label="Group"
      value={inForce ?? (isEach || (first ?? (isByShares ? null : undefined)))}
      isGuess={(settings.group ?? settings.protected) === undefined && first !== undefined && !inForce}
      choices={choices}
      onChange={(choice) => change(changeFor(choice!))}
    />
  );
}
