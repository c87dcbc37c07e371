import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, relative } from 'node:path';
import { compileFunction } from 'node:vm';
import { build, transform } from 'esbuild';
import { thirdPartyNotices } from './notices.mjs';
import { fromRoot, ROOT } from './root.mjs';
import { compileWasm } from './wasm.mjs';

const inDist = (name) => fromRoot('dist', name);

const NODE = { platform: 'node', target: 'node20', format: 'cjs' };
const BROWSER = {
  platform: 'browser',
  target: 'es2023',
  format: 'iife',
  mainFields: ['browser', 'module', 'main'],
  tsconfig: 'webview/tsconfig.json',
};

/** What `verify` needs for a CSV file. */
const CORE = ['./src/analyses/verify', './src/table/formats/csv/csv-frame'];
/** What `audit` needs besides, and the modules that may as well load it. */
const AUDIT_CORE = [
  './src/analyses/audit',
  './src/roles/groups',
  './src/roles/outcomes',
  './src/cohort/grouped-reader',
];
const NEAR_AUDIT = /^src\/(roles|cohort|analyses(?!\/(verify|phi|check)))\//;

async function bundle(entryPoints, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir: inDist('.'),
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    // jsonc-parser's UMD build, its `main`, hides its imports from a bundler.
    mainFields: ['module', 'main'],
    ...options,
  });
  const inputs = Object.values(metafile.outputs).flatMap((each) => Object.entries(each.inputs));
  return {
    files: outputFiles,
    sources: inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path),
  };
}

/** commander loads child_process, and with it all of Node's networking, for a kind of subcommand that we lack. */
const spawnOnDemand = {
  name: 'spawn-on-demand',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /node_modules.commander/.test(importer) ? { path: 'spawn', namespace: 'spawn' } : null,
    );
    onLoad({ filter: /./, namespace: 'spawn' }, () => ({
      contents: "exports.spawn = (...words) => require('node:child_process').spawn(...words);",
    }));
  },
};

/**
 * esbuild makes a chunk for each set of dynamic imports that share some code, which would cut `verify` into 58 files and
 * slow it by a fifth. So each of our own goes through a module that also imports `core`, which keeps that whole.
 * The same goes for `audit`.
 */
const keepTogether = (core) => ({
  name: 'keep-together',
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import') return null;
      const found = await resolve(path, { kind: 'import-statement', resolveDir });
      if (found.errors.length > 0) return null;
      return { path: relative(ROOT, found.path).replaceAll('\\', '/'), namespace: 'with-core' };
    });
    onLoad({ filter: /./, namespace: 'with-core' }, ({ path }) => ({
      resolveDir: ROOT,
      contents: `${[...core, ...(NEAR_AUDIT.test(path) ? AUDIT_CORE : [])].map((each) => `import '${each}';`).join('')}
        import * as all from './${path}';
        export * from './${path}';
        export default Reflect.get(all, 'default');`,
    }));
  },
});

/** esbuild would export through getters, which cost a large audit a sixth more. Copies serve, as lint forbids `export let`. */
const withPlainExports = (chunk) =>
  chunk.replace(
    /export\{([\w$ ,]*)\};\n$/,
    (_, names) => `module.exports={__esModule:true,${names.replace(/([\w$]+) as ([\w$]+)/g, '$2:$1')}};`,
  );

/** One wider character would have V8 hold a whole file at two bytes a character. esbuild leaves them in regular expressions and tagged templates. */
const inAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

const IMPORT_META_URL = "const importMetaUrl=require('node:url').pathToFileURL(__filename).href;";

/**
 * Bundles for Node, with what each dynamic import needs in files of its own under dist/`folder`. No module is in two
 * of them, so a class is one class. esbuild splits only ES modules, which Node starts more slowly, so each is converted.
 */
async function inChunks(entryPoints, folder, core) {
  const { files, sources } = await bundle(entryPoints, {
    ...NODE,
    format: 'esm',
    splitting: true,
    chunkNames: `${folder}/[name]-[hash]`,
    // The notices hold the licences.
    legalComments: 'none',
    loader: { '.css': 'text' },
    // zstddec would otherwise load all of Node's networking, to read its own bytes from a data URL.
    define: { fetch: 'undefined' },
    plugins: [spawnOnDemand, keepTogether(core)],
  });
  async function converted({ path, text }) {
    const { code } = await transform(dirname(path) === inDist(folder) ? withPlainExports(text) : text, {
      ...NODE,
      minify: true,
      supported: { 'dynamic-import': false },
      // CommonJS has no `import.meta`. Any other use of it stops the build.
      define: { 'import.meta.url': 'importMetaUrl' },
      banner: text.includes('import.meta.url') ? IMPORT_META_URL : '',
      logLevel: 'error',
      logOverride: { 'empty-import-meta': 'error' },
    });
    return { path, contents: inAscii(code) };
  }
  // HiGHS looks for this beside its chunk.
  const solver = {
    path: inDist(`${folder}/highs.wasm`),
    contents: readFileSync(fromRoot('node_modules/highs/build/highs.wasm')),
  };
  return { files: [...(await Promise.all(files.map(converted))), solver], sources };
}

/** ONNX Runtime's thread, which the library and the extension's workers share. */
async function onnxThread() {
  const { files, sources } = await bundle(
    { 'onnx/thread': 'src/runtime/onnx-thread.ts' },
    {
      ...NODE,
      legalComments: 'none',
      define: { 'import.meta.url': 'importMetaUrl' },
      banner: { js: IMPORT_META_URL },
    },
  );
  const runtime = {
    path: inDist('onnx/runtime.wasm'),
    contents: readFileSync(fromRoot('node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm')),
  };
  return { files: [...files, runtime], sources };
}

/** What the other threads of a team run, for the library and the extension's workers alike. */
const teamThread = () =>
  bundle(
    { 'threads/thread': 'src/runtime/thread.ts' },
    { ...NODE, legalComments: 'none', define: { 'import.meta.url': 'undefined' } },
  );

/** The extension host reads the registry, and leaves running its jobs to the workers. */
const withoutJobs = {
  name: 'without-jobs',
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, ({ kind, importer }) =>
      kind === 'dynamic-import' && dirname(importer) === fromRoot('src/runtime') ? { external: true } : null,
    );
  },
};

/** The schema comes from the code that validates the settings, so the two cannot disagree. */
async function settingsSchema() {
  const [{ text }] = (await bundle(['src/options/json-schema.ts'], NODE)).files;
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

/** `fair-audit/collect`: for `import`, for `require`, and as a script file that sets the global `FairAudit`. */
async function collectKit() {
  const formats = { 'index.mjs': 'esm', 'index.js': 'cjs', 'script.js': 'iife' };
  const files = await Promise.all(
    Object.entries(formats).map(async ([name, format]) => {
      const options = { platform: 'neutral', target: 'es2020', format, globalName: 'FairAudit' };
      const [{ text }] = (await bundle(['src/collect/index.ts'], options)).files;
      return { path: inDist(`collect/${name}`), contents: inAscii(text) };
    }),
  );
  // The example page holds the script. As JSON, the bundler, the tests and `tsc` can all import it.
  mkdirSync(fromRoot('.cache'), { recursive: true });
  writeFileSync(fromRoot('.cache', 'collect-script.json'), JSON.stringify(files.at(-1).contents));
  return { files, sources: [] };
}

await compileWasm();
const kit = await collectKit();
const bundles = await Promise.all([
  bundle({ extension: 'src/extension.ts' }, { ...NODE, external: ['vscode'], plugins: [withoutJobs] }),
  bundle({ webview: 'webview/main.tsx' }, BROWSER),
  inChunks({ cli: 'src/cli/main.ts', index: 'src/index.ts' }, 'library', ['./src/runtime/library', ...CORE]),
  // Apart, since its many small jobs would cut the command line's code into more files.
  inChunks({ worker: 'src/runtime/worker.ts' }, 'jobs', CORE),
  onnxThread(),
  teamThread(),
  settingsSchema(),
  kit,
]).catch((error) => {
  // esbuild has already printed its own errors, with their source lines.
  if (!error.errors) throw error;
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
