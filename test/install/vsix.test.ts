import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readZip } from '@vscode/vsce/out/zip';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WorkerClient } from '../../src/runtime/client';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { builtExcept, MANUAL_OR_SAMPLE, PACKAGE_ONLY } from './built';

const PICTURE_OR_WALKTHROUGH = /^(docs\/images\/[\w-]+\.png|media\/walkthrough\/\w+\.md)$/;

/** Where the links and pictures of a Markdown page lead: inline, by reference or in HTML. */
const targetsIn = (page) =>
  [
    ...page
      .replace(/```[^]*?```|`[^`]*`/g, '')
      .matchAll(/(?:\]\(|^\[.+\]: *|(?:src|href)=["']?)([^\s)"'>]+)/gm),
  ].map(([, target]) => target);

describe('the .vsix', () => {
  const vsix = join(ROOT, 'fair-audit.vsix');
  /** vsce gives the names in lower case. */
  const contents = () => readZip(vsix, (name) => name.startsWith('extension/'));

  it('is under 10 MB', () => expect(statSync(vsix).size).toBeLessThan(10_000_000));

  it('holds only the expected files', async () => {
    const files = [...(await contents()).keys()].map((name) => name.replace('extension/', ''));
    const expected = [
      'CHANGELOG.md',
      'LICENSE.txt',
      'README.md',
      'package.json',
      'media/icon.png',
      ...builtExcept(PACKAGE_ONLY),
    ];
    expect(
      files.filter((file) => !MANUAL_OR_SAMPLE.test(file) && !PICTURE_OR_WALKTHROUGH.test(file)).sort(),
    ).toEqual(expected.map((name) => name.toLowerCase()).sort());
  });

  async function texts(pattern) {
    const files = [...(await contents())].map(([name, bytes]) => [
      name.replace('extension/', ''),
      String(bytes),
    ]);
    return new Map(files.filter(([name]) => pattern.test(name)));
  }

  it('holds no script that nothing loads', async () => {
    const scripts = await texts(/\.js$/);
    const loaded = new Set([
      'dist/extension.js',
      'dist/worker.js',
      'dist/webview.js',
      'dist/onnx/thread.js',
      'dist/threads/thread.js',
    ]);
    for (const name of loaded)
      for (const [, path] of scripts.get(name).matchAll(/require\(["'`](\.[^"'`]+)/g))
        loaded.add(posix.join(posix.dirname(name), path.toLowerCase()));
    expect([...scripts.keys()].sort()).toEqual([...loaded].sort());
  });

  it('scores an ONNX model in its worker, with no other file in reach', async () => {
    const { path } = workspace();
    for (const [name, bytes] of await contents()) {
      // The chunks' names have capitals.
      const own = builtExcept(PACKAGE_ONLY).find((built) => `extension/${built.toLowerCase()}` === name);
      if (!own) continue;
      mkdirSync(dirname(path(own)), { recursive: true });
      writeFileSync(path(own), bytes);
    }
    const client = new WorkerClient(path('dist/worker.js'));
    onTestFinished(() => client.dispose());
    const file = join(ROOT, 'test', 'fixtures', 'models', 'onnx.csv');
    const content = () => ({ kind: 'text', text: readFileSync(file, 'utf8') });
    const settingsText = JSON.stringify({ version: 1, model: 'onnx-forest.onnx', label: 'repaid' });
    const table = { file: pathToFileURL(file).href, version: '1', content };
    expect(await client.run('audit', {}, { table, settingsText })).toMatchObject({ type: 'result' });
  });

  it('has a page with no picture or link that VS Code would drop, and no command that it lacks', async () => {
    const files = await texts(/^(readme\.md|package\.json)$/);
    const page = files.get('readme.md');
    expect(targetsIn(page).filter((target) => !target.startsWith('https://'))).toEqual([]);
    const { commands, submenus, walkthroughs } = JSON.parse(files.get('package.json')).contributes;
    const known = [
      ...commands.flatMap(({ category, title }) => [title, `${category}: ${title}`]),
      ...submenus.map(({ label }) => label),
      ...walkthroughs.map(({ title }) => title),
    ];
    const named = [...page.matchAll(/\*\*(.+?)\*\*/g)].map(([, name]) => name);
    expect(named.filter((name) => !known.includes(name))).toEqual([
      'Welcome: Open Walkthrough…',
      'Columns',
      'Export',
    ]);
  });

  it('holds all that its manual and walkthrough point to, and no page or picture besides', async () => {
    const files = await texts(/^(docs\/|media\/walkthrough\/|dist\/manual\.md)/);
    const reached = new Set([...files.keys()].filter((name) => !name.startsWith('docs/')));
    for (const name of reached) {
      const targets = name.endsWith('.md') ? targetsIn(files.get(name) ?? '') : [];
      for (const [path] of targets.map((target) => target.split('#')))
        if (path && !path.startsWith('https://')) reached.add(posix.join(posix.dirname(name), path));
    }
    expect([...reached].sort()).toEqual([...files.keys()].sort());
  });

  it('credits the packages that it bundles, and no others', async () => {
    const notices = String((await contents()).get('extension/dist/third-party-notices.txt'));
    for (const name of [
      'preact',
      'HiGHS',
      'onnxruntime-web',
      'protocolbuffers/protobuf',
      'iconv-lite',
      'htmlparser2',
      '@observablehq/plot',
      '@microsoft/fast-element',
      'Apache License',
    ])
      expect(notices).toContain(name);
    expect(notices).not.toMatch(/^(vitest|@valibot\/to-json-schema) /m);
  });
});
