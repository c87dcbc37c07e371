import type { VNode } from 'preact';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { listed, namesOf } from '../../src/common/words';
import { namesGroup } from '../../src/roles/roles';
import { bareName } from '../../src/table/names';
import { spreadSetting } from '../columns/grouping';
import { Word } from '../sentence';
import { useSession } from '../state';
import type { Choice } from '../toolkit';

type Props = { roles: AuditRolesResult };

/** With none named, it shows every protected column, since each is audited. Training leaves the others protected. */
export function GroupWord({ roles, isTraining }: Props & { isTraining?: boolean }): VNode {
  const { columns, groups, otherGroups, likelyProbabilities } = roles;
  const { settings, change } = useSession();
  const names = namesOf(groups);
  const [first = null] = names.length > 0 ? names : [settings.group ?? []].flat();
  const isEach = otherGroups.length > 0;
  const setting = spreadSetting(settings);
  const inForce = setting && settings[setting]!.length > 0 ? settings[setting] : undefined;
  const spread = inForce ?? likelyProbabilities;
  const what = inForce && setting === 'groupBits' ? 'bits' : 'probabilities';
  const spreadTitle = [
    ...(inForce ? names.map(bareName) : []),
    `the ${what} ${listed(spread ?? [], 3)}`,
  ].join(' and ');
  const isDeclared = !isTraining && settings.protected !== undefined;
  const canWiden = !isTraining && !isEach && namesGroup(settings);
  const choose = (choice: string | string[] | boolean | null): void => {
    if (Array.isArray(choice)) change({ groupProbabilities: choice });
    else if (choice === true)
      change({ protected: null, group: null, groupProbabilities: null, groupBits: null });
    else if (!isDeclared) change({ group: choice ? [choice] : [] });
    else if (choice) change({ protected: [choice], group: null, groupProbabilities: null, groupBits: null });
    else change({ protected: null, group: [] });
  };
  const choices: Choice<string | string[] | boolean | null>[] = [
    ...(spread ? [[spread, spreadTitle] as Choice<string[]>] : []),
    ...(isEach ? [[true, [...names, ...otherGroups].map(bareName).join(' or ')] as Choice<boolean>] : []),
    ...(canWiden ? [[true, 'each protected column'] as Choice<boolean>] : []),
    ...columns.map((name): Choice<string> => [
      name,
      name === first && !isEach && !inForce ? names.map(bareName).join(' and ') : bareName(name),
    ]),
    [null, 'groups that no column gives'],
  ];
  return (
    <Word
      label="Group"
      value={inForce ?? (isEach || first)}
      isGuess={(settings.group ?? settings.protected) === undefined && first !== null && !inForce}
      choices={choices}
      onChange={choose}
    />
  );
}
