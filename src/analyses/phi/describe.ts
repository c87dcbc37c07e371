import type { Question } from '../../common/errors';
import { type Notice, withoutAsked } from '../../common/notice';
import { percent, plural } from '../../common/words';
import { type Block, chart, notices, paragraph, questionBlocks } from '../../render/blocks';
import { type ColumnSpec, numeric, personalTable, type Table, tableOf } from '../../render/table';
import type { FractionText } from '../../tradeoff/exact/results';
import type { Lines } from '../examples';
import { setName } from '../figures';
import type { PhiRows, SetSummary } from './pages';

export interface PhiResult extends SetSummary, Lines {
  label: string;
  rows: number;
  /** For each row that takes part, in the file's order: its Φ, and its line. */
  phi: FractionText[];
  lines: number[];
  questions: Question[];
  notices: Notice[];
}

/** A panel names its sets, and has the exact fractions on hover. */
export function summaryTable(caption: string, sets: SetSummary[], name?: ColumnSpec<SetSummary>): Table {
  const format = name ? 'fraction' : 'fraction-and-share';
  return tableOf(caption, sets, [
    name ?? false,
    ['Lowest Φ', format, ({ lowest }) => lowest],
    ['Mean Φ', format, ({ mean }) => mean],
    ['Highest Φ', format, ({ highest }) => highest],
    ['Cells', 'count', ({ cells }) => cells],
    ['Alone in their cell', 'share', ({ alone }) => alone],
  ]);
}

export function describePhi(result: PhiResult): Block[] {
  return [
    ...questionBlocks(result.questions),
    paragraph(
      `Φ is the accuracy of the best prediction of ${result.label} for each row, from ${setName(result.set)}.`,
    ),
    ...notices(withoutAsked(result.notices)),
    summaryTable('Summary', [result]),
    personalTable(
      'Rows',
      [numeric(result.isRow ? 'Row' : 'Line'), { title: 'Φ', format: 'fraction' }],
      result.phi.map((phi, at) => [result.lines[at], phi]),
    ),
  ];
}

/** Equal accuracy, as something to see: a set has it when all its dots are one. */
export function spreadChart(sets: PhiRows['sets'], title: (set: string[]) => string): Block {
  const series = ['Cells'];
  const dots = sets.flatMap(({ set, spread }) =>
    spread.map(({ phi, cells, share }) => ({
      row: title(set),
      series: series[0],
      value: phi,
      size: share,
      tip: `Φ = ${percent(phi)} for ${percent(share)} of people, in ${plural(cells, 'cell')}`,
    })),
  );
  const description = 'Φ in each cell, sized by its people. One dot alone on a line is equal accuracy.';
  return chart({
    kind: 'intervals',
    description,
    x: 'How often the best prediction is right (Φ)',
    series,
    dots,
  });
}
