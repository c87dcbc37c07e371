import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { filingRecords } from '../../src/analyses/audit/standards/records';
import { seededRandom } from '../../src/common/random';
import { Sharing } from '../../src/render/shared';
import { toTerminal } from '../../src/render/terminal';
import { auditRatio } from '../../src/stats/rates/ratio';
import { channel, expectNear, OPTIONS, sample } from '../stats/support';
import { workspace } from '../support/cli';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { csv, run, unwrapped } from '../support/jobs';

const RULES = ['eeoc', 'll144'];
const audit = (content, settings) => run('audit', content, { count: 'n', ...settings });
const page = (result) => unwrapped(auditDocument(result));
const rowOf = ({ rows }, wanted) => rows.find(({ name }) => name === wanted);
const countsOf = ({ rows }) => Object.fromEntries(rows.map((row) => [row.name, [row.people, row.selected]]));

/** The categories, then how many applied and how many were selected. Half of each are women. */
const table = (columns: string[], cells) =>
  csv([
    ['sex', ...columns, 'selected', 'n'],
    ...cells.flatMap((cell) => {
      const [people, selected] = cell.slice(-2);
      return ['F', 'M'].flatMap((sex, at) => {
        const half = (count) => Math.floor((count + at) / 2);
        return [
          [sex, ...cell.slice(0, -2), 'yes', half(selected)],
          [sex, ...cell.slice(0, -2), 'no', half(people - selected)],
        ];
      });
    }),
  ]);

describe.each(RULES)('the categories of %s', (standard) => {
  const hidden = (race, origin, yes, no) =>
    table(
      [race, origin],
      [
        ['White', no, 20_000, 10_000],
        ['White', yes, 16_000, 5600],
        ['Black', no, 16_000, 7200],
        ['Black', yes, 400, 140],
      ],
    );
  const BY_RULE = { Black: [16_000, 7200], 'Hispanic or Latino': [16_400, 5740], White: [20_000, 10_000] };
  const expectByRule = ({ tables, overall }) => {
    expect([tables.length, countsOf(tables[1])]).toEqual([standard === 'eeoc' ? 2 : 3, BY_RULE]);
    expect(overall.verdict).toBe('exceeds');
    expectNear([overall.ratio.estimate], [0.35 / 0.5]);
  };

  it.each([
    ['race', 'ethnicity', 'Hispanic or Latino', 'Not Hispanic or Latino'],
    ['Applicant Race', 'is_latino', 'Y', 'N'],
    ['background', 'HISP', 1, 0],
    ['race', 'origin', 'hispanic', 'non_hispanic'],
    ['race', 'Hispanic/Latino?', 'X', ''],
    ['race', 'ethnic group', 'H', 'NH'],
    ['race', 'ethnicity', 'Yes: Mexican', 'No: not of Spanish/Hispanic origin'],
    ['race', 'ethnicity', 'Latinx', 'Other'],
  ])('count Hispanic people as such, by %s and %s: %s or %s', async (...spelling) => {
    expectByRule(await audit(hidden(...spelling), { standard }));
  });

  it.each([
    { group: ['sex', 'race', 'ethnicity'] },
    { protected: ['ethnicity', 'sex', 'race'] },
    { protected: ['sex', 'race'] },
    ...(standard === 'll144' ? [{ group: ['sex', 'ethnicity'] }, { group: ['race', 'ethnicity'] }] : []),
    { group: ['sex'], protected: ['race', 'ethnicity'] },
  ])('do so where the columns are named: %j', async (named) => {
    expectByRule(await audit(hidden('race', 'ethnicity', 'Hispanic', 'NonHispanic'), { standard, ...named }));
  });

  it('give no pass where the origin is in codes, and follow a recoding of them', async () => {
    const content = hidden('race', 'ethnicity', 1, 2);
    const apart = await audit(content, { standard, protected: ['sex', 'race'] });
    expect(page(apart)).toMatch(/"race" cannot be made one with "ethnicity"/);
    expect([apart.ratio.verdict, apart.overall.verdict]).toEqual(['within', 'inconclusive']);
    const columns = { ethnicity: { recode: { Hispanic: [1], 'Not Hispanic': [2] } } };
    expectByRule(await audit(content, { standard, columns }));
  });

  it('make one of several races, and one of all who are Hispanic', async () => {
    const cells = [
      ['White', 100, 50],
      ['Asian', 100, 40],
      ['White; Not Hispanic', 10, 4],
      ['Asian; White', 20, 2],
      ['White | Black', 20, 4],
      ['Two or More', 20, 6],
      ['Hispanic', 40, 10],
      ['White; Hispanic', 20, 8],
      ['Black Hispanic', 10, 2],
      ['Black (not Hispanic)', 30, 12],
    ];
    const { tables } = await audit(table(['race'], cells), { standard });
    expect(countsOf(tables[1])).toEqual({
      Asian: [100, 40],
      'Black (not Hispanic)': [30, 12],
      Hispanic: [70, 20],
      'Two or More': [60, 12],
      White: [110, 54],
    });
  });
});

const races = (...cells) => table(['race'], cells);
const HANDFUL = races(['White', 1200, 900], ['Black', 400, 200], ['Asian', 300, 165], ['Pacific', 6, 6]);

describe('the highest sizeable category', () => {
  it('has the tests that SciPy gives, beside those against a handful', async () => {
    const result = await audit(HANDFUL, { standard: 'eeoc' });
    const [black, { highest, sizeable }] = [rowOf(result.tables[1], 'Black'), result.tables[1]];
    expect([highest, sizeable, result.standard.sizeableFrom]).toEqual(['Pacific', 'White', 39]);
    const { ratio, p, sd, shortfall } = black.toSizeable;
    expectNear(
      [ratio, p / 9.548543770906954e-20, sd, shortfall],
      [0.5 / 0.75, 1, 9.341987, (400 * 1100) / 1600 - 200],
    );
    expectNear([black.ratio, black.p], [0.5, 0.030202]);
    expect(page(result)).toMatch(
      /Black people were 0.67 times .* as likely as White people.*against "White", the highest sizeable.*against "Pacific", the highest/,
    );
  });

  it.each(RULES)('gives the verdict of %s', async (standard) => {
    const beside = (...cell) =>
      audit(races(['White', 8000, 2400], ['Black', 6000, 1740], cell), { standard });
    const lucky = await beside('Pacific', 6, 6);
    expect(lucky.overall.isPass).toBe(true);
    expectNear([lucky.ratio.estimate, lucky.overall.ratio.estimate], [0.29 / 0.3, 0.29 / 0.3]);
    // Too many to be lucky; a sizeable minority under 2%; and a few who are worse off.
    const others = [
      await beside('Pacific', 60, 54),
      await beside('Pacific', 200, 180),
      await beside('Pacific', 90, 2),
    ];
    expect(others.map(({ verdict }) => verdict)).toEqual(['inconclusive', 'exceeds', 'exceeds']);
    expect(page(others[0])).toMatch(/Not a pass.*a ratio to "Pacific" is clearly under 0.8/);
  });

  it('is of any size where none is sizeable', async () => {
    const { tables, ratio } = await audit(races(['White', 8, 6], ['Black', 8, 2]), { standard: 'eeoc' });
    expect([tables[1].sizeable, ratio.estimate]).toEqual(['White', 1 / 3]);
  });

  it('leads where the groups are estimated', async () => {
    const cells = [
      [1, 0, 0, 8000, 2400],
      [0, 1, 0, 6000, 1200],
      [0.5, 0.5, 0, 2000, 500],
      [0, 0, 1, 12, 12],
    ];
    const groupProbabilities = ['white', 'black', 'other'];
    const result = await audit(table(groupProbabilities, cells), { standard: 'eeoc', groupProbabilities });
    const estimated = result.tables.find(({ isEstimated }) => isEstimated);
    expect([estimated.highest, estimated.sizeable]).toEqual(['other', 'white']);
    expectNear([rowOf(estimated, 'black').toSizeable.ratio, result.overall.ratio.estimate], [2 / 3, 2 / 3]);
  });

  it('is shared alike, whether or not a rare category has the highest rate', async () => {
    const shared = async (selected) => {
      const content = races(['White', 1200, 900], ['Black', 400, 200], ['Pacific', 2, selected]);
      const result = await audit(content, { standard: 'eeoc', protected: ['race'], reference: 'Black' });
      const blocks = new Sharing(({ name }) => name === 'Pacific').blocks(auditDocument(result));
      return [toTerminal(blocks), filingRecords(result)];
    };
    const [none, all] = [await shared(0), await shared(2)];
    expect(all).toEqual(none);
    expect(all[0]).toMatch(/against "White", the highest sizeable/);
    expect(all[0]).toMatch(/Selection rate +Impact ratio\n[^]*Black +400 +200 +50.0% +0.667\n/);
    const [header, black] = all[1];
    expect(Number(black[header.indexOf('Impact ratio')])).toBeCloseTo(2 / 3);
  });
});

describe('a reference', () => {
  it.each(RULES)('stands beside the verdict of %s, and does not undo it', async (standard) => {
    const result = await audit(HANDFUL, { standard, reference: 'asian' });
    expect(result.tables.slice(0, 2).map(({ reference }) => reference)).toEqual([undefined, 'Asian']);
    const { ratio, ratioInterval, p } = rowOf(result.tables[1], 'Black').toReference;
    expectNear([ratio, p], [0.5 / 0.55, 0.194665]);
    // statsmodels' score interval, which is another method.
    expectNear([ratioInterval.low, ratioInterval.high], [0.789546, 1.048902], 0.002);
    expect(result.overall).toEqual((await audit(HANDFUL, { standard })).overall);
    expect(page(result)).toMatch(
      /against "Asian", the reference, with 95% intervals.*Black 0.909 \(0.7\d+ to 1.0\d+\)/,
    );
    const [titles, ...records] = filingRecords(result);
    const black = records.find((record) => record[1] === 'Black');
    expectNear([Number(black[titles.indexOf('Reference: Impact ratio, low')])], [ratioInterval.low]);
  });

  it('may be given for each table, and is refused if no table has it', async () => {
    const referencesOf = async (settings) =>
      (await audit(HANDFUL, { standard: 'll144', ...settings })).tables.map(({ reference }) => reference);
    const both = ['F', 'Asian', 'F & Asian'];
    expect(await referencesOf({ reference: 'Asian,F' })).toEqual(both);
    expect(
      await referencesOf({ columns: { sex: { reference: 'F' }, race: { reference: 'Asian' } } }),
    ).toEqual(both);
    for (const reference of ['Martian', 'F,Martian', 'Asian,Black'])
      await expect(referencesOf({ reference })).rejects.toMatchObject({ code: 'unknown-group' });
  });

  it.each([
    [600, Infinity],
    [20_000, 2],
  ])('has intervals that cover, as the verdict’s does, among %d people at ε = %d', (people, epsilon) => {
    const random = seededRandom(5);
    const isPlain = epsilon === Infinity;
    const shares = isPlain ? [0.6, 0.25, 0.14, 0.01] : [0.6, 0.25, 0.15];
    const rates = [0.5, 0.35, 0.45, 0.5].slice(0, shares.length);
    const options = { ...OPTIONS, reference: 2, floor: 0.8, leastSize: 12 };
    const through = channel(shares.length, epsilon);
    const draws = Array.from({ length: 1000 }, () =>
      auditRatio(sample(people, [shares], [rates], through, random), options),
    );
    for (const group of [0, 1]) {
      const [intervals, truth] = [draws.map(({ toReference }) => toReference[group]), rates[group] / 0.45];
      expect(coverageOf(intervals, truth)).toBeGreaterThan(0.93);
      expect(relativeWidth(intervals, truth)).toBeLessThan(WIDEST);
    }
    expect(coverageOf(draws, 0.7)).toBeGreaterThan(0.95);
  });
});

describe('a stage of a funnel', () => {
  /** How many got no further than each step. The offer is blank for those who had no interview. */
  const FUNNEL = csv([
    ['sex', 'race', 'Passed screen', 'Interviewed', 'Offered', 'remote', 'n'],
    ...[
      ['F', 'White', 2000, 600, 280, 120],
      ['M', 'White', 2000, 600, 240, 160],
      ['F', 'Asian', 40, 0, 14, 6],
      ['M', 'Asian', 40, 0, 12, 8],
      ['M', 'Pacific', 200, 0, 0, 0],
    ].flatMap(([sex, race, ...stopped]) =>
      ['No,No,', 'Yes,No,', 'Yes,Yes,No', 'Yes,Yes,Yes'].flatMap((steps, at) =>
        ['yes', 'no'].map((remote) => [sex, race, ...steps.split(','), remote, stopped[at] / 2]),
      ),
    ),
  ]);

  it('is offered with its flags, and stated on the page, in the CSV and in the JSON', () => {
    const { cli, json, path } = workspace({ 'funnel.csv': FUNNEL });
    const command = ['audit', 'funnel.csv', '--count', 'n', '--standard', 'll144'];
    const { stdout } = cli(...command);
    expect(stdout).toContain(
      "From the start to Passed screen (--prediction 'Passed screen' --favourable Yes)",
    );
    const flags = /From Interviewed to Offered \((.*)\)/.exec(stdout)[1].split(' ');
    const files = ['--out', 'stage.csv', '--report', 'stage.md', '--distribution-date', '1 May 2024'];
    const { standard, tables } = json(...command, ...flags, ...files);
    expect(standard).toMatchObject({
      people: 840,
      where: 'Interviewed is "Yes"',
      distributionDate: '1 May 2024',
    });
    expectNear([rowOf(tables[0], 'F').ratio], [0.3 / 0.4]);
    expect(stdout).toMatch(/came into use +\(to be filled in\)/);
    expect(readFileSync(path('stage.md'), 'utf8')).toMatch(
      /came into use.*1 May 2024.*for whom.*Interviewed is "Yes"/s,
    );
    expect(readFileSync(path('stage.csv'), 'utf8')).toMatch(
      /,Only those for whom\r?\nsex,F,no,420,126,.*,"Interviewed is ""Yes"""/,
    );
  });

  it('has its own categories, its own 2%, and no word of the others’ blanks', async () => {
    const settings = { standard: 'll144', favourable: 'Yes' };
    const first = await audit(FUNNEL, { ...settings, prediction: 'Passed screen' });
    const last = await audit(FUNNEL, { ...settings, where: { Interviewed: 'Yes' } });
    expect([first, last].map(({ tables }) => rowOf(tables[1], 'Asian').under2Percent)).toEqual([true, false]);
    expect(countsOf(last.tables[1])).toEqual({ Asian: [40, 14], White: [800, 280] });
    expect(page(last)).not.toMatch(/Left out|overstated|Stages/);
    const nobody = audit(FUNNEL, { ...settings, where: { Interviewed: 'No', Offered: 'Yes' } });
    await expect(nobody).rejects.toMatchObject({ code: 'bad-subgroup' });
  });

  it('has its own median', async () => {
    const rows = Array.from({ length: 20 }, (_, at) => [
      'FM'[at % 2],
      ['White', 'Asian'][Number(at % 4 > 1)],
      at + 1,
      at < 12 ? 1 : 2,
      1,
    ]);
    const content = csv([['sex', 'race', 'score', 'round', 'n'], ...rows]);
    const { standard, tables } = await audit(content, { standard: 'll144', where: { round: 2 } });
    expect([standard.median, countsOf(tables[0])]).toEqual([16.5, { F: [4, 2], M: [4, 2] }]);
  });
});

describe('one column of stages', () => {
  const STAGES = csv([
    ['sex', 'race', 'Stage', 'n'],
    ...['Black', 'White'].flatMap((race) =>
      Object.entries({ F: [2000, 600, 200, 200], M: [1000, 1000, 500, 500] }).flatMap(([sex, people]) =>
        ['Review', 'Interview', 'Offer', 'Hired'].map((stage, at) => [sex, race, stage, people[at]]),
      ),
    ),
  ]);
  const settings = { count: 'n', standard: 'll144', prediction: 'Stage' };

  it('leads with no finding on a class that nobody said is wanted', async () => {
    const result = await audit(STAGES, settings);
    expect(result.tables).toHaveLength(12);
    expect(page(result)).toContain('Nothing says which value of "Stage" people want');
    expect(page(result)).not.toContain('as likely');
    expect(page(await audit(STAGES, { ...settings, favourable: 'Offer' }))).toContain('as likely');
  });

  it('files a later stage, by several values of the column', async () => {
    const where = ['Stage=Interview', 'Stage=Offer', 'Stage=Hired'];
    const later = { ...settings, predicted: ['Offer', 'Hired'], favourable: 'Offer' };
    const { tables, standard } = await run('audit', STAGES, later, { where });
    expect(countsOf(tables[0])).toEqual({ F: [2000, 800], M: [4000, 2000] });
    expect(standard.where).toBe('Stage is "Interview" or "Offer" or "Hired"');
  });
});

describe('a filing', () => {
  const content = table(
    ['race'],
    [
      ['Black', 1000, 400],
      ['White', 1000, 500],
    ],
  );

  it('keeps every protected column beside a saved group, and not beside one that is given', async () => {
    const saved = { count: 'n', standard: 'eeoc' };
    const columnsOf = ({ tables }) => tables.flatMap(({ columns }) => columns);
    expect(columnsOf(await audit(content, { ...saved, group: ['race'] }))).toEqual(['race', 'sex']);
    expect(columnsOf(await run('audit', content, saved, { group: ['race'] }))).toEqual(['race']);
  });

  it('says why a table’s interval is not the headline’s, and no guess at what is positive', async () => {
    const text = page(await audit(content, { standard: 'll144', reference: 'M,White' }));
    expect(text).toContain('An interval in a table is for that ratio alone');
    expect(text).not.toContain('That is a guess');
  });

  it('blames the reference that is misspelt', async () => {
    await expect(audit(content, { standard: 'll144', reference: 'M,Whte' })).rejects.toThrow(
      'no group "Whte"',
    );
  });

  it.each(['2031-13-45', '2026-02-29', '31/31/2026', 'February 30, 2026'])('refuses %s', async (date) => {
    for (const key of ['auditDate', 'distributionDate'])
      await expect(audit(content, { standard: 'eeoc', [key]: date })).rejects.toThrow('no such date');
  });

  it.each(['2028-02-29', '1/31/2026', '31.1.26', '5 May 2026', 'Spring 2026', 'May-June 2026'])(
    'takes %s',
    async (auditDate) => {
      expect((await audit(content, { standard: 'eeoc', auditDate })).standard.auditDate).toBe(auditDate);
    },
  );
});
