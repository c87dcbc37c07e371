import * as Plot from '@observablehq/plot';
import { worded, type Worded } from '../common/map-messages';
import type { Medium } from '../common/message';
import type { Chart } from './chart';
import { barPlot, policyPlot } from './chart-bars';
import { forestPlot, trendPlot } from './chart-gaps';
import { curvePlot, intervalPlot, pointPlot, sharePlot } from './chart-marks';

const SYMBOLS = ['circle', 'diamond', 'triangle', 'square', 'cross', 'star'] as const;

/** The style sheet maps these to the theme's colours. Each series has a shape too, so that colour is never the only cue. */
const seriesColour = (index: number): string => `var(--series-${(index % SYMBOLS.length) + 1})`;

const seriesSymbol = (index: number): Plot.SymbolName => SYMBOLS[index % SYMBOLS.length];

export interface Canvas {
  document: Document;
  width: number;
}

/** A figure: the description, a legend where there are several series, and the plot. */
export function drawChart(given: Chart, canvas: Canvas, medium?: Medium): Element {
  const chart = worded(given, medium);
  const make = (tag: string, ...children: (Node | string)[]): HTMLElement => {
    const element = canvas.document.createElement(tag);
    element.append(...children);
    return element;
  };
  // A series may be listed only to keep the others' colours in place.
  const isDrawn = (name: string): boolean =>
    chart.kind !== 'points' ||
    chart.points.some(({ series, label }) => series === name && label === undefined);
  const keys = chart.series.flatMap((name, index) =>
    isDrawn(name) ? [make('li', swatch(chart, index, canvas), name)] : [],
  );
  const svg = plot({ ...canvas, marginBottom: 44, marginTop: 30, ...plotOptions(chart) });
  svg.setAttribute('role', 'img');
  svg.setAttribute('aria-label', chart.description);
  return make(
    'figure',
    make('figcaption', chart.description),
    keys.length > 1 ? make('ul', ...keys) : '',
    svg,
  );
}

function plot(options: Plot.PlotOptions): Element {
  const svg = Plot.plot({ className: 'plot', ...options });
  // Plot's own style element would break the panels' content security policy.
  svg.querySelector('style')?.remove();
  for (const part of svg.querySelectorAll('[aria-label]')) part.removeAttribute('aria-label');
  return svg;
}

function swatch({ kind }: Chart, index: number, { document }: Canvas): Element {
  const mark = Plot.dot([0], {
    frameAnchor: 'middle',
    r: 5,
    fill: seriesColour(index),
    symbol: kind === 'shares' ? 'square' : seriesSymbol(index),
  });
  const svg = plot({ document, width: 16, height: 16, margin: 0, marks: [mark] });
  svg.setAttribute('aria-hidden', 'true');
  return svg;
}

function plotOptions(chart: Worded<Chart>): Plot.PlotOptions {
  const { series: domain } = chart;
  return {
    color: { domain, range: domain.map((_, index) => seriesColour(index)) },
    symbol: { domain, range: domain.map((_, index) => seriesSymbol(index)) },
    ...(
      {
        shares: sharePlot,
        intervals: intervalPlot,
        points: pointPlot,
        forest: forestPlot,
        trend: trendPlot,
        policies: policyPlot,
        bars: barPlot,
        curve: curvePlot,
      }[chart.kind] as (own: Worded<Chart>) => Plot.PlotOptions
    )(chart),
  };
}
