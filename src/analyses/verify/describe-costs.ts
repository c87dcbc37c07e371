import { type Message, quotedColumn, say } from '../../common/message';
import { plural } from '../../common/words';
import { type Block, heading, paragraph } from '../../render/blocks';
import { fractionAndPercent } from '../../render/formats';
import { personalTable } from '../../render/table';
import { askedTable, lineLink, setLink } from '../figures';
import type { CostResult } from './result';

const ROWS_NAMED = 10;

export const EQUAL_PRIVACY = {
  match: 'everyone is asked for the same features',
  count: 'everyone is asked for the same number of features',
  cost: 'everyone’s features add up to the same cost',
};

export function costVerdictText({ verdict, solution, privacy, label }: CostResult): Message {
  if (solution) {
    const price =
      privacy === 'count' ? plural(solution.cost, 'feature') : `features that cost ${solution.cost}`;
    return say`Ask each person for ${price}, chosen for them, and the best predictions of ${quotedColumn(label)} have the same accuracy for all, ${fractionAndPercent(solution.gamma)}, while nobody gives more than they need to.`;
  }
  if (verdict === 'undecided') return `It neither found a way nor ruled one out.`;
  return say`If ${EQUAL_PRIVACY[privacy]}, the best predictions of ${quotedColumn(label)} are either more accurate for some people than for others, or use more than some people need to give.`;
}

export function describeCostEvidence({ solution, conflict, isRow }: CostResult): Block[] {
  if (solution) {
    return [
      heading('The evidence'),
      askedTable('The sets that are asked for', solution.usage),
      personalTable(
        'What each row gives',
        ['Row', 'Features'],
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
