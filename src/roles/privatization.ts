import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say, settingHint } from '../common/message';
import { factChange } from '../options/changes';
import { bareName, endsInInitials, hasPrivatizedHeader } from '../table/names';
import { canonicalNumber } from '../table/values/numbers';
import { type Declaration, type DesignName, designOf, isNoisy } from '../options/declaration';
import type { Mechanism } from '../stats/channels/mechanism';
import type { Column } from './column';

const HEADER_FORM = /^\(\s*ldp\s+(?:eps|epsilon|ε)\s*=\s*(\S+?)(?:[\s,;]+k\s*=\s*(\d+))?\s*\)$/i;
const DESIGN_HEADER = /\(\s*ldp\s+design\b[^()]*\)$/i;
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

/** Flags, where they are about this column, beat the settings file, which beats the header. */
export function privatizationOf(column: Column, flags: Declaration = column.flagged ?? {}): Privatization {
  const saved = column.facts.privatized ?? {};
  const strength = [flags, saved].find((declaration) => declaration.plain || isNoisy(declaration));
  if (strength?.epsilon !== undefined && strength.truthProbability !== undefined) {
    throw new UserError(
      'bad-epsilon',
      'Both ε and the probability of a true answer are declared.',
      'Keep one of them.',
    );
  }
  const header = declaredInHeader(column, strength === undefined);
  return { ...(strength ?? header), k: header.k, categories: flags.categories ?? saved.categories };
}

/** Of a decision or a label, whose noise would shrink every gap. So here even "(LDP)" is not taken for part of a name. */
export function outcomePrivatization(column: Column): Privatization {
  const declared = privatizationOf(column);
  if (declared.plain || isNoisy(declared) || !endsInInitials(column.name)) return declared;
  throw new UserError(
    'bad-epsilon',
    say`${quotedColumn(column.name)} is named like a privatized column, but no ε is declared.`,
    say`Declare its ε, or that it holds true values${settingHint('privatized')}.`,
    column.placeOf(),
    [{ title: 'It holds true values', settings: factChange(column.name, { privatized: { plain: true } }) }],
  );
}

function declaredInHeader(column: Column, isNeeded: boolean): Privatization {
  const { name } = column;
  if (!hasPrivatizedHeader(name)) return {};
  const [, written = '', k] = HEADER_FORM.exec(name.slice(bareName(name).length).trim()) ?? [];
  const epsilon = Number(canonicalNumber(written.replace(',', '.'), '.'));
  if (epsilon > 0 || !isNeeded) return { epsilon, k: k === undefined ? undefined : Number(k) };
  if (DESIGN_HEADER.test(name)) {
    throw new UserError(
      'bad-epsilon',
      say`The header ${quotedColumn(name)} names a design, and nothing declares its chances.`,
      say`Keep the settings file that was written beside the table, or declare the design${flagHint('design')}.`,
      column.placeOf(),
    );
  }
  throw new UserError(
    'bad-epsilon',
    say`The header ${quotedColumn(name)} does not declare an ε above 0.`,
    say`Write it as ${quotedColumn(privatizedHeader(bareName(name), 1.5, 2))}, with the ε and the number of categories that were used.`,
    column.placeOf(),
  );
}

/** Every ε that is declared for a column, with where. Only one can be true. */
export function declaredEpsilons(column: Column, inForce: Mechanism): DeclaredEpsilon[] {
  const { categories } = inForce;
  const sources: [string, Declaration | undefined][] = [
    ['the command', column.flagged],
    ['the settings file', column.facts.privatized],
    ['the header', declaredInHeader(column, false)],
  ];
  const used = sources.find(([, declaration]) => declaration && (declaration.plain || isNoisy(declaration)));
  return sources.flatMap(([source, declaration]): DeclaredEpsilon[] => {
    if (declaration && designOf(declaration))
      return [
        { source, epsilon: source === used?.[0] ? inForce.epsilon : NaN, design: designOf(declaration) },
      ];
    const { plain, epsilon, truthProbability: truth } = declaration ?? {};
    const value = plain
      ? Infinity
      : (epsilon ?? (truth && Math.log((truth * (categories - 1)) / (1 - truth))));
    return value ? [{ source, epsilon: value }] : [];
  });
}
