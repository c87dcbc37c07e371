import type { VNode } from 'preact';
import { LEARNING } from '../../src/analyses/learn/options';
import { runsToCompare } from '../../src/analyses/learn/runs';
import type { SettingsChange } from '../../src/options/changes';
import type { LearnerName, Solver, Start } from '../../src/options/training';
import { NumberField, POINTS, WHOLE_NUMBER } from '../fields';
import { JobView } from '../job-view';
import { NumberWord, Word } from '../sentence';
import { PanelPage } from '../set-up';
import { useSession } from '../state';
import { Checkbox, type Choice, Select } from '../toolkit';
import { problemOf, useJob } from '../use-job';
import { ComparedWord, VolumeWords } from './aims';
import { Candidates } from './candidates';
import { criterionToTrain, LEARNER_CHOICES, startChange, ToleranceWords, TrainingSetUp } from './set-up';

type Task = LearnerName | Exclude<Start, 'features'>;

const TASKS: Choice<Task>[] = [
  ...LEARNER_CHOICES,
  ['score', 'Mend a score'],
  ['decisions', 'Mend decisions'],
];

const taskChange = (task: Task): SettingsChange =>
  task === 'score' || task === 'decisions'
    ? startChange(task)
    : { ...startChange('features'), trainingLearner: task };

export function TrainerPage(): VNode {
  const { settings, group, change } = useSession();
  const {
    trainingStart: start = 'features',
    trainingTolerance: tolerance,
    trainingSolver,
    trainingModel,
  } = settings;
  const criterion = criterionToTrain(settings);
  const runs = runsToCompare({ ...settings, tolerance, criterion, volume: settings.trainingVolume });
  const job = useJob('candidates', { group, start, runs });
  const learner = settings.trainingLearner ?? (trainingSolver ? 'linear' : (job.latest?.learner ?? 'trees'));
  const task = start === 'features' ? learner : start;
  const verb = (
    <Word label="Task" value={task} choices={TASKS} onChange={(chosen) => change(taskChange(chosen))} />
  );
  // A point that was picked at another tolerance gives way to its method's at this one.
  const setTolerance = (trainingTolerance: number | null): void =>
    change({ trainingTolerance, ...(trainingModel && { trainingModel: { method: trainingModel.method } }) });
  const isRatio = criterion === 'impact-ratio';
  const maxLoss = {
    value: settings.trainingMaxLoss ?? settings.maxLoss ?? LEARNING.maxLoss.default,
    kind: POINTS,
    onChange: (trainingMaxLoss: number | null) => change({ trainingMaxLoss }),
  };
  const gap = isRatio ? (
    <>
      <NumberWord label="Accuracy to give up" {...maxLoss} /> {maxLoss.value === 0.01 ? 'point' : 'points'} of
      accuracy
    </>
  ) : (
    <ToleranceWords value={tolerance} onChange={setTolerance} />
  );
  return (
    <PanelPage title="Train a fair predictor">
      <TrainingSetUp
        {...{ verb, start, gap }}
        problem={problemOf(job)}
        compared={<ComparedWord result={job.latest} />}
        volume={<VolumeWords result={job.latest} />}
      />
      <JobView job={job}>{(result) => <Candidates result={result} />}</JobView>
      <div class="controls">
        {(task === 'linear' || trainingSolver) && (
          <Select<Solver>
            label="Solver"
            value={trainingSolver ?? LEARNING.solver.default}
            choices={[
              ['column-generation', 'Column generation'],
              ['exponentiated-gradient', 'The paper’s (slower)'],
            ]}
            onChange={(chosen) => change({ trainingSolver: chosen })}
          />
        )}
        {!isRatio && start !== 'decisions' && (
          <>
            <NumberField label="Points of accuracy that fewer columns may cost" {...maxLoss} />
            <Checkbox
              label="Let trees and cut-offs decide some people by chance"
              value={settings.trainingRandomized ?? false}
              onChange={(isOn) => change({ trainingRandomized: isOn || null })}
            />
          </>
        )}
        <NumberField
          label="Seed"
          value={settings.trainingSeed ?? LEARNING.seed.default}
          kind={WHOLE_NUMBER}
          onChange={(trainingSeed) => change({ trainingSeed })}
        />
      </div>
    </PanelPage>
  );
}
