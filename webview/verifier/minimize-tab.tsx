import type { VNode } from 'preact';
import type { ColumnSummary } from '../../src/analyses/columns/features';
import {
  describeColumnAdvice,
  describeMinimize,
  summarizeMinimize,
} from '../../src/analyses/minimize/describe';
import type { Problem } from '../../src/common/errors';
import { listed, namesOf } from '../../src/common/words';
import { SETTINGS, type Settings } from '../../src/options/settings';
import { Blocks } from '../blocks';
import { shownName } from '../column-roles';
import { ExportReport } from '../export-report';
import { NumberField, POINTS } from '../fields';
import { requestWrite } from '../host';
import { JobView } from '../job-view';
import { ResultButton } from '../outdatable';
import { TickList } from '../sentence';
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
      <Wishes columns={columns} />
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
                <ExportReport
                  blocks={() => describeMinimize(result)}
                  name="minimize"
                  options={limits}
                  seed={result.seed}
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

/** How much may be lost, by which measure, and what must stay. */
function Wishes({ columns }: { columns: ColumnSummary[] }): VNode {
  const { settings, change } = useSession();
  const kept = settings.keep?.map((name) => shownName(namesOf(columns), name)!) ?? [];
  const features = featuresOf(columns);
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
      <details>
        <summary>Must be kept: {listed(kept, 3) || 'none'}</summary>
        <TickList
          legend="Columns that must be kept"
          values={namesOf(columns).filter((name) => features.includes(name) || kept.includes(name))}
          ticked={kept}
          onChange={(keep) => change({ keep: keep.length > 0 ? keep : null })}
        />
      </details>
    </div>
  );
}
