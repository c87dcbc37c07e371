import { chromium } from 'playwright-core';
import { findChromium } from './programs';
import { STEP_TIMEOUT } from './retry';

const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const HARMLESS = [
  // Microsoft's signing module is not part of code-server.
  /vsda/,
  // VS Code cancels its own work by throwing.
  /^Canceled\b/,
  // A busy machine misses VS Code's deadline for save listeners, of which we have none.
  /Aborted onWillSaveTextDocument-event/,
  // VS Code's own walkthrough page, which belongs to no extension, is hidden while it loads.
  /^Error: Found unexpected null\s+at assertIsDefined .*&extensionId=&/,
  // VS Code's own Markdown preview loads this module.
  /The `punycode` module is deprecated/,
  // Logged at every reload.
  /Long running operations during shutdown/,
];

export const launchBrowser = () => chromium.launch({ executablePath: findChromium(), args: OFFLINE });

export async function openPage(browser) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  page.setDefaultTimeout(STEP_TIMEOUT);
  // With unsaved edits, leaving the page asks for confirmation.
  page.on('dialog', (dialog) => dialog.accept());

  const consoleErrors = [];
  const record = (text) => HARMLESS.some((noise) => noise.test(text)) || consoleErrors.push(text);
  page.on('pageerror', (error) => record(error.stack || error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') record(`${message.text()} (${message.location().url})`);
  });
  return { page, consoleErrors };
}
