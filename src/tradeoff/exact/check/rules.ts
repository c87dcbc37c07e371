import type { Feature } from '../../../cohort/features/bins';
import { UserError } from '../../../common/errors';
import {
  type Message,
  quotedColumn,
  quotedColumns,
  quotedValue,
  quotedValues,
  say,
} from '../../../common/message';
import { lookUpField } from '../../../table/names';
import { foldCase } from '../../../table/values/categories';
import { quantityOf } from '../../../table/values/numbers';
import type { Recode } from '../../../table/values/recode';
import { addFractions, formatFraction, type Fraction, fraction, parseFraction } from '../fraction';
import type { FeatureSet } from '../results';
import { type Classifier, CLASSIFIER_REMEDY, type Says, type When } from './classifier-file';

export interface ClassifierRule<Outcome> {
  fits(row: number): boolean;
  outcome: Outcome;
}

/** A classifier's rules, in the terms of one table. An answer is a chance for each label's code. */
export interface Rules {
  answers: Map<string, { set: FeatureSet; rules: ClassifierRule<Map<number, Fraction>>[] }>;
  asks: ClassifierRule<FeatureSet>[];
}

export const faulty = (message: Message): UserError =>
  new UserError('bad-classifier', message, CLASSIFIER_REMEDY);

type Recoded = Feature & { facts?: { recode?: Recode } };

export function compileRules({ answers, asks }: Classifier, features: Recoded[], label: Feature): Rules {
  const names = features.map(({ name }) => name);
  const indexOf = (name: string): number => {
    const index = lookUpField({ names }, name);
    if (index < 0)
      throw faulty(
        say`The classifier names ${quotedColumn(name)}, but the features are ${quotedColumns(names)}.`,
      );
    return index;
  };
  const setOf = (some: string[]): FeatureSet => [...new Set(some.map(indexOf))].sort((a, b) => a - b);
  const fitsOf = (when: When = {}): ClassifierRule<unknown>['fits'] => {
    const tests = Object.entries(when).map(([name, wanted]) => ({
      codes: features[indexOf(name)].codes,
      accepts: accepted(features[indexOf(name)], wanted),
    }));
    return (row) => tests.every(({ codes, accepts }) => accepts[codes[row]]);
  };

  const compiled: Rules['answers'] = new Map();
  for (const { sees, when, says } of answers) {
    const set = setOf(sees);
    const unseen = Object.keys(when ?? {}).find((name) => !set.includes(indexOf(name)));
    if (unseen !== undefined)
      throw faulty(say`An answer depends on ${quotedColumn(unseen)}, which it does not see.`);
    if (!compiled.has(set.join())) compiled.set(set.join(), { set, rules: [] });
    compiled.get(set.join())!.rules.push({ fits: fitsOf(when), outcome: chancesOf(says, label) });
  }
  return {
    answers: compiled,
    asks: asks.map((ask) => ({ fits: fitsOf(ask.when), outcome: setOf(ask.for) })),
  };
}

/** An exact spelling wins, so that values kept apart by their case stay apart. */
function codeOf(
  { categories, numbers }: Pick<Feature, 'categories' | 'numbers'>,
  typed: string | number | boolean,
): number {
  const text = String(typed).trim();
  const keyOf = (value: string): string => (numbers && quantityOf(value, '.')?.number) ?? foldCase(value);
  return categories.includes(text) ? categories.indexOf(text) : categories.map(keyOf).indexOf(keyOf(text));
}

/** A rule about a value that is gone would fit nobody, and give no sign of it. */
function rejectRecoded({ name, facts }: Recoded, typed: string | number | boolean): void {
  const [renamed] =
    Object.entries(facts?.recode ?? {}).find(
      ([, olds]) => codeOf({ categories: olds.map(String) }, typed) >= 0,
    ) ?? [];
  if (renamed === undefined) return;
  throw faulty(
    say`The classifier names ${quotedValue(String(typed))} in ${quotedColumn(name)}, which the settings recode as ${quotedValue(renamed)}.`,
  );
}

function accepted(feature: Recoded, wanted: When[string]): boolean[] {
  if (typeof wanted !== 'object' || Array.isArray(wanted)) {
    const codes = [wanted].flat().map((value) => codeOf(feature, value));
    [wanted].flat().forEach((value, at) => codes[at] < 0 && rejectRecoded(feature, value));
    return feature.categories.map((_, code) => codes.includes(code));
  }
  if (!feature.numbers)
    throw faulty(
      say`A range is given for ${quotedColumn(feature.name)}, which is binned or not a column of numbers.`,
    );
  const { from = -Infinity, below = Infinity } = wanted;
  return Array.from(feature.numbers, (number) => number >= from && number < below);
}

function chancesOf(says: Says, label: Feature): Map<number, Fraction> {
  const chances = new Map<number, Fraction>();
  for (const [name, chance] of typeof says === 'object'
    ? Object.entries(says)
    : [[String(says), 1] as const]) {
    const code = codeOf(label, name);
    if (code < 0)
      throw faulty(
        say`The classifier says ${quotedValue(name)}, but the labels are ${quotedValues(label.categories)}.`,
      );
    chances.set(code, addFractions(parseFraction(chance), chances.get(code) ?? fraction(0)));
  }
  const total = formatFraction([...chances.values()].reduce(addFractions, fraction(0)));
  if (total !== '1')
    throw faulty(`The probabilities of one answer add up to ${total}, not 1. Write thirds as "1/3".`);
  return chances;
}
