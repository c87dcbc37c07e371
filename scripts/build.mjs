import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { inChunks } from './chunks.mjs';
import { thirdPartyNotices } from './notices.mjs';
import { fromRoot, ROOT } from './root.mjs';
import { compileWasm } from './wasm.mjs';

const inDist = (name) => fromRoot('dist', name);

// `module` comes before `main` because jsonc-parser's UMD build hides its imports from a bundler.
const NODE = { platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'] };
const BROWSER = {
  platform: 'browser',
  target: 'es2023',
  format: 'iife',
  mainFields: ['browser', 'module', 'main'],
  tsconfig: 'webview/tsconfig.json',
};

async function bundle(entryPoint, output, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entryPoint],
    outfile: inDist(output),
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    ...options,
  });
  const inputs = Object.values(metafile.outputs).flatMap((each) => Object.entries(each.inputs));
  return {
    files: outputFiles,
    sources: inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path),
  };
}

/** The schema comes from the code that validates the settings, so the two cannot disagree. */
async function settingsSchema() {
  const [{ text }] = (await bundle('src/settings/json-schema.ts', 'schema.js', NODE)).files;
  const module = { exports: {} };
  compileFunction(text, ['module', 'require'])(module, createRequire(import.meta.url));
  const contents = `${JSON.stringify(module.exports.settingsJsonSchema(), null, 2)}\n`;
  // Its generator runs here and does not ship.
  return { files: [{ path: inDist('settings.schema.json'), contents }], sources: [] };
}

/** What "Open the manual" shows: the README's list of pages, with its links as they lead from dist. */
function manualContents() {
  const [, pages] = readFileSync(fromRoot('README.md'), 'utf8').split(/^## Manual$/m);
  return { path: inDist('manual.md'), contents: `# Fair Audit manual${pages.replaceAll('](', '](../')}` };
}

await compileWasm();
const bundles = await Promise.all([
  bundle('src/extension.ts', 'extension.js', { ...NODE, external: ['vscode'] }),
  bundle('webview/main.tsx', 'webview.js', BROWSER),
  inChunks({ cli: 'src/cli/main.ts', index: 'src/index.ts' }, 'library'),
  // Apart, since its many small jobs would cut the command line's code into more files.
  inChunks({ worker: 'src/runtime/worker.ts' }, 'jobs'),
  settingsSchema(),
]).catch((error) => {
  if (!error.errors) throw error;
  // esbuild has already printed its own errors, with their source lines.
  if (!error.warnings) console.error(error.message);
  process.exit(1);
});

const notices = {
  path: inDist('THIRD-PARTY-NOTICES.txt'),
  contents: thirdPartyNotices(bundles.flatMap(({ sources }) => sources)),
};

const manual = manualContents();

// Emptied only now, so that a failed build leaves the last good one in place.
rmSync(fromRoot('dist'), { recursive: true, force: true });
for (const { path, contents } of [...bundles.flatMap(({ files }) => files), notices, manual]) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents, { mode: path === inDist('cli.js') ? 0o755 : 0o644 });
}
