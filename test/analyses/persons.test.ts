import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { shared } from '../../src/analyses/rare';
import { peopleIn } from '../../src/cohort/people/parts';
import { seededRandom } from '../../src/common/random';
import { toHtml } from '../../src/render/html';
import { Study } from '../../src/tradeoff/held-out/study';
import { workspace } from '../support/cli';
import { examplesOf, inputOf, recordsCsv, run } from '../support/jobs';
import { luckOf, rowsOfPeople } from '../support/persons';

const ROLES = { group: 'sex', prediction: 'decision', label: 'label' };
const times = (count, rows) =>
  Array.from({ length: count }, (_, month) => rows.map((row) => ({ ...row, month }))).flat();
const audit = (rows, settings = {}) =>
  run('audit', recordsCsv(rows), { ...ROLES, person: 'id', ...settings });

const random = seededRandom(5);
const ONCE = Array.from({ length: 400 }, (_, id) => {
  const [label, score] = [Number(random() < 0.5), Math.round(100 * random()) / 100];
  return {
    id: `u${id}`,
    sex: id % 10 === 0 ? '' : random() < 0.5 ? 'a' : 'b',
    region: random() < 0.5 ? 'north' : 'south',
    label,
    decision: Number(score + 0.3 * label > 0.6),
    old: Number(score > 0.4),
    score,
    pay: Math.round(1000 * (score + random())),
  };
});
const TWELVE = times(12, ONCE);

/** Every number of a result, by its path. */
const numbersIn = (value, path = '') =>
  typeof value === 'number'
    ? [[path, value]]
    : Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) =>
        numbersIn(inner, `${path}.${key}`),
      );

function expectSame(actual, expected, digits = 8) {
  const found = new Map(numbersIn(actual));
  expect(numbersIn(expected).length).toBeGreaterThan(0);
  for (const [path, number] of numbersIn(expected)) expect(found.get(path), path).toBeCloseTo(number, digits);
}

describe('twelve copies of each person’s row', () => {
  it.each([{}, { epsilon: 2 }])('tell an audit what one does: %j', async (privacy) => {
    const settings = { ...privacy, score: 'score', amount: 'pay', against: 'old' };
    const figures = ({ rows, groups, criteria, ratio, voluntary, scores, amounts, change }) => ({
      ...{ rows, groups, ratio, scores, amounts, change },
      criteria: criteria.map(({ gap, conditions, amplification }) => ({ gap, conditions, amplification })),
      voluntary: { ...voluntary, symptom: null },
    });
    const [once, twelve] = [await audit(ONCE, settings), await audit(TWELVE, settings)];
    expectSame(figures(twelve), figures(once));
    expect(twelve.rows).toBe(400);
    expect(twelve.notices.filter(({ code }) => code === 'several-rows')).toMatchObject([
      { message: expect.stringContaining('4,800 rows are of 400 people') },
    ]);
    expect(twelve.criteria.map(({ test }) => test.degreesOfFreedom)).not.toContain(1);
  });

  it('are no surer for lying in twelve strata', async () => {
    const settings = { by: 'month', criterion: 'demographic-parity' };
    const [{ strata: one }, { strata }] = [
      await audit(times(1, ONCE), settings),
      await audit(TWELVE, settings),
    ];
    expectSame([strata.pooled, strata.each[11]], [one.pooled, one.each[0]]);
    expectSame([strata.adjusted, strata.p], [one.adjusted, one.p], 1);
    expect(strata.adjusted.low).toBeLessThanOrEqual(one.adjusted.low);
  });

  it('tell known shares, an estimate and the drivers of a gap what one does', async () => {
    const both = (job, settings, params) =>
      Promise.all(
        [ONCE, TWELVE].map((rows) => run(job, recordsCsv(rows), { person: 'id', ...settings }, params)),
      );
    const shares = await both('audit', {
      prediction: 'decision',
      unlabelled: true,
      shares: { a: 0.5, b: 0.5 },
    });
    expectSame(shares[1], shares[0]);
    const estimates = await both(
      'estimate',
      { privatized: { sex: { epsilon: 2 } } },
      { column: 'sex', by: 'region' },
    );
    expectSame(estimates[1], estimates[0]);
    const explained = await both('explain', { ...ROLES, features: ['region'] });
    expectSame(...explained.toReversed().map(({ rows, gap, drivers }) => ({ rows, gap, drivers })));
  });

  it('need as many people in a plan as one does', async () => {
    const [once, twelve] = await Promise.all(
      [ONCE, TWELVE].map((rows) => run('plan', recordsCsv(rows), { ...ROLES, person: 'id' })),
    );
    expect([twelve.rows, twelve.person]).toEqual([once.rows, 'id']);
    expect(twelve.rowsNeeded / once.rowsNeeded).toBeCloseTo(1, 1);
  });

  it('get adverse-impact tables of applicants and decisions, with no exact test', async () => {
    const [once, twelve] = [
      await audit(ONCE, { standard: 'eeoc', favourable: '1' }),
      await audit(TWELVE, { standard: 'eeoc', favourable: '1' }),
    ];
    expect(twelve.standard.people).toBe(400);
    expect(twelve.tables[0].rows).toMatchObject(
      once.tables[0].rows.map(({ people, selected }) => ({
        people,
        decisions: 12 * people,
        selected: 12 * selected,
        p: null,
      })),
    );
    expect(toHtml('', auditDocument(twelve))).not.toContain('Fisher’s p');
  });

  it('are counted once by verify, learn and minimize', async () => {
    const settings = { person: 'id', label: 'label', group: 'sex', features: ['region', 'score'] };
    const content = recordsCsv(TWELVE);
    expect((await run('verify', content, settings)).rows).toBe(400);
    const learnt = await run(
      'candidates',
      content,
      { ...settings, learner: 'linear' },
      { start: 'features', runs: [] },
    );
    expect(learnt.rows).toBe(400);
    expect(Math.abs(learnt.heldOut - 100)).toBeLessThan(30);
    // So few are each held out in turn.
    expect(await run('minimize', content, settings)).toMatchObject({ rows: 400, heldOut: 400 });
  });
});

describe('a person with several rows', () => {
  const few = [
    ...times(
      12,
      ONCE.filter(({ sex }) => sex),
    ),
    ...times(
      12,
      [0, 1, 2].map((at) => ({ ...ONCE[0], id: `rare${at}`, sex: 'Zeta', decision: at % 2 })),
    ),
  ];

  it('is one of the five that a group needs to be named in a report', async () => {
    const isRare = (settings) =>
      shared(inputOf(recordsCsv(few), settings), (_, judge) => judge({ name: 'Zeta' }));
    expect(await isRare({ ...ROLES, person: 'id' })).toBe(true);
    expect(await isRare({ ...ROLES, person: undefined, exclude: ['id'] })).toBe(false);
  });

  it('is one of those who share the columns that minimize keeps', async () => {
    const rows = few.map(({ id, sex }) => ({ id, job: sex, label: Number(sex === 'a') }));
    const { recommendation } = await run('minimize', recordsCsv(rows), {
      person: 'id',
      label: 'label',
      keep: ['job'],
    });
    expect(recommendation).toMatchObject({ smallestCell: 3, unique: 0 });
  });

  it('is one check on whether probabilities are calibrated', async () => {
    const people = ONCE.map(({ id, decision, score }) => ({
      id,
      decision,
      a: score,
      b: (1 - score).toFixed(2),
      told: random() < score ? 'a' : 'b',
    }));
    const settings = {
      person: 'id',
      prediction: 'decision',
      unlabelled: true,
      groupProbabilities: ['a', 'b'],
      trueGroup: 'told',
    };
    const [once, many] = await Promise.all(
      [people, times(40, people)].map((rows) => run('audit', recordsCsv(rows), settings)),
    );
    expectSame([many.calibration, many.gap], [once.calibration, once.gap]);
    expect(many.calibration.groups.flatMap(({ bins }) => bins.filter(({ isOff }) => isOff))).toEqual([]);
  });

  it('is one trial of an event that their group never has', async () => {
    const rows = times(12, ONCE.slice(0, 40)).map((row, at) => ({
      ...row,
      sex: at % 2 ? 'a' : 'b',
      decision: at % 2,
    }));
    const { criteria } = await audit(rows, { criterion: 'demographic-parity' });
    const { rates } = criteria.find(({ criterion }) => criterion === 'demographic-parity').conditions[0];
    // Wilson's upper limit for none of 20.
    expect(rates[1].high).toBeCloseTo(1.959964 ** 2 / (20 + 1.959964 ** 2), 6);
  });

  it('is in each group that they report, and a blank is a person of their own', async () => {
    const rows = ['p a', 'p b', 'p ', 'q a', 'q a', ' b', ' b'].map((text, at) => {
      const [id, sex] = text.split(' ');
      return { id, sex, label: at % 2, decision: Number(at < 3) };
    });
    const result = await audit(rows);
    expect([result.rows, ...result.groups.map(({ size }) => size)]).toEqual([4, 2, 3]);
    expect(result.voluntary).toMatchObject({ reporters: 4, nonReporters: 1 });
  });

  it('is refused beside a count', async () => {
    await expect(audit(TWELVE, { count: 'pay' })).rejects.toMatchObject({ code: 'person-with-count' });
  });

  it('is held out, and folded, whole', async () => {
    const rows = rowsOfPeople(300, random, () => {
      const luck = luckOf(0.7, random);
      return () => ({ x: Math.floor(5 * luck()), label: Number(luck() < 0.5) });
    });
    const examples = await examplesOf(recordsCsv(rows), { person: 'id', label: 'label' }, 'numbers');
    const options = { metric: 'accuracy', maxLoss: 0.01, confidence: 0.95, seed: 1, work: 1 };
    const { training, held, folds } = new Study(examples, options, () => {});
    const idsOf = (part) => new Set(Array.from(part.rows, (row) => rows[row].id));
    for (const [one, other] of [[training, held], ...folds.map(({ fitted, checked }) => [fitted, checked])]) {
      const ids = idsOf(one);
      expect(peopleIn(other)).toBe(idsOf(other).size);
      expect(peopleIn(other)).toBeGreaterThan(20);
      expect([...idsOf(other)].filter((id) => ids.has(id))).toEqual([]);
    }
  });

  it('takes one draw when a column is privatized', () => {
    const { json, path } = workspace({
      't.csv': recordsCsv(
        times(
          12,
          ONCE.map(({ id }) => ({ id, sex: 'a' })),
        ),
      ),
    });
    json(
      'privatize',
      't.csv',
      '--person',
      'id',
      '--column',
      'sex',
      '--epsilon',
      '1',
      '--categories',
      'a,b',
      '--out',
      'p.csv',
    );
    const lines = readFileSync(path('p.csv'), 'utf8').trim().split(/\r?\n/).slice(1);
    const reports = [...new Set(lines.map((line) => line.split(',', 2).join()))];
    expect([lines.length, reports.length]).toEqual([4800, 400]);
    expect(reports.filter((report) => report.endsWith(',b')).length).toBeGreaterThan(50);
  });
});
