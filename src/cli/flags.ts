import { InvalidArgumentError, Option } from 'commander';
import * as v from 'valibot';
import { UserError } from '../common/errors';
import { describeIssue } from '../common/json-file';
import { canonicalNumber } from '../table/numbers';
import { parseRecords } from '../table/records';
import { type Settings, SettingsSchema } from '../table/settings-schema';

export function number(text: string): number {
  const canonical = text.includes(',') ? undefined : canonicalNumber(text.trim(), '.');
  if (canonical === undefined) throw new InvalidArgumentError('It must be a number, such as 1 or 0.5.');
  return Number(canonical);
}

/** A list is one CSV record, so a name that holds a comma goes in quotes. A repeated flag adds to it. */
export function list(text: string, earlier: string[] = []): string[] {
  const { records, fault } = parseRecords(Buffer.from(text), ',', 1);
  if (fault) throw new InvalidArgumentError('A quote in it is not closed.');
  return [...earlier, ...(records[0]?.fields ?? []).filter(Boolean)];
}

export function numbersByName(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const entries = list(text).map((entry) => {
    const at = entry.lastIndexOf('=');
    if (at < 1) throw new InvalidArgumentError('Write it as NAME=NUMBER.');
    return [entry.slice(0, at), number(entry.slice(at + 1))];
  });
  return { ...earlier, ...Object.fromEntries(entries) };
}

export function flag<Value>(
  syntax: string,
  help: string,
  parse?: (text: string, earlier?: Value) => Value,
): Option {
  const option = new Option(syntax, help);
  return parse ? option.argParser(parse) : option;
}

export const TABLE_FLAGS = [
  flag('--label <column>', 'the column to predict (default: the one named like a label, else the last)'),
  flag('--features <a,b>', 'use only these columns as features', list),
  flag('--exclude <a,b>', 'do not use these columns as features', list),
  flag('--count <column>', 'the column that says how many people a row stands for'),
  flag('--bins <column=n>', 'group a column of numbers into n quantile bins', numbersByName),
  flag('--missing <a,b>', 'values that count as empty, such as NA', list),
  flag('--encoding <name>', 'such as windows1252 or utf16le (default: utf8)'),
  flag('--no-header', 'the file has no header row; its columns are column1, column2 and so on'),
];

export const BUDGET_FLAG = flag('--budget <seconds>', 'how long the search may take (default: 10)', number);

/** Lays the flags that are also settings over the settings file. */
export function applyFlags(file: Settings, options: Record<string, unknown>): Settings {
  const given = Object.entries(options).filter(([key]) => key in SettingsSchema.entries);
  const parsed = v.safeParse(SettingsSchema, Object.fromEntries(given), { abortEarly: true });
  if (!parsed.success) {
    const [issue] = parsed.issues;
    const name = String(issue.path?.[0].key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    throw new UserError('bad-flag', describeIssue(issue, `--${name}`), 'See --help.');
  }
  const flags = parsed.output;
  return {
    ...file,
    // The file's exclusions would otherwise take away a feature that a flag asks for.
    ...(flags.features && { exclude: undefined }),
    ...flags,
    bins: { ...file.bins, ...flags.bins },
  };
}
