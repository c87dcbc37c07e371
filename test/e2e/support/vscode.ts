import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { ROOT } from '../../support/data';
import { launchBrowser, openPage } from './browser';
import { watchConsole } from './console';
import { editor } from './editor';
import { explorer } from './explorer';
import { createProfile } from './profile';
import { quickInput } from './quick-input';
import { installExtensions, startServer } from './server';
import { findPanel } from './webviews';
import { workbench } from './workbench';

/**
 * A real VS Code with the packaged extension in a fresh profile, open on a folder that holds `files`:
 * each a text, a Buffer or `{ copy: path }`. With `trusted: false` the window is in Restricted Mode.
 * `helpers` names folders beside this file, each an extension to install too.
 *
 * Actions wait for their target. Readers (`codeLenses`, `toasts`, `problems`, `cursor`) tell what is
 * on screen now, and belong in `expect.poll`.
 */
export async function launchVsCode({
  files = {},
  settings = {},
  trusted = true,
  helpers = [],
  vsix = join(ROOT, 'fair-audit.vsix'),
} = {}) {
  if (!existsSync(vsix)) throw new Error(`There is no ${vsix}. Run "npm run package" first.`);
  const profile = createProfile({ files, settings, trusted });
  let server, browser;

  async function close() {
    await server?.stop();
    await browser?.close();
    await rm(profile.root, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    server = startServer(profile);
    const starting = [
      server.address,
      installExtensions(profile, resolve(vsix), helpers),
      launchBrowser().then((launched) => openPage((browser = launched))),
    ];
    // If one of them fails, the others must have settled before they can be cleaned up.
    await Promise.allSettled(starting);
    const [address, , page] = await Promise.all(starting);

    const { folder } = profile;
    const { errors: consoleErrors, expectClosing } = watchConsole(page);
    const prompts = quickInput(page, folder);
    const { ready, ...window } = workbench(page, prompts, expectClosing);
    await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
    await ready();

    const panel = (kind, table) => findPanel(page, kind, table);
    return {
      page,
      folder,
      home: profile.root,
      consoleErrors,
      ...explorer(page),
      ...editor(page),
      ...prompts,
      ...window,
      panel,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
