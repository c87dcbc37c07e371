import { quotedColumn, quotedColumns, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { percent, plural } from '../../common/words';
import { type LearnerName, type Method, METHODS } from '../../models/options';
import { aside, type Block, chart, notices, paragraph } from '../../render/blocks';
import type { ChartPoint } from '../../render/chart';
import { points } from '../../render/formats';
import { type Figure, tableOf, unknown } from '../../render/table';
import type { Criterion } from '../../stats/rates/criteria';
import { CRITERION_NAMES, pointRange, tolerancePoints } from '../audit/wording';
import { methodName } from '../learn/describe-rule';

export interface Spread {
  mean: number;
  low: number;
  high: number;
}

export interface ErrorAndGap {
  error: number;
  gap: number;
}

export interface SweepResult {
  criterion: Criterion;
  learner: LearnerName;
  tolerance: number;
  seed: number;
  seeds: number;
  rows: number;
  label: string;
  groupColumns: string[];
  baseline: ErrorAndGap;
  /** Error and true gap on held-out rows. They are null where every run was refused as too noisy. */
  points: {
    method: Method;
    epsilon: number;
    price: number;
    refused: number;
    error: Spread | null;
    gap: Spread | null;
  }[];
  notices: Notice[];
}

const spread = (runs: Spread | null): Figure =>
  runs ? { value: runs.mean, low: runs.low, high: runs.high } : unknown('too noisy to train');

export function describeSweep(result: SweepResult): Block[] {
  const { points: all, baseline, seeds, criterion, tolerance, learner } = result;
  const series = METHODS.map((method) => methodName(method, learner));
  const against = (figure: 'error' | 'gap', label: string): Block =>
    chart({
      kind: 'points',
      description: `${label} against ε: the mean and range over ${plural(seeds, 'seed')}`,
      x: { label: 'ε (smaller is more private)' },
      y: { label, isPercent: true },
      series,
      joined: true,
      levels: [{ y: baseline[figure], label: 'baseline' }],
      points: all.flatMap(({ method, epsilon, [figure]: runs }): ChartPoint[] => {
        if (!runs) return [];
        const { mean, low, high } = runs;
        const tip = `${methodName(method, learner)}, ε = ${epsilon}: ${percent(mean)} (${pointRange(runs)})`;
        return [{ x: epsilon, y: mean, yRange: [low, high], series: methodName(method, learner), tip }];
      }),
    });
  return [
    paragraph(
      say`The true groups of ${quotedColumns(result.groupColumns)} were privatized at each ε, and ${learner === 'trees' ? 'boosted trees' : 'linear models'} of ${quotedColumn(result.label)} were trained for ${CRITERION_NAMES[criterion].toLowerCase()} within ${tolerancePoints(tolerance)}. They are scored on held-out rows against the true groups. The baseline has an error of ${percent(baseline.error)} and a gap of ${points(baseline.gap)} points.`,
    ),
    against('error', 'Error'),
    against('gap', 'True gap'),
    tableOf('Mean (and range) over seeds', all, [
      ['ε', 'decimal', ({ epsilon }) => epsilon],
      ['Method', 'text', ({ method }) => methodName(method, learner)],
      ['Error', 'share', ({ error }) => spread(error)],
      ['True gap', 'share', ({ gap }) => spread(gap)],
      ['Runs too noisy to train', 'plain', ({ refused }) => refused],
    ]),
    aside(
      'The range shows the noise of privatization. All runs share one held-out sample, whose own chance error is not shown.',
    ),
    ...notices(result.notices),
  ];
}
