import { namesOf } from '../common/words';
import { applyChange } from '../options/changes';
import { Column, type TableInput } from './column';
import { DeclaredRoles, restrictionsOf } from './declared';
import { featureColumns } from './features';
import { labelToPredict } from './label';
import { namesGroup, type Needs, needsGroups, type PendingGroups, type Question, type Roles } from './roles';

const NO_GROUPS: PendingGroups = { taken: [], toLoad: [], settle: () => ({ groupings: [], protected: [] }) };

/** Guesses what the settings leave open, and loads all that the job needs in one pass over the table. */
export async function resolveRoles(given: TableInput, needs: Needs): Promise<Roles> {
  const chosen = applyChange(given.settings, needs.change ?? {});
  // Loading the code for groups and decisions would slow the trade-off on a small table.
  const model = needs.model && (await import('./model'));
  const settings = model?.withModelRoles(given.frame, chosen, needs.model!) ?? chosen;
  const table = { ...given, settings };
  const declared = new DeclaredRoles(table);
  const { columns, count, person, weight, sums } = declared;
  const groups = needsGroups(needs) ? (await import('./groups')).groupColumns(declared, needs) : NO_GROUPS;
  const outcomes = needs.prediction
    ? (await import('./outcomes')).auditedOutcomes(declared, needs, groups.taken)
    : labelToPredict(declared, needs, groups.taken);
  const features = featureColumns(declared, needs);
  const conditions = restrictionsOf(declared, needs.where);
  const inputs = model?.modelInputs(declared, needs.model!) ?? [];
  await Column.load(
    table,
    [
      ...(needs.everything ? columns : []),
      count,
      person,
      ...groups.toLoad,
      ...outcomes.toLoad,
      ...features.toLoad,
      ...inputs,
      ...conditions.map(({ column }) => column),
    ],
    [
      ...outcomes.numeric,
      ...(needsGroups(needs) ? declared.weighing.filter((column) => !declared.bits.includes(column)) : []),
    ],
  );

  const found = outcomes.settle();
  model?.addModelFacts(declared, found.label, needs.prediction ? settings : {}, needs.model!);
  const { label, prediction, score } = found;
  const grouped = groups.settle(found);
  const find = (name: string, option: string): Column => declared.find(name, option)!;
  const roles = { columns, find, count, person, weight, sums, conditions, settings, ...found, ...grouped };
  return {
    ...roles,
    features: features.settle(roles, groups.taken),
    favourable:
      settings.favourable ??
      (label ?? prediction ?? score)?.facts.favourable ??
      needs.model?.question.favourable,
    questions: await openQuestions({ ...table, settings: chosen }, roles, needs),
  };
}

async function openQuestions(
  table: TableInput,
  roles: Omit<Roles, 'questions' | 'features'>,
  needs: Needs,
): Promise<Question[]> {
  const { columns, label, prediction, count, groupings, shares } = roles;
  const isGroupOpen = needs.groups === 'each' && !namesGroup(table.settings) && needs.standard !== 'll144';
  const lacksGroup = needs.prediction && needs.groups && !needs.label && groupings.length === 0 && !shares;
  const spare = count ? [] : columns.filter((column) => column !== label && column !== prediction);
  const questions: Question[] = [
    {
      about: 'protected',
      candidates: isGroupOpen ? namesOf(columns.filter((each) => each.suggests('sensitive'))) : [],
    },
    {
      about: 'probabilities',
      candidates: (lacksGroup && (await (await import('./probabilities')).likelyProbabilities(table))) || [],
    },
    // Such a name may as well be a trait's, so it is never taken for the count unasked.
    { about: 'count', candidates: namesOf(spare.filter((column) => column.suggests('count'))).reverse() },
    { about: 'weight', candidates: count?.suggests('weight') ? [count.name] : [] },
  ];
  return questions.filter(({ candidates }) => candidates.length > 0);
}
