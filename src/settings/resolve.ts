import * as v from 'valibot';
import { UserError } from '../common/errors';
import { flagHint, type Message, optionName, perMedium, say } from '../common/message';
import { describeIssue, firstIssue } from '../common/schema-issue';
import { quoted } from '../common/words';
import { applyChange, withResets } from './changes';
import { OWN_SETTINGS, REPORT_FLAGS } from './flags';
import type { Option, Options, Resolved } from './option';
import { type Settings, SETTINGS } from './options';

const SEE_HELP = perMedium({ 'command-line': 'See --help.', editor: 'Change it.' });

/** What the user chose: the options that were given, checked, and laid over the settings file. */
export function chosenSettings(saved: Settings, own: Options, given: object): Settings {
  const known: Options = { ...SETTINGS, ...REPORT_FLAGS, ...OWN_SETTINGS, ...own };
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [key, value] of entries)
    check(key, Object.hasOwn(known, key) ? known[key] : undefined, value, Object.fromEntries(entries));
  if (!('weight' in own) && entries.some(([key]) => key === 'weight')) {
    const remedy = say`Leave them out${flagHint('weight')}. Audits, estimates, plans, queries and training take them.`;
    throw new UserError('weights-unsupported', 'This command cannot honour survey weights.', remedy);
  }
  const change: Settings = Object.assign(
    {},
    ...entries.map(([key]) => known[key].implies),
    Object.fromEntries(entries),
  );
  for (const key of ['costs', 'bins'] as const)
    if (change[key]) Object.assign(change, { [key]: { ...saved[key], ...change[key] } });
  // An analysis's own option, such as the tolerance of training, is not the setting of the same name.
  const shadowed = Object.entries(SETTINGS).filter(([key, setting]) => known[key] !== setting);
  return applyChange(saved, {
    ...Object.fromEntries(shadowed.map(([key]) => [key, null])),
    ...withResets(
      change,
      // eslint-disable-next-line @typescript-eslint/no-base-to-string -- a role is a name or a list of names
      (role) => saved[role] !== undefined && String(saved[role]) !== String(change[role]),
    ),
  });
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
  const other = declared.conflicts?.find((conflicting) => given[conflicting] !== undefined);
  if (other) refuse(say`${optionName(key)} cannot be used with ${optionName(other)}.`);
}

export function withDefaults<Own extends Options>(chosen: Settings, own: Own): Settings & Resolved<Own> {
  const defaults = Object.entries(own).flatMap(([key, { default: usual, isRequired }]) => {
    if (isRequired && !(key in chosen))
      throw new UserError('bad-flag', say`${optionName(key)} is missing.`, SEE_HELP);
    return usual === undefined ? [] : [[key, usual]];
  });
  return { ...Object.fromEntries(defaults), ...chosen };
}
