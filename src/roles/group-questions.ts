import type { Question } from '../common/errors';
import { flagHint, type Message, quotedColumns, say } from '../common/message';
import { namesOf } from '../common/words';
import type { Column } from './column';
import { groupRoleOf, isTickBox } from './group-role';
import { likelyProbabilities } from './probabilities';
import { looksPrivatized } from './protected';
import { whichColumn } from './questions';
import type { GroupRole, OutcomeRoles, Roles } from './roles';
import { FEW, shapeOf } from './shapes';
import type { Survey } from './survey';

type Found = Pick<Roles, 'groupings' | 'shares'> & OutcomeRoles;

/** Until the user names a group, any other column of few values may be a protected one. */
export function unauditedGroupings(
  survey: Survey,
  { groupings, label, prediction, against, amount, controls = [] }: Found,
): GroupRole[] {
  const { declared } = survey;
  const audited = groupings.flatMap(({ columns }) => columns);
  if (declared.isGroupNamed || audited.some((column) => column.isPrivatized || column.flagged)) return [];
  const taken = [
    ...audited,
    ...controls,
    prediction,
    against,
    amount,
    label?.basis === 'open' ? undefined : label,
  ];
  return [...declared.columns.filter((column) => column.isLoaded && column.sensitivity), ...survey.rest]
    .filter((column) => !taken.includes(column) && !looksPrivatized(column))
    .filter(
      (column) => (shapeOf(column).distinct > 1 || isTickBox(column)) && shapeOf(column).distinct <= FEW,
    )
    .map((column) => groupRoleOf(declared, [column], 'open'));
}

/** Where there is no group, which column is one; and otherwise the offer of others. */
export async function groupQuestions(survey: Survey, found: Found): Promise<Question[]> {
  const { declared, sensitive, count } = survey;
  const { groupings, shares } = found;
  if (shares || (declared.isGroupNamed && groupings.length > 0)) return [];

  const roles = { groupings, count };
  const audited = groupings.flatMap(({ columns }) => columns);
  const isOpen = groupings.every(({ basis }) => basis === 'open');
  const mayHaveChances = isOpen || declared.columns.some((column) => column.suggests('one-group'));
  const chances = mayHaveChances ? await likelyProbabilities(declared.table) : undefined;
  const estimated = chances && probabilitiesQuestion(chances);

  if (groupings.length === 0) {
    const others = unauditedGroupings(survey, found).map(({ columns }) => columns[0]);
    const candidates = [...new Set([...sensitive.offered, ...others])];
    const text = 'No column looks like a protected one. Which holds the groups to compare?';
    return estimated
      ? [estimated]
      : candidates.length > 0
        ? [protectedQuestion(roles, candidates, text)]
        : [];
  }
  const offered = sensitive.offered.filter((column) => !audited.includes(column));
  const text = say`Audit by ${quotedColumns(namesOf(offered))} too?`;
  const offers = [offered.length > 0 && protectedQuestion(roles, offered, text), estimated];
  return offers.filter((offer) => !!offer).map((offer) => ({ ...offer, isOffer: true }));
}

const probabilitiesQuestion = (columns: string[]): Question => ({
  about: 'protected',
  text: say`${quotedColumns(columns)} add up to 1: are they each person’s chances of being in a group?`,
  candidates: columns,
  answers: [{ title: 'Audit by these probabilities', settings: { groupProbabilities: columns } }],
});

/** Asks which of these columns are protected, besides those that are audited already. */
export function protectedQuestion(
  { groupings, count }: Pick<Roles, 'groupings' | 'count'>,
  candidates: Column[],
  text: Message,
  none?: Message,
): Question {
  const audited = namesOf(groupings.flatMap(({ columns }) => columns));
  return whichColumn(candidates, count, {
    about: 'protected',
    text,
    settingsFor: ({ name }) => ({ protected: [...new Set([...audited, name])] }),
    otherwise:
      none === undefined
        ? undefined
        : { title: say`${none}${flagHint('protected', audited.join())}`, settings: { protected: audited } },
  });
}
