import type { TableColumn } from '../../../cohort/whole-table';
import type { Advice, JudgedReason, Judgement, Reason } from './entry';

export interface Advised {
  advice: Advice;
  reason: Reason;
}

const USUAL: Record<Advice, JudgedReason> = { keep: 'needed', coarsen: 'ranges-suffice', drop: 'not-needed' };

/** The advice of whatever judged a column. Any other column is kept only if the table cannot be read without it. */
export function adviceOn(column: TableColumn, judged: Judgement | undefined, hasModel: boolean): Advised {
  const { role, identifier, values } = column;
  const isConstant = values?.categories.length === 1;
  if (judged) {
    const { advice, reason = USUAL[advice] } = judged;
    return { advice, reason: advice === 'drop' && isConstant ? 'constant' : reason };
  }
  if (role === 'label' || role === 'count' || role === 'person' || role === 'weight')
    return { advice: 'keep', reason: role };
  const drop = (reason: Reason): Advised => ({ advice: 'drop', reason });
  if (identifier) return drop('identifier');
  if (role !== 'feature') return drop(role);
  if (isConstant) return drop('constant');
  if (hasModel) return drop('not-read');
  return drop(column.isFreeText ? 'free-text' : 'near-unique');
}
