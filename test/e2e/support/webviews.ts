import { retry } from './retry';

/** VS Code nests a webview's page in a host frame, and keeps the frames of hidden tabs around. */
async function visibleWebviews(page) {
  const frames = [];
  for (const host of await page.locator('iframe.webview.ready:visible').elementHandles()) {
    const content = await (await host.contentFrame())?.$('iframe#active-frame');
    frames.push(await content?.contentFrame());
  }
  return frames.filter(Boolean);
}

export const findWebview = (page, selector) =>
  retry(`find a webview with ${selector}`, async () => {
    for (const frame of await visibleWebviews(page)) {
      if (await frame.locator(selector).count()) return frame;
    }
    throw new Error(`No visible webview has ${selector}.`);
  });

/**
 * Name the table when several panels of a kind are open. The one that was showing may linger for a moment, or stay in
 * view beside the new one: which group is active depends on when VS Code hears of a click in a webview.
 */
export function findPanel(page, kind, table) {
  const heading = table ? ` h1:has-text(${JSON.stringify(` ${table}`)})` : '';
  return findWebview(page, `body[data-view="${kind}"]${heading}`);
}
