import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sampleFile } from '../support/data';
import { choose, exportAs, fill, photograph, press, savedSettings, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

describe('groups that the table does not have', () => {
  const code = sharedVsCode({
    files: {
      'loans.csv': { copy: sampleFile('loan-probabilities.csv') },
      'survey.csv': `sex,answer\n${'men,yes\n'.repeat(497)}${'men,no\n'.repeat(815)}${'women,yes\n'.repeat(334)}${'women,no\n'.repeat(789)}`,
    },
  });

  it('goes from a file of probabilities to a report', async () => {
    await code.openFile('loans.csv');
    await code.palette('Fair Audit: Audit group fairness');
    const panel = await code.panel('auditor');
    await shows(panel, 'add up to 1');
    await press(panel, 'Audit by these probabilities');
    await shows(
      panel,
      /"p_white" were more likely than those in "p_black"[^]*The gap exceeds[^]*Least squares[^]*Weighted/,
    );
    await photograph(code, 'probabilities');
    await exportAs(panel, 'Report…');
    await code.saveAs('review.html');
    await expect.poll(() => code.toasts()).toContainEqual(expect.stringContaining('Wrote review.html'));
    expect(readFileSync(join(code.folder, 'review.html'), 'utf8')).toMatch(
      /Least squares[^]*Weighted[^]*Are the probabilities calibrated\?[^]*stated_race[^]*groupProbabilities/,
    );
  });

  it('asks for a survey’s design in its own terms, and estimates the shares', async () => {
    await code.openFile('survey.csv');
    await code.palette('Fair Audit: Estimate shares of a privatized column');
    const panel = await code.panel('estimator');
    await shows(panel, 'about 34.1% truly');
    await choose(panel, 'The values of answer are', 'forced response: some are dictated');
    await fill(panel, 'Told to say yes', '16.6667');
    await fill(panel, 'Told to say no', '16.6667');
    await choose(panel, 'Among', 'each sex');
    await shows(panel, /about 26.2% truly[^]*ε = 1.609[^]*men\s+1,312\s+yes\s+31.8%/);
    await photograph(code, 'shares');
    expect(savedSettings(code, 'survey')().columns.answer.privatized.forced).toEqual({
      yes: 0.166667,
      no: 0.166667,
    });
  });
});
