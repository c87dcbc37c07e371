import type { Decisions } from '../cohort/cohort';
import { withBins } from '../cohort/features/bins';
import { groupName, lookUpGroup } from '../cohort/groups/crossing';
import type { Groups } from '../cohort/groups/groups';
import { readGroupColumn } from '../cohort/groups/reports';
import { FRACTION, unitOf } from '../cohort/model-reading';
import { cutScores } from '../cohort/outcomes/decisions';
import { bitsOf } from '../cohort/outcomes/label';
import { headcountByCategory } from '../cohort/people/by-person';
import { wholePart } from '../cohort/people/parts';
import type { People } from '../cohort/people/people';
import { CROWD } from '../common/crowd';
import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedColumns, quotedValue, say } from '../common/message';
import type { Notice } from '../common/notice';
import { type Monitor, unwatched } from '../common/progress';
import { plural } from '../common/words';
import { type Declaration, declaredBy } from '../options/declaration';
import { sumsTo } from '../roles/checksum';
import type { Column } from '../roles/column';
import { askAboutNoise, isNoiseOpen } from '../roles/open-noise';
import { privatizationOf } from '../roles/privatization';
import type { ModelRoles, Roles } from '../roles/roles';
import { firstReports } from '../stats/channels/reports';
import { bareName } from '../table/names';
import { attributeOf, type Categories, foldCase } from '../table/values/categories';
import { quantityKey, isPlaceholder, ZERO_PADDED } from '../table/values/numbers';
import { type Bins, readRange } from '../table/values/ranges';
import { rejectDoubt } from '../table/values/number-columns';
import { renamed } from '../table/values/recode';
import type { Attribute } from '../table/values/variable';
import { probabilities, treeInputs } from './classifiers/mixture';
import type { Base, Model } from './files/model';
import { decisionsToAudit, finalChances, type Fit, reordered } from './fit';
import type { Design } from './learners/design';
import { encoder } from './learners/encoding';
import type { KeyOf } from './learners/learner';
import { treeScorer } from './learners/trees/scoring';
import { BLOCK_ROWS } from './learners/trees/sums';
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
  return !!checksum && sumsTo(checksum.value, checksum.columns.map(find), roles.count);
}

export interface Applied extends Fit {
  notices: Notice[];
  /** For a model that reads the group: each person's position in its groups, or their number for one who did not report. */
  groups?: { reports: Uint32Array; notices: Notice[] };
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
    ? finalChances(fit, modelReports(model, roles, people)!.reports)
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

function baseChances(
  base: Base,
  roles: Roles,
  people: People,
  monitor: Monitor,
): Pick<Applied, 'chances' | 'scores' | 'notices'> {
  const sourceOf = ({ column }: { column: string }): Column => roles.find(column, 'model');
  if ('column' in base) {
    const source = sourceOf(base);
    if (base.kind === 'values') {
      const column = source.outcomes();
      // Those with no decision are not among the people.
      const sides = column.values.map((value) =>
        value === ''
          ? 0
          : [base.zeros, base.ones].findIndex((some) => some.map(column.keyOf).includes(column.keyOf(value))),
      );
      rejectValue(source, column, sides.indexOf(-1), 'a prediction that the model knows');
      return { chances: bitsOf({ column, sides: Uint8Array.from(sides) }, people), notices: [] };
    }
    const { chances, scores } = cutScores(source, people, base);
    return { chances, scores: Float64Array.from(people.rows, (row) => scores![row]), notices: [] };
  }

  const columns = base.encoding.map(sourceOf);
  const levels = base.encoding.flatMap((feature) => ('levels' in feature ? feature.levels : []));
  const codes = new Set(levels.filter((level) => ZERO_PADDED.test(level)));
  const keyOf = (text: string): string =>
    (codes.has(text) ? text : quantityKey(text)) ?? foldCase(text, roles.settings.caseSensitive);
  const unseen: string[] = [];
  const features = base.encoding.map((feature, at) => {
    const column = inTrainedRanges(columns[at].values(), feature);
    const bins = feature.kind === 'category' ? feature.bins : undefined;
    if (feature.kind === 'number' || bins) rejectDoubt(column);
    if ((feature.kind === 'number' || bins) && !column.numbers) {
      const isText = (value: string): boolean => !isPlaceholder(value) && !quantityKey(value);
      rejectValue(columns[at], column, column.values.findIndex(isText), 'a number');
    }
    const attribute = inBins(column, people, bins);
    // Trees have a side for every blank in a column of numbers.
    if (!('levels' in feature)) return attribute;
    const known = new Set(feature.levels.map(keyOf));
    const isNew = (value: string, category: number): boolean =>
      !(feature.kind === 'number' && Number.isFinite(attribute.numbers?.[category])) &&
      !known.has(keyOf(value));
    if (attribute.categories.some(isNew)) unseen.push(feature.column);
    return attribute;
  });
  const inputsOf =
    base.kind === 'trees' ? treeEncoder(base, features, keyOf) : encoder(base.encoding, features, keyOf);
  const { rows } = wholePart(people.rows.length);
  const chances = new Float64Array(rows.length);
  for (let from = 0; from < rows.length; from += BLOCK_ROWS) {
    monitor({ stage: 'Applying the model', fraction: from / rows.length });
    chances.set(probabilities(base.mixture, inputsOf(rows.subarray(from, from + BLOCK_ROWS))), from);
  }
  const message =
    base.kind === 'trees'
      ? say`The model does not know some values of ${quotedColumns(unseen)}, so it treats them as rare ones.`
      : say`The model has no weight for some values of ${quotedColumns(unseen)}, so they count for nothing.`;
  return {
    chances,
    notices: unseen.length > 0 ? [{ code: 'unseen-values', message }] : [],
  };
}

/** A model of a minimized table knows ranges, such as "30 to <40", where new rows hold the numbers themselves. */
function inTrainedRanges(
  column: Categories,
  feature: { kind: string; levels?: string[]; bins?: Bins },
): Categories {
  const levels = feature.kind === 'category' && !feature.bins ? (feature.levels ?? []) : [];
  const ranges = levels.flatMap((level) => (readRange(level) ? [{ level, ...readRange(level)! }] : []));
  if (!column.numbers || ranges.length === 0) return column;
  rejectDoubt(column);
  const numberOf = new Map(column.values.map((value, category) => [value, column.numbers![category]]));
  return renamed(column, (value) => {
    const number = levels.includes(value) ? NaN : numberOf.get(value)!;
    return ranges.find(({ from, under }) => from <= number && number < under)?.level ?? value;
  });
}

function treeEncoder(
  { label, reports, correction }: Extract<Base, { kind: 'trees' }>,
  features: Attribute[],
  keyOf: KeyOf,
): (rows: Uint32Array) => Design {
  const score = treeScorer([label, ...reports], features, keyOf);
  return (rows) => {
    const [labels, ...others] = score(rows);
    return treeInputs(labels, others, correction);
  };
}

function inBins(column: Categories, people: People, bins?: Bins): Attribute {
  return bins ? withBins(attributeOf(column, people), bins) : attributeOf(column, people);
}

function rejectValue(source: Column, column: Categories, category: number, wanted: string): void {
  if (category < 0) return;
  throw new UserError(
    'bad-value',
    say`${quotedValue(column.values[category])} in ${quotedColumn(column.name)} is not ${wanted}.`,
    'Correct it, or remove the row.',
    source.placeOfValue(column, category),
  );
}

/** A model names no true group of under five people, so those of a group that it lacks did not report. */
function withoutRareStrangers(read: Attribute, column: Column, known: string[], people: People): Attribute {
  const { keyOf } = column.values();
  const [keys, held] = [new Set(known.map(keyOf)), headcountByCategory(read, people)];
  const isKept = (value: string, at: number): boolean => keys.has(keyOf(value)) || held[at] >= CROWD;
  return { ...read, categories: read.categories.map((value, at) => (isKept(value, at) ? value : '')) };
}

function modelReports(model: Model, roles: Roles, people: People): Applied['groups'] {
  const parts = model.groupColumns.map(({ column: name, categories, epsilon, bins, matrix }, _, all) => {
    const column = roles.find(name, 'model');
    const flags = (all.length === 1 && declaredBy(roles.settings)) || {};
    if (isNoiseOpen(column, flags)) throw askAboutNoise(column, all.length === 1 ? {} : undefined);
    const privatization = { ...privatizationOf(column, flags), categories };
    const read = inBins(column.values(), people, bins);
    const variable =
      epsilon === null && !matrix ? withoutRareStrangers(read, column, categories, people) : read;
    const part = readGroupColumn(
      column,
      { variable, privatization, didNotSay: column.facts.didNotSay },
      people,
    );
    const rounded = (rows?: number[][]): string => String(rows?.flat().map((chance) => chance.toFixed(4)));
    if (
      part.response.design === 'unary' ||
      rounded(matrix) !== rounded('matrix' in part.response ? part.response.matrix : undefined)
    ) {
      throw new UserError(
        'other-channel',
        say`This model was fitted to reports of another design than is declared for ${quotedColumn(column.name)}.`,
        say`Collect the column as in training, and declare that${flagHint('design')}.`,
        column.placeOf(),
      );
    }
    const found = part.response.epsilon;
    if (found === (epsilon ?? Infinity) || Math.abs(found - (epsilon ?? Infinity)) < 1e-6) return part;
    const holds = (value: number): string => (value === Infinity ? 'true values' : `reports at ε = ${value}`);
    throw new UserError(
      'other-channel',
      say`This model was fitted to ${holds(epsilon ?? Infinity)}, but ${quotedColumn(column.name)} is declared to hold ${holds(found)}.`,
      say`Privatize the column as in training, or declare its ε${flagHint('epsilon')}.`,
      column.placeOf(),
    );
  });
  const groupByName = new Map(model.groups.map((name, group) => [name, group]));
  const reports = people.rows.map(
    (_, at) =>
      groupByName.get(groupName(parts.map((part) => part.names[part.reports[at]] ?? ''))) ??
      model.groups.length,
  );
  const without = reports.filter((group) => group === model.groups.length).length;
  const message = `In ${plural(without, 'row')} there is no group that the model knows, so they are decided without one.`;
  return { reports, notices: without > 0 ? [{ code: 'no-report', message }] : [] };
}
