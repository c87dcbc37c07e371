import { UserError } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import type { Categories } from '../table/values/categories';
import { HEADER } from '../table/frame';
import type { Settings } from '../options/settings';
import type { Basis, Column } from './column';
import type { DeclaredRoles } from './declared';
import { factsInRole } from './facts';
import { namedLike } from './names';
import { distinctWords, filled, strayValues } from './outcome-values';
import type { Needs, OutcomeRoles, PendingOutcomes } from './roles';
import { isGoodOutcome } from './vocabulary';

/** The columns that could be the label, from the last. */
export function labelCandidates(declared: DeclaredRoles): Column[] {
  const { columns, count, weighing, table } = declared;
  const taken = [count, ...weighing, ...declared.outputs()];
  const free = columns.filter(
    (column) => !taken.includes(column) && (!column.isPrivatized || isNamedLikeLabel(column)),
  );
  // A joined file's last column is not the table's last.
  const isJoined = ({ field }: Column): number => Number(field >= (table.frame.ownColumns ?? Infinity));
  return free.sort((a, b) => isJoined(a) - isJoined(b) || b.field - a.field);
}

export const isNamedLikeLabel = (column: Column): boolean =>
  column.suggests('label') || column.suggests('outcome');

export function protectedTest(declared: DeclaredRoles): (column: Column) => boolean {
  const groups = [...(declared.listed('group', false) ?? []), ...namedLike('group', declared.columns)];
  return (column) => groups.includes(column);
}

/** The columns whose values `evidentLabel` must see. Where a name settles it, no other need be read. */
export function toInspect(candidates: Column[]): Column[] {
  const plain = candidates.findIndex((column) => column.suggests('label'));
  if (plain < 0) return candidates;
  return [...candidates.slice(0, plain).filter((column) => column.suggests('outcome')), candidates[plain]];
}

/**
 * The one guess that every analysis shares: the last column that is known for a label by its name, or failing that by
 * its words, such as repaid and defaulted. Being last, or holding 0 and 1, proves nothing.
 */
export function evidentLabel(candidates: Column[]): Column | undefined {
  const inspected = toInspect(candidates);
  const hasTwoSides = (column: Categories): boolean =>
    [1, 2].includes(distinctWords(filled(column)).length - strayValues(column).length);
  const isNamed = (column: Column): boolean =>
    column.suggests('label') || (column.suggests('outcome') && hasTwoSides(column.outcomes()));
  const saysOutcome = (column: Column): boolean => {
    const { values } = column.values();
    return (
      values.length <= 12 &&
      [true, false].every((isGood) => values.some((value) => isGoodOutcome(value) === isGood))
    );
  };
  return inspected.find(isNamed) ?? inspected.find(saysOutcome);
}

/** Whether a column has two values, or the same few as the predictions. */
export function fitsAsLabel(column: Categories, prediction?: Column): boolean {
  const labels = new Set(distinctWords(filled(column)));
  if (labels.size <= 2) return labels.size === 2;
  const predictions =
    labels.size <= 20 && prediction && !prediction.numbers() ? filled(prediction.outcomes()) : [];
  return predictions.length > 2 && predictions.every((value) => labels.has(value));
}

/** For the trade-off and the learners. There must be a label, so a protected column serves where an audit would have none. */
export function labelToPredict(declared: DeclaredRoles, needs: Needs, groups: Column[]): PendingOutcomes {
  const { table, settings, count } = declared;
  if (!needs.label) return { toLoad: [], numeric: [], settle: () => ({}) };
  if (declared.columns.length < 2) {
    throw new UserError(
      'one-column',
      say`The file has one column, ${quotedColumn(declared.columns[0].name)}.`,
      'It needs a label and at least one more column, separated by commas, semicolons, tabs or pipes.',
      table.frame.placeOf(HEADER),
    );
  }
  const named = declared.named('label');
  const left = [...(declared.listed('exclude') ?? []), ...(needs.label === 'sides' ? groups : [])];
  const usable = named ? [] : labelCandidates(declared).filter((column) => !left.includes(column));
  const features = declared.listed('features');
  const unlisted = usable.filter((column) => !features?.includes(column));
  const candidates = unlisted.length > 0 ? unlisted : usable;

  function settle(): OutcomeRoles {
    const known = named ?? evidentLabel(candidates);
    const isProtected = protectedTest(declared);
    const other = candidates.find((column) => !isProtected(column));
    const label =
      known ?? (other && other !== candidates[0] && fitsAsLabel(other.values()) ? other : candidates.at(0));
    if (!label || label === count)
      throw new UserError(
        'no-label',
        'No column is left to be the label.',
        'Name one that is not the count column.',
      );
    return { label: asLabel(label, named ? 'declared' : known ? 'evident' : 'open', settings) };
  }
  return { toLoad: [named, ...candidates], numeric: [], settle };
}

export function asLabel(label: Column, basis: Basis, settings: Settings): Column {
  return Object.assign(label, { role: 'label', basis, facts: factsInRole(settings, 'label', label) });
}
