// This runs before any dependency exists, so it may import none.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fromRoot, ROOT } from './root.mjs';

const packagesIn = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

function matchesLockFile() {
  // npm writes this record last, so an interrupted install has none.
  const record = fromRoot('node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  const locked = packagesIn(fromRoot('package-lock.json'));
  const isRoot = (path) => path === '';
  return (
    Object.keys(installed).every((path) => installed[path].version === locked[path]?.version) &&
    // Optional packages include the binaries of every other platform.
    Object.keys(locked).every((path) => isRoot(path) || locked[path].optional || path in installed)
  );
}

if (!matchesLockFile()) {
  // On Windows `npm` is a batch file, which only a shell can start; its script needs only Node.
  const npmScript = process.env.npm_execpath;
  const [program, ...args] = npmScript ? [process.execPath, npmScript] : ['npm'];
  const { status, error } = spawnSync(program, [...args, 'ci', '--include=dev', '--no-audit', '--no-fund'], {
    cwd: ROOT,
    stdio: 'inherit',
    shell: !npmScript && process.platform === 'win32',
  });
  if (error) console.error(`Could not start npm (${error.message}). Run "npm ci" and try again.`);
  process.exitCode = status ?? 1;
}
