import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { population } from '../models/population';
import { sampleFile } from '../support/data';
import { choose, photograph, press, rowsOf, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

describe('learning', () => {
  const code = sharedVsCode({
    files: {
      'decisions.csv': { copy: sampleFile('loan-decisions.csv') },
      'scores.csv': population(1, { epsilon: 2, shift: 0.9 }).table.replace('merit', 'score'),
      'loans.csv': { copy: sampleFile('loans.csv') },
    },
  });
  const written = (name) => () =>
    existsSync(join(code.folder, name)) ? readFileSync(join(code.folder, name), 'utf8') : '';

  it('trains from the auditor, saves the chosen model, applies it and audits it', async () => {
    await code.palette('Fair Audit: Audit group fairness');
    await code.pick('decisions.csv');
    await press(await code.panel('auditor'), 'Shrink it');
    const panel = await code.panel('trainer');
    await shows(panel, /On held-out rows it is wrong for/);
    await shows(panel, /leans on proxies[^]*It holds a volume of/);
    expect((await rowsOf(panel, 'Models')()).length).toBeGreaterThanOrEqual(4);
    await press(panel, 'One-step, tolerance 5');
    await photograph(code, 'trainer');
    await press(panel, 'Save model…');
    await code.saveAs('fair.model.json');
    await expect.poll(written('fair.model.json')).toContain('"tolerance": 0.05');

    await code.palette('Fair Audit: Apply model…');
    await code.pick('fair.model.json');
    await code.saveAs('scored.csv');
    await expect.poll(written('scored.csv')).toMatch(/^sex.*,probability,prediction\n.*,(yes|no)\n/);
    await expect.poll(() => code.toasts()).toContainEqual(expect.stringContaining('Wrote scored.csv'));

    await code.closeEditors();
    await code.palette('Fair Audit: Audit group fairness');
    await code.pick('decisions.csv');
    const auditor = await code.panel('auditor');
    await choose(auditor, /^Prediction/, 'a model file…');
    await code.pick('fair.model.json');
    await shows(auditor, 'trained on these very rows');
  });

  it('mends a score, and tells the cut-offs as a table', async () => {
    await code.closeEditors();
    await code.openFile('scores.csv');
    await code.palette('Fair Audit: Train a fair predictor');
    const panel = await code.panel('trainer');
    await shows(panel, 'On held-out rows');
    await choose(panel, 'Task', 'Mend a score');
    await shows(panel, /cut-offs by group[^]*can be unlawful[^]*Reported group/);
    expect((await rowsOf(panel, 'Models')()).length).toBeGreaterThanOrEqual(8);
    await photograph(code, 'cut-offs');
    await code.closeEditors();
  });

  it('explores the price of privacy', async () => {
    await code.palette('Fair Audit: Explore the price of privacy');
    await code.pick('loans.csv');
    const panel = await code.panel('sweep');
    await shows(panel, 'True gap against ε');
    expect(await rowsOf(panel, 'Mean (and range) over privatizations')()).toHaveLength(8);
    await photograph(code, 'sweep');
  });
});
