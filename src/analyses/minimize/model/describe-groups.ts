import {
  type Category,
  listOf,
  type Message,
  quotedColumn,
  quotedColumns,
  resting,
  say,
} from '../../../common/message';
import { grouped, percent } from '../../../common/words';
import { type Block, folded, paragraph } from '../../../render/blocks';
import { categoryName, figureOn, groupColumn } from '../../../render/resting';
import { strong } from '../../../render/rich-text';
import { type ColumnSpec, intervalFigure, tableOf } from '../../../render/table';
import { byColumn } from '../../by-group';
import type { GroupChange, InputChanges, ModelNeeds } from './result';

const MOST_NAMED = 3;
/** So many intervals fit side by side in a panel. */
const GROUPS_IN_A_TABLE = 3;
const MOST_GROUPS_UNFOLDED = 6;

const categoryOf = ({ group, column, fewest }: GroupChange): Category => ({
  name: group,
  of: column,
  people: fewest,
});

export function burdenedGroups({ together: { burdened } }: ModelNeeds): Block | undefined {
  if (burdened.length === 0) return undefined;
  const named = burdened.slice(0, MOST_NAMED);
  const clauses = named.map((own, at) => {
    const column = own.column === named[at - 1]?.column ? 'it' : quotedColumn(own.column);
    return say`${percent(own.changed!.estimate)} where ${column} is ${categoryName(categoryOf(own))}`;
  });
  const who = burdened.length > 1 ? `${grouped(burdened.length)} groups bear` : 'One group bears';
  return paragraph(
    strong(`${who} much more of that change than you allow. `),
    resting(named.map(categoryOf), say`It is ${listOf(clauses)}.`, ''),
  );
}

export function groupTables(result: ModelNeeds): Block[] {
  const read = result.alone.filter(({ isRead }) => isRead);
  if (read.length === 0) return [];
  const groupings = byColumn(result.together.groups);
  const isShort = ([, groups]: (typeof groupings)[number]): boolean => groups.length <= MOST_GROUPS_UNFOLDED;
  const more = groupings.flatMap((own) => [
    ...(isShort(own) ? [] : overview(result, ...own)),
    ...eachInput(read, ...own),
  ]);
  const columns = quotedColumns(groupings.map(([column]) => column));
  return [
    ...groupings.filter(isShort).flatMap((own) => overview(result, ...own)),
    ...(more.length > 0 ? [folded(say`Each input’s changes were also counted by ${columns}.`, ...more)] : []),
  ];
}

const sameGroup = (groups: GroupChange[], { column, group }: GroupChange): GroupChange['changed'] =>
  groups.find((other) => other.column === column && other.group === group)!.changed;

function overview({ protectedInputs, together }: ModelNeeds, column: string, groups: GroupChange[]): Block[] {
  const figures: ColumnSpec<GroupChange>[] = protectedInputs
    .filter(({ people }) => people > 0)
    .map((input) => [
      `Depend on ${input.column}`,
      'share',
      (own) => intervalFigure(sameGroup(input.groups, own)),
    ]);
  if (together.changed.high > 0)
    figures.push(['Change with the advice', 'share', ({ changed }) => intervalFigure(changed)]);
  if (figures.length === 0) return [];
  return [tableOf(`Share of decisions, by ${column}`, groups, [groupColumn(categoryOf), ...figures])];
}

function eachInput(inputs: InputChanges[], column: string, groups: GroupChange[]): Block[] {
  const caption: Message = `Decisions that change without each input, by ${column}`;
  const largestFirst = inputs.toSorted((a, b) => b.changed.estimate - a.changed.estimate);
  return Array.from({ length: Math.ceil(groups.length / GROUPS_IN_A_TABLE) }, (_, at) =>
    tableOf(at === 0 ? caption : say`${caption}, continued`, largestFirst, [
      ['Input', 'text', (input) => input.column],
      ...groups
        .slice(at * GROUPS_IN_A_TABLE, (at + 1) * GROUPS_IN_A_TABLE)
        .map((own): ColumnSpec<InputChanges> => [
          { title: categoryName(categoryOf(own)) },
          'share',
          (input) => figureOn([categoryOf(own)], intervalFigure(sameGroup(input.groups, own))),
        ]),
    ]),
  );
}
