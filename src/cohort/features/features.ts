import { remembered } from '../../common/cache';
import { unlessRefused, UserError } from '../../common/errors';
import { flagHint, joined, quotedColumn, quotedColumns, quotedValue, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { namesOf } from '../../common/words';
import type { Facts, Settings } from '../../options/settings';
import { askAboutBlanks } from '../../roles/blanks';
import { holdsCodes } from '../../roles/codes';
import type { Column, Role } from '../../roles/column';
import { type FeatureTraits, isIdentifier, isMeasure, traitsOf } from '../../roles/features';
import type { Needs, Roles } from '../../roles/roles';
import { rejectDoubt, rejectDoubtOfMany } from '../../table/values/number-columns';
import { attributeOf, type Categories } from '../../table/values/categories';
import type { Attribute } from '../../table/values/variable';
import type { People } from '../people/people';
import { binned, DEFAULT_BINS, type Feature, wantsBins } from './bins';

/** A label with any number of values, as the trade-off predicts it. */
export interface Classes extends Feature {
  kind: 'classes';
  /** Where they are a model's decisions: its name. To predict them is to agree with it, and not to be right. */
  decidedBy?: string;
}

/**
 * What becomes of a column of many numbers that the settings give no bins: each is a category, they go into the usual
 * bins, or a learner takes them as they are. For `values`, nothing at all is binned or left out.
 */
export type ManyNumbers = 'categories' | 'bins' | 'numbers' | 'values';

/** A column before it is recoded or binned, as a form would get it. */
export type WrittenColumn = Attribute & Pick<Categories, 'mark' | 'unit'>;

export interface Features {
  features: (Feature & FeatureTraits & { written(): WrittenColumn })[];
  /** The columns that would be features, if nearly everyone did not have a value of their own. */
  identifiers: Column[];
  /** The user's own lists. `confirmed` are the fields that they named among the features, or to be kept. */
  choices: Pick<Settings, 'exclude' | 'keep'> & { confirmed: number[] };
  /** The positions of these features, in the file's order. `option` is the one that named them. */
  featureSet(names: string[], option: string): number[];
  notices: Notice[];
}

const inBins = (attribute: Attribute, request: Facts['bins'], { counts, persons }: People): Feature =>
  request === undefined ? attribute : binned(attribute, request, counts, persons);

export function readFeatures(roles: Roles, people: People, numbers: ManyNumbers, needs: Needs): Features {
  const featureOf = (column: Column): Features['features'][number] => {
    if (column.facts.bins !== undefined) rejectDoubt(column.values());
    else if (numbers !== 'categories') rejectDoubtOfMany(column.values());
    const [written, traits] = [attributeOf(column.values(), people), traitsOf(column)];
    // Where each number is a category anyway, a classifier of the user's own may still name a range of codes.
    const attribute =
      traits.isCode && numbers !== 'categories' ? { ...written, numbers: undefined } : written;
    // Bins would hide that a column numbers the people.
    const isAmount = (): boolean => isMeasure(column, attribute.numbers) || !isIdentifier(attribute, people);
    const usual = numbers === 'bins' && wantsBins(attribute) && isAmount() ? DEFAULT_BINS : undefined;
    const request = numbers === 'values' ? undefined : (column.facts.bins ?? usual);
    return {
      ...inBins(attribute, request, people),
      ...traits,
      written: remembered(() => asWritten(column, people)),
    };
  };
  const candidates = roles.features.filter(({ role }) => role !== 'prediction');
  const all = candidates.map(featureOf);
  const identifiers = candidates.filter((column, at) => {
    const isKept = all[at].isChosen || numbers === 'values' || (numbers === 'numbers' && column.isKept);
    return (
      !isKept &&
      !(numbers === 'numbers' && isMeasure(column, all[at].numbers)) &&
      isIdentifier(all[at], people)
    );
  });
  const features = all.filter((_, at) => !identifiers.includes(candidates[at]));
  const featureSet = (names: string[], option: string): number[] =>
    [...new Set(names.map((name) => positionOf(roles, features, name, option)))].sort((a, b) => a - b);
  const found = { features, identifiers, featureSet, choices: choicesIn(roles) };
  if (numbers === 'values') return { ...found, notices: laterNotices(roles) };
  // A score can be mended with no other column.
  if (needs.prediction) {
    const decided = roles.columns.filter(
      (column) => needs.label && column.role === 'prediction' && column !== roles.prediction,
    );
    return { ...found, notices: leftOutNotices(decided, [], []) };
  }
  const measures = identifiers.filter((column) => isMeasure(column, all[candidates.indexOf(column)].numbers));
  const leftOut = leftOutNotices(roles.columns, identifiers, measures);
  if (features.length === 0) {
    const remedy =
      joined(
        leftOut.map(({ message }) => message),
        ' ',
      ) || 'Choose at least one besides the label.';
    throw new UserError('no-features', 'No feature is left.', remedy);
  }
  return { ...found, notices: [...leftOut, ...(numbers === 'numbers' ? [] : binNotices(features))] };
}

function asWritten(column: Column, people: People): WrittenColumn {
  const [written, { values, numbers }] = [column.written(), column.values()];
  // A column may hold numbers only once its words are recoded.
  const mark = numbers && !written.numbers ? written.judge(values).reading?.mark : written.mark;
  return { ...attributeOf(written, people), mark, unit: written.unit };
}

function choicesIn({ settings: { exclude, keep }, features, find }: Roles): Features['choices'] {
  const kept = keep?.map((name) => unlessRefused(() => find(name, 'keep')));
  const confirmed = features.filter((column) => column.basis === 'declared' || kept?.includes(column));
  return { exclude, keep, confirmed: confirmed.map(({ field }) => field) };
}

function positionOf(roles: Roles, features: Feature[], name: string, option: string): number {
  const column = roles.find(name, option);
  const position = features.findIndex(({ field }) => field === column.field);
  if (position >= 0) return position;
  if (option === 'keep') throw cannotBeKept(roles, column);
  const isLabel = column === roles.label;
  throw new UserError(
    'not-a-feature',
    say`${quotedColumn(name)} is ${isLabel ? 'the label' : 'left out'}, so it cannot be in a feature set.`,
    isLabel
      ? 'Choose another label, or another set.'
      : say`Name it among the features${flagHint('features')} to keep it.`,
  );
}

/** Both are the user's choices, so neither gives way until they say which. */
function cannotBeKept({ settings, find, label }: Roles, column: Column): UserError {
  const { keep, exclude, features } = settings;
  const without = (names: string[] = []): string[] | null => {
    const rest = names.filter((name) => unlessRefused(() => find(name, 'keep')) !== column);
    return rest.length > 0 ? rest : null;
  };
  const name = quotedColumn(column.name);
  if (column.role !== 'excluded' || column === label) {
    return new UserError(
      'not-a-feature',
      say`${name} is among the columns that must be kept, but it is the ${column === label ? 'label' : column.role === 'protected' ? 'group' : column.role}, so nothing can be predicted from it.`,
      say`Take it off that list${flagHint('keep')}, or give it another role.`,
      undefined,
      [{ title: 'Take it off that list', settings: { keep: without(keep) } }],
    );
  }
  const named = features && { features: [...(without(features) ?? []), column.name] };
  return new UserError(
    'not-a-feature',
    say`${name} is left out, but it is also among the columns that must be kept.`,
    say`Either stop keeping it${flagHint('keep')}, or stop leaving it out${flagHint(features ? 'features' : 'exclude')}.`,
    undefined,
    [
      { title: 'Leave it out', settings: { keep: without(keep) } },
      { title: 'Keep it', settings: { ...named, exclude: without(exclude) } },
    ],
  );
}

const REASONS: Partial<Record<Role, string>> = {
  index: 'it numbers the rows',
  privatized: 'a privatized column is for the group audit',
  prediction: 'a score, a decision or its outcome is no input',
  identifier: 'over 90% of people have a value of their own, which would single them out',
};

/** A learner reads the `measures` all the same, so it would be false to say that they are simply left out. */
function leftOutNotices(columns: Column[], identifiers: Column[], measures: Column[]): Notice[] {
  const others = columns.filter((column) => !measures.includes(column));
  const unbinned = say`Φ and the verdict leave out ${quotedColumns(namesOf(measures))}: over 90% of people have a number of their own. Bins${flagHint('bins')} would group close ones.`;
  return [
    ...Object.entries(REASONS).flatMap(([role, reason]) => {
      const left = others.filter((column) => roleIn({ identifiers }, column) === role);
      const message = say`Left out ${quotedColumns(namesOf(left))}: ${reason}. Name a column among the features to keep it.`;
      return noticeIf(left.length > 0, role, message);
    }),
    ...noticeIf(measures.length > 0, 'identifier', unbinned),
  ];
}

function laterNotices({ features }: Roles): Notice[] {
  const later = quotedColumns(namesOf(features.filter(({ role }) => role === 'prediction')));
  return noticeIf(
    later,
    'prediction',
    say`Left out ${later}: a decision or an outcome does not describe a person beforehand.`,
  );
}

function binNotices(features: Features['features']): Notice[] {
  const unbinned = quotedColumns(namesOf(features.filter(wantsBins)));
  const automatic = quotedColumns(
    namesOf(features.filter(({ bins, facts }) => bins && facts.bins === undefined)),
  );
  const asCategories = say`Every distinct number in ${unbinned} counts as a category. Bins would group close values.`;
  const grouped = say`The numbers in ${automatic} are grouped into up to ${DEFAULT_BINS} bins each.`;
  return [...noticeIf(unbinned, 'wants-bins', asCategories), ...noticeIf(automatic, 'binned', grouped)];
}

export function readClasses(column: Column, people: People): Classes {
  const label = inBins(attributeOf(column.outcomes(), people), column.facts.bins, people);
  if (label.categories.length > 1) return { ...label, kind: 'classes' };
  askAboutBlanks(column);
  throw new UserError(
    'one-label',
    say`The label ${quotedColumn(label.name)} has only one value, ${quotedValue(label.categories[0])}, so there is nothing to predict.`,
    say`Choose another label${flagHint('label')}, or add rows with another outcome.`,
    column.placeOf(),
  );
}

/** Training corrects for a label's noise, and the trade-off cannot. */
export function classNotices(column: Column, label: Classes, people: People, isCorrected: boolean): Notice[] {
  const name = quotedColumn(label.name);
  const unique = say`Nearly everyone has a label of their own in ${name}. Choose another label, or bin this one.`;
  const noisy = say`${name} is privatized, and this cannot correct for that: its figures describe the reports, not the true values.`;
  return [
    ...noticeIf(column.basis !== 'declared', 'label-guessed', say`The label, ${name}, is a guess.`),
    ...noticeIf(isIdentifier(label, people), 'label-unique', unique),
    ...noticeIf(column.isPrivatized && !isCorrected, 'label-privatized', noisy),
  ];
}

export function coarseAttribute(column: Column, people: People): Feature {
  const attribute = attributeOf(column.values(), people);
  const request =
    column.facts.bins ?? (wantsBins(attribute) && !holdsCodes(column) ? DEFAULT_BINS : undefined);
  return inBins(attribute, attribute.numbers && request, people);
}

/** Each feature's privacy cost: the user's own where they are in force, and otherwise 1. */
export function costsOf({ features }: Features, privacy?: Settings['privacy']): number[] {
  return features.map(({ facts }) => (privacy === 'count' ? 1 : (facts.cost ?? 1)));
}

/** Rounded, so that 0.1 + 0.2 costs the same as 0.3. */
export function costOf(set: number[], costs: number[]): number {
  return Number(set.reduce((sum, feature) => sum + costs[feature], 0).toPrecision(14));
}

export const roleIn = ({ identifiers }: Pick<Features, 'identifiers'>, column: Column): Role =>
  identifiers.includes(column) ? 'identifier' : column.role;
