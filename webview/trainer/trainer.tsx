import type { VNode } from 'preact';
import { LEARNING } from '../../src/analyses/learn/options';
import { runsToCompare } from '../../src/analyses/learn/runs';
import type { SettingsChange } from '../../src/options/changes';
import type { LearnerName, Solver, Start } from '../../src/options/training';
import { NumberField, WHOLE_NUMBER } from '../fields';
import { JobView, PanelPage } from '../job-view';
import { Word } from '../sentence';
import { useSession } from '../state';
import { type Choice, Select } from '../toolkit';
import { problemOf, useJob } from '../use-job';
import { Candidates } from './candidates';
import { LEARNER_CHOICES, startChange, ToleranceWords, TrainingSetUp } from './set-up';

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
  const job = useJob('candidates', { group, start, runs: runsToCompare({ ...settings, tolerance }) });
  const learner = settings.trainingLearner ?? (trainingSolver ? 'linear' : (job.latest?.learner ?? 'trees'));
  const task = start === 'features' ? learner : start;
  const verb = (
    <Word label="Task" value={task} choices={TASKS} onChange={(chosen) => change(taskChange(chosen))} />
  );
  // A point that was picked at another tolerance gives way to its method's at this one.
  const setTolerance = (trainingTolerance: number | null): void =>
    change({ trainingTolerance, ...(trainingModel && { trainingModel: { method: trainingModel.method } }) });
  const gap = <ToleranceWords value={tolerance} onChange={setTolerance} />;
  return (
    <PanelPage title="Train a fair predictor">
      <TrainingSetUp {...{ verb, start, gap }} problem={problemOf(job)} />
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
