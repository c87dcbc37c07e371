import type { ComponentChildren, VNode } from 'preact';
import type { LearnerName } from '../../src/models/options';
import type { Start } from '../../src/models/training-set';
import { CRITERIA, isTrainable } from '../../src/stats/rates/criteria';
import { GroupDetails, GroupWord } from '../auditor/group-roles';
import {
  CriterionSelect,
  CutOffWords,
  DecisionWords,
  PositiveWord,
  PredictionWord,
} from '../auditor/outcome-roles';
import { CountSelect, FeaturesWord, LabelWord, WeightSelect } from '../column-roles';
import { SetUp } from '../sentence';
import { useSession } from '../state';
import type { Choice } from '../toolkit';
import { useJob } from '../use-job';

const TRAINABLE = CRITERIA.filter(isTrainable);

export const LEARNER_CHOICES: Choice<LearnerName>[] = [
  ['trees', 'Train trees'],
  ['linear', 'Train a linear model'],
];

interface Props {
  /** The control that begins the sentence. */
  verb: VNode;
  start?: Start;
  problem: boolean;
  /** The panel's own controls, for under More. */
  children: ComponentChildren;
}

export function TrainingSetUp({ verb, start = 'features', problem, children }: Props): VNode | null {
  const { settings, change } = useSession();
  const roles = useJob('auditRoles', { isTraining: start === 'features' }).latest;
  const table = useJob('features', { manyNumbers: 'numbers' }).latest;
  if (!roles || !table) return null;
  const { label, columns } = roles;
  const taken = [...roles.groups, label].map((role) => role?.name);
  const more = (
    <>
      <div class="controls">
        <CriterionSelect
          value={settings.criterion ?? 'equalized-odds'}
          allowed={TRAINABLE}
          onChange={(criterion) => change({ criterion })}
        />
      </div>
      <div class="controls">
        {children}
        {start === 'score' && roles.prediction && (
          <span class="sentence">
            Your present cut-off, if you have one: <CutOffWords roles={roles} />
          </span>
        )}
        <CountSelect columns={columns} />
        <WeightSelect columns={columns} />
      </div>
      <GroupDetails roles={roles} />
    </>
  );
  return (
    <SetUp more={more} needsMore={problem}>
      {verb} to predict <LabelWord names={columns} inForce={label?.name} />
      {label && (
        <>
          {' '}
          being <PositiveWord columns={columns} label={label} />
        </>
      )}{' '}
      from {start === 'decisions' && <DecisionWords roles={roles} />}
      {start === 'score' && <PredictionWord roles={roles} />}
      {start === 'features' && (
        <FeaturesWord columns={table.columns.filter(({ name }) => !taken.includes(name))} />
      )}
      , with a small gap by <GroupWord roles={roles} />.
    </SetUp>
  );
}
