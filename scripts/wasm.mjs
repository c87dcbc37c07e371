import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { fromRoot, ROOT } from './root.mjs';

const MODULES = ['encoder', 'cells', 'trees'];
const OPTIONS = [
  ...['-O3', '--enable', 'simd', '--importMemory'],
  // Nothing is freed until a whole instance is.
  ...['--runtime', 'stub'],
  ...['--noAssert', '--uncheckedBehavior', 'always', '--use', 'abort='],
];

/** Writes each module's bytes as base64 in JSON, which the bundler, the tests and `tsc` can all import. */
export async function compileWasm() {
  mkdirSync(fromRoot('wasm', 'build'), { recursive: true });
  for (const name of MODULES) {
    const words = [`wasm/${name}.ts`, '--baseDir', ROOT, '--outFile', name, ...OPTIONS];
    const { error } = await asc.main(words, {
      stderr: process.stderr,
      writeFile: (_, bytes) =>
        writeFileSync(
          fromRoot('wasm', 'build', `${name}.json`),
          `"${Buffer.from(bytes).toString('base64')}"`,
        ),
    });
    if (error) throw error;
  }
}
