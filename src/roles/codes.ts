import type { Column } from './column';
import { MANY_CODES } from './identifiers';
import { shapeOf } from './shapes';

/** Postcodes, diagnoses, account numbers and the like. Whoever gives a column bins says that it holds amounts. */
export function holdsCodes(column: Column): boolean {
  if (column.facts.bins !== undefined) return false;
  const isNominal = column.suggests('nominal') || column.suggests('person-id');
  if (
    column.suggests('dialled') &&
    column.values().numbers?.every((number) => !(number < 1e6) && !(number % 1))
  )
    return true;
  if (!isNominal && !column.suggests('serial')) return false;
  const { holds, distinct } = shapeOf(column);
  if (holds === 'numbers') return isNominal && column.suggests('decimal-code');
  return holds === 'whole' && distinct > (isNominal ? 2 : MANY_CODES);
}
