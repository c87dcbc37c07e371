import { flagHint, quotedColumn, quotedColumns, say } from '../../common/message';
import { grouped, headcount, listed, percent, plural } from '../../common/words';
import { aside, type Block, chart, list, notices, paragraph, present } from '../../render/blocks';
import type { ChartPoint } from '../../render/chart';
import { groupColumn } from '../../render/resting';
import { strong } from '../../render/rich-text';
import { table, tableOf, unknown } from '../../render/table';
import { byColumn } from '../by-group';
import { amountText, scoreText } from '../figures';
import type { GroupLoss } from './groups';
import type { ColumnAdvice, MinimizeResult, Recommendation, ScoredSet } from './result';

const ACTIONS: Record<ColumnAdvice['action'], string> = { keep: 'Keep', coarsen: 'Coarsen', drop: 'Drop' };
/** Past this many, dropped columns share one row, so that the kept ones stay in sight. */
const MOST_DROPPED_ROWS = 20;
const SERIES = { frontier: 'Best for its cost', chosen: 'Recommended' };

export const describeMinimize = (result: MinimizeResult): Block[] => [
  ...summarizeMinimize(result),
  ...describeColumnAdvice(result),
];

/** The advice, with the one caveat that would overturn it. */
export function summarizeMinimize(result: MinimizeResult): Block[] {
  const leaks = result.recommendation.columns
    .filter(({ action, isLeak }) => isLeak && action !== 'drop')
    .map(({ name }) => name);
  return present(
    headline(result),
    leaks.length > 0 &&
      paragraph(
        strong(say`${quotedColumns(leaks)} may leak the label. `),
        say`If it is recorded after the outcome, leave it out${flagHint('exclude')} before you follow this advice.`,
      ),
  );
}

export function describeColumnAdvice(result: MinimizeResult): Block[] {
  const { rows, heldOut, seed, maxLoss, metric, recommendation } = result;
  return present(
    frontierChart(result),
    columnTable(result),
    recommendation.features.length > 0 && exposure(recommendation),
    steps(result),
    ...byColumn(recommendation.groups).map(groupTable),
    aside(
      `Columns are added in order of their worth for their cost, until the loss against all of them is surely within ${amountText(metric, maxLoss)}, or the rest are not shown to add anything. Not every set is tried. Boosted trees make the predictions. Of the ${headcount(rows)}, ${grouped(heldOut)} are held out as the new ones (seed ${seed}): they only score the choice, and reject one that does no better than asking nothing.`,
    ),
    // The headline has said it.
    ...notices(result.notices.filter(({ code }) => code !== 'nothing-helps')),
  );
}

function namesOf(features: string[]): string {
  return features.length === 0 ? 'no columns' : listed(features, Infinity);
}

function headline({ recommendation, frontier, label, baseline, metric, ranOut }: MinimizeResult): Block {
  const { features, columns, metricLoss, accuracy } = recommendation;
  const all = frontier.at(-1)!;
  if (ranOut)
    return paragraph(
      strong('The search reached its limit before it found anything to drop. '),
      'Keep every column, or search longer.',
    );
  if (features.length === 0) {
    const ranks =
      metric === 'accuracy' && (all.auc ?? 0) >= 0.6
        ? say` They may still rank people, with ${scoreText('auc', all.auc!)}: judge by that${flagHint('metric', 'auc')} before you drop any.`
        : '';
    return paragraph(
      strong(say`No column was found that is worth collecting to predict ${quotedColumn(label)}. `),
      say`Giving everyone the commonest answer is right for ${percent(accuracy)} of new people, and using every column for ${percent(all.accuracy)}.${ranks}`,
    );
  }
  // A protected column is not tried, so it is neither kept nor dropped.
  const tried = columns.filter(({ isProtected }) => !isProtected);
  const isWhole = tried.every(({ action }) => action === 'keep');
  const count =
    features.length < tried.length
      ? `${grouped(features.length)} of the ${plural(tried.length, 'column')}`
      : tried.length === 1
        ? 'the one column'
        : `all ${plural(tried.length, 'column')}`;
  const show = (score: number): string => (metric === 'auc' ? score.toFixed(3) : percent(score));
  const against = isWhole ? '' : `${show(all[metric]!)} with every column as it is, and `;
  const risk = isWhole ? '' : ` You would lose at most ${amountText(metric, Math.max(0, metricLoss.high))}.`;
  return paragraph(
    strong(`Keep ${count}: ${listed(features, 12)}. `),
    say`On new people, the ${metric === 'auc' ? 'AUC' : 'accuracy'} for ${quotedColumn(label)} is then ${show(recommendation[metric]!)}, against ${against}${show(metric === 'auc' ? 0.5 : baseline)} with none.${risk}`,
  );
}

const costsAreCounts = (frontier: ScoredSet[]): boolean =>
  frontier.every(({ cost, features }) => cost === features.length);

function frontierChart({ frontier, recommendation, baseline, metric }: MinimizeResult): Block {
  const isAuc = metric === 'auc';
  const dot = ({ cost, accuracy, auc, features }: ScoredSet, series: string): ChartPoint => ({
    x: cost,
    y: isAuc ? auc! : accuracy,
    series,
    tip: `${namesOf(features)}: cost ${cost}, ${isAuc ? `AUC ${auc!.toFixed(3)}` : `accuracy ${percent(accuracy)}`}`,
  });
  return chart({
    kind: 'points',
    description: 'What each further column buys',
    x: { label: costsAreCounts(frontier) ? 'Columns collected' : 'Privacy cost' },
    y: { label: isAuc ? 'AUC, on new people' : 'Right, on new people', isPercent: !isAuc },
    series: Object.values(SERIES),
    joined: true,
    levels: [{ y: isAuc ? 0.5 : baseline, label: 'asking nothing' }],
    points: [
      ...frontier.map((point) => dot(point, SERIES.frontier)),
      { ...dot(recommendation, SERIES.chosen), isChosen: true },
    ],
  });
}

function columnTable({ recommendation: { columns }, mustKeep }: MinimizeResult): Block {
  const ranges = columns.some(({ bins }) => bins) ? ['Record only which of these ranges'] : [];
  const row = ({ name, action, bins, isLeak, isProtected }: ColumnAdvice): string[] => [
    name,
    (isProtected ? 'Protected: do not decide by it' : ACTIONS[action]) +
      (mustKeep.includes(name) ? ' (must be kept)' : '') +
      (isLeak ? ' (it may leak the label)' : ''),
    ...(ranges.length > 0 ? [bins?.join('; ') ?? ''] : []),
  ];
  const dropped = columns.filter(({ action, isProtected }) => action === 'drop' && !isProtected);
  return table(
    'What to do with each column',
    ['Column', 'Advice', ...ranges],
    [
      ...columns.filter(({ action }) => action !== 'drop').map(row),
      ...columns.filter(({ isProtected }) => isProtected).map(row),
      ...(dropped.length > MOST_DROPPED_ROWS
        ? [row({ name: `The other ${grouped(dropped.length)}`, action: 'drop' })]
        : dropped.map(row)),
    ],
  );
}

function exposure({ smallestCell, unique, proxies, protectedKept }: Recommendation): Block {
  const crowd =
    smallestCell === 1
      ? `${percent(unique)} of people can still be singled out: nobody else has the same values in the kept columns`
      : `Nobody can be singled out by the kept columns: at least ${grouped(smallestCell)} people with a label share each combination of values`;
  return list(
    `${crowd} (k-anonymity: k = ${grouped(smallestCell)}).`,
    ...protectedKept.map((name) => say`${quotedColumn(name)} is kept, and is itself a protected column.`),
    ...proxies.map(({ column, of, accuracy, baseline, exposed }) => [
      strong(say`${quotedColumn(column)} stands in for ${quotedColumn(of)}. `),
      `A guess from it is right for ${percent(accuracy)} of people, against ${percent(baseline)} without it${exposed > 0 ? `, and is all but certain for ${percent(exposed)}` : ''}.`,
    ]),
  );
}

function steps({ frontier, recommendation: { point }, metric }: MinimizeResult): Block {
  const added = (at: number): string => {
    const names = frontier[at].features.filter((name) => !frontier[at - 1]?.features.includes(name));
    return listed(names, 4) || 'no columns';
  };
  const gain = (set: ScoredSet, at: number) =>
    at === 0 ? unknown('') : Number((set[metric]! - frontier[at - 1][metric]!).toFixed(3));
  return tableOf('What each column adds to those above it', frontier, [
    [costsAreCounts(frontier) ? 'Columns' : 'Cost', 'plain', ({ cost }) => cost],
    ['Added', 'text', (_, at) => added(at)],
    ['Right, on new people', 'share', ({ accuracy }) => accuracy],
    frontier[0].auc !== undefined && ['AUC', 'thousandths', ({ auc }) => auc!],
    metric === 'auc' ? ['Adds', 'thousandths', gain] : [{ title: 'Adds', showsUnit: true }, 'points', gain],
    ['Note', 'text', (_, at) => (at === point ? 'keep down to here' : '')],
  ]);
}

function groupTable([column, groups]: [string, GroupLoss[]]): Block {
  return tableOf(`Right on new people, by ${column} (a negative loss is a gain)`, groups, [
    groupColumn(({ group, fewest }) => ({ name: group, of: column, people: fewest })),
    ['Every column', 'share', ({ bestAccuracy }) => bestAccuracy],
    ['Recommended', 'share', ({ accuracy }) => accuracy],
    ['Its 95% interval', 'share', ({ low, high }) => ({ low, high })],
    [{ title: 'Loss', showsUnit: true }, 'points', ({ loss }) => loss],
  ]);
}
