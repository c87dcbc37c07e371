import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { stringify } from 'csv-stringify/sync';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { examplePage } from '../../src/analyses/example-page';
import { workspace } from '../support/cli';
import { launchBrowser } from './support/browser';

const SEX = { name: 'sex', categories: ['female', 'male'], epsilon: 1.5 };
const HEADER = 'sex (ldp eps=1.5 k=2)';

let browser;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser.close());

/** Opens the page from a server on loopback, which keeps every later request. */
async function serve(html, options) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (method === 'GET' && url === '/') return response.setHeader('content-type', 'text/html').end(html);
    requests.push({ method, url, headers, body: await text(request) });
    response.writeHead(204, { 'access-control-allow-origin': '*' }).end();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const page = await browser.newPage(options);
  onTestFinished(async () => {
    await page.close();
    server.close();
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return { page, requests };
}

async function answer(page, person, ...choices) {
  await page.getByLabel('Your name or reference').fill(person);
  for (const [at, label] of choices.entries())
    await page.getByRole('combobox').nth(at).selectOption({ label });
  await page.getByRole('button', { name: 'Send' }).click();
  return page.locator('[role=status]:not(:empty)').innerText();
}

/** One after another, and from within the page, since Playwright's own clicks would take minutes. */
const answerAll = (page, people) =>
  page.evaluate(async (all) => {
    const [person, list, send] = globalThis.document.querySelectorAll('input, select, button');
    let done;
    new globalThis.MutationObserver(() => send.disabled || done()).observe(send, { attributes: true });
    for (const { id, sex } of all) {
      [person.value, list.value] = [id, sex];
      await new Promise((resolve) => ((done = resolve), send.click()));
    }
  }, people);

const fieldsOf = ({ body }) => Object.fromEntries(new URLSearchParams(body));

it('collects reports from which an audit finds the true gap', async () => {
  const { json, path } = workspace();
  json('plan', '--collect', 'sex: female, male', '--rows', '3000', '--epsilon', '1.5', '--out', 'form.html');
  const { page, requests } = await serve(readFileSync(path('form.html')));
  // 10% of women are hired, and 90% of men.
  const people = Array.from({ length: 3000 }, (_, id) => ({
    id,
    sex: SEX.categories[id % 2],
    prediction: Number(id % 20 < 2 === (id % 2 === 0)),
  }));
  await answerAll(page, people);
  const reports = requests.map(fieldsOf);
  const rows = people.map(({ prediction }, at) => ({ ...reports[at], prediction }));
  writeFileSync(path('arrived.csv'), stringify(rows, { header: true }));

  // The noise is not seeded, so the interval is one that misses once in a million.
  const { gap } = json('audit', 'arrived.csv', '--confidence', '0.999999');
  expect(gap.low).toBeLessThan(0.8);
  expect(gap.high).toBeGreaterThan(0.8);
  // Uncorrected, the gap would be 0.51. The estimate's standard error is 0.025.
  expect(Math.abs(gap.estimate - 0.8)).toBeLessThan(0.12);
  expect(gap.low).toBeGreaterThan(0.51);

  await page.reload();
  const returning = people.slice(0, 100).map(({ id }) => ({ id, sex: 'female' }));
  await answerAll(page, returning);
  expect(requests.slice(people.length).map(fieldsOf)).toEqual(reports.slice(0, 100));

  // Requests and stored entries differ by their report alone.
  const kinds = new Map(requests.map((request) => [JSON.stringify(request), request]));
  expect(
    [...kinds.values()].map(({ method, url, body }) => [method, url, ...new URLSearchParams(body)]).sort(),
  ).toEqual(SEX.categories.map((report) => ['POST', '/reports', [HEADER, report]]));
  for (const { headers } of kinds.values())
    expect(JSON.stringify(headers)).not.toMatch(/male|cookie|referer/);
  const { cookies, origins } = await page.context().storageState();
  expect(cookies).toEqual([]);
  expect(
    Object.fromEntries(origins[0].localStorage.map(({ name, value }) => [name, JSON.parse(value)])),
  ).toEqual(
    Object.fromEntries(
      reports.map((report, id) => [
        `["fair-audit","${id}","sex"]`,
        { design: { categories: SEX.categories, epsilon: 1.5 }, report: report[HEADER] },
      ]),
    ),
  );
});

it('asks for two attributes, keeps their text as text, and sends a blank for no answer', async () => {
  const odd = { name: '</script><b>"$&', categories: ['<!--<script>', '<img src=x>', 'é & 女'], epsilon: 1 };
  const { html, questions } = examplePage([SEX, odd]);
  const { page, requests } = await serve(html);
  expect(await page.getByLabel(odd.name).locator('option').allTextContents()).toEqual([
    '(No answer)',
    ...odd.categories,
  ]);
  for (const { sentence } of questions) expect(await page.innerText('main')).toContain(sentence);
  expect(await answer(page, '', 'male')).toContain('name or reference first');
  expect(await answer(page, 'Ann', '(No answer)', 'é & 女')).toBe('Sent. Thank you.');
  expect(requests.map(fieldsOf)).toEqual([
    { [HEADER]: '', [`${odd.name} (ldp eps=1 k=3)`]: expect.toBeOneOf(odd.categories) },
  ]);
});

it('knows a returning person who types their name in another way', async () => {
  const { page } = await serve(examplePage([SEX]).html);
  for (const name of ['Zoë Lee', 'zoë lee', 'ZOE\u0308  LEE ']) await answer(page, name, 'female');
  expect(await page.evaluate('localStorage.length')).toBe(1);
});

it('sends nothing with scripts off, or with storage that fails', async () => {
  const { html } = examplePage([SEX]);
  const off = await serve(html, { javaScriptEnabled: false });
  await off.page.getByRole('textbox').press('Enter');
  expect(await off.page.getByRole('button').isDisabled()).toBe(true);
  expect(await off.page.locator('form, main [name]').count()).toBe(0);

  const full = await serve(html);
  await full.page.evaluate('Storage.prototype.setItem = () => { throw new Error("full"); }; 0');
  expect(await answer(full.page, 'Ann', 'female')).toContain('Nothing was sent');
  expect([...off.requests, ...full.requests]).toEqual([]);
});

it('shows what it would send when it is opened from disk', async () => {
  const { path } = workspace({ 'form.html': examplePage([SEX]).html });
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(pathToFileURL(path('form.html')).href);
  expect(await answer(page, 'Ann', 'female')).toMatch(
    /nothing was sent.*\nsex \(ldp eps=1\.5 k=2\): (fe)?male$/,
  );
});

it('posts from disk to the address that is set, for the person who is set', async () => {
  const { page, requests } = await serve('');
  const { html } = examplePage([SEX]);
  const set = html.replace("'reports'", `'${page.url()}mine'`).replace("PERSON = ''", "PERSON = 'ann'");
  await page.goto(pathToFileURL(workspace({ 'form.html': set }).path('form.html')).href);
  expect(await page.getByRole('textbox').count()).toBe(0);
  await page.getByLabel('sex').selectOption('female');
  await page.getByRole('button').click();
  await page.getByText('Sent. Thank you.').waitFor();
  expect(requests.filter(({ url }) => url === '/mine').map(fieldsOf)).toEqual([
    { [HEADER]: expect.toBeOneOf(SEX.categories) },
  ]);
  expect(await page.evaluate('Object.keys(localStorage)')).toEqual(['["fair-audit","ann","sex"]']);
});
