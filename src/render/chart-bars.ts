import * as Plot from '@observablehq/plot';
import type { Worded } from '../common/map-messages';
import { namesOf, percent, shortened } from '../common/words';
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
    marginRight: 20 + 7 * Math.max(...all.map(({ text = '' }) => text.length)),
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
      Plot.text(rows, { y: 'y', text: 'text', frameAnchor: 'right', textAnchor: 'start', dx: 10 }),
    ],
  };
}

type Row = PolicyChart['rows'][number];

/** Two pictures share the rows, so each takes a stretch of one scale from 0 to 1, and leaves room for its figures. */
const BARS = { from: 0, to: 0.25 };
const DOTS = { from: 0.4, to: 0.82 };
const LETTER_WIDTH = 6;

export function policyPlot({ rows, bars, dots, isPercent }: PolicyChart): Plot.PlotOptions {
  const most = Math.max(1, ...rows.map(({ asked }) => asked));
  const [lowest, highest] = roundRange(rows);
  const end = ({ asked }: Row): number => BARS.from + ((BARS.to - BARS.from) * asked) / most;
  const place = (score: number): number =>
    DOTS.from + ((DOTS.to - DOTS.from) * (score - lowest)) / (highest - lowest);
  const at = (key: 'estimate' | 'low' | 'high') => (row: Row) => place(row[key]);
  const widthOf = (texts: string[]): number =>
    12 + LETTER_WIDTH * Math.max(...texts.map(({ length }) => length));
  const names = widthOf(rows.flatMap(({ name, remark = '' }) => [name, remark]));
  const promises = widthOf(rows.map(({ keeps }) => keeps));
  const left = { x: 0, textAnchor: 'start' } as const;
  const first = { ...left, dx: -names - promises };
  const title = (text: string, options: Plot.TextOptions): Plot.Markish =>
    Plot.text([text], { frameAnchor: 'top', dy: -16, fontWeight: 600, ...options });
  const words = (key: keyof Row, options: Plot.TextOptions): Plot.Markish =>
    Plot.text(rows, { y: 'name', text: key, ...options });
  const tick = (score: number): string => (isPercent ? percent(score, 0) : score.toFixed(2));
  return {
    height: 44 + 30 * rows.length,
    marginTop: 22,
    marginBottom: 18,
    marginRight: 4,
    marginLeft: names + promises,
    x: { domain: [0, 1], axis: null },
    y: { domain: namesOf(rows), axis: null, padding: 0.5 },
    marks: [
      title('Keeps', { ...left, dx: -promises }),
      title(bars, left),
      title(dots, { x: 1, textAnchor: 'end' }),
      words('name', { ...first, filter: ({ remark }: Row) => !remark }),
      words('name', { ...first, filter: 'remark', dy: -5 }),
      words('remark', { ...first, dy: 7, fontStyle: 'italic' }),
      words('keeps', { ...left, dx: -promises }),
      Plot.barX(rows, { y: 'name', x1: BARS.from, x2: end, fill: 'currentColor', fillOpacity: 0.4 }),
      Plot.text(rows, {
        y: 'name',
        x: end,
        text: ({ asked }: Row) => decimal(asked, 1),
        textAnchor: 'start',
        dx: 4,
      }),
      Plot.ruleX([lowest, highest], { x: place, strokeOpacity: 0.15 }),
      Plot.text([lowest, highest], { x: place, text: tick, frameAnchor: 'bottom', dy: 14 }),
      Plot.ruleY(rows, { y: 'name', x1: DOTS.from, x2: DOTS.to, strokeOpacity: 0.15 }),
      Plot.ruleY(rows, {
        y: 'name',
        x1: at('low'),
        x2: at('high'),
        stroke: 'var(--series-1)',
        strokeWidth: 2,
      }),
      Plot.dot(rows, { y: 'name', x: at('estimate'), fill: 'var(--series-1)', r: 4 }),
      words('text', { x: 1, textAnchor: 'end' }),
    ],
  };
}

/** Twentieths that hold every interval. */
function roundRange(rows: Row[]): [number, number] {
  const highest = Math.ceil(20 * Math.max(...rows.map(({ high }) => high)));
  const lowest = Math.floor(20 * Math.min(...rows.map(({ low }) => low)));
  return [Math.min(lowest, highest - 1) / 20, highest / 20];
}
