import * as v from 'valibot';
import type { ErrorCode } from '../common/error-codes';
import { flagName } from '../common/message';

/** What an option may hold. A schema's messages finish the sentence "It must be …". */
export interface Kind<Value> {
  schema: v.GenericSchema<Value>;
  /** How a flag's text is read. */
  form:
    'text' | 'switch' | 'number' | 'numberOrWord' | 'epsilon' | 'list' | 'numbers' | 'numbersByName' | 'json';
  choices?: readonly string[];
  /** Whether it names a file to write, which is checked before any work starts. */
  isNewFile?: true;
  /** Whether it names columns: ones that have a role together, or each by itself. */
  namesColumns?: 'together' | 'each';
}

/** The sections of a command's help, in their order. */
export const HEADINGS = {
  own: 'Options',
  columns: 'The label and other columns',
  search: 'The search',
  decisions: 'The model’s decisions',
  groups: 'The groups',
  verdict: 'What is measured',
  comparisons: 'Further comparisons',
  filing: 'Adverse-impact tables',
  noise: 'Randomized response',
  reading: 'Reading the table',
  values: 'Reading its values',
  output: 'Output',
};

export type Heading = keyof typeof HEADINGS;

/** The one declaration of an option, from which its flag, help, settings key and line in a report follow. */
export interface Option<Value = unknown> extends Kind<Value> {
  /** Its flag's argument, such as `<a,b>`; "" for a switch; null where it has no flag. */
  argument: string | null;
  help: string;
  /** Where the help lists it. Default: first, among the command's own. */
  heading?: Heading;
  /** A switch that is true by default has a flag that begins --no-. */
  default?: Value;
  isRequired?: true;
  /** The options that it cannot be given with. */
  conflicts?: readonly string[];
  /** What giving it as a flag also sets, unless that is given too. */
  implies?: Record<string, string>;
  /** The option without which it does nothing, or several of which one will do. */
  needs?: string | readonly string[];
  /** What a command that lacks the flag says on refusing it, in place of "unknown option". */
  refusal?: { reason: string; code?: ErrorCode };
  /** The settings that it contradicts, which are removed when it is set. */
  replaces?: readonly string[];
  /** Whether it is a key of the settings file. An analysis's own option may have the name of one. */
  isSaved?: true;
  /** For an analysis's own option: the key of the settings file that gives it where no flag does. */
  savedAs?: string;
  /** Whether it speaks of one file, so that no copy carries it. */
  isOfThisFile?: true;
  /** Whether, with another value or none, a table gives a wrong result and no sign of it. */
  isVital?: true;
  /** For a fact: the roles of the column that it is about, and whether it is about each such column or the first. */
  about?: readonly string[];
  isAboutEach?: true;
  /** For an option that is keyed by column: the fact that it gives each. */
  fact?: string;
}

export type Options = Record<string, Option>;

type ValueOf<One extends Option> = v.InferOutput<One['schema']>;
type KeysWith<All extends Options, Trait> = {
  [Key in keyof All]: All[Key] extends Trait ? Key : never;
}[keyof All];
type Values<All extends Options, Sure extends keyof All> = { [Key in keyof All]?: ValueOf<All[Key]> } & {
  [Key in Sure]: ValueOf<All[Key]>;
};

/** Options as a caller gives them, and as an analysis gets them, with the defaults filled in. */
export type Given<All extends Options> = Values<All, KeysWith<All, { isRequired: unknown }>>;
export type Resolved<All extends Options> = Values<
  All,
  KeysWith<All, { isRequired: unknown } | { default: unknown }>
>;

export function option<Value, Extra extends keyof Option = never>(
  kind: Kind<Value>,
  argument: string | null,
  help: string,
  more?: { [Key in Extra]: Required<Option<NoInfer<Value>>>[Key] },
): Option<Value> & Required<Pick<Option<Value>, NoInfer<Extra>>> {
  return { ...kind, argument, help, ...more } as Option<Value> & Required<Pick<Option<Value>, Extra>>;
}

/** Puts options under a heading of the help, but for those that name their own. */
export function section<All extends Options>(heading: Heading, options: All): All {
  return withTraits(options, { heading });
}

/** Gives each option those of the traits that it does not declare itself. */
export function withTraits<All extends Options>(options: All, traits: Partial<Option>): All {
  const entries = Object.entries(options).map(([key, each]) => [key, { ...traits, ...each }]);
  return Object.fromEntries(entries);
}

export function helpOf({ help, default: usual, form, implies = {} }: Option): string {
  const implied = Object.entries(implies).map(([key, value]) => `; implies ${flagName(key)} ${value}`);
  if (usual === undefined || form === 'switch') return help + implied.join('');
  const said = `default: ${usual as string | number}`;
  return (help ? `${help} (${said})` : said) + implied.join('');
}

export function schemaOf<All extends Options>(
  options: All,
  more: v.ObjectEntries = {},
): v.GenericSchema<Given<All>> {
  const entries = Object.entries(options).map(([key, each]) => {
    const when = each.form === 'switch' ? `If ${!each.default}: ` : '';
    return [key, v.optional(v.pipe(each.schema, v.description(when + helpOf({ ...each, implies: {} }))))];
  });
  return v.strictObject({ ...more, ...Object.fromEntries(entries) }) as v.GenericSchema<Given<All>>;
}
