import type { VNode } from 'preact';
import { SWEEPING } from '../../src/analyses/learn/options';
import { describeSweep, sweepAnswer, sweepDetails } from '../../src/analyses/sweep/describe';
import { Blocks } from '../blocks';
import { ExportReport } from '../export-report';
import { NumberField, ParsedField, readNumber, WHOLE_NUMBER } from '../fields';
import { send } from '../host';
import { JobView } from '../job-view';
import { Word } from '../sentence';
import { PanelPage } from '../set-up';
import { useSession } from '../state';
import { Button } from '../toolkit';
import { problemOf, useJob } from '../use-job';
import { LEARNER_CHOICES, ToleranceWords, TrainingSetUp } from './set-up';

export function SweepPage(): VNode {
  const { settings, change } = useSession();
  const job = useJob('sweep', {});
  const {
    sweepLearner = job.latest?.learner ?? 'trees',
    sweepTolerance = SWEEPING.tolerance.default,
    sweepEpsilons = SWEEPING.epsilons.default,
    sweepSeeds = SWEEPING.seeds.default,
  } = settings;
  const verb = (
    <Word
      label="Learner"
      value={sweepLearner}
      choices={LEARNER_CHOICES}
      onChange={(chosen) => change({ sweepLearner: chosen })}
    />
  );
  const gap = (
    <ToleranceWords value={sweepTolerance} onChange={(chosen) => change({ sweepTolerance: chosen })} />
  );
  return (
    <PanelPage title="The price of privacy">
      <TrainingSetUp {...{ verb, gap }} problem={problemOf(job)} />
      <div class="controls">
        <ParsedField
          label="Values of ε to try"
          text={sweepEpsilons.join(', ')}
          expected="numbers above 0, with commas between"
          parse={(text) =>
            [text.split(',').map(readNumber)].find((all) =>
              all.every((epsilon) => epsilon > 0 && epsilon < Infinity),
            )
          }
          onChange={(chosen) => change({ sweepEpsilons: chosen })}
        />
        <NumberField
          label="Privatizations at each"
          value={sweepSeeds}
          kind={WHOLE_NUMBER}
          onChange={(chosen) => change({ sweepSeeds: chosen })}
        />
      </div>
      <JobView job={job}>
        {(result) => (
          <>
            <Blocks of={sweepAnswer(result)} />
            <div class="row">
              <Button primary={result.leastEpsilon !== null} onClick={() => send({ type: 'privatize' })}>
                Privatize a column…
              </Button>
              <ExportReport blocks={() => describeSweep(result)} name="sweep" seed={result.seed} />
            </div>
            <Blocks of={sweepDetails(result)} />
          </>
        )}
      </JobView>
    </PanelPage>
  );
}
