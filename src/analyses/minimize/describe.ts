import { flagHint, quotedColumn, quotedColumns, say } from '../../common/message';
import { grouped, headcount, listed, percent } from '../../common/words';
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

export function describeMinimize(result: MinimizeResult): Block[] {
  const { label, rows, heldOut, seed, maxLoss, metric, recommendation } = result;
  const leaks = recommendation.columns
    .filter(({ action, isLeak }) => isLeak && action !== 'drop')
    .map(({ name }) => name);
  return present(
    headline(result),
    leaks.length > 0 &&
      paragraph(
        strong(say`${quotedColumns(leaks)} may leak the label. `),
        say`If it is recorded after the outcome, leave it out${flagHint('exclude')} before you follow this advice.`,
      ),
    frontierChart(result),
    columnTable(result),
    recommendation.features.length > 0 && exposure(recommendation),
    steps(result),
    ...byColumn(recommendation.groups).map(groupTable),
    aside(
      `Label: ${label} · ${headcount(rows)}, ${grouped(heldOut)} held out · seed ${seed}. Boosted trees make the predictions. Columns are added in order of their worth for their cost, until the loss against all of them, raw, is surely within ${amountText(metric, maxLoss)}, or the rest are not shown to add anything. Not every set is tried. Held-out rows only score the choice, and reject one that does no better than asking nothing.`,
    ),
    ...notices(result.notices),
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
        ? say` They may still rank people, with ${scoreText('auc', all.auc!)}: judge by that${flagHint('metric', 'auc')} before dropping any.`
        : '';
    return paragraph(
      strong(say`No column was found that is worth collecting to predict ${quotedColumn(label)}. `),
      say`Giving everyone the commonest answer is right for ${percent(accuracy)} of the people held out as a test, and all the columns for ${percent(all.accuracy)}.${ranks}`,
    );
  }
  const show = (set: ScoredSet): string => (metric === 'auc' ? set.auc!.toFixed(3) : percent(set.accuracy));
  const isWhole = columns.every(({ action, isProtected }) => action === 'keep' || isProtected);
  const count =
    features.length === columns.length
      ? `all ${grouped(columns.length)}`
      : `${grouped(features.length)} of ${grouped(columns.length)}`;
  const change = `${metric === 'auc' ? 'AUC' : 'accuracy'} ${isWhole ? '' : `${show(all)} to `}${show(recommendation)}`;
  const risk = isWhole ? '' : ` The loss is at most ${amountText(metric, Math.max(0, metricLoss.high))}.`;
  return paragraph(
    strong(`Keep ${count}: ${change}. `),
    say`To predict ${quotedColumn(label)}, collect ${listed(features, 12)}. The figures are of people held out as a test; asking nothing gives ${scoreText(metric, metric === 'auc' ? 0.5 : baseline)}.${risk}`,
  );
}

function frontierChart({ frontier, recommendation, baseline, metric }: MinimizeResult): Block {
  const isAuc = metric === 'auc';
  const dot = ({ cost, accuracy, auc, features }: ScoredSet, series: string): ChartPoint => ({
    x: cost,
    y: isAuc ? auc! : accuracy,
    series,
    tip: `${namesOf(features)}: cost ${cost}, ${isAuc ? `AUC ${auc!.toFixed(3)}` : `accuracy ${percent(accuracy)}`}`,
  });
  const isCount = frontier.every(({ cost, features }) => cost === features.length);
  return chart({
    kind: 'points',
    description: `Held-out ${isAuc ? 'AUC' : 'accuracy'} against privacy cost: higher and further left is better`,
    x: { label: isCount ? 'Privacy cost (columns collected)' : 'Privacy cost' },
    y: { label: isAuc ? 'Held-out AUC' : 'Held-out accuracy', isPercent: !isAuc },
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
  const row = ({ name, action, bins, isLeak, isProtected }: ColumnAdvice): string[] => [
    name,
    (isProtected ? 'Protected: do not decide by it' : ACTIONS[action]) +
      (mustKeep.includes(name) ? ' (must be kept)' : '') +
      (isLeak ? ' (it may leak the label)' : ''),
    bins?.join('; ') ?? '',
  ];
  const dropped = columns.filter(({ action, isProtected }) => action === 'drop' && !isProtected);
  return table(
    'What to do with each column',
    ['Column', 'Advice', 'Record only which of these ranges'],
    [
      ...columns.filter(({ action }) => action !== 'drop').map(row),
      ...columns.filter(({ isProtected }) => isProtected).map(row),
      ...(dropped.length > MOST_DROPPED_ROWS
        ? [[`The other ${grouped(dropped.length)}`, ACTIONS.drop, '']]
        : dropped.map(row)),
    ],
  );
}

function exposure({ smallestCell, unique, proxies, protectedKept }: Recommendation): Block {
  const crowd =
    smallestCell === 1
      ? `${percent(unique)} of people can still be singled out: nobody else has the same values in the kept columns`
      : `Nobody with a label can be singled out by the kept columns: at least ${grouped(smallestCell)} people share each combination of values`;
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
  return tableOf('What each column adds to those above it, raw', frontier, [
    ['Cost', 'plain', ({ cost }) => cost],
    ['Added', 'text', (_, at) => added(at)],
    ['Held-out accuracy', 'share', ({ accuracy }) => accuracy],
    frontier[0].auc !== undefined && ['AUC', 'thousandths', ({ auc }) => auc!],
    metric === 'auc' ? ['Adds', 'thousandths', gain] : [{ title: 'Adds', showsUnit: true }, 'points', gain],
    ['Note', 'text', (_, at) => (at === point ? 'keep down to here' : '')],
  ]);
}

function groupTable([column, groups]: [string, GroupLoss[]]): Block {
  return tableOf(`Held-out accuracy by ${column} (a negative loss is a gain)`, groups, [
    groupColumn(({ group, fewest }) => ({ name: group, of: column, people: fewest })),
    ['Every column', 'share', ({ bestAccuracy }) => bestAccuracy],
    ['Recommended', 'share', ({ accuracy }) => accuracy],
    ['Its 95% interval', 'share', ({ low, high }) => ({ low, high })],
    [{ title: 'Loss', showsUnit: true }, 'points', ({ loss }) => loss],
  ]);
}
