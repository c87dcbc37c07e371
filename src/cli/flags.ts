import { type Command, InvalidArgumentError, Option as Flag } from 'commander';
import { flagName } from '../common/message';
import { parseRecords } from '../table/formats/csv/records';
import { canonicalNumber } from '../table/values/numbers';
import { fractionValue } from '../render/formats';
import { type Heading, HEADINGS, helpOf, type Option, type Options } from '../options/option';

function number(text: string): number {
  // A die gives chances that no decimal does.
  if (/^\d+\/[1-9]\d*$/.test(text.trim())) return fractionValue(text);
  const canonical = text.includes(',') ? undefined : canonicalNumber(text.trim(), '.');
  const [, percent] = /^(\d*\.?\d+) ?%$/.exec(text.trim()) ?? [];
  if (percent) throw new InvalidArgumentError(`Write it as a share: ${Number(`${percent}e-2`)}.`);
  if (canonical === undefined) throw new InvalidArgumentError('It must be a number, such as 1 or 0.5.');
  return Number(canonical);
}

function epsilon(text: string): number {
  return /^(inf(inity)?|∞)$/i.test(text.trim()) ? Infinity : number(text);
}

const numberOrWord = (text: string): number | string => (/^[a-z]+$/i.test(text) ? text : number(text));

/** PowerShell hands a,b over as "a b". */
const joinedList = (): Error =>
  new InvalidArgumentError(
    'Give the flag once for each item, or put commas between them and quotes around the list.',
  );

function numbers(text: string, earlier: number[] = []): number[] {
  if (list(text).some((item) => item.includes(' '))) throw joinedList();
  return [...earlier, ...list(text).map(number)];
}

/** A list is one CSV record, so a name that holds a comma goes in quotes. A repeated flag adds to it. */
function list(text: string, earlier: string[] = []): string[] {
  const { records, fault } = parseRecords(Buffer.from(text), ',', 1);
  if (fault) throw new InvalidArgumentError('A quote in it is not closed.');
  return [...earlier, ...(records[0]?.fields ?? []).filter(Boolean)];
}

/** The edges of bins have colons between them, and one alone has one after it. */
function numberOrEdges(text: string): number | number[] {
  return text.includes(':') ? text.replace(/:$/, '').split(':').map(number) : number(text);
}

function numbersByName(text: string, earlier: object = {}): object {
  const entries = list(text).map((entry) => {
    if (/=[\d.:/]+ .*=/.test(entry)) throw joinedList();
    const at = entry.lastIndexOf('=');
    if (at < 1) throw new InvalidArgumentError('Write it as NAME=NUMBER.');
    return [entry.slice(0, at), numberOrEdges(entry.slice(at + 1))];
  });
  const names = [...Object.keys(earlier), ...entries.map(([name]) => name)];
  if (new Set(names).size < names.length) throw new InvalidArgumentError('A name in it is given twice.');
  return { ...earlier, ...Object.fromEntries(entries) };
}

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('It must be JSON, such as {"delimiter":";"}.');
  }
}

const PARSERS = {
  json,
  number,
  numberOrWord,
  epsilon,
  numbers,
  list,
  numbersByName,
  text: undefined,
  switch: undefined,
};

const ADD_UP: Option['form'][] = ['list', 'numbers', 'numbersByName'];

function flagOf(key: string, declared: Option): Flag {
  const { argument, form, choices, conflicts, isRequired = false, heading = 'own' } = declared;
  const name = flagName(declared.default === true ? `no-${key}` : key);
  const flag = new Flag(`${name} ${argument}`.trim(), helpOf(declared)).makeOptionMandatory(isRequired);
  if (PARSERS[form]) flag.argParser(PARSERS[form] as (text: string) => unknown);
  if (conflicts) flag.conflicts([...conflicts]);
  flag.helpGroup(`${HEADINGS[heading]}:`);
  return choices ? flag.choices(choices) : flag;
}

/** Adds the flags in the order of their headings. Those that are `refused` are hidden, and taken only to be told why. */
export function addFlags(command: Command, flags: Options, refused: Options): void {
  const seen = new Map<string, string>();
  function add(flag: Flag, takesOne: boolean): void {
    command.addOption(flag);
    if (!takesOne) return;
    // commander would keep the last value, and drop the others.
    command.on(`option:${flag.name()}`, () => {
      const earlier = seen.get(flag.attributeName());
      if (earlier === undefined) seen.set(flag.attributeName(), flag.long!);
      else if (earlier !== flag.long) command.error(`error: ${earlier} cannot be used with ${flag.long}`);
      else if (flag.required) command.error(`error: ${earlier} takes one value, and is given twice`);
    });
  }
  for (const heading of Object.keys(HEADINGS) as Heading[]) {
    for (const [key, declared] of Object.entries(flags)) {
      if ((declared.heading ?? 'own') !== heading) continue;
      const implied = Object.entries(declared.implies ?? {}).filter(([other]) => other in flags);
      const flag = flagOf(key, { ...declared, implies: Object.fromEntries(implied) });
      add(flag, !ADD_UP.includes(declared.form));
      if (key === 'settings')
        add(new Flag('--no-settings', 'use no settings file').helpGroup(flag.helpGroupHeading!), true);
    }
  }
  for (const [key, declared] of Object.entries(refused)) command.addOption(flagOf(key, declared).hideHelp());
}
