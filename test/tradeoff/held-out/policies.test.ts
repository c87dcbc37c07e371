import { describe, expect, it } from 'vitest';
import { range } from '../../models/support';
import { workspace } from '../../support/cli';
import { codesOf, csv, FOUR_ROWS, frameOf, recordsOf, run } from '../../support/jobs';
import { applicants, holds, noise } from './tables';

const TABLE = applicants();
const SETTINGS = { exclude: ['grade'] };

/** Sees no answer before it has asked for it. */
function byHand(steps, person) {
  const answers = new Map();
  for (const { ask, rules } of steps) {
    for (const name of ask) answers.set(name, person[TABLE[0].indexOf(name)]);
    const rule = rules.find(({ when }) =>
      when.every((each) => answers.has(each.column) && holds(each, answers.get(each.column))),
    );
    if (rule) return { ask: [...answers.keys()], prediction: rule.predict };
  }
  throw new Error('No rule fits.');
}

describe('the five policies', () => {
  it('state the accuracy that following the rules by hand gives', async () => {
    const { path } = workspace();
    const { policies, pricing } = await run('policies', csv(TABLE), SETTINGS);
    const { nothing, everything, sameFew, asNeeded, levelledDown } = policies;
    expect([nothing.asked, sameFew.features, everything.asked]).toEqual([0, ['job', 'pay'], 3]);
    expect(asNeeded.asked).toBeCloseTo(1.5, 0);
    expect(asNeeded.accuracy.low).toBeGreaterThan(0.93);
    expect(levelledDown.accuracy.estimate).toBeLessThan(sameFew.accuracy.estimate);
    expect(asNeeded.groups.map(({ group }) => group).sort()).toEqual(['f', 'm']);

    await run('exportQuestions', csv(TABLE), SETTINGS, { out: path('asks.csv') });
    const [, ...exported] = await recordsOf(frameOf({ path: path('asks.csv') }));
    const followed = TABLE.slice(1).map((person) => ({
      ...byHand(asNeeded.steps, person),
      label: person.at(-1),
    }));
    expect(exported.map((row) => row.slice(1, 3))).toEqual(
      followed.map(({ ask, prediction }) => [ask.join(' + '), prediction]),
    );
    const held = followed.filter((_, at) => exported[at][3] === '1');
    expect(held.length).toBe(pricing.heldOut);
    expect(held.filter(({ prediction, label }) => prediction === label).length / held.length).toBe(
      asNeeded.accuracy.estimate,
    );

    await run('exportRules', csv(TABLE), SETTINGS, { out: path('rules.csv') });
    expect(
      (await recordsOf(frameOf({ path: path('rules.csv') }))).slice(1, 4).map((row) => row.slice(1, 4)),
    ).toEqual([
      ['Ask for job', '', ''],
      ['Stop', 'job is one of "none", "pupil"', 'no'],
      ['Ask for pay', '', ''],
    ]);
  });

  it('honour costs and columns that must be kept, and repeat', async () => {
    const settings = { keep: ['noise'], costs: { pay: 9 }, privacy: 'cost' };
    const result = await run('policies', csv(TABLE), settings);
    expect(result.policies.sameFew.features.toSorted()).toEqual(['grade', 'job', 'noise']);
    expect(result.policies.asNeeded.steps[0].ask).toEqual(['noise']);
    expect(await run('policies', csv(TABLE), settings)).toEqual(result);
  });

  it('seldom claim to beat asking nothing when the labels are noise', async () => {
    let claims = 0;
    for (const seed of range(60)) {
      const { policies } = await run('policies', csv(noise(seed)));
      claims += Number(
        Object.values<{ beatsNothing: boolean }>(policies).some(({ beatsNothing }) => beatsNothing),
      );
    }
    expect(claims).toBeLessThanOrEqual(3);
  });

  it('read counts as people', async () => {
    const { policies, pricing } = await run(
      'policies',
      'x,label,n\na,0,9000\na,1,1000\nb,0,2000\nb,1,8000\n',
      { count: 'n' },
    );
    expect(pricing.heldOut / 5000).toBeCloseTo(1, 1);
    expect(policies.asNeeded.accuracy.estimate).toBeCloseTo(0.85, 1);
  });

  it('say why a tiny table has none, and that time ran out', async () => {
    const tiny = await run('policies', FOUR_ROWS);
    expect([tiny.policies, codesOf(tiny.pricing)]).toEqual([null, ['not-priced']]);
    expect(codesOf((await run('policies', csv(TABLE), { budget: 1e-9 })).pricing)).toContain('out-of-time');
  });
});
