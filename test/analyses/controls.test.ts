import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { gapLine } from '../../src/analyses/lint/describe';
import { mapMessages } from '../../src/common/map-messages';
import { textOf } from '../../src/common/message';
import * as library from '../../src/index';
import { toMarkdown } from '../../src/render/markdown';
import { Sharing } from '../../src/render/shared';
import { ROOT } from '../support/data';
import { csv, run, runInParts } from '../support/jobs';

type Cell = [job: string, group: string, people: number, rate: number];

const tableOf = (cells: Cell[]) =>
  csv([
    ['job', 'sex', 'decision', 'n'],
    ...cells.flatMap(([job, group, people, rate]) => [
      [job, group, 'hired', Math.round(people * rate)],
      [job, group, 'rejected', Math.round(people * (1 - rate))],
    ]),
  ]);
const ROLES = { count: 'n', group: 'sex', prediction: 'decision', favourable: 'hired', unlabelled: true };
const ALIKE = { ...ROLES, controls: ['job'] };
const audit = (cells: Cell[], settings = {}, given = {}) =>
  run('audit', tableOf(cells), { ...ALIKE, ...settings }, given);
const caveatsOf = ({ overall }) => overall.caveats.map(({ code, effect }) => `${code} ${effect}`);
const wordsOf = (blocks) => toMarkdown('', mapMessages(blocks, textOf)).replaceAll('\\', '');

/** Men mostly apply for the job that is easy to get. Women have the odds of men times `odds`. */
function steered(odds: number, size = 10_000): Cell[] {
  const rate = (own: number): number => (own * odds) / (1 - own + own * odds);
  return [
    ['easy', 'men', 3 * size, 0.8],
    ['hard', 'men', size, 0.2],
    ['easy', 'women', size, rate(0.8)],
    ['hard', 'women', 2 * size, rate(0.2)],
  ];
}

describe('with controls', () => {
  it('the reporters’ gap beside the worst case is the raw one', async () => {
    // Men's rate is 0.65 and women's 0.4, and the job explains it all.
    const result = await audit([...steered(1), ['easy', '', 100, 0.8], ['hard', '', 100, 0.2]]);
    expect(wordsOf(auditDocument(result))).toMatch(/Reporters only \| ✕ Exceeds \| 25\.0 \|/);
  });

  it('the gap is the group minus the reference, averaged over everyone’s jobs', async () => {
    // A quarter of the odds turn 80% into 1/2, and 20% into 1/17.
    const { adjusted } = await audit(steered(1 / 4, 17_000));
    const [women] = adjusted.groups;
    expect(adjusted).toMatchObject({ reference: 'men', groups: [{ name: 'women', percent: null }] });
    expect(women.gap.estimate).toBeCloseTo((4 / 7) * (1 / 2 - 0.8) + (3 / 7) * (1 / 17 - 0.2), 6);
    expect(women.oddsRatio.estimate).toBeCloseTo(1 / 4, 6);
    expect(women.raw.estimate).toBeCloseTo((1 / 2 + 2 / 17) / 3 - 0.65, 6);
    const turned = await audit(steered(1 / 4, 17_000), { reference: 'women' });
    expect(turned.adjusted.groups[0].gap.low).toBeCloseTo(-women.gap.high, 9);
  });

  it('a raw gap that the controls explain is a pass, in the JSON, the headline and the CodeLens', async () => {
    const result = await audit(steered(1));
    expect(result).toMatchObject({ verdict: 'within', overall: { isPass: true, controls: ['job'] } });
    expect(result.gap).toEqual(result.overall.gap);
    expect(result.gap.estimate).toBeCloseTo(0, 6);
    expect(result.criteria[0].gap.estimate).toBeCloseTo(0.25, 9);
    expect(caveatsOf(result)).toEqual(['low-ratio none']);
    const [banner] = auditDocument(result);
    expect(banner.tone).toBe('good');
    expect(wordsOf([banner])).toMatch(
      /Among people with the same job.*With no controls, the rate is 25\.0 points higher for "men"/s,
    );
    const lint = await run('lint', tableOf(steered(1)), ALIKE);
    expect(gapLine(lint.audit)).toMatch(/^Adjusted gap 0\.0 points .* within 5$/);
  });

  it('a gap that only the controls show is a failure', async () => {
    const hidden: Cell[] = [
      ['easy', 'men', 1000, 0.9],
      ['hard', 'men', 1000, 0.3],
      ['easy', 'women', 1600, 0.7],
      ['hard', 'women', 400, 0.2],
    ];
    expect((await audit(hidden, { controls: undefined })).verdict).toBe('within');
    expect((await audit(hidden)).verdict).toBe('exceeds');
    const { findings } = await run('lint', tableOf(hidden), ALIKE);
    expect(findings.find(({ code }) => code === 'gap-exceeds').message).toMatch(/^The adjusted gap exceeds/);
  });

  const spread = (rates: number[], people: number): Cell[] =>
    ['x', 'y'].flatMap((job) => rates.map((rate, at): Cell => [job, 'abcdefgh'[at], people, rate]));

  it('a pass holds between every two groups, and not only against the reference', async () => {
    const result = await audit(spread([0.5, 0.54, 0.46], 100_000), { reference: 'a' });
    for (const { gap } of result.adjusted.groups) expect(Math.max(gap.high, -gap.low)).toBeLessThan(0.05);
    expect(result).toMatchObject({ verdict: 'exceeds', adjusted: { pair: ['b', 'c'] } });
    expect(result.gap.estimate).toBeCloseTo(0.08, 6);
  });

  it('a failure allows for the choice among groups', async () => {
    const cells = spread([0.5, 0.59, 0.55, 0.55, 0.55, 0.55, 0.55, 0.55], 1000);
    const among = await audit(cells, { reference: 'a' });
    expect(among.adjusted.groups[0].gap.low).toBeGreaterThan(0.05);
    expect(among.verdict).toBe('inconclusive');
    expect((await audit(cells, { compare: ['a', 'b'] })).verdict).toBe('exceeds');
  });

  it('a group that is too small has no figure and stops a pass', async () => {
    const result = await audit([...steered(1), ['easy', 'other', 2, 1]]);
    expect(result.adjusted.groups.find(({ name }) => name === 'other').gap).toBeNull();
    expect(result).toMatchObject({ verdict: 'inconclusive', adjusted: { tooSmall: ['other'] } });
    expect(caveatsOf(result)).toContain('group-untold unsettled');
  });

  it('there is no pass while a control stands in for the group', async () => {
    const result = await audit([
      ['x', 'men', 1_000_000, 0.6],
      ['y', 'men', 10_000, 0.5],
      ['x', 'women', 10_000, 0.6],
      ['y', 'women', 1_000_000, 0.5],
    ]);
    expect(result.adjusted).toMatchObject({ verdict: 'within', standIns: [['job']] });
    expect(result).toMatchObject({ verdict: 'inconclusive', overall: { isPass: false } });
    expect(wordsOf(auditDocument(result))).toMatch(
      /Not a pass: a control stands in.*"job" stands in for "sex"/s,
    );
  });

  it('nor while many have nobody alike, and they are counted', async () => {
    const result = await audit([...steered(1), ['chief', 'men', 10_000, 0.8]]);
    expect(result.adjusted).toMatchObject({ verdict: 'within', unmatched: { people: 10_000, share: 0.2 } });
    expect(caveatsOf(result)).toContain('nobody-alike unsettled');
    expect(result.overall.isPass).toBe(false);
  });

  /** The counts that are expected where this share of each group report the truth. */
  const privatized = (cells: Cell[], truth = 0.75, tolerance = 0.05) =>
    audit(
      cells.flatMap(([job, group, people, rate]): Cell[] => [
        [job, group, truth * people, rate],
        [job, group === 'men' ? 'women' : 'men', (1 - truth) * people, rate],
      ]),
      { epsilon: Math.log(truth / (1 - truth)), categories: ['men', 'women'], tolerance },
    );
  const jobs = (count: number, name: string, groups: string[], people: number): Cell[] =>
    Array.from({ length: count }, (_, at) =>
      groups.map((group): Cell => [`${name} ${at}`, group, people, 0.5]),
    ).flat();

  it.each([1, 200])('nor where a fifth of a privatized group is in %i jobs of its own', async (count) => {
    const shared = jobs(2, 'shared', ['men', 'women'], 6400);
    expect((await privatized(shared)).overall.isPass).toBe(true);
    const result = await privatized([...shared, ...jobs(count, 'own', ['men'], 3200 / count)]);
    expect(result.adjusted.verdict).toBe('within');
    expect(caveatsOf(result)).toEqual(['nobody-alike unsettled']);
  });

  it('nor where the noise hides whether they have', async () => {
    const result = await privatized(jobs(200, 'shared', ['men', 'women'], 10), 0.6, 0.5);
    expect(result.adjusted).toMatchObject({ verdict: 'within', unmatched: null });
    expect(caveatsOf(result)).toEqual(['alike-unknown unsettled']);
  });

  it('a ratio that stays low among people who are alike still undoes a pass', async () => {
    const low = (men: number, women: number): Cell[] =>
      ['x', 'y'].flatMap((job): Cell[] => [
        [job, 'men', 20_000, men],
        [job, 'women', 20_000, women],
      ]);
    const result = await audit(low(0.06, 0.02));
    expect(result.adjusted.verdict).toBe('within');
    expect(caveatsOf(result)).toEqual(['low-ratio unsettled']);
    expect((await audit(low(0.06, 0.055))).overall.isPass).toBe(true);

    const coded = tableOf(low(0.94, 0.98)).replaceAll('hired', 'B').replaceAll('rejected', 'A');
    const settings = { ...ALIKE, positive: 'B', favourable: undefined };
    expect(caveatsOf(await run('audit', coded, settings))).toContain('favourable-unconfirmed unsettled');
    expect((await run('audit', coded, { ...settings, favourable: 'B' })).overall.isPass).toBe(true);
  });

  it('and so does one that only the controls show', async () => {
    const result = await audit([
      ['easy', 'men', 20_000, 0.08],
      ['hard', 'men', 40_000, 0.02],
      ['easy', 'women', 40_000, 0.055],
      ['hard', 'women', 20_000, 0.0135],
    ]);
    expect(result.ratio.verdict).toBe('within');
    expect(caveatsOf(result)).toEqual(['low-ratio unsettled']);
  });

  it('a stratum’s raw gap is neither a failure nor a pass', async () => {
    const rows = tableOf(steered(1)).trim().split('\n');
    const table = rows.flatMap((row, at) => (at === 0 ? `${row},site` : [`${row},north`, `${row},south`]));
    const result = await run('audit', table.join('\n'), { ...ALIKE, by: 'site' });
    expect(caveatsOf(result)).toContain('gap-in-stratum unsettled');
    expect(result.verdict).toBe('inconclusive');
    expect((await audit(steered(1), { by: 'job' })).overall.isPass).toBe(true);
    const north = await run('audit', table.join('\n'), ALIKE, { where: ['site=north'] });
    expect(north.adjusted).toEqual((await audit(steered(1))).adjusted);
  });
});

describe('controls never change', () => {
  it.each([{ criterion: 'impact-ratio' }, { standard: 'eeoc' }])('%o', async (ratio) => {
    const plain = await audit(steered(1), { ...ratio, controls: undefined });
    expect(plain.verdict).toBe('exceeds');
    expect(await audit(steered(1), { ...ratio, controls: ['job', 'no such column'] })).toEqual(plain);
    const { adjusted, notices, ...beside } = await audit(steered(1), ratio, { controls: ['job'] });
    expect({ ...beside, notices: plain.notices }).toEqual(plain);
    expect(adjusted).toMatchObject({ verdict: null, groups: [{ name: 'women' }] });
    expect(wordsOf(auditDocument({ ...beside, adjusted, notices }))).toContain(
      'takes no part in the verdict',
    );
  });
});

describe('beside controls', () => {
  it('another model is compared by raw gaps, and cannot be the gate', async () => {
    const table = tableOf(steered(1))
      .replace(/,(hired|rejected),/g, ',$1,$1,')
      .replace('decision', 'decision,before');
    const settings = { ...ALIKE, against: 'before' };
    const result = await run('audit', table, settings);
    expect(result.overall.isPass).toBe(true);
    expect(result.change.baseline.gap.estimate).toBeCloseTo(0.25, 9);
    expect(wordsOf(auditDocument(result))).toContain('Against before, with no controls');
    await expect(run('audit', table, settings, { maxIncrease: 0.01 })).rejects.toMatchObject({
      code: 'bad-flag',
    });
  });

  it('known shares are refused', async () => {
    const shares = { group: undefined, shares: { men: 0.5, women: 0.5 } };
    await expect(audit(steered(1), shares)).rejects.toMatchObject({ code: 'bad-controls' });
  });

  it('a query keeps a control that nothing else reads', async () => {
    const query = async (settings) =>
      (
        await run(
          'sql',
          tableOf(steered(1)),
          { ...settings, unlabelled: undefined, exclude: ['job'] },
          { dialect: 'duckdb', table: 't' },
        )
      ).query;
    expect(await query(ALIKE)).toMatch(/r\.c\d AS "job"/);
    expect(await query(ROLES)).not.toMatch(/r\.c\d AS "job"/);
  });

  it('a model’s own decisions are adjusted', async () => {
    const samples = join(ROOT, 'media', 'samples');
    const options = { model: join(samples, 'loans.lightgbm.txt'), group: 'sex' };
    const plain = await library.audit(join(samples, 'loans.csv'), {
      ...options,
      criterion: 'demographic-parity',
    });
    const { adjusted, gap } = await library.audit(join(samples, 'loans.csv'), {
      ...options,
      controls: ['job'],
    });
    expect(Math.abs(adjusted.groups[0].raw.estimate)).toBeCloseTo(plain.gap.estimate, 9);
    expect(gap.estimate).toBeCloseTo(Math.abs(adjusted.groups[0].gap.estimate), 9);
    expect(gap.estimate).toBeLessThan(plain.gap.estimate - 0.05);
  });
});

describe('a baseline', () => {
  const since = async (before, cells: Cell[], settings = {}) =>
    audit(cells, settings, {
      baseline: { name: 'before.json', text: JSON.stringify(before) },
      maxIncrease: 0.02,
    });

  it('gives the change in the adjusted gap', async () => {
    const before = await audit(steered(1));
    const now = await since(before, steered(1 / 4));
    expect(now.verdict).toBe('exceeds');
    expect(now.change.gap.estimate).toBeCloseTo(now.adjusted.gap.estimate, 6);
  });

  it('must have the same controls', async () => {
    const none = { controls: undefined };
    const refusal = { code: 'other-roles' };
    await expect(since(await audit(steered(1), none), steered(1))).rejects.toMatchObject(refusal);
    await expect(since(await audit(steered(1)), steered(1), none)).rejects.toMatchObject(refusal);
  });
});

describe('every reading is adjusted', () => {
  /** Each job, sex, race and outcome is there, and `decide` gives the shares of its decisions. */
  function crossed(
    decide: (person) => Record<string, number>,
    people = ({ job, sex }) => (job === sex ? 3000 : 1000),
  ) {
    const everyone = Array.from({ length: 16 }, (_, at) => ({
      job: at & 1,
      sex: (at >> 1) & 1,
      race: (at >> 2) & 1,
      repaid: at >> 3,
    }));
    return csv([
      ['job', 'sex', 'race', 'repaid', 'decision', 'n'],
      ...everyone.flatMap((person) =>
        Object.entries(decide(person)).map(([decision, share]) => [
          ['clerk', 'cook'][person.job],
          ['female', 'male'][person.sex],
          ['Black', 'White'][person.race],
          ['no', 'yes'][person.repaid],
          decision,
          Math.round(share * people(person)),
        ]),
      ),
    ]);
  }
  const yes = (share: number) => ({ yes: share, no: 1 - share });
  const SETTINGS = { count: 'n', label: 'repaid', prediction: 'decision', controls: ['job'] };

  it('for each protected column, by selection rates unless a criterion is chosen', async () => {
    const table = crossed(({ job, race }) => yes(0.3 + 0.4 * job + 0.1 * race));
    const result = await run('audit', table, SETTINGS);
    expect(result).toMatchObject({ criterion: 'demographic-parity', overall: { columns: ['race'] } });
    expect(result.otherReadings).toMatchObject([{ verdict: 'within', adjusted: { controls: ['job'] } }]);
  });

  it('within each condition of a chosen criterion', async () => {
    const table = crossed(({ sex, repaid }) => yes(0.5 + (repaid ? 0 : 0.2 * sex)));
    const settings = { ...SETTINGS, group: 'sex', criterion: 'equalized-odds' };
    const { adjusted } = await run('audit', table, settings);
    expect(adjusted).toMatchObject({ condition: 'negative', otherConditions: [{ condition: 'positive' }] });
    expect(adjusted.named.estimate).toBeCloseTo(0.2, 6);
    expect(adjusted.otherConditions[0].groups[0].gap.estimate).toBeCloseTo(0, 6);
  });

  it('for each class', async () => {
    const table = crossed(({ job, sex }) => ({
      a: 0.2 + 0.4 * job,
      b: 0.1 + 0.1 * sex,
      c: 0.7 - 0.4 * job - 0.1 * sex,
    }));
    const result = await run('audit', table, {
      ...SETTINGS,
      label: undefined,
      unlabelled: true,
      group: 'sex',
    });
    const verdicts = [result, ...result.otherReadings].map((reading) => [
      reading.class,
      reading.adjusted.verdict,
    ]);
    expect(Object.fromEntries(verdicts)).toEqual({ a: 'within', b: 'exceeds', c: 'exceeds' });
  });

  it('for the columns that may be protected, before a pass', async () => {
    const renamed = (table: string) =>
      table.replace('race', 'region').replaceAll('Black', 'north').replaceAll('White', 'south');
    const byJob = await run('audit', renamed(crossed(({ job }) => yes(0.3 + 0.4 * job))), SETTINGS);
    expect(byJob.overall.isPass).toBe(true);
    const byRegion = await run(
      'audit',
      renamed(crossed(({ job, race }) => yes(0.3 + 0.4 * job + 0.1 * race))),
      SETTINGS,
    );
    expect(byRegion.questions[0].candidates).toEqual(['region']);
    expect(byRegion.overall.isPass).toBe(false);
  });

  it('or has no figure and is no pass, where its fit is unresolved', async () => {
    const table = crossed(
      () => yes(0.5),
      ({ job, race }) => (job === race ? 5000 : 0),
    );
    const result = await run('audit', table, { ...SETTINGS, protected: ['sex', 'race'] });
    expect(result).toMatchObject({ verdict: 'inconclusive', gap: { estimate: null } });
    expect(result.adjusted).toMatchObject({ groups: [{ gap: null }], standIns: [['job']] });
  });
});

describe('a report', () => {
  const shared = async (cells: Cell[]) => {
    const blocks = auditDocument(await runInParts('audit', tableOf(cells), ALIKE));
    return [wordsOf(blocks), wordsOf(new Sharing(() => false).blocks(blocks))];
  };

  it('does not count under five people who have nobody alike', async () => {
    const [own, report] = await shared([...steered(1), ['chief', 'men', 3, 2 / 3]]);
    expect(own).toContain('3 people have nobody alike');
    expect(report).toContain('Few people have nobody alike');
    expect(report).not.toContain(' 3 people');
  });

  it('leaves out an adjusted gap that rests on under five who are alike', async () => {
    const result = await runInParts('audit', tableOf(steered(1 / 4, 17_000)), ALIKE);
    const reported = (fewest?: number) =>
      wordsOf(
        new Sharing(() => false).blocks(
          auditDocument({ ...result, adjusted: { ...result.adjusted, fewest } }),
        ),
      );
    expect(reported()).toMatch(/23\.2.*23\.2.*23\.2/s);
    expect(reported(4)).not.toMatch(/23\.2|0\.25/);
  });
});
