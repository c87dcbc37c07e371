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

export const findPanel = (page, kind) =>
  retry(`find a visible "${kind}" panel`, async () => {
    for (const frame of await visibleWebviews(page)) {
      if (await frame.locator(`body[data-view="${kind}"]`).count()) return frame;
    }
    throw new Error(`No visible webview has body[data-view="${kind}"].`);
  });
