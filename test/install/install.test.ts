import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import { parse } from 'csv-parse/sync';
import { build } from 'esbuild';
import { afterAll, describe, expect, it } from 'vitest';
import { ROOT } from '../support/data';
import { builtExcept, EXTENSION_ONLY, filesIn, MANUAL_OR_SAMPLE } from './built';

const MODELS = join(ROOT, 'test', 'fixtures', 'models');
const scratch = mkdtempSync(join(tmpdir(), 'fair-audit install '));
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }), 60_000);

/** On Windows `npm` is a batch file, which only a shell can start; its script needs only Node. */
async function npm(cwd, ...args) {
  const script = process.env.npm_execpath;
  if (!script) throw new Error('Run these tests with "npm run test:install".');
  return (await promisify(execFile)(process.execPath, [script, ...args], { cwd })).stdout;
}

async function expectWorkingInstall(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  await npm(project, 'install', '--no-audit', '--no-fund', '--prefer-offline', source);

  const modules = join(project, 'node_modules');
  const installed = join(modules, 'fair-audit');
  expect(readdirSync(modules).filter((entry) => !entry.startsWith('.'))).toEqual(['fair-audit']);
  expect(
    filesIn(installed)
      .filter((file) => !MANUAL_OR_SAMPLE.test(file))
      .sort(),
  ).toEqual(['CHANGELOG.md', 'LICENSE', 'README.md', 'package.json', ...builtExcept(EXTENSION_ONLY)].sort());

  // Offline, so that a missing link fails instead of fetching a stranger's package of this name.
  const verify = (...args) =>
    npm(project, 'exec', '--offline', '--no', '--', 'fair-audit', 'verify', ...args);
  const sample = join(installed, 'media', 'samples', 'loans.csv');
  expect(await verify(sample)).toMatch(/forces a trade-off[^]*2,000 people/);

  await verify(sample, '--report', 'report.html');
  expect(readFileSync(join(project, 'report.html'), 'utf8')).toContain('forces a trade-off');

  const asOnWindows = readFileSync(sample, 'utf8').replace('history', 'antécédents').replaceAll('\n', '\r\n');
  writeFileSync(join(project, 'prêts.csv'), asOnWindows, 'latin1');
  expect(await verify('prêts.csv', '--encoding', 'windows1252')).toMatch(/2,000 people[^]*antécédents/);

  await expectWorkingLibrary(project, sample);
  await expectWorkingKit(project, sample);
}

const nodeIn =
  (project) =>
  (...args) =>
    promisify(execFile)(process.execPath, args, { cwd: project }).then(
      ({ stdout }) => stdout,
      ({ stdout, stderr }) => expect.fail(stdout + stderr),
    );
const TSC = [join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc'), '--strict', '--target', 'es2022'];

/** Compiles the programs in `consumer` as a user would, with no other package in reach, and runs them. */
async function expectWorkingLibrary(project, sample) {
  const node = nodeIn(project);
  const tsc = [...TSC, '--lib', 'es2022'];
  cpSync(join(ROOT, 'test', 'install', 'consumer'), project, { recursive: true });
  await node(...tsc, '--module', 'node16', 'imports.mts', 'requires.cts');
  await node(...tsc, '--module', 'esnext', '--moduleResolution', 'bundler', '--noEmit', 'imports.mts');

  const cli = async (...args) =>
    JSON.parse(await node('node_modules/fair-audit/dist/cli.js', ...args, '--json'));
  const { verdict, rows } = await cli('verify', sample);
  const trained = await cli('learn', sample, '--group', 'sex', '--tolerance', '0.01', '--out', 'model.json');
  const { error } = trained.candidates[1];
  const [table, model] = ['onnx.csv', 'onnx-forest.onnx'].map((name) => join(MODELS, name));
  await cli('predict', table, '--model', model, '--out', 'by-cli.csv');
  expect(JSON.parse(await node('run.mjs', sample, table, model))).toEqual({
    imported: { verdict, rows, audited: 'inconclusive', refusal: 'cannot-read' },
    required: { verdict, rows },
    isOneClass: true,
    reported: expect.stringMatching(/^[ab]$/),
    errors: [error, error],
    subpaths: ['fair-audit', 'object'],
  });
  const { scores } = JSON.parse(readFileSync(join(MODELS, 'onnx-predictions.json'), 'utf8')).forest;
  for (const copy of ['by-cli.csv', 'by-import.csv', 'by-require.csv'])
    expect(
      parse(readFileSync(join(project, copy)), { columns: true }).map((row) => Number(row.probability)),
    ).toEqual(scores.map((score) => expect.closeTo(score, 5)));
}

/** Checks a form's types, bundles it for a browser, and runs it with nothing of Node in reach. */
async function expectWorkingKit(project, sample) {
  const node = nodeIn(project);
  const tsc = [...TSC, '--lib', 'es2022,dom', '--noEmit', 'form.mts'];
  await node(...tsc, '--module', 'node16');
  await node(...tsc, '--module', 'esnext', '--moduleResolution', 'bundler');
  await node('node_modules/fair-audit/dist/cli.js', 'ways-out', sample, '--questionnaire', 'form.json');
  const questionnaire = JSON.parse(readFileSync(join(project, 'form.json'), 'utf8'));

  const { outputFiles, metafile } = await build({
    absWorkingDir: project,
    entryPoints: ['form.mts'],
    bundle: true,
    platform: 'browser',
    globalName: 'form',
    write: false,
    metafile: true,
  });
  const kit = 'node_modules/fair-audit/dist/collect';
  expect(Object.keys(metafile.inputs)).toEqual([`${kit}/index.mjs`, 'form.mts']);
  const kept = new Map();
  const localStorage = { getItem: (key) => kept.get(key), setItem: (key, text) => kept.set(key, text) };
  const form = runInNewContext(`${outputFiles[0].text}; form`, { crypto, localStorage });
  const report = form.reportOf('female');
  expect(['female', 'male']).toContain(report);
  expect(JSON.parse(kept.get('ann')).report).toBe(report);
  expect(questionnaire.classes).toContain(form.skipAll(questionnaire));

  const read = (name) => readFileSync(join(project, kit, name));
  for (const name of ['index.mjs', 'index.js', 'script.js']) expect(read(name).length).toBeLessThan(15_000);
  const global = runInNewContext(`${read('script.js')}; FairAudit`, { crypto });
  expect(Object.keys(global)).toEqual(['nextStep', 'randomize']);
  expect(global.randomize('a', { epsilon: 1, categories: ['a', 'b'] })).toMatch(/^[ab]$/);
}

describe('the command line and the library', () => {
  it('installs from the packed tarball', async () => {
    await npm(ROOT, 'pack', '--pack-destination', scratch);
    const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'));
    await expectWorkingInstall('from tarball', join(scratch, tarball));
  });

  // This installs the last commit, not the working tree. A source archive has no commit.
  it.skipIf(!existsSync(join(ROOT, '.git')))('installs from a git URL', () =>
    expectWorkingInstall('from git', `git+${pathToFileURL(ROOT)}`),
  );

  // The line is for a POSIX shell.
  it.skipIf(!existsSync(join(ROOT, '.git')) || process.platform === 'win32')(
    'goes on the path from a git URL by the manual’s line',
    async () => {
      const [line] = /^npm install --global .*$/m.exec(
        readFileSync(join(ROOT, 'docs', 'getting-started.md'), 'utf8'),
      );
      const [cwd, prefix] = ['elsewhere', 'prefix'].map((name) => mkdtempSync(join(scratch, name)));
      const env = {
        ...process.env,
        npm_config_prefix: prefix,
        npm_config_prefer_offline: 'true',
        URL: `git+${pathToFileURL(ROOT)}`,
      };
      const run = (file, ...args) => promisify(execFile)(file, args, { cwd, env });
      await run('sh', '-c', line.replace('SOURCE', '"$URL"'));
      const sample = join(
        prefix,
        'lib',
        'node_modules',
        'fair-audit',
        'media',
        'samples',
        'loan-decisions.csv',
      );
      expect((await run(join(prefix, 'bin', 'fair-audit'), 'audit', sample)).stdout).toContain(
        'exceeds the tolerance',
      );
    },
  );

  it.skipIf(!existsSync(join(ROOT, '.git')))(
    'starts from a fresh clone by the README’s command',
    async () => {
      const clone = join(scratch, 'clone');
      await promisify(execFile)('git', ['clone', '--quiet', ROOT, clone]);
      expect(await npm(clone, 'start')).toMatch(/forces a trade-off[^]*code --install-extension/);
      expect(existsSync(join(clone, 'fair-audit.vsix'))).toBe(true);
    },
  );

  it('asks for the Node.js that its build and its tests need, as the README does', () => {
    const read = (name) => readFileSync(join(ROOT, name), 'utf8');
    const { node } = JSON.parse(read('package.json')).engines;
    const { packages } = JSON.parse(read('package-lock.json'));
    for (const tool of ['rolldown', 'vite']) expect(packages[`node_modules/${tool}`].engines.node).toBe(node);
    expect(/With Node\.js .* VS Code/.exec(read('README.md'))[0].match(/\d+\.\d+/g)).toEqual(
      node.match(/\d+\.\d+/g),
    );
  });

  it('has a lock file that works with any registry', () => {
    const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter((path) => packages[path].resolved)).toEqual([]);
  });
});
