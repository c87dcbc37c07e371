import type { Option } from './option';
import { type Settings, SETTINGS } from './options';

type Key = keyof typeof SETTINGS;
export type Role = 'label' | 'group' | 'prediction';

/** What became of the original's columns in a copy. */
export interface Fate {
  /** A column's name in the copy, if it is there. */
  nameOf(column: string): string | undefined;
  /** Whether the copy holds other values in it, such as bins or privatized reports. */
  isRewritten(column: string): boolean;
  keeps(role: Role): boolean;
}

type Rule = (value: never, fate: Fate) => unknown;

const always: Rule = (value) => value;
const never: Rule = () => undefined;
const about =
  (role: Role): Rule =>
  (value, fate) =>
    fate.keeps(role) ? value : undefined;
/** A role goes with all of its columns, or not at all. */
const role: Rule = (value: string | string[], { nameOf }) => {
  const names = [value].flat().map(nameOf);
  return names.includes(undefined) ? undefined : Array.isArray(value) ? names : names[0];
};
const columns: Rule = (value: string[], { nameOf }) => {
  const names = value.flatMap((name) => nameOf(name) ?? []);
  return names.length > 0 ? names : undefined;
};
const byColumn: Rule = (value: object, { nameOf }) => {
  const entries = Object.entries(value).flatMap(([name, item]) =>
    nameOf(name) ? [[nameOf(name), item]] : [],
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
};
/** What is said of a column's values does not hold for those that replace them. */
const byValues: Rule = (value, fate) =>
  byColumn(value, { ...fate, nameOf: (name) => (fate.isRewritten(name) ? undefined : fate.nameOf(name)) });

/** What a written copy does with each setting. A new setting does not compile until it has a line here. */
const RULES: Record<Key, Rule> = {
  inputFormat: never,
  sheet: never,
  join: never,
  on: never,
  encoding: never,
  delimiter: always,
  header: never,
  headerRow: never,
  skipRows: never,
  skipBadRows: never,
  decimal: always,
  missing: always,
  caseSensitive: always,
  verbatim: never,
  label: role,
  features: columns,
  exclude: columns,
  count: role,
  weight: role,
  bins: byValues,
  group: role,
  groupProbabilities: role,
  trueGroup: role,
  groupBits: role,
  privatized: byValues,
  didNotSay: about('group'),
  prediction: role,
  predictionReadsGroup: about('prediction'),
  unlabelled: always,
  positive: about('label'),
  predicted: about('prediction'),
  blank: always,
  favourable: about('label'),
  threshold: about('prediction'),
  below: about('prediction'),
  criterion: always,
  tolerance: always,
  floor: always,
  maxIncrease: always,
  confidence: always,
  reference: about('group'),
  compare: about('group'),
  by: role,
  period: always,
  eachValue: always,
  score: role,
  amount: role,
  against: role,
  againstThreshold: always,
  standard: always,
  excludeSmall: always,
  justification: never,
  auditor: never,
  auditDate: never,
  dataSource: never,
  shares: always,
  positiveShares: about('label'),
  negativeShares: about('label'),
  privacy: always,
  costs: byColumn,
  keep: columns,
  maxLoss: always,
  metric: always,
  work: always,
  budget: always,
  severity: always,
};

/** Every choice that still applies to a copy's columns. */
export function carriedSettings(settings: Settings, fate: Fate): Settings {
  const entries = (Object.keys(RULES) as Key[])
    .filter((key) => isChosen(settings, key))
    .map((key) => [key, RULES[key](settings[key] as never, fate)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function isChosen(settings: Settings, key: Key): boolean {
  const { form, default: usual = form === 'switch' ? false : undefined }: Option = SETTINGS[key];
  return settings[key] !== undefined && settings[key] !== usual;
}

/** With another of these, or with none, a table gives a wrong result and no sign of it. */
const VITAL: Key[] = ['count', 'weight', 'predictionReadsGroup', 'header', 'headerRow', 'skipRows'];

/** Where a settings file that is already there differs from what a copy carries. Declarations are compared apart. */
export function disagreements(existing: Settings, carried: Settings): { vital: Key[]; others: Key[] } {
  const text = (settings: Settings, key: Key): string =>
    JSON.stringify(isChosen(settings, key) ? settings[key] : null);
  const differs = (key: Key): boolean => text(existing, key) !== text(carried, key);
  return {
    vital: VITAL.filter(differs),
    others: (Object.keys(carried) as Key[]).filter((key) => key !== 'privatized' && differs(key)),
  };
}
