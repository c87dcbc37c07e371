import { flagName } from '../common/message';
import { SHARED_OPTIONS } from './flags';
import { FILE } from './kinds';
import type { Option, Options } from './option';
import { FACTS_BY_COLUMN, type Settings, SETTINGS } from './settings';

/**
 * The words that give a command with these flags these options over these settings, whatever the table's settings file says by then.
 * What no flag of the command can say joins the settings, as it stands in `chosen`.
 */
export function commandWords(declared: Options, given: object, saved: Settings, chosen: Settings): string[] {
  const settings: Record<string, unknown> = { ...saved };
  const words = Object.entries(given).flatMap(([key, value]) => {
    const flag = value === undefined ? [] : declared[key] && flagWords(key, declared[key], value);
    if (!flag && key in SETTINGS) settings[key] = chosen[key as keyof Settings];
    if (!flag && key in FACTS_BY_COLUMN) settings.columns = chosen.columns;
    return flag ?? [];
  });
  // What the options outdated is no longer chosen.
  const kept = Object.entries(settings).filter(([key]) => key in chosen);
  return [...words, ...(kept.length > 0 ? ['--settings', settingsText(kept)] : ['--no-settings'])];
}

/** `{ maxLoss: 0.02 }` is `--max-loss 0.02`. Nothing, where the flag cannot say the value. */
export function flagWords(key: string, declared: Option, value: unknown): string[] | undefined {
  const { form, argument, default: usual = false } = declared;
  if (argument === null) return undefined;
  if (form === 'switch') return value === usual ? undefined : [flagName(value ? key : `no-${key}`)];
  const text = isFile(declared) ? fileName(value) : textOf(form, value);
  return text === undefined || (key in SHARED_OPTIONS && INVISIBLE.test(text))
    ? undefined
    : [flagName(key), text];
}

function textOf(form: Option['form'], value: unknown): string | undefined {
  const isKeyed = typeof value === 'object' && !Array.isArray(value);
  if (form === 'list' && isKeyed) return listText(Object.entries(value!).map((entry) => entry.join('=')));
  if (form === 'list' || form === 'numbers') return listText([value].flat().map(String));
  if (typeof value !== 'object') return value === Infinity ? 'inf' : `${value as string | number}`;
  const entries = Object.entries(value!);
  const areNumbers = form === 'numbersByName' && entries.every(([, item]) => typeof item === 'number');
  return areNumbers ? listText(entries.map((entry) => entry.join('='))) : undefined;
}

export const listText = (items: string[]): string =>
  items.map((item) => (/[",]/.test(item) ? `"${item.replaceAll('"', '""')}"` : item)).join();

/** These would break the line, or be lost when it is copied. JSON has escapes for them. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;

function settingsText(entries: [string, unknown][]): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(Object.fromEntries(entries)).replace(new RegExp(INVISIBLE, 'gu'), (character) =>
    character.split('').map(escape).join(''),
  );
}

export const isFile = (declared?: Option): boolean => declared?.schema === FILE.schema;

/** Without its folder, which would mean nothing on another machine. */
export function fileName(file: unknown): string {
  return String(typeof file === 'string' ? file : (file as { name: string }).name).replace(/^.*[/\\]/, '');
}

/** Quoted for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\w.,=/:+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
