import * as Plot from '@observablehq/plot';
import { shortened } from '../common/words';
import { decimal } from './formats';

/** A bar from 0 for each name, with its interval. */
export interface BarChart {
  kind: 'bars';
  /** With `isPoints`, values are differences of rates. */
  x: { label: string; isPoints?: boolean };
  bars: { name: string; value: number; low: number; high: number }[];
}

const LONGEST_NAME = 24;

export function barPlot({ x, bars: all }: BarChart): Plot.PlotOptions {
  const scale = x.isPoints ? 100 : 1;
  const names = all.map(({ name }) => shortened(name, LONGEST_NAME));
  const rows = all.map((bar, y) => ({ ...bar, y }));
  const title = ({ name, value }: BarChart['bars'][number]): string =>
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
