import * as Plot from '@observablehq/plot';
import type { Worded } from '../common/map-messages';
import { percent } from '../common/words';
import type {
  Axis,
  Chart,
  ChartPoint,
  CurveChart,
  Dot,
  IntervalChart,
  PointChart,
  ShareChart,
} from './chart';
import { labelMarks } from './chart-labels';
import { decimal } from './formats';

const LONGEST_LINE = 26;
const MOST_LINES = 3;
const LETTER_PIXELS = 6.4;
const LANE_PIXELS = 9;

export function sharePlot({ x, y, bars }: ShareChart): Plot.PlotOptions {
  return {
    height: 240,
    marginLeft: 48,
    x: { label: x, domain: [...new Set(bars.map((bar) => bar.x))], type: 'band' },
    y: { label: y, tickFormat: '%', ticks: 4 },
    marks: [Plot.barY(bars, { x: 'x', y: 'share', fill: 'series', title: 'tip', stroke: 'var(--page)' })],
  };
}

export function intervalPlot({
  x,
  dots,
  series,
  showsValues,
  gaps = [],
}: Worded<IntervalChart & Chart>): Plot.PlotOptions {
  const rows = [...new Set(dots.map(({ row }) => row))];
  const longest = Math.max(...rows.map(({ length }) => length));
  const lines = Math.min(MOST_LINES, Math.ceil(longest / LONGEST_LINE));
  const isSized = dots.some(({ size }) => size !== undefined);
  const title = ({ row, series, value, tip }: Worded<Dot>): string =>
    tip ?? `${row}, ${series}: ${percent(value!)}`;
  // Each series has a lane of its own within a row, so that equal values do not hide each other.
  const lanes = dots.length > rows.length ? series.length : 1;
  const marks = series.flatMap((name, at) => {
    const own = dots.filter((dot) => dot.series === name);
    const lane = { y: 'row', dy: lanes > 1 ? LANE_PIXELS * (at - (lanes - 1) / 2) : 0 };
    const look = isSized ? { r: 'size', fillOpacity: 0.45, stroke: 'series' } : { r: 4.5 };
    return [
      Plot.ruleY(
        own.filter(({ low }) => low !== undefined),
        { ...lane, x1: 'low', x2: 'high', stroke: 'series', strokeWidth: 2 },
      ),
      Plot.dot(
        own.filter(({ value }) => value !== null),
        { ...lane, ...look, x: 'value', fill: 'series', symbol: 'series', title },
      ),
    ];
  });
  const values = dots.filter((dot) => showsValues && dot.series === series[0]);
  const text = ({ value }: Worded<Dot>): string => (value === null ? 'unknown' : percent(value));
  const marginTop = gaps.length > 0 ? 20 : 6;
  return {
    height:
      48 + marginTop + rows.length * Math.max(isSized ? 32 : 24, 12 * lines + 6, LANE_PIXELS * lanes + 12),
    marginTop,
    marginLeft: 14 + LETTER_PIXELS * Math.min(longest, LONGEST_LINE),
    marginRight: showsValues ? 56 : 20,
    x: {
      label: x,
      labelAnchor: 'center',
      labelArrow: 'none',
      tickFormat: '~%',
      ticks: 5,
      grid: true,
      nice: true,
      inset: isSized ? 16 : 8,
    },
    y: { label: null, domain: rows, type: 'point', tickSize: 0, tickFormat: wrapped },
    r: { domain: [0, 1], range: [1.5, 14] },
    marks: [
      Plot.rectX(gaps, { x1: 'from', x2: 'to', fill: 'currentColor', fillOpacity: 0.08 }),
      Plot.text(gaps, {
        x: ({ from, to }) => (from + to) / 2,
        text: 'label',
        frameAnchor: 'top',
        dy: -14,
        fontWeight: 600,
      }),
      ...marks,
      Plot.text(values, { y: 'row', text, frameAnchor: 'right', textAnchor: 'end', dx: 54 }),
    ],
  };
}

/** A long name takes more lines. Only one past those is cut, and its tip and its table hold it whole. */
function wrapped(name: string): string {
  const lines =
    name.match(new RegExp(`\\S.{0,${LONGEST_LINE - 1}}(?=\\s|$)|\\S{${LONGEST_LINE}}`, 'gs')) ?? [];
  return lines.slice(0, MOST_LINES).join('\n') + (lines.length > MOST_LINES ? '…' : '');
}

/** An axis of shares that spanned less would draw rounding errors as a trend. */
function atLeastAPoint(shares: number[]): [number, number] {
  const low = Math.min(...shares);
  return [low, Math.max(...shares, low + 0.01)];
}

export function pointPlot({ x, y, points: all, joined, levels = [] }: Worded<PointChart>): Plot.PlotOptions {
  const scale = ({ label, isLog, isPercent, isPoints }: Worded<Axis>): Plot.ScaleOptions => ({
    label,
    labelArrow: 'none',
    type: isLog ? 'log' : 'linear',
    tickFormat: isPoints ? (gap) => decimal(100 * gap) : isPercent ? '~%' : isLog ? '~s' : undefined,
    ticks: 6,
    grid: true,
    nice: !isLog,
    inset: 10,
  });
  const end = (range: 'xRange' | 'yRange', at: number) => (point: ChartPoint) => point[range]![at];
  const whisker = { stroke: 'series', strokeOpacity: 0.6 };
  const [leaders, names] = labelMarks(all);
  const widths = all.flatMap((point) => [point.x, ...(point.xRange ?? [])]);
  const heights = [
    ...all.flatMap((point) => [point.y, ...(point.yRange ?? [])]),
    ...levels.map((level) => level.y),
  ];
  return {
    height: 280,
    marginLeft: 54,
    x: { ...scale(x), labelAnchor: 'center', domain: x.isPoints ? atLeastAPoint(widths) : undefined },
    y: { ...scale(y), domain: y.isPoints || y.isPercent ? atLeastAPoint(heights) : undefined },
    marks: [
      Plot.ruleY(levels, { y: 'y', strokeDasharray: '4 3' }),
      Plot.ruleY(
        all.filter(({ xRange }) => xRange),
        { y: 'y', x1: end('xRange', 0), x2: end('xRange', 1), ...whisker },
      ),
      Plot.ruleX(
        all.filter(({ yRange }) => yRange),
        { x: 'x', y1: end('yRange', 0), y2: end('yRange', 1), ...whisker },
      ),
      joined ? Plot.line(all, { x: 'x', y: 'y', z: 'series', stroke: 'series' }) : null,
      levelNames(levels),
      leaders,
      names,
      Plot.dot(all, {
        x: 'x',
        y: 'y',
        fill: 'series',
        // An outline keeps points that nearly coincide apart.
        stroke: 'var(--page)',
        strokeWidth: 1,
        symbol: 'series',
        r: 4.5,
        title: 'tip',
        className: 'points',
      }),
      Plot.dot(
        all.filter(({ isChosen }) => isChosen),
        { x: 'x', y: 'y', r: 10, strokeWidth: 2, pointerEvents: 'none' },
      ),
    ],
  };
}

const COLOUR = 'var(--series-1)';
const MOST_DOTS = 25;

export function curvePlot({ x, y, points, level, chosen }: CurveChart): Plot.PlotOptions {
  const line = { x: 'x', y: ({ estimate }: CurveChart['points'][number]) => estimate ?? NaN };
  const marked = points.filter((point) => point.x === chosen);
  return {
    height: 220,
    marginLeft: 44,
    x: { label: x, labelAnchor: 'center', labelArrow: 'none', ticks: 6, inset: 10 },
    y: {
      label: y.label,
      labelArrow: 'none',
      transform: (value) => value * (y.isPoints ? 100 : 1),
      ticks: 5,
      grid: true,
      nice: true,
      zero: true,
    },
    marks: [
      Plot.areaY(points, { x: 'x', y1: 'low', y2: 'high', fill: COLOUR, fillOpacity: 0.2 }),
      Plot.ruleY([level], { y: 'y', strokeDasharray: '4 3' }),
      Plot.line(points, { ...line, stroke: COLOUR }),
      points.length <= MOST_DOTS ? Plot.dot(points, { ...line, fill: COLOUR, r: 3 }) : null,
      levelNames([level]),
      Plot.ruleX(marked, { x: 'x', strokeWidth: 2 }),
      Plot.dot(marked, { ...line, r: 6, fill: COLOUR, stroke: 'currentColor', strokeWidth: 2 }),
    ],
  };
}

/** The names of dashed levels. Of two, the lower stands under its line. The halo keeps one legible where a line runs through it. */
function levelNames(levels: { y: number; label: string }[]): Plot.Text[] {
  const highest = Math.max(...levels.map(({ y }) => y));
  const above = levels.findIndex(({ y }) => y === highest);
  return levels.map((level, at) =>
    Plot.text([level], {
      y: 'y',
      text: 'label',
      frameAnchor: 'left',
      dx: 18,
      dy: at === above ? -8 : 8,
      fill: 'currentColor',
      stroke: 'var(--page)',
    }),
  );
}
