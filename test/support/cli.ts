import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from './data';
import { runWarm } from './warm-cli';

export const CLI = join(ROOT, 'dist', 'cli.js');

/** A folder with these files that lasts for one test, and the built command line run inside it. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'fair-audit-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);

  const cli = (...args) => runWarm(CLI, args, folder);

  /** In a new process, for a test of how the command line starts or ends. */
  function spawned(...args) {
    const options = { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
    return { status, stdout, stderr };
  }

  function json(...args) {
    const { status, stdout, stderr } = cli(...args, '--json');
    if (status !== 0) throw new Error(`Exit ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  return { cli, json, spawned, path: (name) => join(folder, name) };
}
