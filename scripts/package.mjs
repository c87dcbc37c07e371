import { createVSIX } from '@vscode/vsce';
import './build.mjs';
import { fromRoot, ROOT } from './root.mjs';

await createVSIX({
  cwd: ROOT,
  packagePath: fromRoot('fair-audit.vsix'),
  // Every dependency is already inside the bundles.
  dependencies: false,
  // With no public repository, the README's relative links have no address to be rewritten to.
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
