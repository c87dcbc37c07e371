import type { Examples } from '../cohort/cohort';
import { groupName } from '../cohort/groups/crossing';
import type { Groups } from '../cohort/groups/groups';
import type { Part } from '../cohort/people/parts';
import { type GroupMean, groupMeans } from '../cohort/totals/group-means';
import { causeAndRemedy } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import type { Notice } from '../common/notice';
import { namesOf } from '../common/words';

/** The protected column that a group is of. Those of an intersection are joined by " & ". */
export interface OfColumn {
  column: string;
}

export const groupingName = ({ columns }: Groups): string => groupName(namesOf(columns));

/** Every column that there are figures by. */
export const groupColumnNames = ({ groupings }: Pick<Examples, 'groupings'>): string[] => [
  ...new Set(groupings.flatMap(({ columns }) => namesOf(columns))),
];

/** `groupMeans` for each protected column in turn. */
export function meansByGroup(
  { groupings }: Pick<Examples, 'groupings'>,
  part: Part,
  figureOf: (row: number) => number,
  most?: number,
  confidence?: number,
): (GroupMean & OfColumn)[] {
  return groupings.flatMap((groups) =>
    groupMeans(groups, part, figureOf, most, confidence).map((mean) => ({
      column: groupingName(groups),
      ...mean,
    })),
  );
}

/** The entries of each protected column, for a table of their own. */
export function byColumn<Entry extends OfColumn>(entries: Entry[]): [column: string, entries: Entry[]][] {
  const columns = [...new Set(entries.map(({ column }) => column))];
  return columns.map((column) => [column, entries.filter((entry) => entry.column === column)]);
}

/** What the reader must know of the figures by group, or why there are none. */
export function groupingNotices(examples: Pick<Examples, 'groupings' | 'unread'>): Notice[] {
  return [...examples.groupings.flatMap(({ notices }) => notices), ...unreadNotices(examples)];
}

export function unreadNotices({ unread }: Pick<Examples, 'unread'>): Notice[] {
  return unread.map(({ column, problem }) => ({
    code: 'groups-unread',
    message: say`There are no figures by ${quotedColumn(column)}. ${causeAndRemedy(problem)}`,
  }));
}
