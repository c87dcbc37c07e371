import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { banner, chart, heading, list, notices, paragraph } from '../../src/render/blocks';
import { toHtml } from '../../src/render/html';
import { strong } from '../../src/render/rich-text';
import { table } from '../../src/render/table';

const MARKUP = '"></svg><img src=x>&amp;';
const pageOf = (...blocks) => parseHTML(toHtml(MARKUP, blocks)).document;

describe('blocks as HTML', () => {
  it.each([
    banner('bad', MARKUP, MARKUP),
    heading(MARKUP),
    paragraph(strong(MARKUP)),
    list(MARKUP),
    table(MARKUP, [MARKUP], [[MARKUP]]),
    ...notices([{ code: 'any', message: MARKUP }]),
    { kind: 'code', text: MARKUP },
    chart({
      kind: 'intervals',
      description: MARKUP,
      x: MARKUP,
      series: [MARKUP, 'other'],
      dots: [{ row: MARKUP, series: MARKUP, value: 0.5 }],
    }),
  ])('keep a user’s text as text in a block of kind $kind', (block) => {
    const page = pageOf(block);
    expect(page.querySelectorAll('img')).toHaveLength(0);
    expect(page.querySelector('h1').textContent).toBe(MARKUP);
    expect(page.querySelector('h1 + *').textContent).toContain(MARKUP);
  });

  it('make a report with whole tables, headers for screen readers, and nothing to click', () => {
    const link = { text: 'line 2', action: { kind: 'reveal', line: 2 } };
    const page = pageOf(table('T', ['Row', { title: 'Rate', format: 'share' }], Array(30).fill([link, 0.5])));
    expect(page.querySelectorAll('th[scope=col]')).toHaveLength(2);
    expect(page.querySelectorAll('tbody tr')).toHaveLength(30);
    expect(page.querySelector('tbody tr').innerHTML).toBe(
      '<td class="short">line 2</td><td class="numeric">50.0%</td>',
    );
    expect(page.querySelectorAll('button')).toHaveLength(0);
  });
});
