import { parseHTML } from 'linkedom/worker';
import { type ComponentChild, h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Block } from './blocks';
import blockStyles from './blocks.css';
import type { Chart } from './chart';
import { drawChart } from './draw-chart';
import pageStyles from './page.css';
import { BlocksView } from './views';

const CHART_WIDTH = 680;

/** One self-contained page that runs no script and loads nothing. Text enters it only as text nodes. */
export function toHtml(title: string, blocks: Block[]): string {
  const main = h(
    'main',
    null,
    h('h1', null, title),
    h(BlocksView, { blocks, overrides: { Chart: StillChart } }),
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fair Audit report</title>
<style>${blockStyles}${pageStyles}</style>
</head>
<body>${renderToString(main)}</body>
</html>
`;
}

/** Plot needs a document to draw in, which escapes the chart's text as it is written out. */
function StillChart({ chart }: { chart: Chart }): ComponentChild {
  const document = parseHTML('<html><body></body></html>').document as unknown as Document;
  const __html = drawChart(chart, { document, width: CHART_WIDTH }).outerHTML;
  return h('div', { dangerouslySetInnerHTML: { __html } });
}
