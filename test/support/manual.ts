// Reads the manual's pages: their commands, with the output that is shown, and their links.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './data';

export const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const FENCED = /^```(\w*)\n([^]*?)^```$/gm;
/** One command: its first line, those that `\` joins to it, and a here-document. */
const COMMAND = /^(?:.*\\\n)*(?:.*<<'(\w+)'.*\n[^]*?\n\1|.+)\n/;

export const textOf = (page) => readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
export const proseOf = (page) => textOf(page).replace(FENCED, '');
export const blocksOf = (page) =>
  [...textOf(page).matchAll(FENCED)].map(([, language, text]) => ({ language, text }));

/** An `sh` block has commands alone. In a `console` block each follows `$ `, and its output follows it. */
export function commandsOf(page) {
  const commands = [];
  for (const { language, text: whole } of blocksOf(page)) {
    let text = whole;
    if (language !== 'sh' && language !== 'console') continue;
    while ((text = text.replace(/^\n+/, ''))) {
      if (language === 'console' && !text.startsWith('$ ')) throw new Error(`No command before: ${text}`);
      text = text.replace(/^\$ /, '');
      const [command] = COMMAND.exec(text);
      text = text.slice(command.length);
      const shown = language === 'console' ? text.split(/^(?=\$ )/m)[0].replace(/^\$ [^]*/, '') : undefined;
      text = text.slice(shown?.length ?? 0);
      commands.push({
        command: command.trim(),
        status: Number(/# exits (\d)/.exec(command)?.[1] ?? 0),
        shown,
      });
    }
  }
  return commands;
}

/** As GitHub and VS Code name them. */
export const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

export const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\(([^)]+)\)/g)]
    .map(([, link]) => link)
    .filter((link) => !/^https:/.test(link));
