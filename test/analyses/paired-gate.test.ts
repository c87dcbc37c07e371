import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { seededRandom } from '../../src/common/random';
import { workspace } from '../support/cli';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { codesOf, csv, run, unwrapped } from '../support/jobs';

/** Both models select 30% of women and 60% of men. Then the new one drops this share of race B. */
const table = (dropped, more = []) =>
  csv([
    ['sex', 'race', 'new', 'old', 'n'],
    ...[
      ['F', 0.3],
      ['M', 0.6],
    ].flatMap(([sex, rate]) =>
      ['A', 'B'].flatMap((race) => {
        const lost = race === 'B' ? dropped : 0;
        return [
          [sex, race, 'yes', 'yes', Math.round(5000 * (rate - lost))],
          [sex, race, 'no', 'yes', Math.round(5000 * lost)],
          [sex, race, 'no', 'no', Math.round(5000 * (1 - rate))],
        ];
      }),
    ),
    ...more,
  ]);
const ROLES = { count: 'n', prediction: 'new', against: 'old' };
const gated = (content, maxIncrease, settings = {}) =>
  run('audit', content, { ...ROLES, ...settings }, { maxIncrease });
const textOf = (result) => unwrapped(auditDocument(result));

describe('a limit on the change from another model', () => {
  it('holds for every protected column, and the worst leads', async () => {
    const { overall, change, otherReadings } = await gated(table(0.1), 0.05);
    expect(overall).toMatchObject({ verdict: 'exceeds', isPass: false, columns: ['race'], change });
    expect(change.gap.estimate).toBeCloseTo(0.1, 12);
    expect(otherReadings).toMatchObject([{ verdict: 'within', change: { kind: 'against' } }]);
  });

  it('gives a tick to a gap that has not grown, and states that gap', async () => {
    const result = await gated(table(0.002), 0.05);
    expect(result.overall.isPass).toBe(true);
    expect(textOf(result)).toMatch(/^✓ .*has not grown.*"sex", this audit fails on its own/);
  });

  it('passes the same decisions, however few the people and low the limit', async () => {
    const rows = ['sex,new,old', 'F,no,no', 'F,no,no', 'F,yes,yes', 'M,yes,yes', 'M,no,no', 'M,yes,yes'];
    const result = await gated(rows.join('\n'), 0, { count: undefined });
    expect(result.overall).toMatchObject({ isPass: true, change: { gap: { estimate: 0, low: 0, high: 0 } } });
    expect(textOf(result)).toMatch(
      /^✓ The gap by sex has not changed.* you allow\. It is still 33\.3 points/,
    );
  });

  it('gives no pass where the gap is among those whom the other model did not decide', async () => {
    const { overall } = await gated(table(0, [['F', 'A', 'no', '', 9000]]), 0.01);
    expect([overall.isPass, codesOf({ notices: overall.caveats })]).toEqual([
      false,
      expect.arrayContaining(['other-undecided']),
    ]);
  });

  it('sets the exit code, SARIF and the report, but only where it is given for the run', () => {
    const settings = JSON.stringify({ version: 1, ...ROLES, maxIncrease: 0.05 });
    const { cli, path } = workspace({
      'same.csv': table(0),
      'same.fairness.json': settings,
      'grown.csv': table(0.1),
      'grown.fairness.json': settings,
    });
    const gate = (file, ...flags) => cli('audit', file, '--gate', '--format', 'sarif', ...flags);
    const limit = ['--max-increase', '0.05'];
    const runs = [
      gate('same.csv', ...limit, '--report', 'r.md'),
      gate('grown.csv', ...limit),
      gate('same.csv'),
    ];
    const said = ({ stdout }) => JSON.parse(stdout).runs[0].results.map(({ message }) => message.text);
    expect(runs.map((each) => [each.status, said(each)])).toEqual([
      [0, []],
      [1, [expect.stringMatching(/has grown by more than you allow by "race"/)]],
      [1, [expect.stringMatching(/exceeds the tolerance by "sex"/)]],
    ]);
    expect(readFileSync(path('r.md'), 'utf8')).toMatch(
      /✓ The gap by \w+ has not changed[^]*--max-increase 0.05/,
    );
  });
});

describe.each([
  [Infinity, 2],
  [Infinity, 4],
  [1.5, 2],
  [1.5, 4],
])('at ε = %d among %i groups, the paired gate', (epsilon, groups) => {
  const [PEOPLE, LIMIT] = [6000, 0.03];
  const names = ['a', 'b', 'c', 'd'].slice(0, groups);
  const truthful = 1 / (1 + (groups - 1) * Math.exp(-epsilon));
  const privatized = epsilon < Infinity ? { group: { epsilon, categories: names } } : undefined;

  /** The first group is 10 points behind, and falls `growth` further. One in ten people is decided afresh. */
  async function draws(count, growth) {
    const [random, changes] = [seededRandom(groups), []];
    while (changes.length < count) {
      const cells = new Array(4 * groups).fill(0);
      for (let person = 0; person < PEOPLE; person++) {
        const group = Math.floor(random() * groups);
        const [rate, draw] = [group === 0 ? 0.4 : 0.5, random()];
        const now = (random() < 0.1 ? random() : draw) < rate - (group === 0 ? growth : 0);
        const report =
          random() < truthful ? group : (group + 1 + Math.floor(random() * (groups - 1))) % groups;
        cells[4 * report + 2 * Number(now) + Number(draw < rate)]++;
      }
      const rows = cells.map((n, at) => [names[at >> 2], (at >> 1) & 1, at & 1, n]);
      const settings = { group: 'group', favourable: 1, privatized };
      const { overall } = await gated(csv([['group', 'new', 'old', 'n'], ...rows]), LIMIT, settings);
      changes.push({ ...overall.change.gap, verdict: overall.verdict });
    }
    const share = (wanted) => changes.filter(({ verdict }) => verdict === wanted).length / count;
    return { changes, passed: share('within'), failed: share('exceeds') };
  }

  it('seldom passes or fails a growth that is at the limit', async () => {
    const { changes, passed, failed } = await draws(150, LIMIT);
    // Each should be 2.5% at most, which gives over 8 of 150 one time in 75.
    expect(Math.max(passed, failed)).toBeLessThanOrEqual(8 / 150);
    expect(coverageOf(changes, LIMIT)).toBeGreaterThanOrEqual(0.92);
    // Where three groups tie for the highest rate the interval is needlessly wide, as docs/release.md says.
    const widest = groups === 2 ? WIDEST : privatized ? 1.9 : 1.55;
    expect(relativeWidth(changes, LIMIT)).toBeLessThan(widest);
  });

  if (groups === 2)
    it('passes a gap that shrinks a little', async () => {
      expect((await draws(20, -0.02)).passed).toBeGreaterThanOrEqual(0.9);
    });

  it('fails a large growth', async () => {
    expect((await draws(20, 0.3)).failed).toBeGreaterThanOrEqual(0.9);
  });
});
