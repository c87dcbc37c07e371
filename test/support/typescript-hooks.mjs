// Node's hooks for importing the sources as the build does: TypeScript with no endings, JSON, and CSS as text.
import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';

const ENDINGS = ['', '.ts', '.tsx', '/index.ts'];
const LOADERS = { '.ts': 'ts', '.tsx': 'tsx', '.json': 'json', '.css': 'text' };
const TSCONFIG = readFileSync(new URL('../../tsconfig.json', import.meta.url), 'utf8');

/** Each `import()` would ask these hooks again, in another thread, and a job makes several. */
const IMPORT_ONCE = 'function once$(name) { return (once$[name] ??= import(name)); }';
const importingOnce = (code) => `${code.replace(/\bimport\((?=")/g, ' once$(')}${IMPORT_ONCE}`;

export function resolve(specifier, context, next) {
  if (!specifier.startsWith('.')) return next(specifier, context);
  const url = ENDINGS.map((ending) => new URL(specifier + ending, context.parentURL)).find((each) =>
    statSync(each, { throwIfNoEntry: false })?.isFile(),
  );
  return next(url?.href ?? specifier, context);
}

export async function load(url, context, next) {
  const path = url.startsWith('file:') ? fileURLToPath(url) : '';
  const loader = LOADERS[extname(path)];
  if (!loader) return next(url, context);
  const { code } = await transform(readFileSync(path, 'utf8'), {
    loader,
    format: 'esm',
    target: `node${process.versions.node}`,
    tsconfigRaw: TSCONFIG,
    sourcefile: path,
    sourcemap: 'inline',
    sourcesContent: false,
  });
  return { format: 'module', source: importingOnce(code), shortCircuit: true };
}
