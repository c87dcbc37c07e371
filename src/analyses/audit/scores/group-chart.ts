import { type Message, say, type Subject } from '../../../common/message';
import { percent } from '../../../common/words';
import { type Block, chart } from '../../../render/blocks';
import type { ChartPoint } from '../../../render/chart';
import { categoryName } from '../../../render/resting';
import type { Interval } from '../../../stats/rates/results';
import { sizedGroup } from '../subjects';
import type { GroupScores, Scores } from './result';

/** There are only so many colours and shapes. */
const GROUPS_CHARTED = 6;

/** A small group's line would be mostly noise, and hide the others. */
const FEWEST_CHARTED = 100;

export const largest = ({ groups }: Scores): GroupScores[] =>
  groups
    .toSorted((a, b) => b.people - a.people)
    .filter(({ people }, at) => at < 2 || people >= FEWEST_CHARTED)
    .slice(0, GROUPS_CHARTED);

/** A gap or a ratio at any cut-off rests on them all. */
export const comparedBy = (scores: Scores): Subject[] =>
  scores.groups.map((group) => sizedGroup(scores, group));

export function byGroupChart(
  scores: Scores,
  label: Message,
  pointsOf: (group: GroupScores) => [x: number, y: Interval, people?: number][],
): Block {
  const shown = largest(scores);
  const nameOf = (group: GroupScores): Message => categoryName(sizedGroup(scores, group));
  const all = shown.flatMap((group) =>
    pointsOf(group).flatMap(([x, { estimate: y, low, high }, people = 0]): ChartPoint[] =>
      y === null
        ? []
        : [
            {
              x,
              y,
              yRange: [low, high],
              series: nameOf(group),
              tip: say`${nameOf(group)}: ${percent(y)}`,
              restsOn: [people],
            },
          ],
    ),
  );
  return chart({
    kind: 'points',
    description: say`${label}, by ${scores.column}${shown.length < scores.groups.length ? ' (smaller groups are in the table)' : ''}`,
    series: shown.map(nameOf),
    x: { label: scores.column },
    y: { label, isPercent: true },
    points: all,
    joined: true,
  });
}
