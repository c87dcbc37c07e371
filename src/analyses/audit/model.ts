import { type Cohort, labelOf } from '../../cohort/cohort';
import { lookUpGroup } from '../../cohort/group-names';
import { readGroups } from '../../cohort/groups';
import { withOutcomes } from '../../cohort/outcome-column';
import { type Binary, binaryLabel, favourableBit } from '../../cohort/outcomes';
import { groupFields } from '../../cohort/roles';
import { SPREAD_SETTINGS, weighingFields } from '../../cohort/spread-fields';
import { readWeights, weightNotices } from '../../cohort/survey-weights';
import { UserError } from '../../common/errors';
import { flagHint, quotedValue, quotedValues, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { foldCase } from '../../data/categories';
import { readingNotices } from '../../data/columns';
import { lookUpField, optionalField } from '../../data/names';
import { canonicalNumber } from '../../data/numbers';
import type { Value } from '../../data/reading';
import { decisionsToAudit, finalChances, reordered } from '../../learn/model/decisions';
import { parseModel } from '../../learn/model/model';
import { applyModel, withModelReading } from '../../learn/model/scoring';
import type { Settings } from '../../settings/options';
import { firstReports } from '../../stats/channels/reports';
import type { Context } from '../analysis';

/** A model's decisions are its probabilities, with no draw. A two-step model's outputs are never inverted. */
export async function readModelCohort(context: Context, modelText: string): Promise<Cohort> {
  const { frame } = context;
  const model = parseModel(modelText);
  const { positive } = context.settings;
  if (positive !== undefined && !isSameValue(positive, model.label.positive)) {
    throw new UserError(
      'other-positive',
      say`The model counts ${quotedValue(model.label.positive)} as positive, not ${quotedValue(String(positive))}.`,
      say`Choose no positive label${flagHint('positive')}.`,
    );
  }
  const ownGroups = model.groupColumns.filter(({ setting }) => !setting).map(({ column }) => column);
  const ownSpread = model.groupColumns.flatMap(({ setting, categories }) =>
    setting ? [[setting, categories]] : [],
  );
  const isNamed = (['group', ...SPREAD_SETTINGS] as const).some((key) => context.settings[key] !== undefined);
  const settings = {
    ...withModelReading(context.settings, model),
    ...(!isNamed && { group: ownGroups, ...(Object.fromEntries(ownSpread) as Settings) }),
  };
  const input = { ...context, settings };
  const labelField = settings.unlabelled
    ? -1
    : (optionalField(frame, settings, 'label') ?? lookUpField(frame, model.label.column));
  const fields = groupFields(frame, settings);
  const needed = [...fields, ...weighingFields(frame, settings)];
  const base = await applyModel(input, model, labelField < 0 ? needed : [...needed, labelField]);
  const people = { ...base.people, ...readWeights(input, base.columns, base.people) };
  const columns = withOutcomes(base.columns, [labelField], settings);
  const label =
    labelField < 0
      ? undefined
      : labelOf(input, binaryLabel(columns.categories(labelField), model.label.positive), people);
  const groups = readGroups(input, columns, fields, people);

  let decisions: ReturnType<typeof decisionsToAudit> = { chances: base.chances };
  if (model.postProcessing) {
    const { reports } = base.groups!;
    const reported = ownGroups.map((name) => lookUpField(frame, name));
    if (groups.channel.isPlain || !fields.some((field) => reported.includes(field))) {
      // The audited column's noise, if it has any, is not the noise that the model reads.
      decisions = { chances: finalChances(base, reports) };
    } else {
      const order = groups.names.map((name) => lookUpGroup(model.groups, name));
      if (order.includes(-1) || order.length !== model.groups.length) {
        throw new UserError(
          'other-groups',
          'A model that reads the group can be audited on a privatized column only by the groups that it was trained for.',
          say`Choose no group column${flagHint('group')}, and declare the same categories.`,
        );
      }
      const fit = { ...base, postProcessing: reordered(model.postProcessing, order) };
      decisions = decisionsToAudit(fit, firstReports(groups.reports), groups.channel);
    }
  }

  const names: Binary['names'] = [model.label.negative, model.label.positive];
  const notices = [
    ...readingNotices(frame, label ? [label.column] : []),
    ...(label?.notices ?? []),
    ...base.notices,
    ...weightNotices(people),
    ...noticeIf(
      (await context.files.sha256()) === model.training.sha256,
      'trained-on-these-rows',
      'The model was trained on this very file, so its gap here looks smaller than it would on new people.',
    ),
  ];
  const models = [{ name: 'the model’s prediction', names, ...decisions, notices: [] }];
  return {
    ...people,
    label,
    models,
    favourable: favourableOf(settings, label, names),
    groupings: [groups],
    notices,
  };
}

function isSameValue(typed: Value, value: string): boolean {
  const text = String(typed).trim();
  return canonicalNumber(text, '.') === value || foldCase(text) === foldCase(value);
}

function favourableOf({ favourable }: Settings, label: Binary | undefined, names: Binary['names']): 0 | 1 {
  if (label) return favourableBit(favourable, label, undefined);
  if (favourable === undefined || isSameValue(favourable, names[1])) return 1;
  if (isSameValue(favourable, names[0])) return 0;
  throw new UserError(
    'unknown-value',
    say`The model never predicts ${quotedValue(String(favourable))}, so it cannot be favourable.`,
    say`Use one of ${quotedValues(names)}.`,
  );
}
