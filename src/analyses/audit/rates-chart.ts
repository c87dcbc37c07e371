import { say } from '../../common/message';
import { grouped, plural } from '../../common/words';
import { type Block, chart } from '../../render/blocks';
import type { Dot } from '../../render/chart';
import { categoryName } from '../../render/resting';
import type { Condition } from '../../stats/rates/criteria';
import { chosenAudit, hasDesign } from './reading';
import type { GroupAudit } from './result';
import { groupOf } from './subjects';
import { exactPercent, rateMeaning, rateName, SMALL_GROUP, uncorrectedName } from './wording';

/** The largest groups that are compared, with those that must be shown. */
export function largestGroups(
  { groups, groupColumns }: GroupAudit,
  most: number,
  needed: number[] = [],
): number[] {
  const bySize = [...groups.keys()]
    .filter((group) => groups[group].compared)
    .sort((a, b) => groups[b].size - groups[a].size);
  // One tiny group's interval would stretch the axis until the others could not be told apart.
  const large = bySize.filter((group, at) => at < 2 || groups[group].size >= SMALL_GROUP);
  const chosen = [...new Set([...needed, ...large])].slice(0, most);
  return (groupColumns[0].isBanded ? [...groups.keys()] : bySize).filter((group) => chosen.includes(group));
}

export function ratesChart(result: GroupAudit, condition: Condition, shown: number[]): Block {
  const { groups, criterion, confidence } = result;
  const { rates } = chosenAudit(result).conditions.find((each) => each.condition === condition)!;
  const other = uncorrectedName(result);
  const series = other
    ? [hasDesign(result, 'probabilities') ? 'Least squares' : 'Corrected', other]
    : ['Rate'];
  const dots = shown.flatMap((group): Dot[] => {
    const { estimate, low, high, uncorrected, unresolved, size } = rates[group];
    const row = say`${categoryName(groupOf(result, group, condition))} (${grouped(Math.max(0, size))})`;
    const dot = { row, series: series[0], value: unresolved ? null : estimate, low, high };
    return series.length > 1 ? [dot, { row, series: series[1], value: uncorrected }] : [dot];
  });
  const name = rateName(criterion, condition);
  const left = groups.length - shown.length;
  const description = say`${name}: ${rateMeaning(criterion, condition, result)}${left > 0 ? ` (${plural(left, 'other group')} in the table)` : ''}`;
  return chart({
    kind: 'intervals',
    description,
    x: `${name}, with its ${exactPercent(confidence)}% interval`,
    series,
    dots,
    showsValues: true,
  });
}
