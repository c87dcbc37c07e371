import * as v from 'valibot';
import { UserError } from '../common/errors';
import { joined, type Message, optionName, perMedium, say } from '../common/message';
import { describeIssue, firstIssue } from '../common/schema-issue';
import { quoted } from '../common/words';
import { applyChange, underColumns } from './changes';
import { OWN_SETTINGS, REPORT_FLAGS, SHARED_OPTIONS } from './flags';
import type { Option, Options, Resolved } from './option';
import { type GivenSettings, type Settings, SETTINGS } from './settings';

const SEE_HELP = perMedium({ 'command-line': 'See --help.', editor: 'Change it.' });

/** An analysis's own option, such as the tolerance of training, is not the setting of the same name. */
export const shadowedBy = (own: Options): (keyof Settings)[] =>
  Object.keys(own).filter((key) => key in SETTINGS && !own[key].isSaved) as (keyof Settings)[];

/** What the user chose: the options that were given, checked, and laid over the settings file. */
export function chosenSettings(saved: Settings, own: Options, given: object): Settings {
  const known: Options = { ...SHARED_OPTIONS, ...REPORT_FLAGS, ...OWN_SETTINGS, ...own };
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [key, value] of entries)
    check(key, Object.hasOwn(known, key) ? known[key] : undefined, value, Object.fromEntries(entries));
  const kept = Object.entries(own).flatMap(([key, { savedAs }]): [string, unknown][] =>
    savedAs && savedAs in saved ? [[key, saved[savedAs as keyof Settings]]] : [],
  );
  const change: GivenSettings = Object.assign(
    {},
    ...[kept, entries].flatMap((some) => [
      ...some.map(([key]) => known[key].implies),
      Object.fromEntries(some),
    ]),
  );
  const chosen = applyChange(saved, {
    ...Object.fromEntries(shadowedBy(own).map((key) => [key, null])),
    ...underColumns(change),
  });
  // A gate that was given a limit and no baseline must not pass as though it had compared them.
  for (const [key] of entries) {
    const needed = [own[key]?.needs ?? []].flat();
    if (needed.length > 0 && !needed.some((other) => other in chosen))
      throw new UserError(
        'bad-flag',
        say`${optionName(key)} needs ${joined(needed.map(optionName), ' or ')}.`,
        'Give both, or neither.',
      );
  }
  return chosen;
}

function check(
  key: string,
  declared: Option | undefined,
  value: unknown,
  given: Record<string, unknown>,
): void {
  const refuse = (message: Message): never => {
    throw new UserError('bad-flag', message, SEE_HELP);
  };
  if (!declared) return refuse(`${quoted(key)} is not a known option.`);
  const issue = firstIssue(v.object({ value: declared.schema }), { value });
  const inner = declared.form === 'json' ? issue?.path?.slice(1).map((step) => step.key) : undefined;
  if (issue)
    refuse(
      describeIssue(issue, say`${inner?.length ? `${quoted(inner.join('.'))} in ` : ''}${optionName(key)}`),
    );
  const isOn = (name: string): boolean => given[name] !== undefined && given[name] !== false;
  const other = isOn(key) && declared.conflicts?.find(isOn);
  if (other) refuse(say`${optionName(key)} cannot be used with ${optionName(other)}.`);
}

/** The options that a job declares, and no others, with their defaults. */
export function optionsFrom<Own extends Options>(chosen: object, own: Own): Resolved<Own> {
  const entries = Object.entries(own).flatMap(([key, { default: usual, isRequired }]) => {
    const value = (chosen as Record<string, unknown>)[key] ?? usual;
    if (isRequired && value === undefined)
      throw new UserError('bad-flag', say`${optionName(key)} is missing.`, SEE_HELP);
    return value === undefined ? [] : [[key, value]];
  });
  return Object.fromEntries(entries);
}
