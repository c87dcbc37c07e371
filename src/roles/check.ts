import { asking, UserError } from '../common/errors';
import { flagHint, type Message, quotedColumn, say } from '../common/message';
import { orNested } from '../table/names';
import { twoRoles } from './declared';
import { questionAbout } from './questions';
import type { Needs, Roles } from './roles';

/** Refuses roles that are missing or that clash. A control may still show them, so resolving them does not. */
export function checkRoles(roles: Roles, needs: Needs): void {
  const { label, prediction, score, amount, against, count, weight, groupings } = roles;
  const isTraining = needs.label === 'sides';
  if (roles.sums && (isTraining || needs.answers)) throw needsRows(isTraining ? 'Training' : 'An estimate');
  if (isTraining && groupings.length === 0)
    throw noGroup(roles, say`Choose the one to be fair to${flagHint('group')}.`);
  const named = groupings.filter(({ basis }, at) => at === 0 || basis === 'declared');
  const groups = [
    ...new Set(named.flatMap(({ columns, bits, probabilities }) => [...columns, ...bits, ...probabilities])),
  ];
  if (!needs.prediction) {
    if (!isTraining || !(groups.includes(label!) || label!.facts.bins)) return;
    const message = say`${quotedColumn(label!.name)} is the group, or is binned, so it cannot be the label.`;
    throw new UserError('bad-label', message, 'Choose another label.');
  }
  const taken = [...groups, label, count, roles.person, weight];
  const shared =
    [prediction, score].find((column) => column && taken.includes(column)) ??
    [amount].find((column) => column && column !== label && taken.includes(column)) ??
    taken.find((column, at) => column && taken.indexOf(column) !== at);
  if (shared)
    throw twoRoles(
      shared,
      'The group, the prediction, the label, the count, the person and the weight must be different columns.',
    );
  if (!prediction && !needs.model && (against || !(score ?? amount))) {
    const [what, holding] =
      needs.prediction === 'score' ? ['score', 'scores'] : ['prediction', 'decisions or scores'];
    const remedy = say`Choose the column with the model’s ${holding}${flagHint('prediction')}.`;
    throw new UserError(
      'no-prediction',
      `No column is named like a ${what}.`,
      orNested(roles.columns[0].frame, remedy),
    );
  }
  if (roles.by && roles.by === count) throw strataTaken(count);
  const control = roles.controls?.find((each) =>
    [prediction, amount, count, weight, ...groupings.flatMap(({ bits }) => bits)].includes(each),
  );
  if (control)
    throw twoRoles(
      control,
      'A control must be another column than the decision, the amount, the group, the count and the weight.',
    );
  if (isTraining && !label)
    throw new UserError('no-label', 'Post-processing needs a label.', say`Choose one${flagHint('label')}.`);
}

/** Asks which column holds the groups, if any could. */
export function noGroup(roles: Roles, remedy: Message): UserError {
  const question = questionAbout(roles, 'protected');
  return question
    ? asking(question, 'no-group')
    : new UserError(
        'no-group',
        'No column looks like a protected one.',
        orNested(roles.columns[0].frame, remedy),
      );
}

export const strataTaken = (column: { name: string }): UserError =>
  twoRoles(column, 'The strata must be another column than the group, the prediction and the count.');

/** `job` begins a sentence. */
export function needsRows(job: string): UserError {
  return new UserError(
    'needs-rows',
    `${job} needs each person’s own weight and probabilities, and this table holds their sums.`,
    'Use the table that it was summed from, or a sample of that.',
  );
}
