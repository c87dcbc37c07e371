import type { VNode } from 'preact';
import type { ColumnSummary } from '../../src/analyses/columns/features';
import {
  describeColumnAdvice,
  describeMinimize,
  summarizeMinimize,
} from '../../src/analyses/minimize/describe';
import type { Register } from '../../src/analyses/minimize/register/entry';
import type { Problem } from '../../src/common/errors';
import { namesOf } from '../../src/common/words';
import { SETTINGS, type Settings } from '../../src/options/settings';
import { Blocks } from '../blocks';
import { ExportMenu } from '../export-report';
import { NumberField, POINTS } from '../fields';
import { requestWrite } from '../host';
import { JobView } from '../job-view';
import { ResultButton } from '../outdatable';
import { KnownColumns, MustKeep, registerAsCsv } from '../register';
import { useSession } from '../state';
import { Select } from '../toolkit';
import { problemOf, useJob } from '../use-job';
import { type Raised, SearchLonger } from './search-longer';
import { featuresOf } from './set-up';

interface Props {
  columns?: ColumnSummary[];
  /** What the first screen says stands in the way of the prices. */
  obstacle?: Problem;
  limits: Raised;
  onLonger(limits: Raised): void;
}

export function MinimizeTab({ columns = [], obstacle, limits, onLonger }: Props): VNode {
  const job = useJob('minimize', limits);
  const isSaid = !!obstacle && problemOf(job)?.code === obstacle.code;
  return (
    <>
      <MinimizeChoices columns={columns} result={job.latest} />
      {isSaid ? (
        <p class="aside">This waits until the matter above is settled.</p>
      ) : (
        <JobView job={job}>
          {(result) => (
            <>
              <Blocks of={summarizeMinimize(result)} />
              <div class="row">
                {!result.ranOut && (
                  <ResultButton
                    primary={result.recommendation.features.length > 0}
                    onClick={() => requestWrite('writeMinimized', { columns: result.recommendation.columns })}
                  >
                    Write the smaller table…
                  </ResultButton>
                )}
                <SearchLonger after={result} onClick={onLonger} />
                <ExportMenu
                  title="Export the register"
                  blocks={() => describeMinimize(result)}
                  name="minimize"
                  options={limits}
                  seed={result.seed}
                  items={[registerAsCsv(result)]}
                />
              </div>
              <Blocks of={describeColumnAdvice(result)} />
            </>
          )}
        </JobView>
      )}
    </>
  );
}

/** How much may be lost, by which measure, what must stay, and on what people are counted as unique. */
function MinimizeChoices({ columns, result }: { columns: ColumnSummary[]; result?: Register }): VNode {
  const { settings, change } = useSession();
  return (
    <div class="controls">
      <NumberField
        label="Most to lose (points)"
        value={settings.maxLoss ?? SETTINGS.maxLoss.default}
        kind={POINTS}
        onChange={(maxLoss) => change({ maxLoss })}
      />
      <Select<Settings['metric'] | null>
        label="Judge by"
        value={settings.metric ?? null}
        choices={[
          [null, 'Accuracy and AUC'],
          ['accuracy', 'Accuracy'],
          ['auc', 'AUC'],
        ]}
        onChange={(metric) => change({ metric })}
      />
      <MustKeep columns={namesOf(columns)} among={featuresOf(columns)} />
      <KnownColumns columns={namesOf(columns)} result={result} />
    </div>
  );
}
