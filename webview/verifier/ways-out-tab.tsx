import type { VNode } from 'preact';
import { DEFAULTS } from '../../src/common/defaults';
import type { WaysOutResult } from '../../src/jobs/ways-out';
import { waysOutDocument } from '../../src/report/documents';
import { describeNearestMisses, describeTarget } from '../../src/report/dials';
import { describeWaysOut } from '../../src/report/ways-out';
import { optionalColumns } from '../auditor/group-roles';
import { Blocks } from '../blocks';
import { headerName } from '../column-roles';
import { NumberField, POINTS, WHOLE } from '../fields';
import { write } from '../host';
import { ExportReport, flagsOf } from '../export-report';
import { JobView } from '../job-view';
import { useSaved, useSession } from '../state';
import { Button, Select } from '../toolkit';
import { useJob } from '../use-job';

export function GroupSelect({ columns }: { columns: string[] }): VNode {
  const { settings, change } = useSession();
  const [first] = [settings.group].flat();
  return (
    <Select
      label="Figures by group"
      value={headerName(columns, first) ?? null}
      choices={optionalColumns(columns, 'Guess')}
      onChange={(group) => change({ group, compare: null, reference: null })}
    />
  );
}

export function WaysOutTab({ columns }: { columns: string[] }): VNode {
  return (
    <>
      <div class="controls">
        <GroupSelect columns={columns} />
      </div>
      <JobView job={useJob('waysOut', {})}>
        {(result) => (
          <>
            <Blocks of={describeWaysOut(result)} />
            <Target waysOut={result} />
            <Blocks of={describeNearestMisses(result)} />
          </>
        )}
      </JobView>
    </>
  );
}

/** The dial is the panel's own state, so that turning it does not start the other searches again. */
function Target({ waysOut }: { waysOut: WaysOutResult }): VNode {
  const { settings } = useSession();
  const [dial, setDial] = useSaved<{ target?: number; minCell?: number }>('dial', {});
  const job = useJob('target', dial);
  return (
    <>
      <h2>Or aim for a target</h2>
      <div class="controls">
        <NumberField
          label="Target accuracy (%)"
          value={dial.target ?? settings.target ?? DEFAULTS.target}
          kind={POINTS}
          onChange={(target) => setDial({ ...dial, target: target ?? undefined })}
        />
        <NumberField
          label="Smallest cell"
          value={dial.minCell ?? settings.minCell ?? DEFAULTS.minCell}
          kind={WHOLE}
          onChange={(minCell) => setDial({ ...dial, minCell: minCell ?? undefined })}
        />
        <Button disabled={job.state.type !== 'result'} onClick={() => write('exportAsks', dial)}>
          Export what to ask of each row…
        </Button>
      </div>
      <JobView job={job}>
        {(target) => (
          <>
            <ExportReport
              blocks={() => waysOutDocument({ ...waysOut, target })}
              command={['ways-out', ...flagsOf(dial)]}
            />
            <Blocks of={describeTarget(target)} />
          </>
        )}
      </JobView>
    </>
  );
}
