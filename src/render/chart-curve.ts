import * as Plot from '@observablehq/plot';
import { levelNames } from './chart-levels';

/** A figure at each x, as a line in its band. */
export interface CurveChart {
  kind: 'curve';
  x: string;
  /** With `isPoints`, values are differences of rates. */
  y: { label: string; isPoints?: boolean };
  points: { x: number; estimate: number | null; low: number; high: number }[];
  level: { y: number; label: string };
  /** The x that is marked. */
  chosen?: number;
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
