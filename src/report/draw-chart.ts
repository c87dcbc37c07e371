import * as Plot from '@observablehq/plot';
import type { Chart, ShareChart } from './chart';

export interface Canvas {
  document: Document;
  width: number;
}

/** The style sheet maps these to the theme's chart colours. */
const seriesColour = (index: number): string => `var(--series-${(index % 6) + 1})`;

/** A figure: the description, a legend where there are several series, and the plot. */
export function drawChart(chart: Chart, canvas: Canvas): Element {
  const make = (tag: string, ...children: (Node | string)[]): HTMLElement => {
    const element = canvas.document.createElement(tag);
    element.append(...children);
    return element;
  };
  const keys = chart.series.map((name, index) => make('li', swatch(index, canvas), name));
  const svg = plot({ ...canvas, marginBottom: 44, marginTop: 30, ...shares(chart) });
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

function swatch(index: number, { document }: Canvas): Element {
  const mark = Plot.dot([0], { frameAnchor: 'middle', r: 5.5, fill: seriesColour(index), symbol: 'square' });
  const svg = plot({ document, width: 16, height: 16, margin: 0, marks: [mark] });
  svg.setAttribute('aria-hidden', 'true');
  return svg;
}

function colours({ series }: Chart): Plot.ScaleOptions {
  return { domain: series, range: series.map((_, index) => seriesColour(index)) };
}

function shares(chart: Chart & ShareChart): Plot.PlotOptions {
  return {
    height: 240,
    marginLeft: 48,
    x: { label: chart.x, domain: [...new Set(chart.bars.map(({ x }) => x))], type: 'band' },
    y: { label: chart.y, domain: [0, 1], tickFormat: '%', ticks: 4 },
    color: colours(chart),
    marks: [
      Plot.barY(chart.bars, { x: 'x', y: 'share', fill: 'series', title: 'tip', stroke: 'var(--page)' }),
    ],
  };
}
