import type { VNode } from 'preact';
import { describeCandidates, errorAgainstGap, learnDocument } from '../../src/analyses/learn/describe';
import { describeChoice } from '../../src/analyses/learn/describe-answer';
import { candidateName } from '../../src/analyses/learn/describe-rule';
import { LEARNING } from '../../src/analyses/learn/options';
import type { LearnParams, LearnResult } from '../../src/analyses/learn/train';
import type { LearnerName, Solver } from '../../src/models/options';
import type { Start } from '../../src/models/training-set';
import type { Action } from '../../src/render/rich-text';
import { Blocks } from '../blocks';
import { ExportReport } from '../export-report';
import { NumberField, POINTS, WHOLE_NUMBER } from '../fields';
import { requestWrite } from '../host';
import { JobView, PanelPage } from '../job-view';
import { ResultButton } from '../outdatable';
import { NumberWord, Word } from '../sentence';
import { ActionContext, useSaved, useSession } from '../state';
import { type Choice, Select } from '../toolkit';
import { problemOf, useJob } from '../use-job';
import { LEARNER_CHOICES, TrainingSetUp } from './set-up';

type Task = LearnerName | Exclude<Start, 'features'>;

const TASKS: Choice<Task>[] = [
  ...LEARNER_CHOICES,
  ['score', 'Mend a score'],
  ['decisions', 'Mend decisions'],
];

/** With no tolerance set, the first is widened by its noise, and the others show what a fixed one would do. */
const TOLERANCES = [null, 0.01, 0.05];

function runsOf(start: Start, tolerance: number | null): LearnParams['runs'] {
  const tolerances = tolerance === null ? TOLERANCES : [tolerance];
  const methods = (
    {
      features: ['one-step', 'two-step'],
      decisions: ['two-step'],
      score: ['cut-offs', 'group-blind'],
    } as const
  )[start];
  const once = start === 'score' ? (['one-cut-off', 'one-step'] as const) : [];
  return [
    ...methods.flatMap((method) => tolerances.map((each) => ({ method, tolerance: each }))),
    ...once.map((method) => ({ method, tolerance })),
  ];
}

export function TrainerPage(): VNode {
  const [options, setOptions] = useSaved('trainer', {
    task: 'trees' as Task,
    solver: LEARNING.solver.default,
    seed: LEARNING.seed.default,
    tolerance: null as number | null,
  });
  const { task, solver, seed, tolerance } = options;
  const change = (some: Partial<typeof options>): void => setOptions({ ...options, ...some });
  const start = task === 'score' || task === 'decisions' ? task : 'features';
  const { group } = useSession();
  const job = useJob('candidates', {
    ...(group !== undefined && { group }),
    ...(task === 'linear' ? { learner: task, solver } : { learner: 'trees' }),
    seed,
    start,
    runs: runsOf(start, tolerance),
  });
  const verb = (
    <Word label="Task" value={task} choices={TASKS} onChange={(chosen) => change({ task: chosen })} />
  );
  const gap = (
    <>
      a gap of{' '}
      <NumberWord
        label="Tolerance"
        value={tolerance ?? undefined}
        kind={POINTS}
        placeholder="1 + noise"
        onChange={(chosen) => change({ tolerance: chosen })}
      />{' '}
      points
    </>
  );
  return (
    <PanelPage title="Train a fair predictor">
      <TrainingSetUp {...{ verb, start, gap }} problem={problemOf(job)} />
      <JobView job={job}>{(result) => <Candidates result={result} />}</JobView>
      <div class="controls">
        {task === 'linear' && (
          <Select<Solver>
            label="Solver"
            value={solver}
            choices={[
              ['column-generation', 'Column generation'],
              ['exponentiated-gradient', 'The paper’s (slower)'],
            ]}
            onChange={(chosen) => change({ solver: chosen })}
          />
        )}
        <NumberField
          label="Seed"
          value={seed}
          kind={WHOLE_NUMBER}
          onChange={(chosen) => change({ seed: chosen ?? LEARNING.seed.default })}
        />
      </div>
    </PanelPage>
  );
}

function Candidates({ result }: { result: LearnResult }): VNode {
  const { candidates, learner, start, seed } = result;
  const names = candidates.map((candidate) => candidateName(candidate, result));
  // A pick is for the figures that were seen. Once they change, the safe choice stands again.
  const figures = candidates.map(({ error }) => error).join();
  const [pick, setPick] = useSaved('pick', { figures: '', at: 0 });
  const chosen = pick.figures === figures ? pick.at : result.chosen;
  const choose = (at: number): void => setPick({ figures, at });
  const { model } = candidates[chosen];
  // The command that trains any model trains the baseline too.
  const { method, tolerance, widenedTo } = candidates[chosen || 1] ?? candidates[0];
  const { base } = candidates[0].model;
  const options = {
    // A model that is trained on the score is shown only beside the methods that mend it.
    method: start === 'score' && method === 'one-step' ? 'cut-offs' : method,
    learner: start === 'decisions' ? undefined : learner,
    tolerance: widenedTo === null ? (tolerance ?? undefined) : undefined,
    solver: model.solver,
    group: useSession().group,
    seed,
    prediction: 'column' in base ? base.column : undefined,
    out: 'model.json',
  };
  const act = (action: Action): void => void (action.kind === 'choose' && choose(action.index));
  return (
    <ActionContext.Provider value={act}>
      <Blocks of={[...describeChoice(result, chosen), errorAgainstGap(result, chosen)]} />
      <div class="controls">
        <Select label="Model" value={chosen} choices={[...names.entries()]} onChange={choose} />
        <ResultButton
          primary

          onClick={() => requestWrite('saveModel', { model })}
        >
          Save model…
        </ResultButton>
        <ExportReport
          blocks={() => learnDocument(result, chosen)}
          name="learn"
          options={options}
          seed={seed}
        />
      </div>
      <Blocks of={describeCandidates(result, chosen)} />
    </ActionContext.Provider>
  );
}
