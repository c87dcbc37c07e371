import { describe, expect, it } from 'vitest';
import { explanationDocument } from '../../src/analyses/explain/describe';
import { seededRandom } from '../../src/common/random';
import { toHtml } from '../../src/render/html';
import { workspace } from '../support/cli';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { codesOf, csv, run } from '../support/jobs';
import { counted, reported, sexAt, truthAt } from '../support/people';

const explain = (content, settings = {}, params = {}) => run('explain', content, settings, params);
const audit = (content, settings, params) => run('audit', content, settings, params);
const confirmedIn = ({ subgroups }) =>
  subgroups.filter((each) => each.confirmed).map((each) => each.conditions);

/** Group a is approved `gapOf` more often than group b. */
function table(people: number, epsilon: number, seed: number, gapOf: (person) => number): string {
  const random = seededRandom(seed);
  const pick = (...values: string[]): string => values[Math.floor(random() * values.length)];
  const rows = Array.from({ length: people }, () => {
    const person = {
      region: pick('north', 'south', 'west'),
      product: pick('car', 'card', 'home'),
      branch: random() < 0.9 ? 'main' : 'other',
      channel: pick('web', 'phone', 'desk', 'post'),
      years: 20 + Math.floor(random() * 50),
    };
    const isFirst = random() < 0.5;
    const approved = Number(random() < 0.5 + ((isFirst ? 1 : -1) * gapOf(person)) / 2);
    return [approved, reported(isFirst, epsilon, random), ...Object.values(person)];
  });
  return csv([['approved', 'sex', 'region', 'product', 'branch', 'channel', 'years'], ...rows]);
}
const inNinth = ({ region, product }): number => (region === 'north' && product === 'car' ? 0.3 : 0);

describe('subgroups', () => {
  it.each([1, 2, 3])('name a planted ninth of 40,000 people exactly at ε = 2 (seed %i)', async (seed) => {
    const result = await explain(table(40_000, 2, seed, inNinth), sexAt(2));
    expect(confirmedIn(result)).toEqual([{ region: 'north', product: 'car' }]);
    expect(Math.abs(result.subgroups[0].gap.estimate - 0.3)).toBeLessThan(0.08);
  });

  it.each([
    [Infinity, 0],
    [2, 0],
    [2, 0.2],
  ])(
    'are confirmed in at most one run in twenty at ε = %f, where the gap is %f everywhere',
    async (epsilon, gap) => {
      let runs = 0;
      for (let seed = 0; seed < 100; seed++) {
        const content = table(1200, epsilon, seed, () => gap);
        runs += Number(confirmedIn(await explain(content, sexAt(epsilon))).length > 0);
      }
      expect(runs).toBeLessThanOrEqual(5);
    },
  );

  it('may be a range of numbers, whose audit counts the same people', async () => {
    const content = table(6000, Infinity, 1, ({ years }) => (years >= 50 ? 0.4 : 0));
    const settings = { bins: { years: [30, 40, 50, 60] } };
    const { subgroups, audit: options } = await explain(content, settings);
    expect(subgroups[0]).toMatchObject({ conditions: { years: '>=50' }, confirmed: true });
    const audited = await audit(content, settings, { ...options, where: subgroups[0].conditions });
    const [header, ...lines] = content.trim().split('\n');
    const filtered = [header, ...lines.filter((line) => Number(line.split(',').at(-1)) >= 50)].join('\n');
    expect(audited.rows).toBe(subgroups[0].rows);
    expect(audited.gap).toEqual((await audit(filtered, settings, options)).gap);
    expect(audited.overall.caveats.map(({ code }) => code)).toContain('subgroup');
  });

  it('open on the gap that is listed, with the two rates that make it', async () => {
    // In the north every "a" is approved and no "b" is. Elsewhere everyone is.
    const rows = Array.from({ length: 400 }, (_, at) => [
      Number(at % 4 !== 1),
      'ab'[at % 2],
      at % 4 < 2 ? 'north' : 'south',
    ]);
    const result = await explain(csv([['approved', 'sex', 'region'], ...rows]));
    const [{ gap, rates }] = result.subgroups;
    expect([gap, ...rates].map(({ estimate }) => estimate)).toEqual([1, 1, 0]);
    expect(toHtml('', explanationDocument(result))).toMatch(
      /the gap is 100.0 points.*100.0% for.*a.*0.0% for.*b/s,
    );
  });

  it('are never by a column that only tells people apart, unless it is named', async () => {
    const rows = Array.from({ length: 600 }, (_, at) => [
      Number(at < 300 ? at % 2 : at % 3 > 0),
      'ab'[at % 2],
      7000 + at,
      500 + 3 * Math.floor(at / 2),
      at % 7,
    ]);
    const content = csv([['approved', 'sex', 'Person_ID', 'case_no', 'visits'], ...rows]);
    const searched = async (settings) =>
      (await explain(content, settings)).drivers.map(({ column }) => column);
    expect(await searched({})).toEqual(['visits']);
    expect(await searched({ features: ['case_no'] })).toEqual(['case_no']);
  });

  it('include one whose gap runs the other way', async () => {
    const content = table(9000, Infinity, 1, ({ channel }) => (channel === 'web' ? -0.3 : 0.2));
    const result = await explain(content);
    expect(confirmedIn(result)[0]).toEqual({ channel: 'web' });
    expect(toHtml('', explanationDocument(result))).toContain('runs the other way');
  });

  it('say what could have been missed, when none is confirmed', async () => {
    const result = await explain(table(8000, Infinity, 1, () => 0.1));
    // The gap among 4,000 people has a standard error of 1/√4000.
    expect(result.detectable.excess).toBeGreaterThan(2.75 / Math.sqrt(4000 * 0.09));
    expect(result.detectable.excess).toBeLessThan(3.4 / Math.sqrt(4000 * 0.09));
    expect(toHtml('', explanationDocument(result))).toMatch(/No subgroup is confirmed.*at least 1\d points/);
  });

  it('are refused with the cause where nobody can be told to be in them', async () => {
    const content = table(200, 2, 1, () => 0);
    const refusal = (where) => audit(content, sexAt(2), { where }).catch(({ message }) => message);
    expect(await refusal(['sex=a'])).toContain('is privatized');
    expect(await refusal(['region=east'])).toContain('has no value "east"');
    expect(await refusal(['years=>=99'])).toContain('There is nobody');
    expect(await refusal(['region'])).toContain('is not a condition');
  });

  it('come from the command line, with a report', () => {
    const { cli, json } = workspace({ 't.csv': table(9000, Infinity, 1, inNinth) });
    const { stdout } = cli('explain', 't.csv', '--report', 'r.md');
    expect(stdout).toContain('The gap is larger where region is "north" and product is "car"');
    const [{ rows }] = json('explain', 't.csv').subgroups;
    expect(json('audit', 't.csv', '--where', 'region=north,product=car').rows).toBe(rows);
  });
});

describe('drivers', () => {
  /** Group a is in the easy office four times in five, and b once. Within an office, a leads by 5 points. */
  const cells = (epsilon: number) =>
    [0, 1].flatMap((group) =>
      ['easy', 'hard'].flatMap((office, at) =>
        [0, 1].flatMap((approved) =>
          ['a', 'b'].map((report, said) => {
            const rate = [0.7, 0.3][at] + [0.05, 0][group];
            const truth = said === group ? truthAt(epsilon) : 1 - truthAt(epsilon);
            const chance = 0.5 * (at === group ? 0.8 : 0.2) * (approved ? rate : 1 - rate) * truth;
            return [report, office, approved, chance];
          }),
        ),
      ),
    );
  const header = ['sex', 'office', 'approved', 'n'];

  it.each([Infinity, 2])('cover the part of the gap that goes with a column, at ε = %f', async (epsilon) => {
    const random = seededRandom(1);
    const drivers = [];
    for (let draw = 0; draw < 300; draw++) {
      const content = csv([header, ...counted(cells(epsilon), 2000, random)]);
      const settings = { ...sexAt(epsilon), count: 'n', unlabelled: true };
      drivers.push((await explain(content, settings)).drivers[0]);
    }
    for (const [figure, truth] of Object.entries({ part: 0.24, within: 0.05 })) {
      const intervals = drivers.map((driver) => driver[figure]);
      expect(Math.abs(coverageOf(intervals, truth) - 0.955)).toBeLessThan(0.035);
      expect(relativeWidth(intervals, truth)).toBeLessThan(WIDEST);
    }
  });

  it('leave out a column that is the decision in other words', async () => {
    const rows = Array.from({ length: 60 }, (_, at) => [
      at % 2,
      at % 3 ? 'a' : 'b',
      at % 2 ? 'up' : 'down',
      at % 5,
    ]);
    const result = await explain(csv([['approved', 'sex', 'band', 'size'], ...rows]));
    expect(result.drivers.map(({ column }) => column)).toEqual(['size']);
    expect(codesOf(result)).toContain('settles-decision');
  });
});
