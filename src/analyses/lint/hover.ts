import { roleIn } from '../../cohort/features/features';
import { cohortOf, rolesOf } from '../../cohort/read';
import { Column, type Role } from '../../roles/column';
import { describeColumns } from '../../roles/facts';
import { HEADER, type Position, type TextRange } from '../../table/frame';
import { phiText, type Summary } from '../../tradeoff/exact/cells';
import type { FractionText } from '../../tradeoff/exact/results';
import { type Context, type NoOptions, tableJob } from '../analysis';
import { EXAMPLES } from '../examples';
import { phiTableOf } from '../phi/pages';

export type HoverResult = { range: TextRange; column: string } & (
  | { kind: 'header'; role: Role; distinct: number; phi?: Summary }
  | { kind: 'cell'; value: string; people: number; total: number; phi: FractionText }
);

/** What is known of the header or the feature's cell at a position. */
export const hover = tableJob(describePosition);

async function describePosition(context: Context<NoOptions, Position>): Promise<HoverResult | null> {
  const { frame } = context;
  const examples = (await cohortOf(context, EXAMPLES)).withFeatures();
  const found = frame.text?.cellAt(context.options);
  if (!found) return null;

  const { row, field } = found;
  const common = { range: frame.text!.rangeOf(frame.placeOf(row, field)), column: frame.names[field] };
  const index = examples.features.findIndex((feature) => feature.field === field);
  const phiTable = index < 0 ? undefined : phiTableOf(examples, [index]);
  if (row === HEADER) {
    const column = describeColumns(context)[field];
    await Column.load(context, [column]);
    const distinct = column.values().values.length;
    return {
      ...common,
      kind: 'header',
      role: roleIn(examples, (await rolesOf(context, EXAMPLES)).columns[field]),
      distinct,
      phi: phiTable?.summary,
    };
  }
  const at = examples.rows.indexOf(row);
  if (!phiTable || at < 0) return null;
  const { cells } = phiTable;
  const { categories, codes } = examples.features[index];
  const cell = cells.cellOf[at];
  return {
    ...common,
    kind: 'cell',
    value: categories[codes[at]],
    people: cells.size[cell],
    total: examples.total,
    phi: phiText(cells, cell),
  };
}
