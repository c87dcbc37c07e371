import { lookUpField, MODEL_OUTPUT } from '../table/names';
import type { Options } from './option';
import { type Facts, FACTS_BY_COLUMN, type GivenSettings, type Settings, SETTINGS } from './settings';

type Nullable<All> = { [Key in keyof All]?: All[Key] | null };

export type FactsChange = Nullable<Facts>;

/** New values for some settings, and for some facts about some columns. Null removes one. */
export type SettingsChange = Nullable<Omit<Settings, 'columns'>> & {
  columns?: Record<string, FactsChange | null>;
};

const DECLARED: Options = SETTINGS;
type RoleKey =
  'model' | 'label' | 'prediction' | 'against' | 'by' | 'group' | 'groupProbabilities' | 'groupBits';

export const factChange = (column: string, facts: FactsChange): SettingsChange => ({
  columns: { [column]: facts },
});

/** The same, with each option that gives a fact for several columns put under those columns. */
export function underColumns(given: GivenSettings): Settings {
  const rest = Object.entries(given).filter(([key]) => !(key in FACTS_BY_COLUMN));
  const facts = Object.entries(FACTS_BY_COLUMN).flatMap(([key, { fact }]) =>
    Object.entries(given[key as keyof typeof FACTS_BY_COLUMN] ?? {}).map(([column, value]) => ({
      column,
      fact,
      value,
    })),
  );
  const columns = new Map(Object.entries(given.columns ?? {}));
  for (const { column, fact, value } of facts) columns.set(column, { ...columns.get(column), [fact]: value });
  return { ...Object.fromEntries(rest), ...(columns.size > 0 && { columns: Object.fromEntries(columns) }) };
}

export function applyChange(
  settings: Settings,
  { columns: changed = {}, ...change }: SettingsChange,
): Settings {
  const columns = new Map(Object.entries(settings.columns ?? {}));
  // One model's cut-off is not another's.
  if (change.model !== undefined && change.model !== settings.model) columns.delete(MODEL_OUTPUT);
  for (const [name, facts] of Object.entries(changed))
    columns.set(name, facts ? laidOver(columns.get(name) ?? {}, facts) : {});
  const described = [...columns].filter(([, facts]) => Object.keys(facts).length > 0);
  const result = laidOver(settings, {
    ...change,
    columns: described.length > 0 ? Object.fromEntries(described) : null,
  });
  // A fact at the top was about the column that had the role, and must not pass to the one that takes it.
  const isLeftBehind = (key: string): boolean => {
    const named = (DECLARED[key]?.about ?? []).filter((role) => role in settings) as RoleKey[];
    const isMoved = (role: RoleKey): boolean => String(settings[role]) !== String(result[role]);
    return !(key in change) && named.length > 0 && named.every(isMoved);
  };
  const losesOutput = settings.model !== undefined && result.model === undefined;
  return Object.fromEntries(
    Object.entries(result).filter(
      ([key, value]) => !isLeftBehind(key) && !(losesOutput && value === MODEL_OUTPUT),
    ),
  );
}

/** An option that contradicts others takes their place. */
export function laidOver<All extends object>(all: All, change: Nullable<All>): All {
  const replaced = Object.entries(change).flatMap(([key, value]) => (value && DECLARED[key]?.replaces) || []);
  const entries = Object.entries({
    ...all,
    ...Object.fromEntries(replaced.map((key) => [key, null])),
    ...change,
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== null && value !== undefined)) as All;
}

/** The columns that each fact at the top of a file is about. */
export type Subjects = Partial<Record<keyof Facts, string[]>>;

/** The settings, with each fact at their top put under the columns that it is about. */
export function underTheirColumns(settings: Settings, subjects: Subjects): Settings {
  const moves = Object.entries(subjects).flatMap(([fact, columns]) =>
    columns.map((column) => ({
      [fact]: null,
      ...factChange(column, { [fact]: settings[fact as keyof Settings] }),
    })),
  );
  return moves.reduce(applyChange, settings);
}

/** The keys of `columns` that name a column, however they spell it. */
export function keysNaming({ columns = {} }: Settings, names: string[], column: string): string[] {
  const field = lookUpField({ names }, column);
  return Object.keys(columns).filter(
    (key) => key === column || (field >= 0 && lookUpField({ names }, key) === field),
  );
}

export function factsUnder(settings: Settings, names: string[], column: string): Facts {
  return Object.assign({}, ...keysNaming(settings, names, column).map((key) => settings.columns![key]));
}
