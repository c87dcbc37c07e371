// From a cohort to the numbers of a regression, with a refusal for whatever would make it invalid.
import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { flagHint, type Message, quotedColumns, say } from '../../common/message';
import type { Monitor } from '../../common/progress';
import { grouped, namesOf } from '../../common/words';
import { needsRows } from '../../roles/check';
import { isSpread } from '../../stats/channels/reports';
import type { Terms } from '../../stats/influence/estimate';
import { designOf, widthOf } from '../../stats/regression/design';
import type { Failure } from '../../stats/regression/fit';
import type { Copy, Problem } from '../../stats/regression/problem';
import { bareName } from '../../table/names';
import type { Cohort } from '../cohort';
import type { Groups } from '../groups/groups';
import { membershipsOf } from '../totals/memberships';
import { rowWeightsOf } from '../totals/terms';
import { areCopies, type Control, MOST_LEVELS, readControl } from './read';

/** Rows times privatized groups. Each takes ten bytes. */
const MOST_COPIED = 5e7;

const refusal = (message: Message, remedy = 'Leave out the controls'): UserError =>
  new UserError('bad-controls', message, say`${remedy}${flagHint('controls')}.`);

export function requireAdjustable({ groupings, decisions, isSummed }: Cohort): void {
  if (groupings.length === 0)
    throw refusal('Known shares of the groups say nothing of which people are alike.');
  if (groupings.some(({ channel }) => channel.faceValue))
    throw refusal(
      'Probabilities of the groups cannot be used with controls: ones that are right over everyone need not be right among people who are alike.',
    );
  if (isSummed) throw needsRows('Comparing people who are alike');
  if (decisions.some((each) => each.postProcessing ?? each.chancesByGroup))
    throw refusal(
      'A model that reads a privatized group cannot be compared by it among people who are alike.',
    );
}

/** A protected column may be a control for the others, but not for itself. */
export function controlsFor(cohort: Cohort, groups: Groups): Control[] {
  const isOwn = (name: string): boolean => namesOf(groups.columns).includes(bareName(name));
  const own = namesOf(cohort.controls).filter(isOwn);
  if (own.length > 0 && cohort.groupings.every(({ columns }) => columns === groups.columns))
    throw refusal(
      say`People who are alike in ${quotedColumns(own)} are in one group, which leaves nothing to compare.`,
      'Choose another group, or take this one out of the controls',
    );
  const controls = cohort.controls!.flatMap((column) =>
    isOwn(column.name) ? [] : readControl(column, cohort),
  );
  controls.forEach((control, at) => {
    const copied = controls.slice(0, at).findIndex((other) => areCopies(other, control));
    if (copied >= 0) throw noFit({ fault: 'repeated', controls: [copied, at] }, controls);
  });
  return controls;
}

export function problemOf(
  cohort: Cohort,
  groups: Groups,
  controls: Control[],
  outcome: { terms: Terms; isRate: boolean },
  monitor: Monitor,
): Problem {
  const inputs = controls.map((control) => control.inputs);
  const levels = groups.names.length + sum(inputs.flat().map(widthOf));
  if (levels > MOST_LEVELS)
    throw refusal(
      `The controls and the groups have ${grouped(levels)} values in all, and the limit is ${grouped(MOST_LEVELS)}.`,
      'Merge some values, or choose fewer controls',
    );
  return {
    ...outcome,
    design: designOf(cohort.rows.length, inputs),
    groups: groups.names.length,
    copies: copiesOf(groups, cohort.rows.length),
    rowWeights: rowWeightsOf(cohort),
    tick: () => monitor({ stage: 'Comparing people who are alike' }),
  };
}

function copiesOf(groups: Groups, rows: number): Copy[] {
  const { channel, reports, names } = groups;
  if (channel.isPlain && !isSpread(reports)) {
    const [codes, memberships] = [new Uint16Array(reports), new Float64Array(rows).fill(1)];
    for (let row = 0; row < rows; row++) if (codes[row] === names.length) codes[row] = memberships[row] = 0;
    return [{ codes, memberships }];
  }
  if (rows * names.length > MOST_COPIED)
    throw refusal(
      `With ${names.length} privatized groups, controls take at most ${grouped(Math.floor(MOST_COPIED / names.length))} rows.`,
      'Use a sample of the rows, or leave out the controls',
    );
  return names.map((_, group) => ({
    codes: new Uint16Array(rows).fill(group),
    memberships: membershipsOf(groups, group),
  }));
}

export function noFit({ fault, controls: faulty }: Failure, controls: Control[]): UserError {
  const names = quotedColumns(faulty.map((at) => controls[at].name));
  const [message, remedy] = {
    repeated: [
      say`${names} repeat one another: each follows from the rest.`,
      'Take one of them out of the controls',
    ],
    certain: [
      say`The fit does not converge: the decision follows entirely from ${names}, so no two people who are alike were treated differently.`,
      'Control for what the decision should rest on, and not for what it was worked out from',
    ],
    diverged: [
      say`The fit does not converge: too little is known of the people with some values of ${names}.`,
      'Merge the rare values, or choose fewer controls',
    ],
  }[fault];
  return new UserError('no-fit', message, say`${remedy}${flagHint('controls')}.`);
}
