import { describe, expect, it } from 'vitest';
import { dataFile, hasData, sampleFile } from '../support/data';
import { EXAMPLE_COUNTS, repeated } from '../support/decisions';
import {
  choose,
  chosen,
  fill,
  openColumn,
  openTab,
  photograph,
  press,
  rowsOf,
  savedSettings,
  shows,
} from './support/panels';
import { sharedVsCode } from './support/suite';

const scaled = EXAMPLE_COUNTS.map(([group, label, prediction, people]) => [
  group,
  label,
  prediction,
  10 * people,
]);

describe('the auditor', () => {
  const code = sharedVsCode({
    files: {
      'plain.csv': repeated(scaled, 'sex'),
      'example.csv': repeated(
        [...EXAMPLE_COUNTS, ['', 0, 1, 60], ['', 0, 0, 340], ['', 1, 1, 60], ['', 1, 0, 40]],
        'sex_ldp',
      ),
      'loan-decisions.csv': { copy: sampleFile('loan-decisions.csv') },
      ...(hasData && {
        'compas.csv': { copy: dataFile('fairness', 'compas.csv') },
        'scored.csv': { copy: dataFile('fairness', 'compas.csv') },
      }),
    },
  });

  it('privatizes a column, and corrects the gap from the new file’s CodeLens', async () => {
    await code.openFile('plain.csv');
    await code.palette('Fair Audit: Privatize column…');
    await code.pick('sex');
    await code.pick('Use these 2 categories');
    await code.input('2');
    await code.saveAs('private.csv');
    await code.clickCodeLens(/^Gap/);
    const panel = await code.panel('auditor');
    await shows(panel, /The gap exceeds[^]*privatized at ε = 2/);
    // The true gap is 10 points. The noise is not seeded, so the margin is six standard errors.
    const [[, , gap, , uncorrected]] = await rowsOf(panel, 'Gaps in percentage points, with 95% intervals')();
    const [corrected] = gap.split(' ');
    expect(Math.abs(Number(corrected) - 10)).toBeLessThan(4.5);
    expect(Number(uncorrected)).toBeLessThan(Number(corrected));
    const dots = panel
      .getByRole('img', { name: /positive rate/ })
      .first()
      .locator('title');
    const named = (await dots.allTextContents()).map((tip) => /^(\w) .*, (\w+)/.exec(tip).slice(1).join(' '));
    expect(named.sort()).toEqual(['a Corrected', 'a Uncorrected', 'b Corrected', 'b Uncorrected']);
  });

  it('opens beside the verifier for a file with a privatized column', async () => {
    await code.explorerMenu('loan-decisions.csv', 'Audit fairness trade-off');
    await shows(await code.panel('verifier'), /from 6 columns[^]*predictor of "repaid"[^]* of 63\)/);
    const panel = await code.panel('auditor');
    await shows(panel, /The gap exceeds[^]*Against the highest, male/);
    await photograph(code, 'auditor');
  });

  it('asks for ε, and plans an audit that is inconclusive', async () => {
    await code.palette('Fair Audit: Audit group fairness');
    await code.pick('example.csv');
    const panel = await code.panel('auditor');
    await shows(panel, 'Was sex_ldp randomized');
    await choose(panel, 'The values of sex_ldp are', 'randomized, and true so often');
    await fill(panel, 'True reports', '75');
    await shows(panel, /by 25.0 percentage points \(10.1 to 37.8\)[^]*37.8\)\s+b\s+10.0/);
    expect((await rowsOf(panel, 'Two audits, in percentage points')())[1].slice(0, 4)).toEqual([
      'Worst case',
      '? Inconclusive',
      '16.1 to 30.7',
      '1.1 to 44.0',
    ]);
    expect(savedSettings(code, 'example')().columns.sex_ldp).toEqual({
      privatized: { truthProbability: 0.75 },
    });
    await fill(panel, 'Tolerance', '20');
    await shows(panel, /Inconclusive[^]*This is not a pass/);
    await photograph(code, 'inconclusive');
    await fill(panel, 'Tolerance', '5');
    await openTab(panel, 'Plan');
    await shows(panel, /you need about [\d,]+ people/);
    await photograph(code, 'planner');
  });

  it.skipIf(!hasData)(
    'asks for a cut-off, and offers to leave out the groups lost in the noise',
    async () => {
      await code.palette('Fair Audit: Audit group fairness');
      await code.pick('compas.csv');
      const panel = await code.panel('auditor');
      await shows(panel, 'decile_score runs from 1 to 10. From which score');
      expect(await panel.getByRole('alert').count()).toBe(0);
      await fill(panel, 'Flagged from', '5');
      await openTab(panel, 'Rates');
      await expect.poll(chosen(panel, 'Better for a person')).toBe('under 5');
      await choose(panel, /^Group/, 'race');
      await openColumn(panel, 'race');
      await shows(panel, /African-American\s+44.85%/);
      await choose(panel, 'The values of race are', 'randomized, at an ε');
      await fill(panel, /^ε/, '5');
      await fill(
        panel,
        'Answers that people could give',
        'African-American, Asian, Caucasian, Hispanic, Native American, Other',
      );
      await shows(panel, 'privatized at ε = 5');
      await press(panel, /^Compare only the \d groups/);
      await shows(panel, /more likely than[^]*by [\d.]+ percentage points[^]*Not compared/);
    },
  );

  it.skipIf(!hasData)(
    'opens a score on its curve, follows a drag, and goes on to where the gap is',
    async () => {
      await code.palette('Fair Audit: Audit group fairness');
      await code.pick('scored.csv');
      const panel = await code.panel('auditor');
      await shows(panel, /From which score[^]*of the 9 cut-offs[^]*African-American\s+3,696\s+0.692/);
      await photograph(code, 'scores');
      const { x, y, width, height } = await panel.locator('.cut-off-curve svg').boundingBox();
      await code.page.mouse.move(x + width - 25, y + height / 2);
      await code.page.mouse.down();
      await shows(panel, 'At 10 or more, the gap');
      await code.page.mouse.move(x + 44 + 10 + ((width - 84) * 3) / 8, y + height / 2);
      await shows(panel, /At 5 or more, the gap exceeds[^]*no longer covered/);
      await code.page.mouse.up();
      await shows(panel, /The gap exceeds the tolerance[^]*At 5 or more/);
      await expect
        .poll(savedSettings(code, 'scored'))
        .toMatchObject({ columns: { decile_score: { threshold: 5 } } });

      await press(panel, 'Where is it largest?');
      await shows(panel, /What goes with the gap[^]*alike in priors_count/);
      await choose(panel, 'Lower rate', 'Caucasian');
      await shows(panel, 'minus "Caucasian"');
      await photograph(code, 'explain');
      await panel
        .getByRole('region', { name: /^Gaps in points/ })
        .getByRole('button', { name: / is / })
        .first()
        .click();
      await press(panel, /^Audit all [\d,]+ people in it/);
      await shows(panel, /This is only for the [\d,]+ people/);

      await openTab(panel, 'Compare');
      await choose(panel, 'The other model', 'decile_score');
      await fill(panel, 'Its cut-off', '8');
      await shows(panel, /in place of[^]*Who is decided differently/);
      await photograph(code, 'two-models');
      await choose(panel, /^Amount/, 'priors_count');
      await shows(panel, /On average, priors_count is [\d.]+% \w+ for /);
    },
  );

  it('plans before there is any data', async () => {
    await code.palette('Fair Audit: Plan an audit');
    const panel = await code.panel('planner');
    await shows(panel, /At ε = 1, you need about/);
    await fill(panel, 'Tolerance', '10');
    await shows(panel, 'within 10 points');
  });
});
