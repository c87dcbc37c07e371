import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { settingsPathOf } from '../../../src/table/formats/file-names';
import { MENDS } from '../../../webview/mending/mends';
import { atRest, sharedPages } from '../support/pages';
import { choose, fill, press } from '../support/panels';
import { FAILING, GOOD } from './failing-inputs';

const pages = sharedPages({ reusesTabs: true });
const SHORT_SWEEP = { sweepEpsilons: [3], sweepSeeds: 1 };
const OFTEN = { interval: 20, timeout: 15_000 };
const FIRST_JOBS = ['verify', 'audit', 'planFromShares', 'candidates', 'sweep', 'estimate', 'modelNeeds'];
const CHANGING = ['change-settings', 'reveal', 'pick-table'];

const problemsIn = (panel) => () =>
  panel.locator('[data-problem]').evaluateAll((jobs) => jobs.map(({ dataset }) => dataset.problem));

async function take(panel, step) {
  // A user’s choice moves the focus, which keeps the Columns view open for the next.
  if (step.choose) await panel.getByRole('combobox', { name: step.choose[0] }).focus();
  if (step.choose) return choose(panel, ...step.choose);
  if (step.fill) return fill(panel, ...step.fill);
  if (step.tick) return panel.getByRole('checkbox', { name: step.tick, exact: true }).click();
  return press(panel, step.press ?? step);
}

/** Takes steps that change the settings, open a file, or run the job that failed anew. */
async function tryToLeave({ panel, sent }, code, steps) {
  const retries = await panel.getByRole('button', { name: 'Run again' }).count();
  expect(retries > 0, 'whether it offers to run again').toBe(steps[0] === 'Run again');
  const before = sent.length;
  for (const step of steps) await take(panel, step);
  const ran = new Set(sent.slice(0, before).map(({ job }) => job));
  const { sends } = steps.at(-1);
  const isChange = ({ type, job }) =>
    sends ? type === sends : CHANGING.includes(type) || (job && ran.has(job));
  const isChanged = async () =>
    sent.slice(before).some(isChange) || !(await problemsIn(panel)()).includes(code);
  await expect.poll(isChanged, OFTEN).toBe(true);
}

it('every error has an input here, or a reason why no panel meets it', () => {
  const met = Object.keys(MENDS).filter((code) => !MENDS[code].unmet);
  expect([...new Set(FAILING.map(([code]) => code))].sort()).toEqual(met.sort());
});

describe('there is a way out of', () => {
  // Results take most of the time, so the panels take turns in waiting for one. A sweep is the slowest, and
  // refuses some tables that the others take.
  const cases = FAILING.map(([code, panels, input, ...steps], at) => {
    const views = panels.split(' ');
    const last = views[at % views.length].replace('sweep', views[0]);
    return { code, panels, views: [...views.filter((view) => view !== last), last], input, steps };
  });

  it.each(cases)('$code in: $panels', async ({ code, views, input, steps }) => {
    let isBroken = true;
    const page = await pages.open(views[0], {
      table: GOOD,
      ...input,
      settings: typeof input.settings === 'string' ? input.settings : { ...SHORT_SWEEP, ...input.settings },
      saved: { estimate: { column: 'sex' }, ...input.saved },
      fails: (job) => isBroken && FIRST_JOBS.includes(job) && input.fails,
    });
    const { panel, session, path } = page;
    panel.setDefaultTimeout(OFTEN.timeout);
    const settingsPath = settingsPathOf(path);
    const settings = readFileSync(settingsPath);
    for (const view of views) {
      if (view !== views[0]) {
        await session.settled();
        writeFileSync(settingsPath, settings);
        isBroken = true;
        await page.reloadAs(view);
      }
      await expect.poll(problemsIn(panel), { ...OFTEN, message: view }).toContain(code);
      isBroken = false;
      await tryToLeave(page, code, steps);
    }

    const { sends, mended } = steps.at(-1);
    if (sends && !mended) return;
    if (mended?.table) writeFileSync(path, mended.table);
    else if (mended) writeFileSync(settingsPath, JSON.stringify({ version: 2, ...SHORT_SWEEP }));
    await session.refresh();
    await atRest(panel);
    expect(await problemsIn(panel)()).toEqual([]);
    expect(await panel.locator('.problem').count()).toBe(0);
  });
});
