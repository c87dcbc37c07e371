import { sum } from '../common/arithmetic';
import { answerText } from '../common/errors';
import { textOf } from '../common/message';
import { plural, shortened } from '../common/words';
import { bannerText, type Block, TONE_MARKS } from './blocks';
import { inert, plainText, type RichText } from './rich-text';
import { cellText, shownTitle, type Table, type TableColumn } from './table';

export const MOST_ROWS = 25;
const WIDTH = 100;
const NARROW_SCREEN = 80;
const NARROWEST_TEXT = 8;
/** Every row is padded to the widest. */
const LONGEST_CELL = 400;

/** Latin, Greek and Cyrillic letters, and our own marks: each takes one place. */
const NARROW = /^[\n -~\xa0-\xa8\xaa-\xad\xaf-\u02ff\u0370-\u052f–—‘’“”…€→−∞≈≤≥▸✓✕●]*$/;

type Measure = (text: string) => number;

/** `toTerminal` for any script. The widths of wide characters and emoji are loaded only where there are some. */
export async function inAnyScript(blocks: Block[], mostRows = MOST_ROWS): Promise<string> {
  const text = toTerminal(blocks, mostRows);
  return NARROW.test(text) ? text : toTerminal(blocks, mostRows, (await import('string-width')).default);
}

export function toTerminal(
  blocks: Block[],
  mostRows = MOST_ROWS,
  widthOf: Measure = (text) => text.length,
): string {
  const parts = blocks.map((block) => linesOf(block, mostRows, widthOf).join('\n'));
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function linesOf(block: Block, mostRows: number, widthOf: Measure): string[] {
  const wrap = (text: RichText, prefix: string): string[] => wrapped(text, prefix, widthOf);
  switch (block.kind) {
    case 'verdict':
      return [...wrap(block.title, `${TONE_MARKS[block.tone]} `), ...wrap(bannerText(block), '  ')];
    case 'question':
      return [
        ...wrap(block.question.text, '? '),
        ...block.question.answers.flatMap((answer) => wrap(answerText(answer), '  - ')),
      ];
    case 'heading':
      return [inert(textOf(block.text)), '-'.repeat(widthOf(inert(textOf(block.text))))];
    case 'paragraph':
      return wrap(block.text, '');
    case 'code':
      return block.text.split('\n').map(inert);
    case 'list':
      return block.items.flatMap((item) => wrap(item, '- '));
    case 'notices':
      return block.notices.flatMap(({ message }) => wrap(message, 'Note: '));
    case 'table':
      return tableLines(block, mostRows, widthOf);
    case 'folded':
      return wrap(block.summary, '▸ ');
    case 'chart':
      return [];
  }
}

function wrapped(text: RichText, prefix: string, widthOf: Measure): string[] {
  const lines = [''];
  const indent = widthOf(prefix);
  let used = 0;
  for (const word of inert(plainText(text)).split(' ')) {
    const line = lines[lines.length - 1];
    const width = widthOf(word);
    if (line && indent + used + width >= WIDTH) {
      lines.push(word);
      used = width;
    } else {
      lines[lines.length - 1] = line ? `${line} ${word}` : word;
      used += line ? width + 1 : width;
    }
  }
  return lines.map((line, at) => (at === 0 ? prefix : ' '.repeat(indent)) + line);
}

function tableLines(
  { caption, columns, rows, allRows = rows.length, isWhole }: Table,
  mostRows: number,
  widthOf: Measure,
): string[] {
  const shown = isWhole ? rows : rows.slice(0, mostRows);
  const body = shown.map((row) => row.map((cell, at) => cellText(cell, columns[at])));
  const texts = [columns.map(shownTitle), ...body].map((row) =>
    row.map((cell) => inert(shortened(plainText(cell), LONGEST_CELL))),
  );
  const cells = isWhole ? fitted(texts, columns, widthOf) : texts;
  const widths = columns.map((_, at) => widest(cells, at, widthOf));
  const pad = (cell: string, at: number): string => {
    const spaces = ' '.repeat(widths[at] - widthOf(cell));
    return columns[at].format ? spaces + cell : cell + spaces;
  };
  const more =
    !isWhole && allRows > mostRows ? [`  … and ${plural(allRows - mostRows, 'more row')}: use --json`] : [];
  return [
    `${inert(textOf(caption))}:`,
    ...cells.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()),
    ...more,
  ];
}

const widest = (rows: string[][], at: number, widthOf: Measure): number =>
  rows.reduce((most, row) => Math.max(most, widthOf(row[at])), 0);

/** The titles and rows as lines of cells. Titles of figures wrap first, then the widest text, and last of all long words. */
function fitted(rows: string[][], columns: TableColumn[], widthOf: Measure): string[][] {
  const widths = columns.map((_, at) => widest(rows, at, widthOf));
  const [cells, words] = [rows.slice(1), rows.map((row) => row.map(longestWord))];
  const own = columns.map((_, at) => Math.max(widest(cells, at, widthOf), widest(words, at, widthOf) + 1));
  const stages = [
    own,
    columns.map(({ format }, at) =>
      format ? own[at] : Math.max(NARROWEST_TEXT, widest(words, at, widthOf) + 1),
    ),
    columns.map(({ format }, at) => Math.max(NARROWEST_TEXT, format ? widest(cells, at, widthOf) : 0)),
  ];
  for (const least of stages) {
    while (sum(widths) + 2 * widths.length > NARROW_SCREEN) {
      const spare = widths.map((width, at) => (width > least[at] ? width : 0));
      if (!spare.some(Boolean)) break;
      widths[spare.indexOf(Math.max(...spare))]--;
    }
  }
  return rows.flatMap((row) => {
    const lines = row.map((cell, at) => broken(cell, widths[at], widthOf));
    const height = Math.max(...lines.map(({ length }) => length));
    return Array.from({ length: height }, (_, line) => lines.map((own) => own[line] ?? ''));
  });
}

const wordsIn = (text: string): string[] => text.split(/(?<=[ _-])/);
const longestWord = (text: string): string =>
  wordsIn(text).reduce((longest, word) => (word.length > longest.length ? word : longest));

/** After a space, a hyphen or an underscore, and within a word only where that alone is too long. Later lines are indented. */
function broken(text: string, width: number, widthOf: Measure): string[] {
  if (widthOf(text) <= width) return [text];
  const lines = [''];
  const pieces = wordsIn(text).flatMap((piece) => (widthOf(piece.trimEnd()) < width ? piece : [...piece]));
  for (const piece of pieces) {
    if (widthOf((lines.at(-1) + piece).trimEnd()) > width) lines.push(' ');
    lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trimEnd());
}
