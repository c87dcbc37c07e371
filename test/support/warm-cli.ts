import { type ChildProcess, fork } from 'node:child_process';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MOST_MS = 120_000;
const NEVER_SET = new Int32Array(new SharedArrayBuffer(4));

let warm: { child: ChildProcess; files: string[] } | undefined;

/** Its output and its exit code go to files, which can be awaited without the event loop. */
function start(script: string) {
  const folder = mkdtempSync(join(tmpdir(), 'fair-audit-output-'));
  const files = ['status', 'stdout', 'stderr'].map((name) => join(folder, name));
  const streams = files.slice(1).map((file) => openSync(file, 'a'));
  const child = fork(join(import.meta.dirname, 'warm-cli-process.cjs'), [script, files[0]], {
    execArgv: ['--expose-gc'],
    stdio: ['ignore', ...streams, 'ipc'],
  });
  for (const stream of streams) closeSync(stream);
  child.unref();
  child.channel.unref();
  return { child, files };
}

/** Runs the built command line in a process that has run it before. A new one would spend most of its time compiling. */
export function runWarm(script: string, args: string[], cwd: string) {
  const { child, files } = (warm ??= start(script));
  child.send({ args: args.map(String), cwd });
  for (const deadline = Date.now() + MOST_MS; !existsSync(files[0]); Atomics.wait(NEVER_SET, 0, 0, 2)) {
    if (Date.now() < deadline) continue;
    child.kill();
    warm = undefined;
    throw new Error(`fair-audit ${args.join(' ')} did not end: ${readFileSync(files[2], 'utf8')}`);
  }
  const [status, stdout, stderr] = files.map((file) => readFileSync(file, 'utf8'));
  rmSync(files[0]);
  for (const file of files.slice(1)) truncateSync(file);
  return { status: Number(status), stdout, stderr };
}
