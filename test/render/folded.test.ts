import { expect, it } from 'vitest';
import { folded, paragraph } from '../../src/render/blocks';
import { toHtml } from '../../src/render/html';
import { toMarkdown } from '../../src/render/markdown';
import { Sharing } from '../../src/render/shared';
import { personalTable } from '../../src/render/table';
import { toTerminal } from '../../src/render/terminal';

const blocks = [folded('Only <b>memory', paragraph('The detail'))];

it('a folded block is one line in the terminal, and opens in a report', () => {
  expect(toTerminal(blocks)).toBe('▸ Only <b>memory\n');
  expect(toMarkdown('T', blocks)).toMatch(
    /<summary>\s+Only \\<b\\>memory\s+<\/summary>\s+The detail\s+<\/details>/,
  );
  expect(toHtml('T', blocks)).toMatch(
    /<summary>Only &lt;b(>|&gt;)memory<\/summary><p>The detail<\/p><\/details>/,
  );
});

it('a fold hides nobody’s row from the rule that leaves rows out', () => {
  const blocks = new Sharing(() => false).blocks([folded('More', personalTable('Rows', ['Name'], [['a']]))]);
  expect(blocks).toEqual([paragraph(expect.stringContaining('left out'))]);
});
