import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { describeProblem, toProblem } from '../../src/common/errors';
import { editorText, flagHint, hint, quotedValue, say, settingHint, textOf } from '../../src/common/message';
import { SETTINGS } from '../../src/options/settings';
import { ROOT } from '../support/data';
import { FOUR_ROWS, run, runInParts } from '../support/jobs';

/** The command line's own words, and a report's account of how to run it again. */
const NOT_IN_THE_EDITOR = /^src\/(cli\/|render\/terminal|analyses\/provenance)/;
const FOR_THE_COMMAND_LINE = ['option', 'hint', 'flagHint', 'perMedium'];
const FLAG = /(?<![\w-]|var\()--[a-z]/;
const KEY = new RegExp(`"(${Object.keys(SETTINGS).join('|')})"`);

/** Every sentence in a source file, but for the help of options and commands, and the parts that the editor drops. What is filled in becomes "…". */
function sentencesIn(file) {
  const sentences = [];
  const visit = (node) => {
    if (ts.isCallExpression(node) && FOR_THE_COMMAND_LINE.includes(node.expression.text)) return;
    if (ts.isPropertyAssignment(node) && node.name.text === 'examples') return;
    if (ts.isStringLiteralLike(node) || ts.isJsxText(node)) sentences.push(node.text);
    if (ts.isTemplateExpression(node))
      sentences.push(
        [node.head, ...node.templateSpans.map((span) => span.literal)].map((part) => part.text).join('…'),
      );
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(join(ROOT, file), 'utf8'), ts.ScriptTarget.Latest));
  return sentences.filter((text) => /\w \S/.test(text));
}

describe('in the editor', () => {
  it('no sentence names a flag or a settings key outside a part', () => {
    const sentences = ['src', 'webview']
      .flatMap((folder) =>
        readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)),
      )
      .map((file) => file.replaceAll(sep, '/'))
      .filter((file) => /\.tsx?$/.test(file) && !NOT_IN_THE_EDITOR.test(file))
      .flatMap((file) => sentencesIn(file).map((text) => ({ file, text })));
    expect(sentences.length).toBeGreaterThan(1000);
    expect(sentencesIn('src/cli/main.ts').filter((text) => FLAG.test(text))).toContain('See --help.');
    const naming = sentences.filter(({ text }) => FLAG.test(text) || KEY.test(text));
    expect(
      naming.map(({ file, text }) => `${file}: ${text}`),
      'Make it a part, with flagHint, settingHint or optionName.',
    ).toEqual([]);
  });

  it('a sentence loses its hints', () => {
    const remedy = say`Say so${hint('audit --model')}, keep them${flagHint('didNotSay', '""')}, or part them${settingHint('decimal')} (or not).`;
    expect(editorText(remedy)).toBe('Say so, keep them, or part them (or not).');
    expect(textOf(remedy)).toBe(
      'Say so (audit --model), keep them (--did-not-say ""), or part them (setting "decimal") (or not).',
    );
  });

  it('a refused option is named in words', async () => {
    const problem = await run('verify', FOUR_ROWS, {}, { budget: -1 }).catch(toProblem);
    expect(describeProblem(problem)).toMatch(/^--budget must be above 0.* See --help\.$/);
    expect(describeProblem(problem, 'editor')).toMatch(/^The budget must be above 0.* Change it\.$/);
  });

  it.each(['a (--group)', 'a (--group). b', '5" (--group) tall', 'say "a" (--group) b', '--group', ''])(
    'the user’s %s stays as it is',
    (text) => {
      const message = say`In ${quotedValue(text)}, choose one${flagHint('group')}.`;
      expect(editorText(message)).toBe(`In "${text}", choose one.`);
    },
  );

  it('a job’s notices keep their parts, for the panel to word', async () => {
    const { notices } = await runInParts('audit', 'sex,prediction\nf,1\nm,0\n');
    const { message } = notices.find(({ code }) => code === 'no-label');
    expect(editorText(message)).toContain('Name the label for the other criteria.');
    expect(textOf(message)).toContain('Name the label (--label) for the other criteria.');
  });
});
