import * as Plot from '@observablehq/plot';
import type { Worded } from '../common/map-messages';
import { namesOf, shortened } from '../common/words';
import type { BarChart, PolicyChart } from './chart';
import { decimal } from './formats';

const LONGEST_NAME = 24;

export function barPlot({ x, bars: all }: Worded<BarChart>): Plot.PlotOptions {
  const scale = x.isPoints ? 100 : 1;
  const names = all.map(({ name }) => shortened(name, LONGEST_NAME));
  const rows = all.map((bar, y) => ({ ...bar, y }));
  const title = ({ name, value }: Worded<BarChart>['bars'][number]): string =>
    `${name}: ${decimal(value * scale, 2)}`;
  return {
    height: 54 + 24 * rows.length,
    marginTop: 6,
    marginLeft: 18 + 7 * Math.max(...names.map(({ length }) => length)),
    x: {
      label: x.label,
      labelArrow: 'none',
      transform: (value) => value * scale,
      ticks: 5,
      grid: true,
      nice: true,
    },
    y: { label: null, domain: [...rows.keys()], type: 'band', tickSize: 0, tickFormat: (at) => names[at] },
    marks: [
      Plot.barX(rows, { y: 'y', x: 'value', fill: 'var(--series-1)', fillOpacity: 0.7, title }),
      Plot.ruleY(rows, { y: 'y', x1: 'low', x2: 'high', strokeWidth: 1.5 }),
      Plot.ruleX([0]),
    ],
  };
}

type Row = PolicyChart['rows'][number];

/** Two pictures share the rows, so each takes a stretch of one scale from 0 to 1, and leaves room for its figures. */
const BARS = { from: 0, to: 0.3 };
const DOTS = { from: 0.46, to: 0.83 };

export function policyPlot({ rows, bars, dots }: PolicyChart): Plot.PlotOptions {
  const most = Math.max(1, ...rows.map(({ asked }) => asked));
  const lowest = Math.min(...rows.map(({ low }) => low));
  const span = Math.max(...rows.map(({ high }) => high)) - lowest || 1;
  const end = ({ asked }: Row): number => BARS.from + ((BARS.to - BARS.from) * asked) / most;
  const at = (key: 'estimate' | 'low' | 'high') => (row: Row) =>
    DOTS.from + ((DOTS.to - DOTS.from) * (row[key] - lowest)) / span;
  const title = (text: string, x: number, textAnchor: 'start' | 'end'): Plot.Markish =>
    Plot.text([text], { x, frameAnchor: 'top', dy: -16, textAnchor });
  return {
    height: 28 + 26 * rows.length,
    marginTop: 24,
    marginBottom: 4,
    marginRight: 4,
    marginLeft: 12 + 6.5 * Math.max(...rows.map(({ name }) => name.length)),
    x: { domain: [0, 1], axis: null },
    y: { label: null, domain: namesOf(rows), tickSize: 0, padding: 0.4 },
    marks: [
      title(bars, BARS.from, 'start'),
      title(dots, 1, 'end'),
      Plot.barX(rows, { y: 'name', x1: BARS.from, x2: end, fill: 'currentColor', fillOpacity: 0.4 }),
      Plot.text(rows, {
        y: 'name',
        x: end,
        text: ({ asked }: Row) => decimal(asked, 1),
        textAnchor: 'start',
        dx: 4,
      }),
      Plot.ruleY(rows, { y: 'name', x1: DOTS.from, x2: DOTS.to, strokeOpacity: 0.15 }),
      Plot.ruleY(rows, {
        y: 'name',
        x1: at('low'),
        x2: at('high'),
        stroke: 'var(--series-1)',
        strokeWidth: 2,
      }),
      Plot.dot(rows, { y: 'name', x: at('estimate'), fill: 'var(--series-1)', r: 4 }),
      Plot.text(rows, { y: 'name', x: 1, text: 'text', textAnchor: 'end' }),
    ],
  };
}
