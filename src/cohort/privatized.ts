import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import { type Frame, HEADER } from '../data/frame';
import { bareName, byField } from '../data/names';
import { canonicalNumber } from '../data/numbers';
import { CHANNEL, type Declaration } from '../settings/declaration';
import type { Settings } from '../settings/options';
import type { Mechanism } from '../stats/channels/mechanism';
import { type DesignName, designOf } from './designs';
import { GROUP_NAMES, wordsOf } from './guesses';

const HEADER_FORM = /^\(\s*ldp\s+(?:eps|epsilon|ε)\s*=\s*(\S+?)(?:[\s,;]+k\s*=\s*(\d+))?\s*\)$/i;
const DESIGN_HEADER = /\(\s*ldp\s+design\b[^)]*\)$/i;
const SURE_WORDS = ['ldp', 'privatized', 'privatised'];
const HINT_WORDS = ['private', 'noisy', 'randomized', 'randomised', 'dp', 'rr'];

/** A declaration, with the number of categories where the header gives it. */
export interface Privatization extends Declaration {
  k?: number;
}

export interface DeclaredEpsilon {
  source: string;
  /** Infinity for true values. */
  epsilon: number;
  /** A design that is not the one in force has no ε here. */
  design?: DesignName;
}

export function privatizedHeader(name: string, epsilon: number, categories: number): string {
  return `${name} (ldp eps=${epsilon} k=${categories})`;
}

/** A design does not fit in a header, which can only keep the column from being read as true values. */
export const designHeader = (name: string, design: string): string => `${name} (ldp design=${design})`;

export function hasPrivatizedHeader(name: string): boolean {
  return bareName(name) !== name;
}

/** Whether a name, such as sex_ldp or race_private, says that its column is privatized. */
export function looksPrivatized(name: string): boolean {
  const words = wordsOf(name);
  const hasAny = (list: string[]): boolean => words.some((word) => list.includes(word));
  return hasAny(SURE_WORDS) || (hasAny(HINT_WORDS) && hasAny(GROUP_NAMES));
}

export function isNoisy(declaration: Declaration): boolean {
  const { epsilon, truthProbability, plain } = declaration;
  return !plain && (epsilon ?? truthProbability ?? designOf(declaration)) !== undefined;
}

export function privatizedFields(frame: Frame, settings: Settings): number[] {
  const saved = byField(frame, settings.privatized, 'privatized');
  return [...frame.names.keys()].filter((field) => {
    const declaration = saved.get(field) ?? {};
    return isNoisy(declaration) || (!declaration.plain && hasPrivatizedHeader(frame.names[field]));
  });
}

/** What flags declare of the group column, whichever that is. */
export function declaredBy(settings: Settings): Declaration | undefined {
  const given = Object.entries(settings).filter(([key, value]) => key in CHANNEL && value !== undefined);
  if (given.length === 0) return undefined;
  return settings.epsilon === Infinity
    ? { plain: true, categories: settings.categories }
    : Object.fromEntries(given);
}

/** Flags, where they are about this column, beat the settings file, which beats the header. */
export function privatizationOf(
  frame: Frame,
  settings: Settings,
  field: number,
  isFlagged = false,
): Privatization {
  const flags = (isFlagged && declaredBy(settings)) || {};
  const saved = byField(frame, settings.privatized, 'privatized').get(field) ?? {};
  const strength = [flags, saved].find((declaration) => declaration.plain || isNoisy(declaration));
  if (strength?.epsilon !== undefined && strength.truthProbability !== undefined) {
    throw new UserError(
      'bad-epsilon',
      'Both ε and the probability of a true answer are declared.',
      'Keep one of them.',
    );
  }
  const header = readHeader(frame, field, strength === undefined);
  return { ...(strength ?? header), k: header.k, categories: flags.categories ?? saved.categories };
}

function readHeader(frame: Frame, field: number, isNeeded: boolean): Privatization {
  const name = frame.names[field];
  if (!hasPrivatizedHeader(name)) return {};
  const [, written = '', k] = HEADER_FORM.exec(name.slice(bareName(name).length).trim()) ?? [];
  const epsilon = Number(canonicalNumber(written.replace(',', '.'), '.'));
  if (epsilon > 0 || !isNeeded) return { epsilon, k: k === undefined ? undefined : Number(k) };
  if (DESIGN_HEADER.test(name)) {
    throw new UserError(
      'bad-epsilon',
      say`The header ${quotedColumn(name)} names a design, and nothing declares its chances.`,
      say`Keep the settings file that was written beside the table, or declare the design${flagHint('design')}.`,
      frame.placeOf(HEADER, field),
    );
  }
  throw new UserError(
    'bad-epsilon',
    say`The header ${quotedColumn(name)} does not declare an ε above 0.`,
    say`Write it as ${quotedColumn(privatizedHeader(bareName(name), 1.5, 2))}, with the ε and the number of categories that were used.`,
    frame.placeOf(HEADER, field),
  );
}

/** Every ε that is declared for a column, with where. Only one can be true. */
export function declaredEpsilons(
  frame: Frame,
  settings: Settings,
  field: number,
  isFlagged: boolean,
  inForce: Mechanism,
): DeclaredEpsilon[] {
  const { categories } = inForce;
  const sources: [string, Declaration | false | undefined][] = [
    ['the command', isFlagged && declaredBy(settings)],
    ['the settings file', byField(frame, settings.privatized, 'privatized').get(field)],
    ['the header', readHeader(frame, field, false)],
  ];
  const used = sources.find(([, declaration]) => declaration && (declaration.plain || isNoisy(declaration)));
  return sources.flatMap(([source, declaration]): DeclaredEpsilon[] => {
    if (declaration && designOf(declaration))
      return [
        { source, epsilon: source === used?.[0] ? inForce.epsilon : NaN, design: designOf(declaration) },
      ];
    const { plain, epsilon, truthProbability: truth } = declaration || {};
    const value = plain
      ? Infinity
      : (epsilon ?? (truth && Math.log((truth * (categories - 1)) / (1 - truth))));
    return value ? [{ source, epsilon: value }] : [];
  });
}
