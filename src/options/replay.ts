import type { SettingsChange } from './changes';
import { changeSettings, parseSettings } from './file';

type Values = Record<string, unknown>;

/** Each name in these lists is a choice of its own. */
const SETS = ['exclude', 'features'];

/** Does to a settings file what was done between two earlier texts of it. What has been chosen since then stays. */
export function replayed(from: string, to: string, text: string | undefined): string {
  if (text === from) return to;
  const [{ columns: old = {}, ...start }, { columns: wanted = {}, ...end }, { columns: now = {}, ...rest }] =
    [from, to, text].map(parseSettings);
  const columns = keysOf(old, wanted).flatMap((name) => {
    const facts = changeBetween(old[name] ?? {}, wanted[name] ?? {}, now[name] ?? {});
    return Object.keys(facts).length > 0 ? [[name, facts]] : [];
  });
  const change = { ...changeBetween(start, end, rest), columns: Object.fromEntries(columns) };
  return changeSettings(text, change as SettingsChange);
}

function changeBetween(from: Values, to: Values, now: Values): Values {
  const entries = keysOf(from, to).flatMap((key) => {
    if (isEqual(from[key], to[key])) return [];
    if (isEqual(from[key], now[key])) return [[key, to[key] ?? null]];
    // With no list of features, every column is one.
    if (!SETS.includes(key) || (key === 'features' && !now[key])) return [];
    const [old, wanted, held] = [from, to, now].map((each) => (each[key] ?? []) as string[]);
    const kept = held.filter((name) => wanted.includes(name) || !old.includes(name));
    const names = [...new Set([...kept, ...wanted.filter((name) => !old.includes(name))])];
    return [[key, names.length > 0 || key === 'features' ? names : null]];
  });
  return Object.fromEntries(entries);
}

const keysOf = (a: object, b: object): string[] => Object.keys({ ...a, ...b });
const isEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
