import type { VNode } from 'preact';
import type { DecisionAudit } from '../../src/analyses/audit/result';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { lookUpGroup } from '../../src/cohort/groups/crossing';
import type { Problem } from '../../src/common/errors';
import { namesOf } from '../../src/common/words';
import type { TextFile } from '../../src/editor/panels/protocol';
import { SETTINGS } from '../../src/options/settings';
import { needsLabel } from '../../src/stats/rates/criteria';
import { bareName } from '../../src/table/names';
import type { Value } from '../../src/table/reading';
import { CountSelect, optionalColumns, WeightSelect } from '../column-roles';
import { type NumberKind, POINTS } from '../fields';
import { pickFile } from '../host';
import { NumberWord, SetUp, TickList } from '../sentence';
import { useSession } from '../state';
import { Button, Select } from '../toolkit';
import { useJob } from '../use-job';
import { GroupDetails, GroupWord } from './group-roles';
import { AmongWord, CriterionSelect, DecisionWords, FavourWord, PositiveSelect } from './outcome-roles';
import { spreadSetting, useGroupChoices } from './spread-roles';

interface Props {
  roles: AuditRolesResult;
  result?: DecisionAudit;
  problem?: Problem;
  model?: TextFile;
  baseline?: TextFile;
  onModel(model?: TextFile): void;
  onBaseline(baseline?: TextFile): void;
}

/** The refusals that a control under More mends. */
const MENDED_UNDER_MORE = [
  'unknown-group',
  'unknown-value',
  'unknown-column',
  'one-group',
  'no-label',
  'bad-count',
  'bad-weight',
  'bad-probabilities',
  'bad-design',
  'bad-matrix',
  'singular-matrix',
  'bad-categories',
  'privatized-outcome',
  'bad-epsilon',
  'categories-disagree',
  'outside-categories',
  'rare-category',
  'bad-baseline',
  'other-roles',
  'criterion-unavailable',
];

export function AuditSetUp({ roles, result, problem, model, baseline, onModel, onBaseline }: Props): VNode {
  const { settings, change } = useSession();
  const { label, favour, columns, groups } = roles;
  const criterion =
    result?.overall.criterion ??
    settings.criterion ??
    (label && groups.length > 0 ? 'equalized-odds' : 'demographic-parity');
  // Where each protected column is audited, the details are those of the one that leads.
  const leading = roles.otherGroups.filter((name) => result?.overall.columns.includes(bareName(name)));

  const more = (
    <>
      <div class="controls">
        <CriterionSelect
          value={settings.criterion ?? criterion}
          onChange={(chosen) => change({ criterion: chosen })}
        />
      </div>
      <div class="controls">
        {label && !model && <PositiveSelect columns={columns} label={label} />}
        <CountSelect columns={columns} />
        <WeightSelect columns={columns} />
      </div>
      <GroupControls roles={roles} leading={leading} />
      <div class="row">
        <Button onClick={() => (model ? onModel() : pickFile('model', onModel))}>
          {model ? 'Audit the prediction column' : 'Audit a model…'}
        </Button>
        <Button onClick={() => (baseline ? onBaseline() : pickFile('audit', onBaseline))}>
          {baseline ? `Stop comparing with ${baseline.name}` : 'Compare with…'}
        </Button>
      </div>
    </>
  );
  return (
    <SetUp more={more} needsMore={problem && MENDED_UNDER_MORE.includes(problem.code)}>
      {model ? (
        <>Do the decisions of {model.name}</>
      ) : (
        <>
          Does <DecisionWords roles={roles} />
        </>
      )}{' '}
      differ by{' '}
      <span class="tied">
        <GroupWord roles={roles} />,
      </span>{' '}
      among{' '}
      <span class="tied">
        <AmongWord roles={roles} isUsed={needsLabel(criterion)} />?
      </span>{' '}
      {favour && !model && (
        <>
          That is <FavourWord roles={roles} /> for a person.{' '}
        </>
      )}
      <LimitWords baseline={baseline?.name} isByRatio={criterion === 'impact-ratio'} />
    </SetUp>
  );
}

/** `leading` are the columns to show, where they are not the first ones. */
function GroupControls({ roles, leading }: Pick<Props, 'roles'> & { leading: string[] }): VNode {
  const { settings } = useSession();
  const other = useJob('auditRoles', leading.length > 0 ? { group: leading } : undefined).latest;
  const shown = (leading.length > 0 && other) || roles;
  return (
    <>
      <GroupDetails roles={shown} />
      {(roles.groups.length > 0 || spreadSetting(settings)) && <ComparedGroups roles={shown} />}
    </>
  );
}

/** They come from the settings and the table, not from a result, so they stay when a wrong one stops the audit. */
function ComparedGroups({ roles: { columns, groups, groupNames: names } }: Pick<Props, 'roles'>): VNode {
  const [choices, change] = useGroupChoices(columns, namesOf(groups));
  const spelt = (typed: Value): string => names[lookUpGroup(names, typed)] ?? String(typed);
  const isAll = (ticked: string[]): boolean => ticked.join() === names.join();
  return (
    <>
      <TickList
        legend="Groups to compare"
        values={names}
        ticked={choices.compare?.map(spelt) ?? names}
        onChange={(ticked) => change({ compare: isAll(ticked) ? null : ticked })}
      />
      <div class="controls">
        <Select
          label="Reference group"
          value={
            choices.reference === undefined || (choices.reference === 'highest' && !names.includes('highest'))
              ? null
              : spelt(choices.reference)
          }
          choices={optionalColumns(names, 'the one with the highest rate')}
          onChange={(reference) => change({ reference })}
        />
      </div>
    </>
  );
}

const RATIO: NumberKind = { expected: 'a number from 0 to 1', accepts: (value) => value >= 0 && value <= 1 };

/** The sentence with the limit that the verdict is against. */
function LimitWords({ baseline, isByRatio }: { baseline?: string; isByRatio: boolean }): VNode {
  const { settings, change } = useSession();
  const word = (key: 'tolerance' | 'floor' | 'maxIncrease', label: string, kind: NumberKind): VNode => (
    <NumberWord
      key={key}
      label={label}
      value={settings[key] ?? SETTINGS[key].default}
      kind={kind}
      onChange={(value) => change({ [key]: value })}
    />
  );
  if (baseline !== undefined)
    return (
      <>
        Since {baseline}, you allow the gap to grow by {word('maxIncrease', 'Largest increase', POINTS)}{' '}
        points.
      </>
    );
  if (isByRatio) return <>You allow a ratio as low as {word('floor', 'Floor', RATIO)}.</>;
  return <>You allow a gap of {word('tolerance', 'Tolerance', POINTS)} points.</>;
}
