import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, posix } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI, workspace } from './support/cli';
import { ROOT } from './support/data';
import { anchorsOf, blocksOf, commandsOf, linksOf, PAGES, proseOf } from './support/manual';

/** These install or test the product itself, and so cannot run inside its tests. */
const RUN_ELSEWHERE = [
  // test/install/install.test.ts
  'npm start',
  'npm install --global "./$(npm pack --silent SOURCE)"',
  // test/e2e/support, with code-server's `code`
  'code --install-extension fair-audit.vsix',
  // .ci/run
  'npm test',
];

/** Pages that describe no task. */
const WITHOUT_EXAMPLE = ['docs/architecture.md', 'docs/glossary.md', 'docs/performance.md'];

/** A shell in a copy of the samples, with the product installed. */
function shell() {
  const { path } = workspace();
  cpSync(join(ROOT, 'media', 'samples'), path('samples'), { recursive: true });
  mkdirSync(path('node_modules'));
  symlinkSync(ROOT, path('node_modules/fair-audit'));
  writeFileSync(path('fair-audit'), `#!/bin/sh\nexec node "${CLI}" "$@"\n`, { mode: 0o755 });
  const env = { PATH: [path('.'), dirname(process.execPath), process.env.PATH].join(delimiter) };
  return (command, cwd = path('samples')) =>
    spawnSync('bash', ['--norc', '-o', 'pipefail', '-c', command], { cwd, env, encoding: 'utf8' });
}

const trimmed = (text) => `${text.replace(/ +$/gm, '').trim()}\n`;

/** The output, less the lines that the page leaves out with a line of "…". */
function abridged(output, shown) {
  const pieces = shown.split(/^…\n/m);
  const escaped = pieces.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${escaped.join('(?:.*\\n)*?')}$`).test(output) ? shown : output;
}

describe.each(['README.md', ...PAGES])('%s', (page) => {
  const commands = commandsOf(page).filter(
    ({ command }) => !RUN_ELSEWHERE.includes(command.replace(/ +#.*/, '')),
  );

  if (commands.length > 0)
    it.skipIf(process.platform === 'win32')('has commands that run, and print what it shows', () => {
      const run = shell();
      for (const { command, status, shown } of commands) {
        const ran = run(command, page === 'README.md' ? ROOT : undefined);
        expect(ran.status, `${command}\n${ran.stderr}`).toBe(status);
        if (shown !== undefined)
          expect
            .soft(abridged(trimmed(ran.stdout + ran.stderr), trimmed(shown)), command)
            .toBe(trimmed(shown));
      }
    });

  it('has no command on a file where it would not be run', () => {
    const untested = blocksOf(page).filter(({ language }) => ['', 'bash', 'shell'].includes(language));
    expect(untested).toEqual([]);
    expect(proseOf(page).match(/`fair-audit \S+ [\w/-]+\.\w+[^`]*`/g)).toBeNull();
  });

  it('links only to pages and headings that exist', () => {
    const isBroken = (link) => {
      const [file, anchor] = link.split('#');
      const target = file ? posix.join(posix.dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    };
    expect(linksOf(page).filter(isBroken)).toEqual([]);
  });

  if (page !== 'README.md' && !WITHOUT_EXAMPLE.includes(page))
    it('opens with a command and its output', () => expect(blocksOf(page)[0]?.language).toBe('console'));
});
