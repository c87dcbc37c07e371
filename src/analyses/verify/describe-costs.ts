import { plural } from '../../common/words';
import { type Block, heading, paragraph } from '../../render/blocks';
import { personalTable } from '../../render/table';
import { askedTable, lineLink, setLink } from '../figures';
import type { CostResult } from './result';

const ROWS_NAMED = 10;

export const EQUAL_PRIVACY = {
  match: 'everyone is asked for the same columns',
  count: 'everyone is asked for the same number of columns',
  cost: 'everyone’s columns add up to the same cost',
};

/** It follows "Ask". */
export function ownRequestText({ solution, privacy }: CostResult): string {
  const { cost } = solution!;
  return `each person for ${privacy === 'count' ? plural(cost, 'column') : `columns that cost ${cost}`}, chosen for them`;
}

export function describeCostEvidence({ solution, conflict, isRow }: CostResult): Block[] {
  if (solution) {
    return [
      heading('The evidence'),
      askedTable('The sets that are asked for', solution.usage),
      personalTable(
        'What each row gives',
        ['Row', 'Columns'],
        solution.sets.map((set, at) => [lineLink(solution.lines[at], { isRow }), setLink(set)]),
      ),
    ];
  }
  if (conflict.length === 0) return [];
  const named = conflict
    .slice(0, ROWS_NAMED)
    .flatMap((line, at) => [at > 0 ? ', ' : '', lineLink(line, { isRow })]);
  const more = conflict.length > ROWS_NAMED ? ` and ${conflict.length - ROWS_NAMED} more` : '';
  return [
    heading('The evidence'),
    paragraph(
      conflict.length === 1
        ? 'One row rules it out: '
        : 'Among the sets that each of these rows needs, none that asks for anything has a cost and an accuracy that all of them share: ',
      ...named,
      `${more}.`,
    ),
  ];
}
