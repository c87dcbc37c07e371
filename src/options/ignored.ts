import { UserError } from '../common/errors';
import { type Message, optionName, say } from '../common/message';
import type { FormatName, Frame } from '../table/frame';
import { CHANNEL } from './declaration';
import { SHARED_OPTIONS, TABLE_FLAGS } from './flags';
import type { Given, Options } from './option';
import type { Settings } from './settings';

type Storage = Pick<Frame, 'format' | 'sheets'>;

/** One run of a command, as far as it is known before any row is read. */
export interface Mode<Own extends Options = Options> {
  /** The options, laid over the settings file. */
  chosen: Omit<Settings, keyof Own> & Partial<Given<Own>>;
  given: Partial<Given<Own>>;
  /** How the table is stored, if there is one. */
  storage?: Storage;
}

/** An option that a run would not read. `where` finishes the sentence "It does nothing …". */
export interface Ignored {
  key: string;
  where: Message;
}

export const ignoredIf = (condition: unknown, keys: string[], where: Message): Ignored[] =>
  condition ? keys.map((key) => ({ key, where })) : [];

export const ignoredCosts = ({ privacy }: Pick<Settings, 'privacy'>): Ignored[] =>
  ignoredIf(privacy !== 'cost', ['costs'], say`unless ${optionName('privacy')} is cost`);

export const doesNothing = (key: string, where: Message): UserError =>
  new UserError('bad-flag', say`${optionName(key)} does nothing ${where}.`, 'Leave it out.');

export interface Flagged<Own extends Options = Options> {
  options: Own;
  /** Where it has modes: the options that this one would not read. `needs` and `conflicts` serve for simpler cases. */
  ignores?(mode: Mode<Own>): Ignored[];
}

/** Every option that a command has a flag for. */
export function flagsOf({ options }: Flagged): Options {
  const all = Object.entries<Options[string]>({ ...options, ...TABLE_FLAGS });
  return Object.fromEntries(all.filter(([, { argument }]) => argument !== null));
}

/** The flags that other commands have, and that this one refuses with the reason. */
export function refusedFlagsOf(command: Flagged): Options {
  const taken = flagsOf(command);
  const all = Object.entries<Options[string]>(SHARED_OPTIONS);
  return Object.fromEntries(all.filter(([key, { refusal }]) => refusal && !(key in taken)));
}

/** Of the options that were given, those that this run would not read. */
function ignoredIn(command: Flagged, mode: Mode): Ignored[] {
  const { chosen, given, storage } = mode;
  const noise = Object.keys(CHANNEL).filter((key) => key !== 'epsilon' && key !== 'categories');
  return [
    ...(command.ignores?.(mode) ?? []),
    ...ignoredIf(chosen.epsilon === Infinity, noise, 'where an infinite ε declares true values'),
    ...(storage ? ignoredByFormat(storage) : []),
  ].filter(({ key }) => given[key] !== undefined);
}

/** In a join, the sheets may be the other file's. */
function ignoredByFormat({ format, sheets }: Storage): Ignored[] {
  const among = (...formats: FormatName[]): boolean => formats.includes(format);
  return [
    ...ignoredIf(!sheets && !among('xlsx'), ['sheet'], 'where no table is a workbook'),
    ...ignoredIf(among('parquet', 'xlsx'), ['encoding'], 'in Parquet or a workbook'),
    ...ignoredIf(among('parquet', 'json'), ['header', 'headerRow', 'skipRows'], 'in Parquet or JSON'),
  ];
}

/**
 * A flag is honoured or refused. The library takes every setting, as the settings file does, so that one object can
 * describe a table to all its functions. There a setting is refused only if the result would be wrong without it.
 */
export function refuseIgnored(command: Flagged, mode: Mode, areFlags: boolean): void {
  for (const [key, { refusal, isVital }] of Object.entries(refusedFlagsOf(command))) {
    if (mode.given[key] !== undefined && (areFlags || (isVital && !(key in command.options))))
      throw new UserError(
        refusal!.code ?? 'bad-flag',
        say`This command does not take ${optionName(key)}.`,
        refusal!.reason,
      );
  }
  const flags = flagsOf(command);
  for (const { key, where } of ignoredIn(command, mode)) {
    const { isSaved, fact, default: usual } = flags[key] ?? {};
    if (areFlags || !(isSaved ?? fact)) throw doesNothing(usual === true ? `no-${key}` : key, where);
  }
}

/** The flags that a run honours, for the command that repeats it. */
export function honouredFlags(command: Flagged, mode: Mode): Options {
  const ignored = ignoredIn(command, mode).map(({ key }) => key);
  return Object.fromEntries(Object.entries(flagsOf(command)).filter(([key]) => !ignored.includes(key)));
}
