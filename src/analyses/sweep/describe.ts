import { quotedColumn, quotedColumns, quotedValues, say } from '../../common/message';
import { listed, percent, plural } from '../../common/words';
import { aside, banner, type Block, chart, notices } from '../../render/blocks';
import type { ChartPoint } from '../../render/chart';
import { points } from '../../render/formats';
import { type Figure, intervalFigure, tableOf, unknown } from '../../render/table';
import { CRITERION_NAMES, pointRange, pointsAndRange, tolerancePoints } from '../audit/wording';
import { METHOD_NAMES, SERIES } from '../learn/names';
import { isFall } from '../learn/noise';
import { fails, isPrice, type Spread, type SweepPoint, type SweepResult } from './result';

export const describeSweep = (result: SweepResult): Block[] => [
  ...sweepAnswer(result),
  ...sweepDetails(result),
];

export const sweepAnswer = (result: SweepResult): Block[] => [
  conclusionOf(result),
  against(result, 'gap', 'True gap'),
];

/** It is about one-step models, which decide without the group. */
function conclusionOf({
  points: all,
  baseline,
  withTrueGroups: best,
  leastEpsilon,
  seeds,
}: SweepResult): Block {
  const own = all.filter(({ method }) => method === 'one-step');
  const failing = own.findLast(({ epsilon }) => epsilon < (leastEpsilon ?? Infinity));
  const at = (point?: SweepPoint): string =>
    point ? ` At ε = ${point.epsilon}, ${shortfallAt(point, seeds)}.` : '';
  const one = seeds === 1 ? ' This rests on one privatization at each ε, and another could differ.' : '';
  if (!best)
    return banner(
      'unsure',
      'These rows cannot put a price on privacy',
      'They are too few to train on, even with the true groups.',
    );

  const fall = `from ${points(baseline.gap)} to ${points(best.gap)} points`;
  const gain = `With the true groups, training takes the gap ${fall}.`;
  const least = own.find(({ epsilon }) => epsilon === leastEpsilon);
  if (least?.added.error && least.added.gap) {
    const [error, gap] = [least.added.error, least.added.gap].map(({ high }) => points(Math.max(0, high)));
    return banner(
      'info',
      `${least === own.at(-1) ? 'At' : 'Down to'} ε = ${least.epsilon}, training still narrows the gap, at no clear price`,
      `${gain} At ε = ${least.epsilon} it ends at ${points(least.gap!.mean)}, and privacy adds at most ${gap} points of gap and ${error} of error.${at(failing)}${one}`,
    );
  }
  if (points(baseline.gap) === points(0))
    return banner(
      'unsure',
      'These rows cannot show which ε is enough',
      'The baseline shows no gap on the held-out rows, so training has nothing to narrow.',
    );
  if (!isFall(best.gapChange))
    return banner(
      'unsure',
      'These rows cannot show which ε is enough',
      `Even with the true groups, training does not clearly narrow the gap: it goes ${fall}${best.gapChange ? ` (a change of ${pointRange(best.gapChange)})` : ''}.${at(own.findLast(fails)) || ' No ε has a clear price here, though more rows could show one.'}${one}`,
    );
  const weakest = own.at(-1)!;
  if (fails(weakest))
    return banner(
      weakest.refused > 0 ? 'unsure' : 'info',
      `Even at ε = ${weakest.epsilon}, ${shortfallAt(weakest, seeds)}`,
      `${gain} Try a larger ε, or more rows.${one}`,
    );
  return banner(
    'unsure',
    `Privacy has no clear price at ε = ${weakest.epsilon}, but it would take more rows to be sure that the gap falls there`,
    `${gain} At ε = ${weakest.epsilon} it ends at ${points(weakest.gap!.mean)}.${at(own.findLast(fails))}${one}`,
  );
}

function shortfallAt({ refused, added }: SweepPoint, seeds: number): string {
  if (refused > 0)
    return `the reports are too noisy to train on${refused < seeds ? ` in ${refused} of ${seeds} runs` : ''}`;
  const prices = (['gap', 'error'] as const).flatMap((key) =>
    isPrice(added[key]) ? [`${pointsAndRange(added[key]!)} to the ${key}`] : [],
  );
  return prices.length > 0
    ? `privacy adds ${listed(prices)}`
    : 'these rows cannot confirm that the gap falls';
}

function against(result: SweepResult, figure: 'error' | 'gap', label: string): Block {
  const { points: all, baseline, withTrueGroups, seeds } = result;
  return chart({
    kind: 'points',
    description: `${label} against ε: the mean and range over ${plural(seeds, 'privatization')}`,
    x: { label: 'ε (smaller is more private)' },
    y: figure === 'gap' ? { label: `${label} (points)`, isPoints: true } : { label, isPercent: true },
    series: SERIES,
    joined: true,
    levels: [
      { y: baseline[figure], label: 'baseline' },
      ...(withTrueGroups ? [{ y: withTrueGroups[figure], label: 'no privacy' }] : []),
    ],
    points: all.flatMap(({ method, epsilon, [figure]: runs }): ChartPoint[] => {
      if (!runs) return [];
      const [{ mean, low, high }, series] = [runs, METHOD_NAMES[method]];
      const tip = `${series}, ε = ${epsilon}: ${figure === 'gap' ? `${points(mean)} points` : percent(mean)} (${pointRange(runs)})`;
      return [{ x: epsilon, y: mean, yRange: [low, high], series, tip }];
    }),
  });
}

const spread = (runs: Spread | null): Figure =>
  runs ? { value: runs.mean, low: runs.low, high: runs.high } : unknown('too noisy to train');

export function sweepDetails(result: SweepResult): Block[] {
  const { points: all, baseline, withTrueGroups: best, criterion, tolerance, learner } = result;
  const inPoints = (title: string) => ({ title, showsUnit: true });
  return [
    against(result, 'error', 'Error'),
    tableOf(
      'What privacy adds to a one-step model',
      all.filter(({ method }) => method === 'one-step'),
      [
        ['ε', 'decimal', ({ epsilon }) => epsilon],
        [inPoints('To the error'), 'points', ({ added }) => intervalFigure(added.error)],
        [inPoints('To the gap'), 'points', ({ added }) => intervalFigure(added.gap)],
      ],
    ),
    tableOf('Mean (and range) over privatizations', all, [
      ['ε', 'decimal', ({ epsilon }) => epsilon],
      ['Method', 'text', ({ method }) => METHOD_NAMES[method]],
      ['Error', 'share', ({ error }) => spread(error)],
      [inPoints('True gap'), 'points', ({ gap }) => spread(gap)],
      all.some(({ refused }) => refused > 0) && [
        'Runs too noisy to train',
        'plain',
        ({ refused }) => refused,
      ],
    ]),
    aside(
      say`${quotedColumns(result.groupColumns)} was privatized at each ε, and ${learner === 'trees' ? 'boosted trees' : 'linear models'} of ${quotedColumn(result.label)} were trained for ${CRITERION_NAMES[criterion].toLowerCase()} within ${tolerancePoints(tolerance)}, as mixtures that decide some people by chance. They are scored on held-out rows against the true groups${result.compared ? say`, of which only ${quotedValues(result.compared, 12)} are compared` : ''}. The baseline is wrong for ${percent(baseline.error)}${best ? `, and a one-step model of the true groups for ${percent(best.error)}` : ''}. What privacy adds has a 95% interval, for the noise of both the reports and the held-out rows.`,
    ),
    ...notices(result.notices),
  ];
}
