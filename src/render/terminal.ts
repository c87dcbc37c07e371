import { textOf } from '../common/message';
import { plural, shortened } from '../common/words';
import { type Block, plainText, type RichText, stacked, TONE_MARKS } from './blocks';
import { cellText, shownTitle, type Table } from './table';

export const MOST_ROWS = 25;
const WIDTH = 100;
/** Every row is padded to the widest. */
const LONGEST_CELL = 400;

/** Control characters and direction overrides in a user's text could repaint or reorder the terminal. */
export function inertLines(text: string): string {
  return text.replace(
    // eslint-disable-next-line no-control-regex -- \p{Cc} loads Unicode's tables at every start
    /[\0-\t\v-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The same, where a line break must not pass either. */
export const inert = (text: string): string => inertLines(text).replaceAll('\n', '\\u000a');

export function toTerminal(blocks: Block[], mostRows = MOST_ROWS): string {
  const parts = blocks.map((block) => linesOf(block, mostRows).join('\n'));
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function linesOf(block: Block, mostRows: number): string[] {
  switch (block.kind) {
    case 'verdict':
      return [...wrap(block.title, `${TONE_MARKS[block.tone]} `), ...wrap(block.text, '  ')];
    case 'heading':
      return [inert(textOf(block.text)), '-'.repeat(textOf(block.text).length)];
    case 'paragraph':
      return wrap(block.text, '');
    case 'code':
      return block.text.split('\n').map(inert);
    case 'list':
      return block.items.flatMap((item) => wrap(item, '- '));
    case 'notices':
      return block.notices.flatMap(({ message }) => wrap(message, 'Note: '));
    case 'table':
      return tableLines(block, mostRows);
    case 'cards':
      return [toTerminal(stacked(block.cards), mostRows).trimEnd()];
    case 'folded':
      return wrap(block.summary, '▸ ');
    case 'chart':
      return [];
  }
}

function wrap(text: RichText, prefix: string): string[] {
  const lines = [''];
  for (const word of inert(plainText(text)).split(' ')) {
    const line = lines[lines.length - 1];
    if (line && prefix.length + line.length + word.length >= WIDTH) lines.push(word);
    else lines[lines.length - 1] = line ? `${line} ${word}` : word;
  }
  return lines.map((line, at) => (at === 0 ? prefix : ' '.repeat(prefix.length)) + line);
}

function tableLines({ caption, columns, rows, allRows = rows.length }: Table, mostRows: number): string[] {
  const body = rows.slice(0, mostRows).map((row) => row.map((cell, at) => cellText(cell, columns[at])));
  const cells = [columns.map(shownTitle), ...body].map((row) =>
    row.map((cell) => inert(shortened(plainText(cell), LONGEST_CELL))),
  );
  const widths = columns.map((_, at) => cells.reduce((widest, row) => Math.max(widest, row[at].length), 0));
  const pad = (cell: string, at: number): string =>
    columns[at].format ? cell.padStart(widths[at]) : cell.padEnd(widths[at]);
  const more = allRows > mostRows ? [`  … and ${plural(allRows - mostRows, 'more row')}: use --json`] : [];
  return [
    `${inert(textOf(caption))}:`,
    ...cells.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()),
    ...more,
  ];
}
