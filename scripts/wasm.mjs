import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { fromRoot, ROOT } from './root.mjs';

// Nothing is freed until a whole instance is, and indices are not checked.
const OPTIONS = [
  '-O3',
  '--runtime',
  'stub',
  '--noAssert',
  '--uncheckedBehavior',
  'always',
  '--use',
  'abort=',
];
const MODULES = {
  // Growing any but a shared memory detaches its views, after which V8 checks every typed array on each access.
  lane: ['--enable', 'simd,threads', '--sharedMemory', '--initialMemory', '128', '--maximumMemory', '65536'],
  cells: ['--importMemory'],
};

/** Writes each module's bytes as JSON, which the bundler, the tests and `tsc` can all import. */
export async function compileWasm() {
  mkdirSync(fromRoot('wasm', 'build'), { recursive: true });
  for (const [name, options] of Object.entries(MODULES)) {
    const words = [`wasm/${name}.ts`, '--baseDir', ROOT, '--outFile', name, ...OPTIONS, ...options];
    const { error } = await asc.main(words, {
      stderr: process.stderr,
      writeFile: (_, bytes) =>
        writeFileSync(fromRoot('wasm', 'build', `${name}.json`), JSON.stringify([...bytes])),
    });
    if (error) throw error;
  }
}
