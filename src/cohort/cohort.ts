import { type Problem, UserError } from '../common/errors';
import { flagHint, listOf, type Message, quotedColumn, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import type { Categories } from '../data/categories';
import { readingNotices } from '../data/columns';
import type { Frame } from '../data/frame';
import { optionalField } from '../data/names';
import type { Channel } from '../stats/channels/channel';
import { readAuditedGroups } from './audited-groups';
import type { Groups } from './groups';
import type { TableInput } from './input';
import { withChannel } from './outcome-channel';
import { type Binary, bitsOf, favourableBit, readOutcome } from './outcomes';
import { favourNotices } from './pairing';
import { type People, selectPeople } from './people';
import { type Decisions, readDecisions } from './predictions';
import { type Guess, resolveRoles, type Roles, twoRoles, usesKnownShares } from './roles';
import { type KnownShares, knownShares } from './shares';
import { fieldsOf } from './spread-fields';
import { readWeights, type Weighted, weightNotices } from './survey-weights';

export interface Label extends Binary {
  /** For each person: 0, 1 or UNLABELLED. */
  bits: Uint8Array;
  /** Where it is privatized: how the true 0 and 1 became these. */
  channel?: Channel;
  /** False where it is only the last column of two values, which may as well be a trait or a place. */
  isConfirmed: boolean;
}

/** What is known of who is in which group. A column of true values is reported through the identity channel. */
export type Grouping = Groups | KnownShares;

/** Who is counted, what became of them, what was decided and how they are grouped. Arrays are parallel to `rows`. */
export interface Cohort<Kind extends Grouping = Grouping> extends People, Weighted {
  label?: Label;
  models: Decisions[];
  /** The decision that people want, which selection rates count. */
  favourable: 0 | 1;
  /** The first is the one that was named or guessed. With none named, every other protected column follows. */
  groupings: Kind[];
  /** Those of the others that could not be read. */
  unread?: { column: string; problem: Problem }[];
  /** Where only a subgroup counts: the sentence that says who. */
  subgroup?: Message;
}

export function labelOf(input: TableInput, binary: Binary, people: People, isConfirmed = true): Label {
  return { ...withChannel(input, binary, people), bits: bitsOf(binary, people), isConfirmed };
}

/** The cohort of a table that holds a model's decisions. Known shares stand in where no group column is named. */
export async function readCohort(input: TableInput): Promise<Cohort> {
  if (!usesKnownShares(input.settings)) return readGroupedCohort(input);
  const { cohort } = await readOutcomes({ ...input, settings: { ...input.settings, group: [] } });
  return { ...cohort, groupings: [knownShares(input.settings)] };
}

/** With `needsLabel`, those without a label are left out. */
export async function readGroupedCohort(input: TableInput, needsLabel = false): Promise<Cohort<Groups>> {
  const { cohort, roles } = await readOutcomes(input, needsLabel);
  return { ...cohort, ...(await readAuditedGroups(input, roles, cohort)) };
}

export async function readOutcomes(
  input: TableInput,
  needsLabel = false,
): Promise<{ cohort: Omit<Cohort, 'groupings'>; roles: Roles }> {
  const { frame, settings } = input;
  const roles = await resolveRoles(input);
  const { groups, prediction, count, columns, guesses } = roles;
  rejectSharedRoles(frame, [
    ...groups,
    prediction,
    roles.label,
    count,
    optionalField(frame, settings, 'weight'),
  ]);
  if (prediction === undefined) {
    throw new UserError(
      'no-prediction',
      'No column is named like a prediction.',
      say`Choose the column with the model’s decisions or scores${flagHint('prediction')}.`,
    );
  }
  const required =
    needsLabel && roles.label !== undefined ? { prediction, label: roles.label } : { prediction };
  const people = selectPeople(frame, columns, count, required);
  const label =
    roles.label === undefined
      ? undefined
      : labelOf(
          input,
          readOutcome(input, columns.categories(roles.label), people),
          people,
          roles.isLabelConfirmed,
        );
  const decisions = readDecisions(input, columns, prediction, people, label);
  const isNumeric = columns.numbers(prediction) !== undefined;
  const weighted = { ...people, ...readWeights(input, columns, people) };
  const named = groups.filter((field) => !fieldsOf(frame, settings, 'groupProbabilities').includes(field));
  const asText = named.map(columns.categories);
  if (!isNumeric) asText.push(asDecided(columns.categories(prediction), decisions));
  const notices = [
    ...readingNotices(frame, label ? [...asText, label.column] : asText, Number(isNumeric)),
    ...guessNotices(guesses, !label && !settings.unlabelled),
    ...(label?.notices ?? []),
    ...decisions.notices,
    ...people.notices,
    ...weightNotices(weighted),
  ];
  const favourable = favourableBit(settings.favourable, label, decisions.values);
  if (settings.favourable === undefined) notices.push(...favourNotices(label, favourable));
  return { cohort: { ...weighted, label, models: [decisions], favourable, notices }, roles };
}

/** A score is a number however it is padded, so it is not said to be read as a code. */
function asDecided(column: Categories, { values }: Decisions): Categories {
  if (values) return column;
  return { ...column, notices: column.notices.filter(({ code }) => code !== 'leading-zeros') };
}

function rejectSharedRoles({ names }: Frame, fields: (number | undefined)[]): void {
  const shared = fields.find((field, at) => field !== undefined && fields.indexOf(field) !== at);
  if (shared === undefined) return;
  throw twoRoles(
    names[shared],
    'The group, the prediction, the label, the count and the weight must be different columns.',
  );
}

function guessNotices(guesses: Guess[], lacksLabel: boolean): Notice[] {
  const guessed = listOf(guesses.map(({ role, column }) => say`the ${role} is ${quotedColumn(column)}`));
  return [
    ...noticeIf(guessed, 'roles-guessed', say`Guessed: ${guessed}.`),
    ...noticeIf(
      lacksLabel,
      'no-label',
      say`No column looks like a label, so only demographic parity is audited. Name the label${flagHint('label')} for the other criteria.`,
    ),
  ];
}
