import { type Message, textOf } from '../common/message';
import { bannerText, type Block, questionAsText, TONE_MARKS } from './blocks';
import { inert, phrasesOf, type RichText } from './rich-text';
import { cellText, shownTitle } from './table';

/** Markdown has no charts of its own; every chart's figures are in a table beside it. */
export function toMarkdown(title: string, blocks: Block[]): string {
  return `${[`# ${escaped(title)}`, ...blocks.flatMap(partsOf)].join('\n\n')}\n`;
}

function partsOf(block: Block): string[] {
  switch (block.kind) {
    case 'verdict':
      return [`> **${TONE_MARKS[block.tone]} ${escaped(block.title)}**\n>\n> ${inline(bannerText(block))}`];
    case 'question':
      return questionAsText(block.question).flatMap(partsOf);
    case 'heading':
      return [`## ${escaped(block.text)}`];
    case 'paragraph':
      return [inline(block.text)];
    case 'code':
      return [
        block.text
          .split('\n')
          .map((line) => `    ${inert(line)}`)
          .join('\n'),
      ];
    case 'list':
      return [block.items.map((item) => `- ${inline(item)}`).join('\n')];
    case 'notices':
      return [block.notices.map(({ message }) => `- Note: ${escaped(message)}`).join('\n')];
    case 'folded':
      // The blank lines keep the summary Markdown, under the same escaping as all other text.
      return [
        '<details><summary>',
        escaped(block.summary),
        '</summary>',
        ...block.blocks.flatMap(partsOf),
        '</details>',
      ];
    case 'table': {
      const { caption, columns, rows } = block;
      const lines = [
        columns.map((column) => escaped(shownTitle(column))),
        columns.map(({ format }) => (format ? '---:' : '---')),
        ...rows.map((row) => row.map((cell, at) => inline(cellText(cell, columns[at])))),
      ];
      return [`**${escaped(caption)}**`, lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')];
    }
    case 'chart':
      return [];
  }
}

function inline(text: RichText): string {
  return phrasesOf(text)
    .map((phrase) =>
      phrase.strong
        ? escaped(phrase.text).replace(/\S.*\S|\S/, '**$&**')
        : escaped(phrase.exact ?? phrase.text),
    )
    .join('');
}

/**
 * GitHub looks for these in the rendered text, where a backslash is gone: a mention or an e-mail address, a reference to
 * an issue, an emoji's name, a bare address and a commit's hash. A space of no width breaks each.
 */
const ALIVE =
  /(?<=[@#]|\bgh-)(?=\w)|(?<=:)(?=\/\/|[a-z+][\w+-]*:)|(?<=www)(?=\.)|(?<=\b[\da-f])(?=[\da-f]{6,39}\b)(?=\d*[a-f])(?=[a-f]*\d)/gi;

/** Also the marks that turn a line's start into a list. */
function escaped(text: Message): string {
  return inert(textOf(text))
    .replace(ALIVE, '\u200B')
    .replace(/[\\`*_[\]<>|~&#$@]|^[-+](?= )|(?<=^\d+)[.)](?= )/gi, '\\$&');
}
