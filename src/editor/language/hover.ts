import { type Disposable, Hover, languages, MarkdownString } from 'vscode';
import { hoverParagraphs } from '../../analyses/lint/describe';
import { editorText } from '../../common/message';
import { readInput } from '../input';
import type { LiveTables } from './live-tables';
import { rangeOf } from './diagnostics';
import { TABLES } from '../tables';
import type { Workers } from '../workers';

export function registerHover(live: LiveTables, workers: Workers): Disposable {
  return languages.registerHoverProvider(TABLES, {
    async provideHover({ uri }, { line, character }, token) {
      if (!live.resultsOf(uri)?.verdict) return undefined;
      const controller = new AbortController();
      token.onCancellationRequested(() => controller.abort());
      const outcome = await workers.live.run('hover', { line, character }, await readInput(uri), {
        signal: controller.signal,
      });
      if (outcome.type !== 'result' || !outcome.result) return undefined;
      const markdown = new MarkdownString();
      // Escaping leaves bare addresses to become links, so those are broken up.
      const unlinkable = (text: string): string => text.replace(/(?<=:|\bwww|@)(?=[^\s\d])/gi, '\u200B');
      for (const paragraph of hoverParagraphs(outcome.result))
        markdown.appendText(`${unlinkable(editorText(paragraph))}\n`);
      return new Hover(markdown, rangeOf(outcome.result.range));
    },
  });
}
