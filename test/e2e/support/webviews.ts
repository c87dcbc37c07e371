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

export const findPanel = (page, kind) => findWebview(page, `body[data-view="${kind}"]`);
