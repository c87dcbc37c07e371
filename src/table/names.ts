import { type Answer, UserError } from '../common/errors';
import { givenFor, type Message, quotedColumn, quotedColumns, say } from '../common/message';
import { type Frame, HEADER } from './frame';

/** The column that a library's model adds to a table. */
export const MODEL_OUTPUT = 'model output';

const COPY = /~\d+$/;

/** Names that tell all columns apart: "column3" for one with none, and "age~1" and "age~2" for two of one name. */
export function numberCopies(written: string[]): string[] {
  const names = written.map((name, field) => name.trim().normalize() || `column${field + 1}`);
  const taken = new Set(names);
  if (taken.size === names.length) return names;
  return names.map((name) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : nextCopy(name, taken),
  );
}

/** Takes the first numbered name that is free. */
export function nextCopy(name: string, taken: Set<string>, from = 1): string {
  let copy = from;
  while (taken.has(`${name}~${copy}`)) copy++;
  taken.add(`${name}~${copy}`);
  return `${name}~${copy}`;
}

/** The columns that were written under the same name as this one, itself among them. */
export function copiesOf(names: string[], name: string): string[] {
  const written = (each: string): string => each.replace(COPY, '').toLowerCase();
  return names.filter((other) => COPY.test(other) && written(other) === written(name));
}

/** What pandas and R call the column that numbers the rows. */
export const isIndexName = (name: string): boolean => /^(Unnamed: 0|__index_level_\d+__)?$/.test(name);

/** What a column is called, for guessing its role: "sex" for "sex~2" too. */
export const calledName = (name: string): string => bareName(name.replace(COPY, ''));

/** In capitals and with nothing that could be an ε, it is as likely a party: "Votes (LDP)", or "Seats (LDP 2021)". */
const INITIALS = /\(\s*LDP\b(?![^()]*(?:[=ε]|\b(?:[Ee]ps|EPS|[Dd]esign|DESIGN|\d\d?\b)))[^()]*\)$/;

/** A header without its declaration of privatization: "sex" for "sex (ldp eps=1.5 k=2)". */
export function bareName(name: string): string {
  return (INITIALS.test(name) ? name : name.replace(/\(\s*ldp\b[^()]*\)$/i, '')).trimEnd();
}

/** The field that the user means by a name, or −1. Letter case matters only where it tells two apart. */
export function lookUpField({ names }: Pick<Frame, 'names'>, typed: string): number {
  const wanted = typed.trim().normalize();
  if (names.includes(wanted)) return names.indexOf(wanted);
  const matches = [...names.keys()].filter((field) =>
    [names[field], bareName(names[field])].some((name) => name.toLowerCase() === wanted.toLowerCase()),
  );
  return matches.length === 1 ? matches[0] : -1;
}

/** As `lookUpField`; `setting` is the flag or key that gave the name. */
export function findField(frame: Frame, typed: string, setting: string, answers?: Answer[]): number {
  const field = lookUpField(frame, typed);
  if (field >= 0) return field;
  const copies = copiesOf(frame.names, typed.trim().normalize());
  if (copies.length > 1) {
    throw new UserError(
      'repeated-header',
      say`${copies.length} columns are named ${quotedColumn(typed)}${givenFor(setting)}.`,
      say`Say which: they are ${quotedColumns(copies)}, from the left.`,
      frame.placeOf(HEADER, frame.names.indexOf(copies[1])),
    );
  }
  throw new UserError(
    'unknown-column',
    say`There is no column ${quotedColumn(typed)}${givenFor(setting)}.`,
    orNested(frame, say`Use one of ${quotedColumns(frame.names, 20)}.`),
    { ...frame.placeOf(HEADER), given: { key: setting, name: typed } },
    answers,
  );
}

/** The remedy for a column that is not found, which may lie within a nested one. */
export function orNested({ nested }: Frame, remedy: Message): Message {
  if (!nested?.names.length) return remedy;
  return say`What is nested in ${quotedColumns(nested.names, 20)} cannot be used until you flatten it. ${remedy}`;
}

export const endsInInitials = (name: string): boolean => INITIALS.test(name);

export function hasPrivatizedHeader(name: string): boolean {
  return bareName(name) !== name;
}
