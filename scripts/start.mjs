import { spawnSync } from 'node:child_process';
import { fromRoot, ROOT } from './root.mjs';

const SAMPLE = 'media/samples/loans.csv';

function node(args, stdout) {
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: ['ignore', stdout, 'inherit'] });
  if (status !== 0) process.exit(status ?? 1);
}

console.log('Building and packaging Fair Audit...');
// vsce's list of packaged files would bury the audit.
node(['scripts/package.mjs'], 'ignore');

console.log(`\n> fair-audit verify ${SAMPLE}\n`);
node(['dist/cli.js', 'verify', SAMPLE], 'inherit');

console.log(`
To see this audit in VS Code:

  1. code --install-extension "${fromRoot('fair-audit.vsix')}"
     (or run "Extensions: Install from VSIX..." from the command palette)
  2. code "${fromRoot('media', 'samples')}"
  3. Right-click loans.csv and choose "Audit fairness trade-off".

To audit a file of your own in the terminal: node dist/cli.js verify FILE`);
