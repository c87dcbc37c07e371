import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { Problem } from '../../src/common/errors';
import { namesOf } from '../../src/common/words';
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
import { GroupingControls, hasJointGroups } from './grouping';
import { JoinControls } from './joining';
import { ReadingControls } from './reading';
import { absentColumns, declaredRoles, forgetting, headerName } from './role-change';

/** What each column is, and all that is said of it. It is drawn from the table alone. */
export function ColumnsView({ mending }: { mending?: Mending }): VNode {
  const { asked } = useContext(MendingContext);
  const { settings, change } = useSession();
  const job = useJob('overview', {});
  const audited = useJob('auditRoles', {}).latest;
  const names = namesOf(job.latest?.columns);
  const declared = declaredRoles(settings, names);
  const columns = job.latest?.columns.map((column) =>
    declared.has(column.name)
      ? { ...column, role: declared.get(column.name), basis: 'declared' as const }
      : column,
  );

  const [part, setPart] = useState<Part>();
  const problem = mending?.problem;
  const isAboutGroups = problem?.code === 'unknown-group' || problem?.code === 'one-group';
  const isJoint = audited && hasJointGroups(audited, settings);
  const unread = problemOf(job);
  const wanted = unread ? partReading(unread, settings) : isAboutGroups && isJoint ? 'groups' : mending?.part;
  useLayoutEffect(() => void (wanted && setPart(wanted)), [wanted, asked]);
  const suspect =
    wanted === 'columns' && !problem!.place?.given
      ? (columnsIn(problem!)
          .map((name) => headerName(names, name))
          .find(Boolean) ?? (isAboutGroups ? audited?.groups.at(0)?.name : undefined))
      : undefined;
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
        {audited && opener('groups', 'Groups')}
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

/** Where the columns cannot even be listed, it is for how one of the files is read. */
const partReading = (problem: Problem, settings: Settings): Part =>
  mendsOf(problem, settings).includes('join') ? 'join' : 'reading';
