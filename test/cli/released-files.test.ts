import { copyFileSync, cpSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseModel } from '../../src/models/files/model';
import { parseSettings } from '../../src/options/file';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { recordsOf, frameOf } from '../support/jobs';

/** These files were written by a release. They never change: every later release must open them. */
const fixture = (name) => join(ROOT, 'test', 'fixtures', 'version-1', name);
const text = (name) => readFileSync(fixture(name), 'utf8');

describe('files of version 1', () => {
  it('of settings open without the keys that are gone, and take effect', () => {
    const { bins, costs, privatized, ...rest } = JSON.parse(text('loans.fairness.json'));
    const kept = Object.entries(rest).filter(([key]) => !['version', 'target', 'minCell'].includes(key));
    const { columns, ...settings } = parseSettings(text('loans.fairness.json'));
    expect(settings).toEqual(Object.fromEntries(kept));
    const facts = (fact) =>
      Object.fromEntries(
        Object.entries(columns).flatMap(([name, own]) => (fact in own ? [[name, own[fact]]] : [])),
      );
    expect(['bins', 'cost', 'privatized'].map(facts)).toEqual([bins, costs, privatized]);
    const { json } = workspace();
    expect(json('audit', fixture('loans.csv'))).toMatchObject({
      criterion: 'demographic-parity',
      tolerance: 0.1,
      confidence: 0.9,
      ratio: { reference: 'male' },
    });
    expect(json('verify', fixture('loans.csv'))).toMatchObject({
      privacy: 'cost',
      budget: 30,
      features: ['age', 'job', 'income', 'housing', 'history'],
    });
  });

  it('of a model open whole, and score as their format says', async () => {
    const model = JSON.parse(text('loans.model.json'));
    expect(parseModel(text('loans.model.json'))).toEqual(model);
    const { json, path } = workspace();
    json('predict', fixture('loans.csv'), '--model', fixture('loans.model.json'), '--out', 'p.csv');
    const [header, ...rows] = await recordsOf(frameOf({ path: path('p.csv') }));
    expect(rows).toHaveLength(40);
    for (const row of rows) {
      const inputs = model.base.encoding.flatMap(({ column, levels, bins }) => {
        const value = row[header.indexOf(column)];
        const [low, high] = bins?.edges ?? [];
        const level = !bins
          ? value
          : value < low
            ? `<${low}`
            : value < high
              ? `${low} to <${high}`
              : `>=${high}`;
        return levels.map((other) => Number(other === level));
      });
      const says = ({ intercept, weights }) =>
        weights.reduce((sum, weight, at) => sum + weight * inputs[at], intercept) > 0;
      const h = model.base.mixture.filter(says).reduce((sum, { probability }) => sum + probability, 0);
      const [from0, from1] = model.postProcessing.map((byGroup) => byGroup[model.groups.indexOf(row[0])]);
      expect(Number(row.at(-2))).toBeCloseTo((1 - h) * from0 + h * from1, 8);
    }
  });
});

describe('files of release 0.1.0', () => {
  const folder = join(ROOT, 'test', 'fixtures', 'release-0.1.0');
  const recorded = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const same = (value) => (typeof value === 'number' ? expect.closeTo(value, 8) : value);

  function released() {
    const space = workspace();
    cpSync(folder, space.path('.'), { recursive: true });
    return space;
  }

  /** A key is a path, such as `gap.low`. `readings.race` is an audit's reading by that column, wherever it stands. */
  function figureOf(result, key) {
    const [first, column, ...rest] = key.split('.');
    if (first !== 'readings') return key.split('.').reduce((value, step) => value?.[step], result);
    const reading = [result, ...result.otherReadings].find(
      ({ groupColumns }) => groupColumns[0].name === column,
    );
    return figureOf(reading, rest.join('.'));
  }

  it.for(recorded('figures.json'))(
    'give the same figures for $name',
    ({ table, settings, args, figures }) => {
      const { json, path } = released();
      const file = settings ? `table${extname(table)}` : table;
      if (settings) {
        copyFileSync(path(table), path(file));
        copyFileSync(path(`settings/${settings}.fairness.json`), path('table.fairness.json'));
      }
      const result = json(args[0], file, ...args.slice(1));
      const { 'amounts.difference.low': low, ...unchanged } = figures;
      if (args[0] === 'minimize') {
        // That release measured on 100 of these 400 people. Now each of them is held out in turn.
        unchanged.heldOut = 400;
        for (const key of ['recommendation.accuracy', 'recommendation.auc']) {
          expect(Math.abs(figureOf(result, key) - unchanged[key]), key).toBeLessThan(0.08);
          delete unchanged[key];
        }
      }
      for (const [key, figure] of Object.entries(unchanged))
        expect(figureOf(result, key), key).toEqual(same(figure));
      if (low === undefined) return;
      // That release made no allowance for skew, which here moves the limit out a little.
      expect(result.amounts.difference.low).toBeLessThan(low);
      expect(result.amounts.difference.low).toBeGreaterThan(0.99 * low);
    },
  );

  it.for(recorded('predictions.json'))('give the same predictions from $model', async (expected) => {
    const { table, model, args = [], firstProbabilities, meanProbability, predictions } = expected;
    const { json, path } = released();
    json('predict', table, '--model', model, ...args, '--seed', '7', '--out', 'p.csv');
    const [, ...rows] = await recordsOf(frameOf({ path: path('p.csv') }));
    const probabilities = rows.map((row) => Number(row.at(-2)));
    expect(probabilities.slice(0, firstProbabilities.length)).toEqual(firstProbabilities.map(same));
    expect(probabilities.reduce((a, b) => a + b) / rows.length).toBeCloseTo(meanProbability, 8);
    expect(rows.map((row) => row.at(-1)[0]).join('')).toBe(predictions);
  });

  it('still keep a plain audit from correcting predictions that read the privatized group', () => {
    const { status, stderr } = released().cli('audit', 'copies/scored-by-group.csv');
    expect(status).toBe(2);
    expect(stderr).toContain('audit --model');
  });
});
