import type { VNode } from 'preact';
import type { Problem } from '../../src/common/errors';
import type { SettingsChange } from '../../src/options/changes';
import type { Settings } from '../../src/options/settings';
import type { LearnerName, Start } from '../../src/options/training';
import { CRITERIA, type Criterion, isTrainable } from '../../src/stats/rates/criteria';
import { GroupWord } from '../auditor/group-roles';
import {
  CutOffWords,
  DecisionWords,
  ModelDecision,
  PositiveWord,
  PredictionWord,
} from '../auditor/outcome-roles';
import { FeaturesWord, LabelWord } from '../column-roles';
import { CriterionWord } from '../criterion-word';
import { POINTS } from '../fields';
import { ModelCutOff } from '../model/model-words';
import { useLibraryClasses } from '../model/use-model';
import { NumberWord } from '../sentence';
import { SetUp } from '../set-up';
import { useSession } from '../state';
import type { Choice } from '../toolkit';
import { useJob } from '../use-job';

const TRAINABLE = CRITERIA.filter(isTrainable);

export const criterionToTrain = ({ trainingCriterion, criterion }: Settings): Criterion =>
  trainingCriterion ?? criterion ?? 'equalized-odds';

export const LEARNER_CHOICES: Choice<LearnerName>[] = [
  ['trees', 'Train trees'],
  ['linear', 'Train a linear model'],
];

/** The learner, the solver and the picked model belong to the task that they were chosen for. */
export const startChange = (trainingStart: Start): SettingsChange => ({
  trainingStart,
  trainingLearner: null,
  trainingSolver: null,
  trainingModel: null,
});

interface Props {
  /** The control that begins the sentence. */
  verb: VNode;
  start?: Start;
  problem?: Problem;
  /** The words for the gap that is allowed, or for the impact ratio, the accuracy that it may cost. */
  gap: VNode;
  /** What follows the group, and what ends the sentence. The price of privacy has neither. */
  compared?: VNode;
  volume?: VNode;
}

export function TrainingSetUp({ problem, ...props }: Props): VNode {
  return (
    <SetUp problem={problem}>
      <TrainingSentence {...props} />
    </SetUp>
  );
}

/** With no value, the tolerance is the usual one, widened by its noise. */
export function ToleranceWords(props: { value?: number; onChange(value: number | null): void }): VNode {
  const { value, onChange } = props;
  return (
    <>
      <NumberWord
        label="Tolerance"
        value={value}
        kind={POINTS}
        placeholder="the fewest"
        onChange={onChange}
      />{' '}
      {value === undefined ? 'points that noise allows' : value === 0.01 ? 'point' : 'points'}
    </>
  );
}

function TrainingSentence({ verb, start = 'features', gap, compared, volume }: Props): VNode | null {
  const { settings, group, change } = useSession();
  const roles = useJob('auditRoles', {
    isTraining: start === 'features',
    isMending: start === 'score',
    group,
  }).latest;
  const table = useJob('features', { manyNumbers: 'numbers' }).latest;
  const isChance = useLibraryClasses() === 2;
  if (!roles || !table) return null;
  const { label, columns } = roles;
  const criterion = criterionToTrain(settings);
  const isRatio = criterion === 'impact-ratio' && !!volume;
  const hasModel = settings.model !== undefined;
  const taken = [...roles.groups, label].map((role) => role?.name);
  return (
    <>
      {verb} to predict <LabelWord names={columns} inForce={label?.name} />
      {label && (
        <>
          {' '}
          being <PositiveWord columns={columns} label={label} />
        </>
      )}{' '}
      from{' '}
      {start === 'decisions' &&
        (hasModel ? <ModelDecision roles={roles} /> : <DecisionWords roles={roles} />)}
      {start === 'score' && (
        <>
          {hasModel && 'the score of '}
          <PredictionWord roles={roles} offered={roles.scoreColumns} />
        </>
      )}
      {start === 'features' && (
        <FeaturesWord isTraining columns={table.columns.filter(({ name }) => !taken.includes(name))} />
      )}{' '}
      and {isRatio ? 'raise the' : 'keep the gap in'}{' '}
      <CriterionWord
        value={criterion}
        allowed={TRAINABLE.filter((each) => each !== 'impact-ratio' || volume)}
        onChange={(trainingCriterion) => change({ trainingCriterion })}
      />{' '}
      by <GroupWord roles={{ ...roles, otherGroups: [] }} isTraining />
      {compared}
      {isRatio ? ', losing at most ' : ' to '}
      {gap}
      {volume}.
      {start === 'score' && roles.prediction && (
        <>
          {' '}
          {isChance ? (
            <>
              Your present cut-off: <ModelCutOff isChance />
            </>
          ) : (
            <>
              Your present cut-off, if you have one: <CutOffWords roles={roles} />
            </>
          )}
        </>
      )}
    </>
  );
}
