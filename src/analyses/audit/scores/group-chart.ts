import { CROWD } from '../../../cohort/people/people';
import { type Message, say } from '../../../common/message';
import { namesOf, percent } from '../../../common/words';
import { type Block, chart } from '../../../render/blocks';
import type { ChartPoint } from '../../../render/chart';
import type { Interval } from '../../../stats/rates/results';
import type { GroupScores, Scores } from './result';

/** There are only so many colours and shapes. */
const GROUPS_CHARTED = 6;

/** A small group's line would be mostly noise, and hide the others. */
const FEWEST_CHARTED = 100;

export const largest = ({ groups }: Scores): GroupScores[] =>
  groups.toSorted((a, b) => b.people - a.people).slice(0, GROUPS_CHARTED);

export function byGroupChart(
  scores: Scores,
  label: Message,
  pointsOf: (group: GroupScores) => [number, Interval][],
): Block {
  const shown = largest(scores).filter(({ people }, at) => people >= (at < 2 ? CROWD : FEWEST_CHARTED));
  const all = shown.flatMap((group) =>
    pointsOf(group).flatMap(([x, { estimate: y, low, high }]): ChartPoint[] =>
      y === null
        ? []
        : [{ x, y, yRange: [low, high], series: group.name, tip: `${group.name}: ${percent(y)}` }],
    ),
  );
  return chart({
    kind: 'points',
    description: say`${label}, by ${scores.column}${shown.length < scores.groups.length ? ' (smaller groups are in the table)' : ''}`,
    series: namesOf(shown),
    x: { label: scores.column },
    y: { label, isPercent: true },
    points: all,
    joined: true,
  });
}
