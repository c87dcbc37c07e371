import { asking } from '../common/errors';
import { applyChange } from '../options/changes';
import { Column, type TableInput } from './column';
import { DeclaredRoles, restrictionsOf } from './declared';
import { assignFeatureRoles, featuresToLoad } from './features';
import { isLabelPlain, labelToPredict, requireTwoColumns } from './label';
import { namedLike } from './names';
import { type GroupRoles, namesGroup, type Needs, needsGroups, type Roles, VIEWS } from './roles';
import { Survey, toSurvey } from './survey';

const NO_GROUPS: GroupRoles = { taken: [], groupings: [], protected: [] };

/** Loads all that the job needs in one pass over the table, and guesses what the settings leave open. */
export async function resolveRoles(given: TableInput, needs: Needs): Promise<Roles> {
  const chosen = applyChange(given.settings, needs.change ?? {});
  // Loading the code for groups and decisions would slow the trade-off on a small table.
  const model = needs.model && (await import('./model'));
  const forGroups = needsGroups(needs) ? await import('./groups') : undefined;
  const forAudit = needs.prediction && (await import('./outcomes'));
  const output = given.frame.model && (await import('./model-output'));
  const settings =
    model?.withModelRoles(given.frame, chosen, needs.model!) ??
    output?.withModelOutput(given.frame, chosen) ??
    chosen;
  const table = { ...given, settings };

  const declared = new DeclaredRoles(table, namesGroup(chosen));
  const { columns, weight, sums } = declared;
  if (needs.label && !needs.prediction) requireTwoColumns(declared);
  const conditions = restrictionsOf(declared, needs.where);
  await Column.load(
    table,
    [
      ...(needs.everything ? columns : toSurvey(declared, needs)),
      declared.count,
      declared.person,
      ...(forGroups?.groupsToLoad(declared, needs) ?? []),
      ...outcomesToLoad(declared, needs),
      ...featuresToLoad(declared, needs),
      ...(model?.modelInputs(declared, needs.model!) ?? []),
      ...conditions.map(({ column }) => column),
      ...(given.frame.model?.inputs.map((field) => columns[field]) ?? []),
    ],
    [
      ...(forAudit ? forAudit.numericOutcomes(declared, needs) : []),
      ...(forGroups ? declared.weighing.filter((column) => !declared.bits.includes(column)) : []),
    ],
  );
  if (model?.hasNoOutcomes(declared, chosen))
    return resolveRoles({ ...given, settings: { ...given.settings, unlabelled: true } }, needs);

  const survey = new Survey(declared);
  const { count, person } = survey;
  const groups = forGroups?.groupsOf(survey, needs) ?? NO_GROUPS;
  const found = (forAudit ? forAudit.auditedOutcomes : labelToPredict)(survey, needs, groups.taken);
  const { label, prediction, score } = found;
  if (needs.isAdvice && found.questions.length > 0) throw asking(found.questions[0]);
  model?.addModelFacts(declared, label, needs.prediction ? settings : {}, needs.model!);

  const decided = output?.readModelOutput(survey, found);

  const isAsked = needs.groups && needs.groups !== 'if-any' && needs.standard !== 'll144';
  const about = isAsked && (await import('./group-questions'));
  const roles = { ...found, ...groups };
  if (forAudit && prediction) roles.prediction = await forAudit.withUnreached(prediction, declared, needs);
  const listsValues = [chosen, ...Object.values(chosen.columns ?? {})].some(
    (each) => 'missing' in each || 'didNotSay' in each,
  );
  const grouped = groups.groupings.flatMap((role) => role.columns);
  return {
    ...roles,
    modelClasses: decided?.classes,
    unmatched: [
      ...(listsValues ? (await import('./unmatched')).unmatchedNotices(chosen, columns, grouped) : []),
      ...(decided?.notices ?? []),
    ],
    columns,
    count,
    person,
    weight,
    sums,
    conditions,
    settings,
    find: (name, option) => declared.find(name, option)!,
    features: !needs.features
      ? []
      : needs.label
        ? assignFeatureRoles(survey, needs, found, groups)
        : (await import('./describing')).describingColumns(survey, found, groups),
    unaudited: about ? about.unauditedGroupings(survey, roles) : [],
    favourable:
      decided?.favourable ??
      settings.favourable ??
      (label ?? prediction ?? score)?.facts.favourable ??
      needs.model?.question.favourable,
    questions: [
      ...found.questions,
      ...survey.questions,
      ...(about ? await about.groupQuestions(survey, roles) : []),
    ],
  };
}

/** Where the names settle the outcomes, no other column need be read for them. */
function outcomesToLoad(declared: DeclaredRoles, needs: Needs): (Column | undefined)[] {
  if (!needs.label && !needs.prediction) return [];
  const { shown: columns, settings } = declared;
  const label = declared.named('label', !(needs.prediction && settings.unlabelled));
  const labels = label ? [label] : columns.filter((column) => column.suggests('label'));
  const hasLabel = isLabelPlain(declared) || (needs.prediction && settings.unlabelled);
  if (!needs.prediction) return hasLabel ? labels : declared.readable(needs);

  const predictions = [
    declared.named('prediction') ?? columns.filter((column) => column.suggests('prediction')),
  ].flat();
  const views = VIEWS.map((view) => declared.named(view, !!needs.views?.includes(view)));
  const isPlain =
    hasLabel &&
    !(declared.table.frame.model && !label && !settings.unlabelled) &&
    (needs.model || declared.named('prediction') || namedLike('prediction', columns).length > 0);
  const others = isPlain
    ? []
    : [
        ...declared.readable(needs),
        ...columns.filter(
          (column) =>
            column.suggests('decision') || column.suggests('prediction') || column.suggests('model-score'),
        ),
      ];
  return [...labels, ...predictions, ...views, declared.named('by'), ...others];
}
