import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { unwatched } from '../../../src/common/progress';
import { runJob } from '../../../src/runtime/editor-jobs';
import { openPath } from '../../../src/runtime/open-path';
import { CLI } from '../../support/cli';
import { sampleFile } from '../../support/data';
import { coinFlips, csv } from '../../support/jobs';
import { atRest, sharedPages } from '../support/pages';
import { openTab, press } from '../support/panels';

const pages = sharedPages();
const sample = (name) => ({ table: { copy: sampleFile(name) } });

const MODEL = 'loans.lightgbm.txt';
const withModel = (settings) => ({
  ...sample('loans.csv'),
  files: { [MODEL]: { copy: sampleFile(MODEL) } },
  settings: { model: MODEL, ...settings },
});

const TWO_MODELS = csv([
  ['sex', 'job', 'old', 'new', 'repaid'],
  ...Array.from({ length: 1200 }, (_, at) => [
    at % 2 ? 'female' : 'male',
    'abc'[at % 3],
    ...[at % 7 < 3 + (at % 2), at % 11 < 5 + 2 * (at % 2), at % 5 < 3].map(Number),
  ]),
]);

/** How long a search took is the one figure that no command can repeat. */
const DURATION = /in (under )?[\d.]+ m?s\b/g;
const figuresIn = (text) => new Set(text.replace(DURATION, '').match(/\d+([.,/]\d+)*%?/g));
const findingsOf = (report) => report.slice(0, report.lastIndexOf('## Limits'));

/** Presses each Export that shows within `part`, and gives what the page then asks to be written. */
async function exportsOf({ panel, sent }, part) {
  const requests = () => sent.filter(({ type }) => type === 'report').map(({ request }) => request);
  const before = requests().length;
  const buttons = await part
    .getByRole('button', { name: /^(Export|Export the register|Export report…|Save the page…)$/ })
    .all();
  for (const button of buttons) {
    await button.click();
    if (await button.getAttribute('aria-expanded'))
      await panel.locator('.sheet').getByRole('button', { name: 'Report…', exact: true }).click();
  }
  await expect.poll(() => requests().length).toBe(before + buttons.length);
  return requests().slice(before);
}

/** The first screen's, and every tab's. */
async function allExports(page) {
  const { panel } = page;
  await atRest(panel);
  const requests = await exportsOf(page, panel.locator('main'));
  for (const tab of (await panel.getByRole('tab').all()).slice(1)) {
    await tab.click();
    await atRest(panel);
    requests.push(...(await exportsOf(page, panel.getByRole('tabpanel'))));
  }
  return requests;
}

async function reportOf({ folder, path, settings }, request, hasTable, at) {
  const out = join(folder, `panel-${at}.md`);
  const saved = settings();
  delete saved.version;
  const handle = hasTable ? { saved, path, open: (reading) => openPath(path, reading) } : { saved };
  const file = hasTable ? { name: basename(path) } : undefined;
  await runJob('saveReport', handle, { ...request, file, out }, unwatched);
  return readFileSync(out, 'utf8');
}

/** Runs a line as a reader would, in a shell. Its own report has the rows that a terminal folds or cuts. */
function outputOf(line, folder, name) {
  const script = `${line.replace('fair-audit', '"$NODE" "$CLI"')} --report ${name}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  const { status, stdout, stderr } = spawnSync('sh', ['-c', script], { cwd: folder, env, encoding: 'utf8' });
  expect(status, `${line}\n${stderr}`).toBe(0);
  return `${stdout}\n${findingsOf(readFileSync(join(folder, name), 'utf8'))}`;
}

/** Checks each report against its own commands, and gives their words. */
async function check(page, requests, hasTable = true) {
  const words = new Set();
  for (const [at, request] of requests.entries()) {
    const report = await reportOf(page, request, hasTable, at);
    const lines = report.match(/(?<=^ {4})fair-audit .*/gm);
    const given = figuresIn(
      lines.map((line, run) => outputOf(line, page.folder, `${at}-${run}.md`)).join('\n'),
    );
    const figures = [...figuresIn(findingsOf(report))];
    expect(figures.length).toBeGreaterThan(3);
    expect
      .soft(
        figures.filter((figure) => !given.has(figure)),
        lines.join('\n'),
      )
      .toEqual([]);
    for (const [, seed] of lines.join(' ').matchAll(/--seed (\d+)/g))
      expect(report).toContain(`| Seed | ${seed} |`);
    for (const line of lines) words.add(line.split(' ')[1]);
  }
  return [...words].sort();
}

describe('every figure in a report follows from the commands that it prints', { timeout: 300_000 }, () => {
  it.each([
    ['the trade-off', 'verifier', sample('loans.csv'), ['minimize', 'verify', 'ways-out']],
    [
      'a trade-off with choices',
      'verifier',
      {
        ...sample('loans.csv'),
        settings: { privacy: 'count', keep: ['job'], exclude: ['age'], metric: 'auc' },
      },
      ['minimize', 'verify', 'ways-out'],
    ],
    [
      'a trade-off with more proofs than a command lists',
      'verifier',
      { table: coinFlips(300, 22), settings: { work: 0.2 } },
      ['minimize', 'verify', 'ways-out'],
    ],
    [
      'the audit of a privatized group',
      'auditor',
      sample('loan-decisions.csv'),
      ['audit', 'explain', 'plan'],
    ],
    [
      'the audit of a score, an amount and strata',
      'auditor',
      {
        ...sample('hiring.csv'),
        settings: {
          prediction: 'selected',
          favourable: 'yes',
          score: 'score',
          amount: 'score',
          by: 'opening',
        },
      },
      ['audit', 'explain', 'plan'],
    ],
    [
      'the audit of probabilities',
      'auditor',
      sample('loan-probabilities.csv'),
      expect.arrayContaining(['audit']),
    ],
    [
      'the audit of two models',
      'auditor',
      {
        table: TWO_MODELS,
        settings: { prediction: 'new', against: 'old', label: 'repaid', protected: ['sex'] },
      },
      ['audit', 'explain', 'plan'],
    ],
    [
      'what a model needs',
      'model',
      withModel({
        maxLoss: 0.06,
        keep: ['age'],
        known: ['age', 'region'],
        columns: { 'model output': { threshold: 0.6 } },
      }),
      ['minimize', 'ways-out'],
    ],
    ['the audit of a model', 'auditor', withModel(), ['audit', 'explain', 'plan']],
    ['the trainer', 'trainer', sample('loan-decisions.csv'), ['learn']],
    ['the trainer, opened on a group', 'trainer', { ...sample('loans.csv'), group: 'housing' }, ['learn']],
    ['the price of privacy', 'sweep', sample('loans.csv'), ['sweep']],
    ['the shares', 'estimator', sample('loan-decisions.csv'), ['estimate']],
    ['the planner', 'planner', {}, ['plan']],
    ['the plan for a form', 'collector', {}, ['plan']],
  ])('in %s', async (_, view, options, commands) => {
    const page = await pages.open(view, options);
    expect(await check(page, await allExports(page), 'table' in options)).toEqual(commands);
  });

  it('in the audit of a subgroup', async () => {
    const page = await pages.open('auditor', sample('loan-decisions.csv'));
    await openTab(page.panel, /^Where/);
    const tab = page.panel.getByRole('tabpanel');
    await tab.locator('tbody').getByRole('button').first().click();
    await press(tab, /^Audit all/);
    await tab.getByRole('button', { name: 'Export report…' }).nth(1).waitFor();
    expect(await check(page, await exportsOf(page, tab))).toEqual(['audit', 'explain']);
  });

  it('in the check of a classifier', async () => {
    const name = 'four-rows.classifier.json';
    const text = readFileSync(sampleFile(name), 'utf8');
    const page = await pages.open('verifier', {
      ...sample('four-rows.csv'),
      files: { [name]: text },
      picked: { name, text },
    });
    await openTab(page.panel, 'Check a model');
    await press(page.panel, 'Choose a model file…');
    await atRest(page.panel);
    const requests = await exportsOf(page, page.panel.locator('main'));
    expect(
      await check(
        page,
        requests.map((request) => ({ ...request, includeRows: true })),
      ),
    ).toEqual(['check', 'verify', 'ways-out']);
  });
});
