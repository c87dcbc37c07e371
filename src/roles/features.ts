import type { Facts } from '../options/settings';
import { peopleByCategory, type Variable } from '../table/values/variable';
import { holdsCodes } from './codes';
import type { Column, Role } from './column';
import type { DeclaredRoles } from './declared';
import { isNamedAsId } from './identifiers';
import type { GroupRoles, Needs, OutcomeRoles } from './roles';
import { STANDING, standingOf } from './standing';
import type { Survey } from './survey';

/** The columns that may be features. A protected one that is left out is still needed, for the figures by group. */
export function featuresToLoad(declared: DeclaredRoles, needs: Needs): Column[] {
  if (!needs.features) return [];
  const excluded = declared.listed('exclude') ?? [];
  const usable = declared.listed('features') ? declared.chosenFeatures() : declared.columns;
  return [
    ...usable.filter((column) => !excluded.includes(column) && !declared.weighing.includes(column)),
    ...askedFor(declared, needs),
  ];
}

const askedFor = (declared: DeclaredRoles, { features }: Needs): Column[] =>
  Array.isArray(features) ? features.map((name) => declared.find(name, 'set')!) : [];

/** Gives each column that has no other role that of a feature, or the reason why it is none. */
export function assignFeatureRoles(
  survey: Survey,
  needs: Needs,
  { label, prediction }: OutcomeRoles,
  { groupings }: GroupRoles,
): Column[] {
  const { declared, count, person, outputs, rowNumbers } = survey;
  const { columns, weighing } = declared;
  const [listed, excluded = [], kept = []] = [
    declared.listed('features'),
    declared.listed('exclude'),
    declared.listed('keep', false),
  ];
  const asked = askedFor(declared, needs);
  const chosen = listed ?? (asked.length > 0 && !asked.includes(label!) ? asked : undefined);
  const isTrained = needs.label === 'sides';
  // A model that we train does not read the group that it is trained for, whatever the settings list.
  const groups = groupings
    .slice(0, isTrained ? 1 : 0)
    .flatMap(({ columns, trueGroup }) => [...columns, trueGroup]);
  const isDecided = (column: Column): boolean =>
    standingOf(column) === STANDING.decision && (isTrained || standingOf(label!) > STANDING.decision);
  const isLater = (column: Column): boolean =>
    isTrained && standingOf(label!) === STANDING.decision && standingOf(column) >= STANDING.event;

  function roleOf(column: Column): [Role, string] {
    if (groups.includes(column)) return ['protected', 'it is the group'];
    if (column === declared.weight) return ['weight', 'you said so'];
    if (excluded.includes(column) || weighing.includes(column)) return ['excluded', 'you said so'];
    if (column.facts.feature) return ['feature', 'you said so'];
    if (chosen) return [chosen.includes(column) ? 'feature' : 'excluded', 'you said so'];
    if (column.isPrivatized) return ['privatized', 'it is privatized'];
    if (kept.includes(column)) return ['feature', 'you said so'];
    if (!declared.shown.includes(column)) return ['excluded', 'the sheet hides it'];
    if (outputs.includes(column)) return ['prediction', 'its name says that a model gave it'];
    if (isDecided(column)) return ['prediction', 'it says what was decided'];
    if (isLater(column)) return ['prediction', 'it is an outcome'];
    return rowNumbers.includes(column) ? ['index', 'it numbers the rows'] : ['feature', ''];
  }

  for (const column of columns.filter((each) => ![label, prediction, count, person].includes(each))) {
    const [role, why] = roleOf(column);
    const isSaid = !!chosen || column.facts.feature || [...excluded, ...weighing].includes(column);
    Object.assign(column, {
      role,
      basis: isSaid ? 'declared' : 'evident',
      why: column.why || why,
      isKept: kept.includes(column),
    });
  }
  return columns.filter(({ role }) => role === 'feature');
}

/** What is known of a feature besides its values. */
export interface FeatureTraits {
  facts: Facts;
  /** Whether the user named it as one. */
  isChosen: boolean;
  /** Unless the user named it as a feature, or as one to keep. */
  sensitivity?: Column['sensitivity'];
  /** Whether its name or its values sound like an outcome. */
  isOutcomeLike: boolean;
  /** Whether its numbers are codes, between which there is no "below". */
  isCode: boolean;
}

export function traitsOf(column: Column): FeatureTraits {
  const isChosen = column.basis === 'declared';
  return {
    facts: column.facts,
    isChosen,
    sensitivity: isChosen || column.isKept ? undefined : column.sensitivity,
    isOutcomeLike: standingOf(column) >= STANDING.event,
    isCode: holdsCodes(column),
  };
}

/** Whether, among 20 people or more, over 90% have a value of their own. */
export function isIdentifier(
  variable: Variable,
  { counts, total }: { counts?: Float64Array; total: number },
): boolean {
  if (total < 20 || variable.categories.length * 10 <= total * 9) return false;
  return peopleByCategory(variable, counts).filter((people) => people === 1).length * 10 > total * 9;
}

/** Numbers that measure something, as against those that are named as ids, run in order, or fill their range. */
export function isMeasure(column: Column, numbers?: Float64Array): boolean {
  if (!numbers || column.suggests('id') || holdsCodes(column)) return false;
  if (!numbers.every(Number.isInteger)) return true;
  if (isNamedAsId(column)) return false;
  const sorted = numbers.toSorted();
  return (
    sorted.at(-1)! - sorted[0] > 2 * numbers.length && !sorted.every((value, at) => value === numbers[at])
  );
}
