import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** V8's bytecode for the commands, saved by the build. It suits only the Node that made it. */
export function codeCachePath(folder: string): string {
  return join(folder, `commands-${process.version}-${process.arch}.cache`);
}

/**
 * The commands are bundled as one function of `require`. Compiling them takes longer than a small audit, and Node 20
 * has no cache of its own.
 */
export function compileCommands(folder: string): { script: Script; run(load: NodeJS.Require): void } {
  const filename = 'commands.js';
  const cache = codeCachePath(folder);
  const script = new Script(readFileSync(join(folder, filename), 'latin1'), {
    filename,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  return { script, run: script.runInThisContext() };
}
