import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import type { Problem } from '../../src/common/errors';
import { namesOf } from '../../src/common/words';
import { isNoisy } from '../../src/options/declaration';
import type { Settings } from '../../src/options/settings';
import { send } from '../host';
import { fileName, type Mending, MendingContext, mendsOf } from '../mending/mending';
import type { Part } from '../mending/mends';
import { columnsIn } from '../mending/take-backs';
import { Offers } from '../question';
import { useSession } from '../state';
import { absentTitle, Button } from '../toolkit';
import { problemOf, useJob } from '../use-job';
import { ColumnList } from './column-list';
import type { ListedColumn } from './column-row';
import { GroupingControls, hasJointGroups } from './grouping';
import { JoinControls } from './joining';
import { ReadingControls } from './reading';
import { absentColumns, forgetting, headerName, rolesInForce } from './role-change';

/** What each column is, and all that is said of it. It is drawn from the table alone. */
export function ColumnsView({ mending }: { mending?: Mending }): VNode {
  const { asked } = useContext(MendingContext);
  const { settings, change } = useSession();
  const job = useJob('overview', {});
  const audited = useJob('auditRoles', {}).latest;
  const names = namesOf(job.latest?.columns);
  const earlier = useRef(settings);
  if (job.state.type === 'result') earlier.current = settings;
  const decision = headerName(names, earlier.current.prediction) ?? audited?.prediction?.name;
  const found = job.latest?.columns.map((column): ListedColumn =>
    column.role === 'prediction' && decision && column.name !== decision
      ? { ...column, role: 'output' }
      : column,
  );
  const columns = found && rolesInForce(found, earlier.current, settings);

  const [part, setPart] = useState<Part>();
  const unread = problemOf(job);
  const isJoint =
    mending?.part === 'noise'
      ? !!settings.groupBits
      : mending?.part === 'group' && audited && hasJointGroups(audited, settings);
  const wanted = unread ? partReading(unread, settings) : isJoint ? 'groups' : mending?.part;
  useLayoutEffect(() => void (wanted && setPart(wanted)), [wanted, asked]);
  const suspect = mending && !isJoint ? suspectOf(mending, names, settings, audited) : undefined;
  const opener = (own: Part, title: string): VNode => (
    <button
      class="link unfolds"
      aria-expanded={part === own}
      onClick={() => setPart(part === own ? undefined : own)}
    >
      {title}
    </button>
  );

  return (
    <section class="columns" aria-label="Columns">
      {columns && <ColumnList {...{ columns, audited, suspect }} />}
      {!columns && (
        <p class="aside">
          {unread ? 'The columns will be listed once the table can be read.' : 'Reading the columns…'}
        </p>
      )}
      {columns &&
        absentColumns(settings, names).map((name) => (
          <div class="row" key={name}>
            {absentTitle(name)}
            <Button onClick={() => change(forgetting(settings, name))}>Forget {name}</Button>
          </div>
        ))}
      <Offers among={job.latest?.offers ?? []} />
      <div class="row">
        {columns && audited && opener('groups', 'Groups')}
        {opener('reading', 'Reading')}
        {opener(
          'join',
          settings.join === undefined ? 'Join another file' : `Joined to ${fileName(settings.join)}`,
        )}
        <button class="link" onClick={() => send({ type: 'reveal', place: { file: 'settings', line: 1 } })}>
          Open the settings file
        </button>
      </div>
      {part === 'groups' && audited && <GroupingControls roles={audited} />}
      {part === 'reading' && <ReadingControls />}
      {part === 'join' && <JoinControls />}
    </section>
  );
}

/** The column whose facts may mend an error. */
function suspectOf(
  { problem, part }: Mending,
  names: string[],
  { columns = {} }: Settings,
  audited?: AuditRolesResult,
): string | undefined {
  const unnamed: Partial<Record<Part, string[]>> = {
    columns: [],
    group: namesOf(audited?.groups),
    noise: Object.keys(columns).filter((name) => isNoisy(columns[name].privatized ?? {})),
  };
  const candidates = unnamed[part] ? [...columnsIn(problem), ...unnamed[part]] : [];
  return candidates.map((name) => headerName(names, name)).find(Boolean);
}

/** Where the columns cannot even be listed, it is for how one of the files is read. */
const partReading = (problem: Problem, settings: Settings): Part =>
  mendsOf(problem, settings).includes('join') ? 'join' : 'reading';
