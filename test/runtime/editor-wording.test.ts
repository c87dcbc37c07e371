import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { forEditor, rewordResult, withoutFlags } from '../../src/common/editor-wording';
import { describeProblem, toProblem } from '../../src/common/errors';
import { quoted } from '../../src/common/words';
import { SETTINGS } from '../../src/settings/options';
import { ROOT } from '../support/data';
import { FOUR_ROWS, run } from '../support/jobs';

/** The command line's own words, a report's account of how to run it again, and refused options, tested below. */
const NOT_IN_THE_EDITOR = /^(cli\/|render\/terminal|runtime\/library|settings\/resolve|analyses\/provenance)/;
const FLAG = /(?<![\w-]|var\()--[a-z]/;
const KEY = new RegExp(`"(${Object.keys(SETTINGS).join('|')})"`);

/** Every sentence in a source file, but for the help of options. What is filled in becomes "…". */
function sentencesIn(file) {
  const sentences = [];
  const visit = (node) => {
    if (ts.isCallExpression(node) && node.expression.text === 'option') return;
    if (ts.isStringLiteralLike(node) || ts.isJsxText(node)) sentences.push(node.text);
    if (ts.isTemplateExpression(node))
      sentences.push(
        [node.head, ...node.templateSpans.map((span) => span.literal)].map((part) => part.text).join('…'),
      );
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(join(ROOT, 'src', file), 'utf8'), ts.ScriptTarget.Latest));
  return sentences.filter((text) => /\w \S/.test(text));
}

describe('in the editor', () => {
  it('no message names a flag or a settings key', () => {
    const sentences = readdirSync(join(ROOT, 'src'), { recursive: true })
      .map((file) => file.replaceAll(sep, '/'))
      .filter(
        (file) => /\.tsx?$/.test(file) && !NOT_IN_THE_EDITOR.test(file) && !file.includes('editor-wording'),
      )
      .flatMap((file) => sentencesIn(file).map((text) => ({ file, text })));
    expect(sentences.filter(({ text }) => FLAG.test(text)).length).toBeGreaterThan(20);
    const naming = sentences.filter(({ text }) => [FLAG, KEY].some((name) => name.test(withoutFlags(text))));
    expect(
      naming.map(({ file, text }) => `${file}: ${text}`),
      'Put it in brackets: "Choose one (--group)."',
    ).toEqual([]);
  });

  it('a problem loses its asides', () => {
    const remedy =
      'Say so (--no-header), keep them (--did-not-say ""), or part "a" and "A" (setting "caseSensitive").';
    expect(forEditor({ code: 'x', message: 'It is 5 (or 6).', remedy })).toEqual({
      code: 'x',
      message: 'It is 5 (or 6).',
      remedy: 'Say so, keep them, or part "a" and "A".',
    });
  });

  it('a refused option is named in words', async () => {
    const problem = await run('verify', FOUR_ROWS, {}, { budget: -1 }).catch(toProblem);
    expect(problem.message).toMatch(/^--budget/);
    expect(describeProblem(forEditor(problem))).toMatch(/^The budget must be above 0.* Change it\.$/);
  });

  it.each([
    'a (--group)',
    'a (--group). b',
    '5"',
    '5" (--group)',
    '5" (--group) tall',
    'say "a" (--group) b',
    '--group',
    '',
  ])('the user’s %s stays as it is', (text) => {
    const [before, after] = [`In ${quoted(text)}, choose one`, ` or drop ${quoted(text)}.`];
    expect(withoutFlags(`${before} (--group)${after}`)).toBe(before + after);
  });

  it('a result is reworded in its notices alone', () => {
    const said = () => ({ code: 'x', message: 'Choose one (--group).' });
    const result = { parts: [{ notices: [said()] }], rows: [said()] };
    rewordResult(result);
    expect(result).toEqual({
      parts: [{ notices: [{ code: 'x', message: 'Choose one.' }] }],
      rows: [said()],
    });
  });
});
