import axe from 'axe-core';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { pageHtml } from '../../../src/editor/panels/page';
import { PanelSession } from '../../../src/editor/panels/session';
import { changeSettings } from '../../../src/options/file';
import { WorkerClient } from '../../../src/runtime/client';
import { WorkerPool } from '../../../src/runtime/pool';
import { entryOf } from '../../../src/runtime/registry';
import { settingsPathOf } from '../../../src/table/formats/file-names';
import { ROOT } from '../../support/data';
import { overflowOf, violationsIn } from './accessibility';
import { launchBrowser, openPage } from './browser';
import { put } from './profile';
import THEMES from './themes.json';

/** The browser is given every answer, so nothing listens there. */
const ORIGIN = 'http://127.0.0.1';
const BESIDE_A_FILE = { width: 520, height: 780 };
const OF_THE_SESSION = ['ready', 'run', 'cancel', 'change-settings'];

/**
 * Panels' pages in plain Chromium, each on the real session and workers, with no VS Code. Needs `npm run build`.
 *
 * `open(view, options)` takes:
 * - `table`: a text, a Buffer or `{ copy: path }`, saved as `name`; `files`: others beside it
 * - `settings`: an object, or the text of the file
 * - `picked`: the `{ name, text }` that a file dialog gives, or for a model or a join the change that it makes
 * - `saved`: what the panel kept from before a reload
 * - `fails(job)`: a problem to give in place of running that job
 * - `delay(step)`: how many milliseconds a `message`, `read`, `write` or `job` takes
 *
 * It gives the `panel`, every message that the page has `sent`, and the `errors` that VS Code would have shown.
 *
 * With `reusesTabs`, a test gets the browser tab of the one before it, which is several times quicker.
 */
export function sharedPages({ reusesTabs = false } = {}) {
  const script = join(ROOT, 'dist', 'worker.js');
  const quick = new WorkerClient(script);
  const pool = new WorkerPool([new WorkerClient(script), new WorkerClient(script)]);
  const forJob = (job) => (entryOf(job).isQuick ? quick : pool);
  const [opened, idle] = [[], []];
  let browser;

  beforeAll(async () => void (browser = await launchBrowser()));
  afterEach(async () => {
    const thrown = await Promise.all(opened.map(({ page }) => page.close()));
    const tabs = opened.splice(0).map(({ tab }) => tab);
    if (reusesTabs) idle.push(...tabs);
    else await Promise.all(tabs.map(({ panel }) => panel.close()));
    expect(thrown.flat()).toEqual([]);
  });
  afterAll(async () => {
    quick.dispose();
    pool.dispose();
    await browser?.close();
  });

  return {
    async open(view, options = {}) {
      const tab = idle.pop() ?? (await openTab(browser));
      const page = await openPanel(tab, forJob, view, options);
      opened.push({ tab, page });
      return page;
    },
  };
}

/** Waits until the host has answered all that the page has asked, and the page asks no more. */
export async function atRest(panel) {
  const staysAtRest = async () => {
    const before = globalThis.isAtRest();
    await new Promise((resolve) => setTimeout(resolve, 50));
    return before && globalThis.isAtRest();
  };
  await expect.poll(() => panel.evaluate(staysAtRest), { interval: 20 }).toBe(true);
}

export const lastOf =
  ({ sent }, type) =>
  () =>
    sent.findLast((message) => message.type === type);

export async function expectAccessible({ panel, setTheme }, theme) {
  await atRest(panel);
  await setTheme(theme);
  await panel.evaluate(axe.source);
  expect(await violationsIn(panel)).toEqual([]);
  expect(await overflowOf(panel)).toBe(0);
}

/** Its `host` is that of the page which it shows. Each load has an address of its own, so an earlier one is not heard. */
async function openTab(browser) {
  const panel = await openPage(browser);
  const tab = { panel, loads: 0 };
  panel.on('pageerror', (error) => tab.host?.thrown.push(error.stack));
  await panel.setViewportSize(BESIDE_A_FILE);
  await panel.exposeFunction('toHost', (load, message) => load === tab.loads && tab.host?.toHost(message));
  await panel.addInitScript(likeAWebview);
  await panel.route(`${ORIGIN}/*`, (route) => {
    const { pathname, searchParams } = new URL(route.request().url());
    if (pathname !== '/') return route.fulfill({ path: join(ROOT, 'dist', pathname) });
    const body = pageHtml(searchParams.get('view'), ORIGIN, (each) => `/${each}`);
    return route.fulfill({ contentType: 'text/html', body });
  });
  return tab;
}

async function openPanel(tab, forJob, view, options) {
  const { panel } = tab;
  const {
    table,
    name = 'table.csv',
    files = {},
    settings,
    picked,
    saved,
    fails,
    group,
    delay = () => 0,
  } = options;
  const folder = mkdtempSync(join(tmpdir(), 'fair-audit-page-'));
  const path = join(folder, name);
  const settingsPath = settingsPathOf(path);
  for (const [file, content] of Object.entries({ ...files, ...(table !== undefined && { [name]: table }) }))
    put(join(folder, file), content);
  if (settings !== undefined)
    put(settingsPath, typeof settings === 'string' ? settings : JSON.stringify({ version: 2, ...settings }));

  const settingsText = () => (existsSync(settingsPath) ? readFileSync(settingsPath, 'utf8') : undefined);
  const file = existsSync(path) ? `${pathToFileURL(path)}` : undefined;
  const content = () => ({ kind: 'path', path, encoding: 'utf8' });
  const [sent, errors, thrown] = [[], [], []];
  const toPage = wire(
    delay,
    (message) => tab.host === host && panel.evaluate((data) => globalThis.postMessage(data), message),
  );
  const session = new PanelSession({
    async read() {
      const input = {
        settingsText: settingsText(),
        table: file && { file, version: `${statSync(path).mtimeMs}`, content },
      };
      return sleep(delay('read'), input);
    },
    async change(change, subjects) {
      await sleep(delay('write'));
      writeFileSync(settingsPath, changeSettings(settingsText(), change, subjects));
    },
    forJob: (job) => ({
      async run(...all) {
        const problem = fails?.(job);
        return sleep(delay('job'), problem ? { type: 'problem', problem } : await forJob(job).run(...all));
      },
    }),
    about: () => ({ view, table: file, name: file && name }),
    post: toPage,
    onVerdict() {},
    onError: (error) => errors.push(error),
  });
  const toHost = wire(delay, (message) => {
    sent.push(message);
    if (OF_THE_SESSION.includes(message.type)) void session.receive(message);
    if (message.type === 'pick-joined' && picked) void session.change(picked);
    if (message.type === 'pick-file')
      toPage({ type: 'outcome', id: message.id, outcome: { type: 'result', result: picked } });
  });
  session.openOn(group);

  const host = (tab.host = { toHost, thrown });
  const setTheme = (theme) => panel.evaluate(applyTheme, [theme, THEMES[theme]]);
  async function load(shown) {
    view = shown;
    const state = encodeURIComponent(JSON.stringify(saved ?? null));
    await panel.goto(`${ORIGIN}/?view=${view}&load=${++tab.loads}#${state}`);
    await setTheme('light');
  }
  await load(view);

  return {
    panel,
    folder,
    path,
    session,
    sent,
    errors,
    setTheme,
    /** Starts again as another panel of the same table, which is quicker than opening one. */
    reloadAs: load,
    settings: () => JSON.parse(settingsText() ?? '{}'),
    /** With FAIR_AUDIT_SCREENSHOTS set to a folder, saves the page there in each theme. */
    async photograph(title, { fullPage = false } = {}) {
      const shots = process.env.FAIR_AUDIT_SCREENSHOTS;
      if (!shots) return;
      mkdirSync(shots, { recursive: true });
      for (const theme of ['dark', 'light']) {
        await setTheme(theme);
        await panel.screenshot({ path: join(shots, `${title}-${theme}.png`), fullPage });
      }
    },
    async close() {
      session.cancelAll();
      if (tab.host === host) tab.host = undefined;
      await session.settled();
      rmSync(folder, { recursive: true, force: true });
      return thrown;
    },
  };
}

/** Carries messages as VS Code does: as JSON, late, and in order. One for a closed page is lost. */
function wire(delay, deliver) {
  let last = Promise.resolve();
  return (message) => {
    const arrival = sleep(delay('message'), JSON.parse(JSON.stringify(message)));
    last = last.then(async () => deliver(await arrival)).catch(() => {});
  };
}

function likeAWebview() {
  const { hash, search } = globalThis.location;
  const load = Number(new URLSearchParams(search).get('load'));
  let state = JSON.parse(decodeURIComponent(hash.slice(1)) || 'null') ?? undefined;
  let [lastChange, lastSettled] = [0, -1];
  const jobs = new Set();
  globalThis.isAtRest = () => jobs.size === 0 && lastSettled >= lastChange;
  globalThis.addEventListener('message', ({ data: { type, id, settled } }) => {
    if (type === 'outcome') jobs.delete(id);
    if (type === 'subject') lastSettled = settled;
  });
  globalThis.acquireVsCodeApi = () => ({
    postMessage(message) {
      if (message.type === 'run') jobs.add(message.id);
      if (message.type === 'change-settings') lastChange = message.id;
      void globalThis.toHost(load, JSON.parse(JSON.stringify(message)));
    },
    getState: () => state,
    setState: (next) => (state = JSON.parse(JSON.stringify(next))),
  });
}

async function applyTheme([theme, colours]) {
  const { documentElement, body } = globalThis.document;
  documentElement.style.cssText = Object.entries(colours)
    .map(([name, value]) => `${name}: ${value}`)
    .join(';');
  const defaults = new globalThis.CSSStyleSheet();
  defaults.replaceSync(`@layer editor {
    html { background: var(--vscode-editor-background) }
    body {
      margin: 0;
      padding: 0 20px;
      color: var(--vscode-editor-foreground);
      font: var(--vscode-font-size) var(--vscode-font-family);
    }
  }`);
  globalThis.document.adoptedStyleSheets.push(defaults);
  body.dataset.vscodeThemeKind = body.className = `vscode-${theme}`;
  // The toolkit reads the colours in one frame, and applies them in the next.
  await new Promise(globalThis.requestAnimationFrame);
  await new Promise(globalThis.requestAnimationFrame);
}
