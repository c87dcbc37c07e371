import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { publicForm } from '../../src/common/map-messages';
import { unwatched } from '../../src/common/progress';
import { toHtml } from '../../src/render/html';
import { runJob } from '../../src/runtime/editor-jobs';
import reference from '../fixtures/reference-scores.json';
import { workspace } from '../support/cli';
import { dataFile, hasData } from '../support/data';
import { csv, frameOf, run } from '../support/jobs';

const view = (content, settings) => run('auditView', content, settings, { views: ['score'] });
const ROWS = Object.entries(reference.groups).flatMap(([name, { scores, labels }]) =>
  scores.map((score, at) => [name, score, labels[at]]),
);
const TABLE = csv([['sex', 'risk', 'label'], ...ROWS]);

describe('a score', () => {
  it('has scikit-learn’s AUC and calibration in each group', async () => {
    const { scores } = await view(TABLE, { score: 'risk' });
    expect(scores.groups).toHaveLength(2);
    for (const { name, auc, calibration } of scores.groups) {
      const { auc: expected, rates, means } = reference.groups[name];
      expect(auc.estimate).toBeCloseTo(expected, 12);
      expect(calibration.map(({ rate }) => rate.estimate)).toEqual(
        rates.map((rate) => expect.closeTo(rate, 12)),
      );
      expect(calibration.map(({ score }) => score)).toEqual(means.map((mean) => expect.closeTo(mean, 12)));
    }
  });

  it.skipIf(!hasData)('has the known AUCs on COMPAS', async () => {
    const { scores } = await view({ path: dataFile('fairness', 'compas.csv') }, { score: 'decile_score' });
    const aucs = Object.fromEntries(scores.groups.map(({ name, auc }) => [name, auc.estimate?.toFixed(4)]));
    expect(aucs).toMatchObject({ 'African-American': '0.6918', Caucasian: '0.6931' });
  });

  it.each([{}, { below: true }, { epsilon: 2, categories: ['a', 'b'] }, { unlabelled: true }])(
    'has at each cut-off what an audit finds there, with %j',
    async (settings) => {
      const { curve } = (await view(TABLE, { ...settings, score: 'risk' })).scores;
      expect(curve.length).toBeGreaterThan(90);
      for (const { threshold, gap, ratio, verdict } of [curve[10], curve[50], curve[80]]) {
        const audited = await run('audit', TABLE, { ...settings, prediction: 'risk', threshold });
        expect({ gap, verdict }).toEqual({ gap: audited.gap, verdict: audited.verdict });
        expect(audited.ratio).toMatchObject(ratio);
      }
    },
  );

  it('gives the same from counts as from the rows that they stand for', async () => {
    const twice = await view(csv([['sex', 'risk', 'label'], ...ROWS, ...ROWS]), { score: 'risk' });
    const content = csv([['sex', 'risk', 'label', 'n'], ...ROWS.map((row) => [...row, 2])]);
    const { scores } = await view(content, { score: 'risk', count: 'n' });
    expect(scores.curve).toEqual(twice.scores.curve);
    expect(scores.groups[0].auc.low).toBeCloseTo(twice.scores.groups[0].auc.low, 12);
  });

  it('gives, once its cut-off is moved in an open table, what a fresh reading gives', async () => {
    const table = { frame: frameOf(TABLE) };
    const moved = (saved) =>
      runJob('auditView', { saved, open: async () => table }, { views: ['score'] }, unwatched).then(
        publicForm,
      );
    await moved({ score: 'risk', threshold: 0.5 });
    for (const change of [
      { threshold: 0.7 },
      { threshold: 0.7, below: true },
      { threshold: 0.705, below: true },
    ]) {
      const settings = { score: 'risk', ...change };
      expect((await moved(settings)).scores).toEqual((await view(TABLE, settings)).scores);
    }
  });

  it('is reported with the warning about looking', async () => {
    const result = await view(TABLE, { score: 'risk', threshold: 0.555 });
    expect(toHtml('', auditDocument(result))).toMatch(
      /to score 0.555 or more[^]*no longer covered[^]*AUC by group/,
    );
  });

  it('repeats no note of the decisions that it is shown beside', async () => {
    const result = await run('audit', TABLE, { prediction: 'risk', threshold: 0.5, score: 'risk' });
    const isGuess = ({ code }) => code === 'roles-guessed';
    expect([result.notices.some(isGuess), result.scores.notices.some(isGuess)]).toEqual([true, true]);
    expect(toHtml('', auditDocument(result)).match(/Guessed:/g)).toHaveLength(1);
  });

  it('passes no gate without a cut-off, and names a cell that is no number', () => {
    const { cli } = workspace({ 't.csv': TABLE, 'bad.csv': `${TABLE}a,high,1\n` });
    expect(cli('audit', 't.csv', '--score', 'risk', '--gate')).toMatchObject({
      status: 3,
      stdout: expect.stringContaining('no verdict'),
    });
    expect(cli('audit', 'bad.csv', '--score', 'risk').stderr).toContain('"high" is not a number');
  });
});
