import { toProblem, UserError } from '../../common/errors';
import { flagHint, hint, quotedColumn, say } from '../../common/message';
import { namesOf } from '../../common/words';
import { noGroup } from '../../roles/check';
import type { GroupRole, Needs, Roles } from '../../roles/roles';
import type { SpreadReports } from '../../stats/channels/reports';
import type { Value } from '../../table/reading';
import type { Cohort } from '../cohort';
import type { People } from '../people/people';
import type { Weighted } from '../people/weights';
import { calibrationOf } from './calibration';
import { lookUpGroup, namesByGrouping } from './crossing';
import { type Groups, readGroups } from './groups';
import { readProbabilities } from './probabilities';

/** Every grouping that a job needs. One that is only a guess must not stop it, and is listed as unread. */
export function readGroupings(
  roles: Roles,
  people: People & Weighted,
  needs: Needs,
): Pick<Cohort, 'groupings' | 'unread'> {
  const read: Pick<Cohort, 'groupings' | 'unread'> = { groupings: [], unread: [] };
  if (!needs.groups && !needs.answers) return read;
  if (roles.groupings.length === 0 && !roles.shares && needs.groups !== 'if-any')
    throw noGroup(
      roles,
      say`Choose one${flagHint('group')}. If there is none, known shares of the groups${flagHint('shares')} still bound the gap.`,
    );
  roles.groupings.forEach((role, at) => {
    const isOptional = role.basis !== 'declared' && (at > 0 || needs.groups === 'if-any');
    try {
      const groups = readGroups(role, people, roles);
      rejectNoiseThatIsRead(role, needs);
      read.groupings.push(needs.label || needs.answers ? groups : forAudit(groups, role, people, roles));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // What a model needs can be told without the groups whose reports it reads.
      if (!isOptional && !(error.code === 'reads-group' && needs.groups === 'if-any')) throw error;
      if (at === 0 || error.code !== 'one-group')
        read.unread.push({ column: role.columns[0].name, problem: toProblem(error) });
    }
  });
  return needs.standard ? read : { ...read, groupings: withComparedShared(read.groupings) };
}

/** One list of groups to compare may name those of several columns, as "F, M, White, Black" does. */
function withComparedShared(groupings: Groups[]): Groups[] {
  const isShared = ({ compare, names }: Groups): boolean =>
    !!compare?.some((name) => lookUpGroup(names, name) < 0);
  const holder = groupings.find(isShared);
  if (!holder || groupings.length < 2) return groupings;
  const held = namesByGrouping(groupings, holder.compare!, 'compare');
  // A column is not meant just because it too has an "Other".
  const isMeant = (own: Value[]): boolean =>
    own.length > 1 || own.some((name) => !held.some((other) => other.length > 1 && other.includes(name)));
  return groupings.map((groups, at) => ({
    ...groups,
    compare: isMeant(held[at]) ? held[at] : groups === holder ? undefined : groups.compare,
  }));
}

function rejectNoiseThatIsRead({ columns, bits }: GroupRole, { modelReads = [] }: Needs): void {
  const read = [...columns.filter(({ isPrivatized }) => isPrivatized), ...bits].find(({ field }) =>
    modelReads.includes(field),
  );
  if (!read) return;
  throw new UserError(
    'reads-group',
    say`The model reads ${quotedColumn(read.name)}, which is privatized here, so its decisions follow the noise and cannot be corrected for it.`,
    'Use rows that hold the true group, or the decisions that it made from true values.',
  );
}

function forAudit(
  groups: Groups,
  { probabilities, trueGroup }: GroupRole,
  people: People & Weighted,
  roles: Roles,
): Groups {
  if (roles.prediction?.facts.predictionReadsGroup && !groups.channel.isPlain) {
    throw new UserError(
      'reads-group',
      'These predictions read the privatized group, so correcting them for its noise would give a wrong gap.',
      say`If a two-step model made them, audit that itself${hint('audit --model')}.`,
    );
  }
  // A cell's mean probability says nothing of calibration.
  if (!trueGroup || roles.sums) return groups;
  const { reports } = groups.columns.length === 1 ? groups : readProbabilities(probabilities, people, roles);
  return {
    ...groups,
    calibration: calibrationOf(trueGroup.values(), namesOf(probabilities), reports as SpreadReports, people),
  };
}
