import { columnCosts } from '../../tradeoff/held-out/column-costs';
import { areWithin, type Losses } from '../../tradeoff/held-out/test-set';
import type { Selection } from '../selection';
import type { JudgedReason, Judgement, Loss } from './register/entry';
import type { ColumnAdvice } from './result';

/** For the register: each feature's advice, the reason for it, and what dropping it costs. */
export function judgementsOf(selection: Selection, columns: ColumnAdvice[]): Judgement[] {
  const { search, chosen, keep, few } = selection;
  const { examples, options } = search.study;
  const costs = new Map<number, Losses>();
  selection.attempt(
    () => 'Measuring what each column is worth',
    () => {
      for (const [feature, cost] of columnCosts(search, chosen[0])) costs.set(feature, cost);
    },
  );

  function whyKept(feature: number): JudgedReason {
    const cost = costs.get(feature);
    if (few < 0) return 'not-tried';
    if (!cost) return 'not-shown';
    const judged = Object.fromEntries(options.metrics.map((metric) => [metric, cost[metric]!]));
    if (areWithin(judged, options.maxLoss)) return search.isWhole(chosen) ? 'not-shown' : 'covers-for-others';
    return Object.values(judged).some(({ low }) => low > 0) ? 'needed' : 'not-shown';
  }

  return examples.features.map(({ name }, feature) => {
    const { action, cuts, isLeak } = columns.find((column) => column.name === name)!;
    const judgement = { column: name, advice: action, cuts, loss: costs.get(feature) as Loss | undefined };
    if (keep.includes(feature)) return { ...judgement, reason: 'must-keep' };
    if (isLeak && action !== 'drop') return { ...judgement, reason: 'may-leak' };
    return action === 'keep' ? { ...judgement, reason: whyKept(feature) } : judgement;
  });
}
