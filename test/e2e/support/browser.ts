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

export const launchBrowser = () => chromium.launch({ executablePath: findChromium(), args: OFFLINE });

export async function openPage(browser) {
  const page = await browser.newPage({
    viewport: { width: 1400, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(STEP_TIMEOUT);
  // With unsaved edits, leaving the page asks for confirmation.
  page.on('dialog', (dialog) => dialog.accept());
  return page;
}
