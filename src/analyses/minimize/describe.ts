import { flagHint, quotedColumn, quotedColumns, say } from '../../common/message';
import { headcount, listed, percent } from '../../common/words';
import { aside, type Block, chart, notices, paragraph, present } from '../../render/blocks';
import type { ChartPoint } from '../../render/chart';
import { groupColumn } from '../../render/resting';
import { strong } from '../../render/rich-text';
import { tableOf, unknown } from '../../render/table';
import { byColumn } from '../by-group';
import { allowanceText, describeAdvice, methodText } from '../describe-advice';
import type { GroupLoss } from './groups';
import { describeRegister } from './register/describe';
import type { MinimizeResult, ScoredSet } from './result';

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
    describeAdvice(result.advice),
    leaks.length > 0 &&
      paragraph(
        strong(say`${quotedColumns(leaks)} may leak the label. `),
        say`If it is recorded after the outcome, leave it out${flagHint('exclude')} before you follow this advice.`,
      ),
    outcome(result),
  );
}

export function describeColumnAdvice(result: MinimizeResult): Block[] {
  const { heldOut, seed, advice, recommendation } = result;
  return present(
    frontierChart(result),
    ...describeRegister(result),
    steps(result),
    ...byColumn(recommendation.groups).map(groupTable),
    aside(
      `${methodText(advice, seed)} Not every set is tried. Boosted trees make the predictions.${heldOut < advice.tested ? ` The figures for each set are those of one quarter, ${headcount(heldOut)}.` : ''}`,
    ),
    // The headline has said it.
    ...notices(result.notices.filter(({ code }) => code !== 'nothing-helps')),
  );
}

function columnList(features: string[]): string {
  return features.length === 0 ? 'no columns' : listed(features, Infinity);
}

/** What follows the advice: the ranges, and the figures with both. */
function outcome({
  advice,
  recommendation,
  frontier,
  label,
  baseline,
  metric,
}: MinimizeResult): Block | false {
  const { features, columns } = recommendation;
  if (advice.kind === 'search-longer') return false;
  const show = (score: number): string => (metric === 'auc' ? score.toFixed(3) : percent(score));
  const [all, none] = [show(frontier.at(-1)![metric]), show(metric === 'auc' ? 0.5 : baseline)];
  const measure = say`On new people, the ${metric === 'auc' ? 'AUC' : 'accuracy'} for ${quotedColumn(label)} is`;
  const coarsened = columns.filter(({ action }) => action === 'coarsen').map(({ name }) => name);
  if (features.length === 0 || (advice.kind === 'keep-all' && coarsened.length === 0))
    return paragraph(say`${measure} ${all} with every column, and ${none} with none.`);
  const ranges =
    coarsened.length > 0
      ? `Ranges will do for ${listed(coarsened)}: the whole loss is ${advice.kind === 'drop' ? 'still' : 'then'} at most ${allowanceText(advice)}. `
      : '';
  return paragraph(
    say`${ranges}${measure} then ${show(recommendation[metric])}, against ${all} with every column as it is, and ${none} with none.`,
  );
}

const costsAreCounts = (frontier: ScoredSet[]): boolean =>
  frontier.every(({ cost, features }) => cost === features.length);

function frontierChart({ frontier, recommendation, baseline, metric }: MinimizeResult): Block {
  const isAuc = metric === 'auc';
  const dot = ({ cost, accuracy, auc, features }: ScoredSet, series: string): ChartPoint => ({
    x: cost,
    y: isAuc ? auc : accuracy,
    series,
    tip: `${columnList(features)}: cost ${cost}, ${isAuc ? `AUC ${auc.toFixed(3)}` : `accuracy ${percent(accuracy)}`}`,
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

function steps({ frontier, recommendation: { point }, metric }: MinimizeResult): Block {
  const added = (at: number): string => {
    const names = frontier[at].features.filter((name) => !frontier[at - 1]?.features.includes(name));
    return listed(names, 4) || 'no columns';
  };
  const gain = (set: ScoredSet, at: number) =>
    at === 0 ? unknown('') : Number((set[metric] - frontier[at - 1][metric]).toFixed(3));
  return tableOf('What each column adds to those above it', frontier, [
    [costsAreCounts(frontier) ? 'Columns' : 'Cost', 'plain', ({ cost }) => cost],
    ['Added', 'text', (_, at) => added(at)],
    ['Right, on new people', 'share', ({ accuracy }) => accuracy],
    ['AUC', 'thousandths', ({ auc }) => auc],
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
