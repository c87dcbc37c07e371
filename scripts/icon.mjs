// Draws media/icon.png, since the marketplace takes no SVG. Its argument is the path of a Chromium.
import { chromium } from 'playwright-core';
import { fromRoot } from './root.mjs';

const SCALES = `
<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" stroke-linecap="round" stroke-linejoin="round">
  <rect width="256" height="256" rx="52" fill="#16324f"/>
  <path d="M68 82 38 148h60zM188 82l-30 66h60z" fill="none" stroke="#fff" stroke-width="7"/>
  <path d="M128 58v146M94 206h68M66 80h124" fill="none" stroke="#fff" stroke-width="14"/>
  <circle cx="128" cy="54" r="14" fill="#fff"/>
  <path d="M31 145h74a37 33 0 0 1-74 0z" fill="#56b4e9"/>
  <path d="M151 145h74a37 33 0 0 1-74 0z" fill="#f2b134"/>
</svg>`;

const browser = await chromium.launch({ executablePath: process.argv[2] });
const page = await browser.newPage();
await page.setContent(SCALES);
await page.locator('svg').screenshot({ path: fromRoot('media', 'icon.png'), omitBackground: true });
await browser.close();
