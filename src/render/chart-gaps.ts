import * as Plot from '@observablehq/plot';
import type { Worded } from '../common/map-messages';
import { shortened } from '../common/words';
import type { ForestChart, Gap, TrendChart } from './chart';
import { points } from './formats';

const LONGEST_NAME = 26;
const MOST_DOTS = 60;
const COLOUR = 'var(--series-1)';

const title = ({ name, estimate, low, high }: Worded<Gap>): string =>
  `${name}: ${points(estimate)} points (${points(low)} to ${points(high)})`;

const gapScale = (label: string): Plot.ScaleOptions => ({
  label,
  labelArrow: 'none',
  transform: (gap) => gap * 100,
  ticks: 6,
  grid: true,
  nice: true,
});

export function forestPlot({ label, rows }: Worded<ForestChart>): Plot.PlotOptions {
  const names = rows.map(({ name }) => shortened(name, LONGEST_NAME));
  // By position, since a stratum may be named as a summary is.
  const known = rows.map((row, y) => ({ ...row, y })).filter(({ estimate }) => estimate !== null);
  const marks = [false, true].flatMap((isSummary) => {
    const own = known.filter((row) => !!row.isSummary === isSummary);
    const colour = isSummary ? 'var(--series-2)' : COLOUR;
    return [
      Plot.ruleY(own, { y: 'y', x1: 'low', x2: 'high', stroke: colour, strokeWidth: 2 }),
      Plot.dot(own, {
        y: 'y',
        x: 'estimate',
        fill: colour,
        symbol: isSummary ? 'diamond2' : 'circle',
        r: isSummary ? 6 : 4,
        title,
      }),
    ];
  });
  return {
    height: 54 + 22 * rows.length,
    marginTop: 6,
    marginLeft: 18 + 7 * Math.max(0, ...names.map(({ length }) => length)),
    x: { ...gapScale(label), labelAnchor: 'center', inset: 8 },
    y: { label: null, domain: [...rows.keys()], type: 'point', tickSize: 0, tickFormat: (at) => names[at] },
    marks: [Plot.ruleX([0]), ...marks],
  };
}

export function trendPlot({ label, periods }: Worded<TrendChart>): Plot.PlotOptions {
  const x = ({ start }: { start: string }): Date => new Date(start);
  const end = (key: 'low' | 'high') => (gap: Gap) => (gap.estimate === null ? NaN : gap[key]);
  const [low, high] = [end('low'), end('high')];
  const y = ({ estimate }: Gap): number => estimate ?? NaN;
  return {
    height: 260,
    marginLeft: 44,
    x: { type: 'utc', label: null, ticks: 6, inset: 10 },
    y: gapScale(label),
    marks: [
      Plot.areaY(periods, { x, y1: low, y2: high, fill: COLOUR, fillOpacity: 0.2 }),
      Plot.ruleY([0]),
      Plot.line(periods, { x, y, stroke: COLOUR }),
      Plot.dot(periods, { x, y, fill: COLOUR, r: periods.length > MOST_DOTS ? 1.5 : 3.5, title }),
    ],
  };
}
