import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Problem } from '../../src/common/errors';
import { namesOf } from '../../src/common/words';
import { send } from '../host';
import { Offers } from '../question';
import { useSession } from '../state';
import { absentTitle, Button } from '../toolkit';
import { problemOf, useJob } from '../use-job';
import { ColumnList } from './column-list';
import { GroupingControls, hasJointGroups } from './grouping';
import { JoinControls, ReadingControls } from './reading';
import { absentColumns, declaredRoles, forgetting, headerName } from './role-change';

export type Part = 'columns' | 'groups' | 'reading' | 'join';

/** The refusals that the view can mend, by the part of it that does. */
const MENDED: Record<Part, string> = {
  columns: `unknown-group unknown-value unknown-column repeated-header one-group too-many-groups no-label one-label bad-label
    too-many-labels too-many-classes no-features too-many-features bad-count bad-weight weights-unsupported bad-sums shared-role bad-recode
    not-numbers bad-design bad-matrix singular-matrix bad-categories privatized-outcome bad-epsilon undeclared-epsilon
    categories-disagree outside-categories rare-category`,
  groups: 'bad-probabilities bad-bits needs-one-group',
  reading: 'bad-record bad-header-row unknown-sheet one-column no-rows',
  join: 'no-join no-key no-match repeated-key joined-column',
};

export function partMending(problem?: Problem): Part | undefined {
  if (!problem || problem.question) return undefined;
  return (Object.keys(MENDED) as Part[]).find((part) => MENDED[part].split(/\s+/).includes(problem.code));
}

/** What each column is, and all that is said of it. It is drawn from the table alone. */
export function ColumnsView({ problem }: { problem?: Problem }): VNode {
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
  const isAboutGroups = problem?.code === 'unknown-group' || problem?.code === 'one-group';
  const isJoint = audited && hasJointGroups(audited, settings);
  const mending =
    isAboutGroups && isJoint ? 'groups' : (partMending(problem) ?? (problemOf(job) && 'reading'));
  useLayoutEffect(() => void (mending && setPart(mending)), [mending]);
  const suspect =
    mending === 'columns' && problem?.code !== 'unknown-column'
      ? (columnIn(problem!, names) ?? (isAboutGroups ? audited?.groups.at(0)?.name : undefined))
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
          {job.state.type === 'running' ? 'Reading the columns…' : 'The table cannot be read.'}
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
        {opener('join', 'Join another file')}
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

/** The first column that a refusal names. */
function columnIn({ message }: Problem, names: string[]): string | undefined {
  const named = [message]
    .flat()
    .flatMap((part) => (typeof part === 'object' && 'column' in part ? part.column : []));
  return named.map((name) => headerName(names, name)).find(Boolean);
}
