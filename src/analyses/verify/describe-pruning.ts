import { percent } from '../../common/words';
import { type Block, chart, paragraph } from '../../render/blocks';
import { setCount } from '../../render/formats';
import { numeric, table, type TableColumn } from '../../render/table';
import { type SearchStatistics, SKIP_RULES, type SkipRule } from '../../tradeoff/exact/results';
import { duration, shareOfSets } from '../figures';

const CHARTED_SIZES = 16;

const RULES: Record<SkipRule, { title: string; reason: string }> = {
  constant: { title: 'Constant', reason: 'Holds a column with only one value, which nobody needs.' },
  distinguishable: { title: 'Distinguishable', reason: 'A smaller set already predicts someone perfectly.' },
  ceiling: { title: 'Ceiling', reason: 'Cannot lift everyone above what someone already gets with less.' },
  doubling: { title: 'Doubling', reason: 'Has more columns than the rows can make necessary.' },
  unexplored: { title: 'Unexplored', reason: 'Not reached before the search stopped.' },
};

const SEARCH_NAMES = { full: 'Our search', paper: 'The paper’s search' };
const countColumn = (title: string): TableColumn => ({ title, format: 'count' });

export function describeSearch({ pruning, examined, total, milliseconds }: SearchStatistics): Block {
  return paragraph(
    `${SEARCH_NAMES[pruning]} examined ${setCount(examined)} of ${setCount(total)} sets of columns (${percent(shareOfSets(examined, total), 2)}) in ${duration(milliseconds)}.`,
  );
}

/** One search's counts of sets, or several searches of one table side by side. */
export function setsByRule(...searches: SearchStatistics[]): Block {
  const each = (figure: (search: SearchStatistics) => string): string[] => searches.map(figure);
  return table(
    'Sets by rule',
    ['Sets', ...searches.map(({ pruning }) => countColumn(SEARCH_NAMES[pruning])), 'Why'],
    [
      ['Examined', ...each(({ examined }) => examined), 'Φ was worked out for every row.'],
      ...SKIP_RULES.map((rule) => [
        RULES[rule].title,
        ...each(({ skipped }) => skipped[rule]),
        RULES[rule].reason,
      ]),
      ['All', ...each(({ total }) => total), '2^d − 1 for d columns.'],
      ['Largest examined', ...each(({ largestCandidate }) => String(largestCandidate)), 'In columns.'],
    ],
  );
}

export function describePruningBySize({ pruning, bySize }: SearchStatistics): Block[] {
  const series = ['Examined', ...SKIP_RULES.map((rule) => RULES[rule].title)];
  const sizes = bySize.map(({ size, upTo, total, examined, skipped }) => ({
    name: upTo ? `${size} to ${upTo}` : String(size),
    total,
    counts: [examined, ...SKIP_RULES.map((rule) => skipped[rule])],
  }));
  const bars = sizes.slice(0, CHARTED_SIZES).flatMap(({ name, total, counts }) =>
    counts.map((count, at) => ({
      x: name,
      series: series[at],
      share: shareOfSets(count, total),
      tip: `${series[at]}: ${setCount(count)} of ${setCount(total)}`,
    })),
  );
  const description = `${SEARCH_NAMES[pruning]}: what became of the sets of each size${sizes.length > CHARTED_SIZES ? `, up to ${CHARTED_SIZES}` : ''}`;
  return [
    chart({ kind: 'shares', description, x: 'Columns in the set', y: 'Share of sets', series, bars }),
    table(
      `${SEARCH_NAMES[pruning]}, by size`,
      [numeric('Size'), ...['All', ...series].map(countColumn)],
      sizes.map(({ name, total, counts }) => [name, total, ...counts]),
    ),
  ];
}
