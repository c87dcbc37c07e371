import type { VNode } from 'preact';
import type { AuditRolesResult, GroupFacts } from '../../src/analyses/columns/roles';
import { listed, namesOf } from '../../src/common/words';
import { bareName } from '../../src/table/names';
import { optionalColumns } from '../column-roles';
import { TickList, Word } from '../sentence';
import { changeOfFacts, useSession } from '../state';
import { type Choice, Select } from '../toolkit';
import { PrivatizationFields } from './privatization';
import { SpreadFields, spreadSetting } from './spread-roles';

type Props = { roles: AuditRolesResult };

/** With none named, it shows every protected column, since each is audited. */
export function GroupWord({ roles: { columns, groups, otherGroups, likelyProbabilities } }: Props): VNode {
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
  const choices: Choice<string | string[] | boolean | null>[] = [
    ...(spread ? [[spread, spreadTitle] as Choice<string[]>] : []),
    ...(isEach ? [[true, [...names, ...otherGroups].map(bareName).join(' or ')] as Choice<boolean>] : []),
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
      isGuess={settings.group === undefined && first !== null && !inForce}
      choices={choices}
      onChange={(name) =>
        change(
          Array.isArray(name)
            ? { groupProbabilities: name }
            : { group: typeof name === 'string' ? [name] : [] },
        )
      }
    />
  );
}

/** For each group column: how it was privatized and who did not say; and one more to cross them with. */
export function GroupDetails({ roles }: Props): VNode {
  const { columns, groups, bits, outcomes } = roles;
  const { settings, change } = useSession();
  const { groupProbabilities, groupBits, trueGroup } = settings;
  const isSpread = spreadSetting(settings) !== undefined;
  const names = namesOf(groups);
  const refuse = ({ name, values, refusals }: GroupFacts, ticked: string[]): void => {
    const didNotSay = values.filter((value) => ticked.includes(value));
    if (String(didNotSay) !== String(refusals)) change(changeOfFacts(settings, columns, name, { didNotSay }));
  };
  const cross = (at: number, name: string | null): void =>
    change({
      group: names.toSpliced(at, 1, ...(name === null ? [] : [name])),
      groupProbabilities,
      groupBits,
      trueGroup,
    });
  return (
    <>
      <SpreadFields roles={roles} />
      <div class="controls">
        {[...groups, ...(bits ? [bits] : []), ...outcomes].map((group) => (
          <PrivatizationFields key={group.name} group={group} columns={columns} />
        ))}
        {isSpread && (
          <Select
            label="Cross them with"
            value={names[0] ?? null}
            choices={optionalColumns(columns, 'nothing')}
            onChange={(other) => cross(0, other)}
          />
        )}
        {names.map((name, at) => (
          <Select
            label={`Cross ${bareName(name)} with`}
            value={names[at + 1] ?? null}
            choices={optionalColumns(columns, 'nothing')}
            onChange={(other) => cross(at + 1, other)}
          />
        ))}
      </div>
      {groups.length > 0 && (
        <TickList
          legend="Values that mean “did not say”"
          values={[...new Set(groups.flatMap(({ values }) => values))]}
          ticked={groups.flatMap(({ refusals }) => refusals)}
          onChange={(ticked) => groups.forEach((group) => refuse(group, ticked))}
        />
      )}
    </>
  );
}
