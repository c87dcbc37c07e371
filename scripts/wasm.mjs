import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { fromRoot, ROOT } from './root.mjs';

/** A module takes either a memory of its own or one that threads share, never both. */
const SHARED = ['--enable', 'threads', '--sharedMemory', '--maximumMemory', '65536'];
const MODULES = {
  encoder: ['wasm/encoder.ts'],
  writer: ['wasm/writer.ts'],
  cells: ['wasm/cells.ts'],
  parquet: ['wasm/parquet.ts'],
  trees: ['wasm/trees.ts'],
  'shared-trees': ['wasm/trees.ts', ...SHARED],
};
const OPTIONS = [
  ...['-O3', '--enable', 'simd', '--importMemory'],
  // Nothing is freed until a whole instance is.
  ...['--runtime', 'stub'],
  ...['--noAssert', '--uncheckedBehavior', 'always', '--use', 'abort='],
];

/** Writes each module's bytes as base64 in JSON, which the bundler, the tests and `tsc` can all import. */
export async function compileWasm() {
  mkdirSync(fromRoot('wasm', 'build'), { recursive: true });
  for (const [name, own] of Object.entries(MODULES)) {
    const words = [...own, '--baseDir', ROOT, '--outFile', name, ...OPTIONS];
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
