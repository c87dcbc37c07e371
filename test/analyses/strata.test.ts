import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { seededRandom } from '../../src/common/random';
import { toHtml } from '../../src/render/html';
import { Sharing } from '../../src/render/shared';
import { codesOf, csv, run } from '../support/jobs';
import { counted, sexAt, truthAt } from '../support/people';

const audit = (content, settings) => run('audit', content, { count: 'n', ...settings });

/** A stratum, and those admitted and refused among men and then among women. */
const table = (by: string, strata: (string | number)[][]) =>
  csv([
    [by, 'sex', 'decision', 'n'],
    ...strata.flatMap(([name, ...counts]) =>
      counts.map((n, at) => [name, at < 2 ? 'men' : 'women', at % 2 ? 'rejected' : 'admitted', n]),
    ),
  ]);
const namesOf = async (by: string, values: (string | number)[], settings = {}) => {
  const content = table(
    by,
    values.map((value) => [value, 5, 5, 5, 5]),
  );
  return (await audit(content, { by, ...settings })).strata.each.map(({ name }) => name);
};

const BERKELEY = [
  ['A', 512, 313, 89, 19],
  ['B', 353, 207, 17, 8],
  ['C', 120, 205, 202, 391],
  ['D', 138, 279, 131, 244],
  ['E', 53, 138, 94, 299],
  ['F', 22, 351, 24, 317],
];

describe('strata', () => {
  it('turn Berkeley’s 14 points for men into 2 for women, and the headline says so', async () => {
    const result = await audit(table('dept', BERKELEY), { by: 'dept' });
    const { pooled, adjusted, p, each } = result.strata;
    expect(pooled.estimate).toBeCloseTo(1198 / 2691 - 557 / 1835, 12);
    expect(adjusted.estimate).toBeCloseTo(-0.0184, 4);
    expect(p).toBeCloseTo(0.2169, 4);
    expect(each[0]).toMatchObject({ name: 'A', rows: 933, verdict: 'exceeds' });
    expect(each[0].gap.estimate).toBeCloseTo(512 / 825 - 89 / 108, 12);
    const blocks = auditDocument(result);
    expect(JSON.stringify(blocks[0])).toMatch(
      /14\.2 points higher for \\"men.*1\.8 points higher for \\"women/,
    );
    expect(toHtml('', blocks)).toMatch(/<svg.*Adjusted.*<\/svg>/s);
  });

  it('are the same from rows as from counts, for privatized groups too', async () => {
    const [header, ...lines] = table('dept', BERKELEY).trim().split('\n');
    const rows = lines.flatMap((line) => Array(Number(line.split(',')[3])).fill(line));
    for (const epsilon of [undefined, 2]) {
      const counted = await audit(table('dept', BERKELEY), { by: 'dept', epsilon });
      const single = await audit([header, ...rows].join('\n'), { by: 'dept', epsilon, count: undefined });
      expect(single.strata).toEqual(counted.strata);
    }
  });

  it('that hold one group are counted, and change nothing', async () => {
    const { strata } = await audit(table('dept', [...BERKELEY, ['G', 40, 2, 0, 0]]), { by: 'dept' });
    expect([strata.leftOut, strata.each.length]).toEqual([{ strata: 1, rows: 42 }, 6]);
    expect(strata.adjusted.estimate).toBeCloseTo(-0.0184, 4);
  });

  it('that rest on fewer than five people stay out of a report', async () => {
    const blocks = auditDocument(
      await audit(table('dept', [...BERKELEY, ['Tiny', 40, 2, 0, 1]]), { by: 'dept' }),
    );
    expect(JSON.stringify(blocks)).toContain('Tiny');
    expect(JSON.stringify(new Sharing(() => false).blocks(blocks))).not.toContain('Tiny');
  });

  it('undo a pass that hides a gap', async () => {
    const hidden = [
      ['A', 4500, 3000, 1875, 625],
      ['B', 750, 1750, 3375, 4125],
    ];
    const { criteria, verdict, overall } = await audit(table('dept', hidden), { by: 'dept' });
    expect([criteria[0].verdict, verdict, overall.caveats[0].code]).toEqual([
      'within',
      'exceeds',
      'gap-within-strata',
    ]);
    const opposed = [
      ['A', 3000, 2000, 2000, 3000],
      ['B', 2000, 3000, 3000, 2000],
    ];
    const other = (await audit(table('dept', opposed), { by: 'dept' })).overall;
    expect(other).toMatchObject({ isPass: false, caveats: [{ code: 'gap-in-stratum', effect: 'exceeds' }] });
  });

  it('fail on a gap between other groups, and under another condition, than those that lead', async () => {
    const rows = ['A', 'B', 'C'].flatMap((dept) =>
      ['x', 'y', 'z'].flatMap((race) =>
        [0, 1].flatMap((label) => {
          // Overall, x leads y among those with label 1. In A alone, z is far from both among the others.
          const [people, shift] = dept === 'A' ? [500, race === 'z' && !label ? 0.2 : 0] : [20_000, 0];
          const ones = Math.round(people * (0.5 + shift + (label ? { x: 0.015, y: -0.015, z: 0 }[race] : 0)));
          return [
            [dept, race, label, 1, ones],
            [dept, race, label, 0, people - ones],
          ];
        }),
      ),
    );
    const { strata, caveats } = await audit(csv([['dept', 'race', 'label', 'prediction', 'n'], ...rows]), {
      by: 'dept',
    });
    expect(strata).toMatchObject({ condition: 'positive', higher: 0, lower: 1, exceeding: ['A'] });
    expect(strata.excesses).toMatchObject([{ condition: 'negative', higher: 2 }]);
    expect(caveats).toMatchObject([{ code: 'gap-in-stratum', effect: 'exceeds' }]);
  });

  it('are judged by the ratio where the audit is', async () => {
    const strata = [
      ['Wide', 9000, 1000, 8000, 2000],
      ['Low', 400, 9600, 200, 9800],
    ];
    const exceeding = async (criterion) =>
      (await audit(table('dept', strata), { by: 'dept', criterion, favourable: 'admitted' })).strata
        .exceeding;
    expect([await exceeding('demographic-parity'), await exceeding('impact-ratio')]).toEqual([
      ['Wide'],
      ['Low'],
    ]);
  });

  it.each([Infinity, 1.5])('seldom fail where every gap is at the tolerance, at ε = %f', async (epsilon) => {
    const [random, draws, truth] = [seededRandom(2), 200, truthAt(epsilon)];
    const cells = Array.from({ length: 12 }, (_, month) =>
      [truth, 1 - truth].flatMap((share, report) =>
        [0.45 + 0.05 * share, 0.55 - 0.05 * share].map((chance, at) => [
          `m${month}`,
          'ab'[report],
          1 - at,
          chance / 24,
        ]),
      ),
    ).flat();
    let [shared, alone] = [0, 0];
    for (let draw = 0; draw < draws; draw++) {
      const content = csv([['month', 'sex', 'prediction', 'n'], ...counted(cells, 12_000, random)]);
      const { strata } = await audit(content, { by: 'month', ...sexAt(epsilon) });
      shared += Number(strata.exceeding.length > 0) / draws;
      alone += Number(strata.each.some(({ verdict }) => verdict === 'exceeds')) / draws;
    }
    if (process.env.FAIR_AUDIT_COVERAGE) console.log(epsilon, shared, alone);
    expect(shared).toBeLessThanOrEqual(0.05);
    expect(alone).toBeGreaterThan(0.15);
  });

  it('cut numbers into bins in their order, but not codes', async () => {
    const numbers = Array.from({ length: 25 }, (_, at) => 124 - at * 5);
    expect(await namesOf('age', numbers)).toEqual(['<29', '29 to <54', '54 to <79', '79 to <104', '>=104']);
    expect(await namesOf('age', numbers, { bins: { age: [50] } })).toEqual(['<50', '>=50']);
    expect(await namesOf('age', ['>=104', '', '29 to <104', '<29'])).toEqual([
      '<29',
      '29 to <104',
      '>=104',
      '(empty)',
    ]);
    expect(await namesOf('job_id', numbers)).toEqual(numbers.toReversed().map(String));
    expect(await namesOf('age', numbers, { eachValue: true })).toHaveLength(25);
  });

  it.each([
    [['2025-02-03T23:10:00-05:00', '2024-12-31', '2025-02-28 08:00'], undefined, ['2024-12', '2025-02']],
    [['2/3/2025', '12/31/2024', ''], undefined, ['2024-12', '2025-02', '(empty)']],
    [['2/3/25', '31/12/24'], 'quarter', ['2024 Q4', '2025 Q1']],
    [['2.3.2025', '4.5.2025'], undefined, ['2025-03', '2025-05']],
    [
      ['"Sunday, January 05, 2025"', 'Mon 6 Jan 2025', 'Sun 1/12/2025', 'Mon 1/13/2025'],
      'week',
      ['2024-12-30', '2025-01-06', '2025-01-13'],
    ],
    [['05-Jan-25', '"January 6, 2025"', '12 Jan 2025'], 'week', ['2024-12-30', '2025-01-06']],
    [['01Mar2025', '16JAN2025:09:30:00', '02mar25'], 'day', ['2025-01-16', '2025-03-01', '2025-03-02']],
    [['20250116', '20250131', '20241201', ''], undefined, ['2024-12', '2025-01', '(empty)']],
    [['1/1/2025', '1/1/2024'], undefined, ['2024-01', '2025-01']],
    [['2024-03', '2025-11'], 'year', ['2024', '2025']],
  ])('cut the dates %j into periods', async (dates, period, names) => {
    expect(await namesOf('applied', dates, { period })).toEqual(names);
  });

  it('take no ids or amounts of eight digits for dates', async () => {
    const [ids, amounts] = [
      ['20250116', '20250117'],
      ['20000000', '20250116', '35000000'],
    ];
    expect(await namesOf('job_id', ids)).toEqual(ids);
    expect(await namesOf('budget', amounts)).toEqual(amounts);
  });

  it('ask which is the day, even where one of the two is always 1, and follow each answer', async () => {
    const dates = ['1/1/2025', '1/2/2025', '1/3/2025'];
    const { answers } = await namesOf('applied', dates).catch((error) => error);
    expect(await Promise.all(answers.map(({ settings }) => namesOf('applied', dates, settings)))).toEqual([
      ['2025-01'],
      ['2025-01', '2025-02', '2025-03'],
    ]);
    await expect(namesOf('applied', ['1/13/2025', '1/14/2025'], { dateOrder: 'day-first' })).rejects.toThrow(
      /is not one/,
    );
  });

  it('draw dates as a line in its band', async () => {
    const result = await audit(
      table(
        'applied',
        BERKELEY.map(([, ...n], at) => [`2025-0${at + 1}-15`, ...n]),
      ),
      { by: 'applied' },
    );
    const blocks = auditDocument(result).filter(
      (block) => block.kind === 'chart' && block.chart.kind === 'trend',
    );
    expect(toHtml('', blocks).match(/<circle/g)).toHaveLength(6);
  });

  it('refuse dates that could be read in two ways, or not at all', async () => {
    await expect(namesOf('applied', ['2/3/2025', '4/5/2025'])).rejects.toThrow(/month or its day first/);
    await expect(namesOf('applied', ['2025-01-05', '2025-01-06', '2025-02-30'])).rejects.toMatchObject({
      code: 'bad-date',
      place: { line: 10 },
    });
  });

  it('refuse a column with another role, a privatized one, and known shares', async () => {
    const content = table('dept', BERKELEY);
    for (const by of ['sex', 'decision', 'n'])
      await expect(audit(content, { by })).rejects.toMatchObject({ code: 'shared-role' });
    const privatized = { dept: { epsilon: 1 } };
    await expect(audit(content, { by: 'dept', group: 'sex', privatized })).rejects.toMatchObject({
      code: 'bad-strata',
    });
    await expect(audit(content, { by: 'dept', shares: { a: 0.5, b: 0.5 } })).rejects.toMatchObject({
      code: 'no-strata',
    });
  });

  it('by one protected column are those of the other, which stays audited', async () => {
    const result = await audit(table('race', BERKELEY), { by: 'sex' });
    expect([result.groupColumns[0].name, result.strata.each.length]).toEqual(['race', 2]);
    expect(result.strata.otherPairs).toHaveLength(4);
    expect(result.otherReadings.map(({ strata }) => strata)).toEqual([undefined]);
    expect(codesOf(result)).not.toContain('strata-binned');
  });
});
