import { type Problem, toProblem, UserError } from '../common/errors';
import { flagHint, hint, quotedColumns, say } from '../common/message';
import { applyChange } from '../settings/changes';
import { CHANNEL } from '../settings/declaration';
import type { Settings } from '../settings/options';
import type { SpreadReports } from '../stats/channels/reports';
import { calibrationOf } from './calibration';
import { type Groups, readGroups } from './groups';
import type { TableInput } from './input';
import type { People } from './people';
import { likelyProbabilities, readProbabilities } from './probabilities';
import { holdsTrueGroups, type Roles } from './roles';
import { productFields } from './sums';
import type { Weighted } from './survey-weights';

export interface AuditedGroups {
  groupings: Groups[];
  unread: { column: string; problem: Problem }[];
}

/** Flags declare one column alone, so any other is read without them. */
export function withoutChannelFlags(settings: Settings): Settings {
  return applyChange(settings, Object.fromEntries(Object.keys(CHANNEL).map((key) => [key, null])));
}

export async function readAuditedGroups(
  input: TableInput,
  roles: Roles,
  people: People & Weighted,
): Promise<AuditedGroups> {
  if (roles.groups.length === 0) throw await noGroup(input);
  const groupings = [
    withCalibration(input, roles, people, readCorrectable(input, roles, roles.groups, people)),
  ];
  const unread: AuditedGroups['unread'] = [];
  const settings = withoutChannelFlags(input.settings);
  for (const field of roles.otherGroups) {
    try {
      groupings.push(readCorrectable({ ...input, settings }, roles, [field], people));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (error.code !== 'one-group')
        unread.push({ column: input.frame.names[field], problem: toProblem(error) });
    }
  }
  return { groupings, unread };
}

async function noGroup(input: TableInput): Promise<UserError> {
  const message = 'No column is named like a protected group.';
  const columns = await likelyProbabilities(input);
  if (!columns) {
    const remedy = say`Choose one${flagHint('group')}. If there is none, known shares of the groups${flagHint('shares')} still bound the gap.`;
    return new UserError('no-group', message, remedy);
  }
  return new UserError(
    'no-group',
    say`${message} ${quotedColumns(columns)} add up to 1: are they each person’s chances of being in a group?`,
    say`If so, audit by them${flagHint('groupProbabilities', columns.join(','))}. If not, choose a column${flagHint('group')}.`,
    undefined,
    [{ title: 'Audit by these probabilities', settings: { groupProbabilities: columns } }],
  );
}

function readCorrectable(
  input: TableInput,
  { columns }: Roles,
  fields: number[],
  people: People & Weighted,
): Groups {
  const groups = readGroups(input, columns, fields, people);
  if (!input.settings.predictionReadsGroup || groups.channel.isPlain) return groups;
  throw new UserError(
    'reads-group',
    'These predictions read the privatized group, so correcting them for its noise would give a wrong gap.',
    say`Audit the two-step model itself${hint('audit --model')}.`,
  );
}

function withCalibration(
  input: TableInput,
  { columns, trueGroups }: Roles,
  people: People & Weighted,
  groups: Groups,
): Groups {
  const names = groups.columns.find(({ design }) => design === 'probabilities')?.values;
  const truth = trueGroups
    .map(columns.categories)
    .find((column) => names && holdsTrueGroups(column, names, input.settings));
  // A cell's mean probability says nothing of calibration.
  if (!truth || productFields(input.frame, input.settings).length > 0) return groups;
  const { reports } = groups.columns.length === 1 ? groups : readProbabilities(input, columns, people);
  return { ...groups, calibration: calibrationOf(truth, names!, reports as SpreadReports, people) };
}
