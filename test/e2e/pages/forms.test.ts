import { describe, expect, it } from 'vitest';
import { nextStep } from '../../../src/collect/next-step';
import { sum } from '../../../src/common/arithmetic';
import { seededRandom } from '../../../src/common/random';
import { sampleFile } from '../../support/data';
import { csv, run } from '../../support/jobs';
import { atRest, expectAccessible, lastOf, sharedPages } from '../support/pages';
import { fill, isInView, openTab, press, shows, textOf } from '../support/panels';

const pages = sharedPages({ reusesTabs: true });

describe('collecting a group privately', () => {
  it('needs no table, and opens on its answer, a picture and the next step', async () => {
    const page = await pages.open('collector');
    const { panel } = page;
    await shows(
      panel,
      /5,000 people could show a gap by "sex" of 14.4 points[^]*equal shares[^]*73% of the time/,
    );
    const write = panel.getByRole('button', { name: 'Write an example page…' });
    for (const part of [panel.locator('svg').first(), write]) expect(await isInView(part)).toBe(true);
    await page.photograph('collector');
    await expectAccessible(page, 'dark');

    await press(panel, 'Copy: Give the column of "sex" this header');
    await expect.poll(lastOf(page, 'copy')).toMatchObject({ text: 'sex (ldp eps=1 k=2)' });
    await fill(panel, 'People expected', '20');
    await shows(panel, '20 people could not be relied on to show any gap');
  });

  it('takes a name with a colon whole', async () => {
    const { panel } = await pages.open('collector');
    await fill(panel, 'Ask for', 'Q4: sex');
    await shows(panel, 'Q4: sex (ldp eps=1 k=2)');
  });

  it('adds up ε for two attributes, and writes the page that is on screen', async () => {
    const page = await pages.open('collector');
    const { panel } = page;
    await press(panel, 'Add another');
    await fill(panel, 'And for', 'age');
    await fill(panel, 'Its categories', 'young 30%, old 70%');
    await fill(panel, 'ε', '1.5');
    await shows(panel, /gap by "age"[^]*Together they spend ε = 3/);
    await atRest(panel);
    expect(await isInView(panel.getByRole('button', { name: 'Write an example page…' }))).toBe(true);
    await page.photograph('collector-two');
    await page.photograph('collector-whole', { fullPage: true });
    await expectAccessible(page, 'light');
    await press(panel, 'Write an example page…');
    await expect.poll(lastOf(page, 'write')).toMatchObject({
      job: 'writeForm',
      params: { collect: 'sex: female, male; age: young 30%, old 70%', epsilon: 1.5, rows: 5000 },
    });
  });
});

describe('trying the form', () => {
  const LOANS = { table: { copy: sampleFile('loans.csv') } };
  const headingOf = (panel) => () => panel.locator('.form h2').innerText();

  /** Gives the first choice, or the lowest usual number, by keyboard alone. Each question must be `nextStep`'s. */
  async function play(page, questionnaire) {
    const { panel } = page;
    const answers = {};
    for (;;) {
      const step = nextStep(questionnaire, answers);
      if (!step.ask) return step;
      await expect
        .poll(headingOf(panel))
        .toMatch(`Question ${step.asked + 1} of at most ${step.of}\n${step.ask}`);
      await page.photograph(`form-${step.kind}`);
      answers[step.ask] = step.kind === 'choice' ? step.choices[0] : step.range.low;
      if (step.kind === 'number') await panel.keyboard.type(String(step.range.low));
      await panel.keyboard.press('Enter');
    }
  }

  it('asks what nextStep asks, by keyboard, and ends with the decision and a way to save it', async () => {
    const page = await pages.open('verifier', LOANS);
    const { panel } = page;
    const { questionnaire } = await run('questionnaire', { path: page.path });
    await shows(panel, 'You could stop collecting');
    await page.photograph('form-before');
    await press(panel, 'Try the form');
    const { asked, of, decision } = await play(page, questionnaire);
    await shows(panel, new RegExp(`Decided after ${asked} of ${of} questions[^]*is "${decision}"`));
    expect(await panel.locator('vscode-button[appearance=primary]:visible').allInnerTexts()).toEqual([
      'Save the questionnaire…',
    ]);
    await shows(panel, `is right for ${(100 * questionnaire.measured.accuracy.estimate).toFixed(1)}%`);
    await page.photograph('form-decided');
    await expectAccessible(page, 'dark');
    await press(panel, 'Save the questionnaire…');
    await expect.poll(lastOf(page, 'write')).toMatchObject({ job: 'exportQuestionnaire' });

    await press(panel, 'Back');
    await expect.poll(headingOf(panel)).toMatch(`Question ${asked} of`);
    await expectAccessible(page, 'light');
    await press(panel, 'Skip');
    await expect.poll(textOf(panel)).toMatch(': skipped');
    while (!(await textOf(panel)()).includes('Decided after')) await press(panel, 'Skip');
    await shows(panel, 'That may not hold here');
    await press(panel, 'Start again');
    await expect.poll(headingOf(panel)).toMatch('Question 1 of');
    await press(panel, 'Close the form');
    await shows(panel, 'You could stop collecting');
  });

  it('lists many choices, and takes no words for a number', async () => {
    const rows = Array.from({ length: 1200 }, (_, row) => {
      const [town, income] = [row % 15, (row * 37) % 101];
      return `town ${'abcdefghijklmno'[town]},${income},${town % 2 === 0 && income > 30 ? 'yes' : 'no'}`;
    });
    const page = await pages.open('verifier', {
      table: ['town,income,approved', ...rows].join('\n'),
      settings: { label: 'approved', features: ['town', 'income'] },
    });
    const { panel } = page;
    await press(panel, 'Try the form');
    await expect.poll(headingOf(panel)).toMatch('town');
    await panel.keyboard.press('ArrowDown');
    await page.photograph('form-list');
    await expectAccessible(page, 'light');
    await panel.keyboard.press('Enter');
    await fill(panel, 'income', 'plenty');
    await shows(panel, 'Enter a number, or skip the question.');
    await page.photograph('form-refused');
    await fill(panel, 'income', '80');
    await shows(panel, /Decided after 2 of 2 questions[^]*"approved" is "yes"[^]*town: town a · income: 80/);
  });

  it('offers the questionnaire alone where no rules could be used by hand', async () => {
    const random = seededRandom(1);
    const rows = Array.from({ length: 2000 }, () => {
      const scores = [1, 2, 3, 4].map(() => Math.floor(100 * random()));
      return [...scores, sum(scores) > 200 ? 'yes' : 'no'];
    });
    const table = csv([['a', 'b', 'c', 'd', 'approved'], ...rows]);
    const { panel } = await pages.open('verifier', { table, settings: { label: 'approved' } });
    await shows(panel, 'Try the form');
    await press(panel, /^Export$/);
    expect(await panel.locator('.sheet button').allInnerTexts()).toEqual([
      'Report…',
      'The questionnaire…',
      'Each row’s questions…',
    ]);
  });

  it('saves a file that is checked and audited as a model', async () => {
    const { questionnaire } = await run('questionnaire', { path: sampleFile('loans.csv') });
    const model = 'loans.questionnaire.json';
    const files = { [model]: JSON.stringify(questionnaire) };
    const page = await pages.open('model', { ...LOANS, files, settings: { model } });
    await shows(page.panel, /Is there a gap[^]*history\s+Keep/);
    await page.photograph('form-as-model');
    await page.reloadAs('auditor');
    await shows(page.panel, /\d points/);
    await page.photograph('form-audited');
  });

  it('plays a model’s decisions too', async () => {
    const model = 'loans.lightgbm.txt';
    const page = await pages.open('model', {
      ...LOANS,
      files: { [model]: { copy: sampleFile(model) } },
      settings: { model },
    });
    const { panel } = page;
    await openTab(panel, 'Only as needed');
    await press(panel, 'Try the form');
    await expect.poll(headingOf(panel)).toMatch('Question 1 of');
    while (!/Decided/.test(await headingOf(panel)())) await press(panel, 'Skip');
    await shows(panel, 'It predicts that the model decides');
    await press(panel, 'Save the questionnaire…');
    await expect.poll(lastOf(page, 'write')).toMatchObject({ job: 'exportQuestionnaire', params: { model } });
  });
});
