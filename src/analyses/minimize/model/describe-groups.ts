import { type Category, listOf, type Message, quotedColumn, resting, say } from '../../../common/message';
import { percent } from '../../../common/words';
import { type Block, folded, paragraph } from '../../../render/blocks';
import { categoryName, figureOn, groupColumn } from '../../../render/resting';
import { strong } from '../../../render/rich-text';
import { type ColumnSpec, intervalFigure, tableOf } from '../../../render/table';
import { byColumn } from '../../by-group';
import type { GroupChange, InputChanges, ModelNeeds } from './result';

/** A group bears much more than the allowance where it surely bears more, and likely this many times as much. */
const MUCH_MORE = 1.5;
const MOST_NAMED = 3;
/** So many intervals fit side by side in a panel. */
const GROUPS_IN_A_TABLE = 3;
const MOST_GROUPS_UNFOLDED = 6;

const categoryOf = ({ group, column, fewest }: GroupChange): Category => ({
  name: group,
  of: column,
  people: fewest,
});

export function burdenedGroups({ together, maxLoss }: ModelNeeds): Block | undefined {
  const burdened = together.groups
    .filter(({ changed }) => changed && changed.low > maxLoss && changed.estimate >= MUCH_MORE * maxLoss)
    .sort((a, b) => b.changed!.low - a.changed!.low);
  if (burdened.length === 0) return undefined;
  const clauses = burdened.map(
    (own) =>
      say`${percent(own.changed!.estimate)} of decisions where ${quotedColumn(own.column)} is ${categoryName(categoryOf(own))}`,
  );
  const named = say`Dropping changes ${listOf(clauses, MOST_NAMED)}.`;
  return paragraph(
    strong(`${burdened.length > 1 ? 'Some groups bear' : 'One group bears'} much more than you allow. `),
    resting(burdened.map(categoryOf), named, ''),
  );
}

export function groupTables(result: ModelNeeds): Block[] {
  const read = result.alone.filter(({ isRead }) => isRead);
  return byColumn(result.together.groups).flatMap(([column, groups]) => [
    ...overview(result, column, groups),
    ...(read.length > 0 ? eachInput(read, column, groups) : []),
  ]);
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
    figures.push(['Change if you follow the advice', 'share', ({ changed }) => intervalFigure(changed)]);
  if (figures.length === 0) return [];
  return [tableOf(`Share of decisions, by ${column}`, groups, [groupColumn(categoryOf), ...figures])];
}

function eachInput(inputs: InputChanges[], column: string, groups: GroupChange[]): Block[] {
  const caption: Message = `Decisions that change without each input, by ${column}`;
  const largestFirst = inputs.toSorted((a, b) => b.changed.estimate - a.changed.estimate);
  const tables = Array.from({ length: Math.ceil(groups.length / GROUPS_IN_A_TABLE) }, (_, at) =>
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
  if (groups.length <= MOST_GROUPS_UNFOLDED) return tables;
  return [
    folded(
      say`Each input’s changes were also counted in the ${groups.length} groups by ${column}.`,
      ...tables,
    ),
  ];
}
