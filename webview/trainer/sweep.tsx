import type { VNode } from 'preact';
import { SWEEPING } from '../../src/analyses/learn/options';
import { describeSweep } from '../../src/analyses/sweep/describe';
import type { LearnerName } from '../../src/models/options';
import { ReportView } from '../export-report';
import { NumberField, ParsedField, readNumber, WHOLE_NUMBER } from '../fields';
import { JobView, PanelPage } from '../job-view';
import { Word } from '../sentence';
import { useSaved } from '../state';
import { problemOf, useJob } from '../use-job';
import { LEARNER_CHOICES, TrainingSetUp } from './set-up';

export function SweepPage(): VNode {
  const [params, setParams] = useSaved('sweep', {
    epsilons: SWEEPING.epsilons.default,
    seeds: SWEEPING.seeds.default,
  });
  const [learner, setLearner] = useSaved<LearnerName>('learner', 'trees');
  const job = useJob('sweep', { ...params, learner });
  const verb = <Word label="Learner" value={learner} choices={LEARNER_CHOICES} onChange={setLearner} />;
  return (
    <PanelPage title="The price of privacy">
      <TrainingSetUp verb={verb} problem={problemOf(job)} />
      <div class="controls">
        <ParsedField
          label="Values of ε"
          text={params.epsilons.join(', ')}
          expected="numbers above 0, with commas between"
          parse={(text) =>
            [text.split(',').map(readNumber)].find((all) => all.every((epsilon) => epsilon > 0))
          }
          onChange={(epsilons) => epsilons && setParams({ ...params, epsilons })}
        />
        <NumberField
          label="Seeds"
          value={params.seeds}
          kind={WHOLE_NUMBER}
          onChange={(seeds) => seeds && setParams({ ...params, seeds })}
        />
      </div>
      <JobView job={job}>
        {(result) => (
          <ReportView
            blocks={() => describeSweep(result)}
            name="sweep"
            options={{ ...params, learner }}
            seed={result.seed}
          />
        )}
      </JobView>
    </PanelPage>
  );
}
