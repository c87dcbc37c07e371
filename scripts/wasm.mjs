import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { fromRoot, ROOT } from './root.mjs';

const OPTIONS = [
  ...['-O3', '--noAssert', '--uncheckedBehavior', 'always', '--use', 'abort='],
  // Nothing is freed until the whole instance is.
  ...['--runtime', 'stub'],
  // Growing any other kind of memory detaches its views, after which V8 checks every typed array on each access.
  ...['--enable', 'simd,threads', '--sharedMemory', '--maximumMemory', '65536'],
];

/** Writes the module's bytes as JSON, which the bundler, the tests and `tsc` can all import. */
export async function compileWasm() {
  const { error } = await asc.main(
    ['wasm/lane.ts', '--baseDir', ROOT, '--outFile', 'lane.wasm', ...OPTIONS],
    {
      stderr: process.stderr,
      writeFile(_name, bytes) {
        mkdirSync(fromRoot('wasm', 'build'), { recursive: true });
        writeFileSync(fromRoot('wasm', 'build', 'lane.json'), JSON.stringify([...bytes]));
      },
    },
  );
  if (error) throw error;
}
