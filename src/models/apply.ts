import type { Decisions } from '../cohort/cohort';
import { lookUpGroup } from '../cohort/groups/crossing';
import type { Groups } from '../cohort/groups/groups';
import { FRACTION, unitOf } from '../cohort/model-reading';
import type { People } from '../cohort/people/people';
import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Notice } from '../common/notice';
import { type Monitor, unwatched } from '../common/progress';
import type { Declaration } from '../options/declaration';
import { matchesChecksum } from '../roles/checksum';
import type { Column } from '../roles/column';
import type { ModelRoles, Roles } from '../roles/roles';
import { firstReports } from '../stats/channels/reports';
import { bareName } from '../table/names';
import { baseChances } from './base-chances';
import type { Model } from './files/model';
import { decisionsToAudit, finalChances, type Fit, reordered } from './fit';
import { type ModelReports, modelReports } from './model-reports';
import { checkScale, scoreColumnOf } from './scores/scale';

export function modelRoles(model: Model): ModelRoles {
  const { base, postProcessing, groupColumns, label, reading, question, criterion } = model;
  const read = [...('encoding' in base ? base.encoding : [base]), ...(postProcessing ? groupColumns : [])];
  const spread = groupColumns.flatMap(({ setting, categories }) => (setting ? [[setting, categories]] : []));
  const group = groupColumns.filter(({ setting }) => !setting).map(({ column }) => column);
  const score = scoreColumnOf(model);
  return {
    inputs: read.map(({ column }) => column),
    label,
    groups: { group, ...Object.fromEntries(spread) },
    bins: groupColumns.flatMap(({ column, bins }) => (bins ? [[column, bins] as const] : [])),
    reading,
    question: { ...question, trainedFor: criterion },
    facts: factsOf(model),
    required: score === undefined ? (base.kind === 'values' ? { prediction: base.column } : {}) : { score },
  };
}

/** A file that lists none by column tells them by its groups, and cannot say whether a header declared their noise. */
function factsOf({ training, groupColumns, question }: Model): ModelRoles['facts'] {
  const own = groupColumns.filter(({ setting }) => !setting);
  const noisy = own.flatMap(({ column, epsilon, matrix, categories }): [string, Declaration][] =>
    matrix ? [[column, { matrix, categories }]] : epsilon === null ? [] : [[column, { epsilon, categories }]],
  );
  const privatized = training.privatized ? Object.entries(training.privatized) : noisy;
  const refusals = training.didNotSay
    ? Object.entries(training.didNotSay)
    : own.flatMap(({ column }) => (question?.didNotSay ? [[column, question.didNotSay] as const] : []));
  return [
    ...privatized.map(([column, maybePrivatized]) => [column, { maybePrivatized }] as const),
    ...refusals.map(([column, didNotSay]) => [column, { didNotSay }] as const),
  ];
}

/** Whether the table holds the rows that the model was trained on, in the columns that say nothing of the groups. */
export function isTrainedOn({ training: { checksum } }: Model, roles: Roles): boolean {
  const find = (name: string): Column => roles.find(name, 'model');
  return !!checksum && matchesChecksum(checksum.value, checksum.columns.map(find), roles.count);
}

export interface Applied extends Fit {
  notices: Notice[];
  /** For a model that reads the group. */
  groups?: ModelReports;
}

/** Everyone's chance of a 1 from the base classifier. */
export function applyModel(model: Model, roles: Roles, people: People, monitor: Monitor): Applied {
  const { base, postProcessing } = model;
  for (const [name, unit] of Object.entries(model.reading.units ?? {}))
    rejectOtherUnit(roles.find(name, 'model'), unit);
  const score = scoreColumnOf(model);
  const far = score === undefined ? [] : checkScale(model, roles.find(score, 'model'), people);
  const { notices, ...fit } = baseChances(base, roles, people, monitor);
  return {
    ...fit,
    notices: [...far, ...notices],
    base,
    postProcessing,
    groups: postProcessing ? modelReports(model, roles, people) : undefined,
  };
}

/** Everyone's chance of a final 1, for columns that have been checked already. */
export function chancesOf(model: Model, roles: Roles, people: People): Float64Array {
  const { base, postProcessing } = model;
  const fit = { ...baseChances(base, roles, people, unwatched), base, postProcessing };
  return postProcessing
    ? finalChances(fit, modelReports(model, roles, people).reports)
    : Float64Array.from(fit.chances);
}

/** A sheet holds 68.9% as 0.689. Other numbers are the same with their sign or without. */
function rejectOtherUnit(column: Column, trained: string): void {
  const units = [unitOf(column.values()) ?? trained, trained];
  if (units[0] === trained || (units.includes(FRACTION) && !units.includes('%'))) return;
  const [given, wanted] = units.map((unit) => (unit === FRACTION ? 'fractions' : `numbers in ${unit}`));
  throw new UserError(
    'other-unit',
    say`${quotedColumn(column.name)} has ${given}, and the model was trained on ${wanted}.`,
    'Write them as they were in training, or train again.',
    column.placeOf(),
  );
}

/** For an audit. A model's decisions are its probabilities, with no draw, and a two-step model's are never inverted. */
export function modelDecisions(
  model: Model,
  roles: Roles,
  people: People,
  groupings: Groups[],
  monitor: Monitor,
): Decisions {
  const fit = applyModel(model, roles, people, monitor);
  const names: [string, string] = [model.label.negative, model.label.positive];
  const about = {
    kind: 'decisions',
    name: 'the model’s prediction',
    names,
    forecasts: names,
    notices: fit.notices,
  } as const;
  if (!fit.groups) return { ...about, chances: fit.chances };
  const { reports } = fit.groups;
  const read = model.groupColumns.map(({ column }) => bareName(roles.find(column, 'model').name));
  // Any other column's noise is not the noise that the model reads.
  const isRead = ({ channel, columns }: Groups): boolean =>
    !channel.isPlain && columns.some(({ name }) => read.includes(name));
  const seenBy = (groups: Groups): Decisions => ({
    ...about,
    ...(isRead(groups) ? byReport(model, fit, groups) : { chances: finalChances(fit, reports) }),
  });
  const noisy = groupings.find(isRead);
  return noisy ? { ...seenBy(noisy), seenBy } : seenBy(groupings[0]);
}

function byReport(model: Model, fit: Fit, groups: Groups): ReturnType<typeof decisionsToAudit> {
  const order = groups.names.map((name) => lookUpGroup(model.groups, name));
  if (order.includes(-1) || order.length !== model.groups.length) {
    throw new UserError(
      'other-groups',
      'A model that reads the group can be audited on a privatized column only by the groups that it was trained for.',
      say`Choose no group column${flagHint('group')}, and declare the same categories.`,
    );
  }
  const inOrder = { ...fit, postProcessing: reordered(model.postProcessing, order) };
  return decisionsToAudit(inOrder, firstReports(groups.reports), groups.channel);
}
