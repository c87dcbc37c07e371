import { placeName } from '../common/errors';
import { percent } from '../common/words';
import type { Block } from '../render/blocks';
import { decimal } from '../render/formats';
import type { Link } from '../render/rich-text';
import { tableOf } from '../render/table';
import type { Metric } from '../tradeoff/held-out/evaluator';
import type { Lines } from './examples';

/** Counts of sets can pass the largest float, so the quotient is taken first. */
export function shareOfSets(part: string | bigint, whole: string): number {
  const share = Number((BigInt(part) * 10n ** 12n) / BigInt(whole)) / 1e12;
  return share === 0 && BigInt(part) > 0n ? Number.EPSILON : share;
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1) return 'under 1 ms';
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

export function setName(set: string[]): string {
  return set.length === 0 ? 'no columns' : `{${set.join(', ')}}`;
}

/** `isBinned` says that the set's figures were worked out with numbers binned by default. */
export function setLink(set: string[], isBinned = false): Link {
  return { text: setName(set), action: { kind: 'show-set', set, isBinned } };
}

export function lineLink(line: number, { isRow }: Lines = {}): Link {
  return { text: placeName({ line, isRow }), action: { kind: 'reveal', line } };
}

export function valueText(value: string): string {
  return value === '' ? '(empty)' : value;
}

/** The share of people who are asked for each set. */
export function askedTable(
  caption: string,
  sets: { features: string[]; share: number }[],
  isBinned = false,
): Block {
  return tableOf(caption, sets, [
    ['Columns', 'text', ({ features }) => setLink(features, isBinned)],
    ['People', 'share', ({ share }) => share],
  ]);
}

export function scoreText(metric: Metric, value: number): string {
  return metric === 'auc' ? `an AUC of ${value.toFixed(3)}` : percent(value);
}

/** A difference in the metric. */
export function amountText(metric: Metric, amount: number): string {
  if (metric === 'auc') return `${decimal(amount)} of AUC`;
  const shown = decimal(100 * amount, 1);
  return `${shown} ${shown === '1' ? 'point' : 'points'}`;
}
