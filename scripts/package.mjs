import { createVSIX } from '@vscode/vsce';
import './build.mjs';
import { fromRoot, ROOT } from './root.mjs';

await createVSIX({
  cwd: ROOT,
  packagePath: fromRoot('fair-audit.vsix'),
  // Every dependency is already inside the bundles.
  dependencies: false,
  allowMissingRepository: true,
  // VS Code's page for an extension drops every picture and link that is not on the web, and all the README's are local.
  readmePath: 'media/extension-page.md',
});
