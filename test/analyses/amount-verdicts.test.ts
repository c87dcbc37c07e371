import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { gapLine } from '../../src/analyses/lint/describe';
import { editorText } from '../../src/common/message';
import { caveatsOf, recordsCsv, run, runInParts } from '../support/jobs';

const audit = (rows, settings = {}) =>
  run('audit', recordsCsv(rows), { amount: 'pay', group: 'sex', ...settings });
const lint = (rows, settings) => run('lint', recordsCsv(rows), { amount: 'pay', ...settings });

/** Each sex and race has the same spread of pay, about a mean of 100 times `factor`. */
const people = (factor: (person) => number = () => 1, more: (person) => object = () => ({}), length = 1200) =>
  Array.from({ length }, (_, at) => {
    const person = { at, sex: ['male', 'female'][at % 2], race: ['White', 'Black', 'Asian'][at % 3] };
    const pay = (96 + 2 * (at % 5)) * factor(person);
    return { sex: person.sex, race: person.race, pay, ...more(person) };
  });
const forWomen = (factor) => (person) => (person.sex === 'female' ? factor : 1);
const barsOf = (result) =>
  auditDocument(result)
    .find(({ kind }) => kind === 'chart')
    .chart.bars.map(({ text }) => text);
const MEN = { reference: 'male' };

describe('an amount’s verdict', () => {
  it('is of the gap as a share of the higher mean, whichever is the reference', async () => {
    const rows = people(forWomen(0.9));
    const result = await audit(rows, MEN);
    expect(result).toMatchObject({ verdict: 'exceeds', overall: { isPass: false, amount: 'pay' } });
    expect(result.gap.estimate).toBeCloseTo(0.1, 12);
    expect(result.amounts.groups.find(({ name }) => name === 'female')).toMatchObject({
      median: { estimate: 90 },
      toReference: { mean: { estimate: expect.closeTo(-10) }, median: { estimate: -10 } },
    });
    expect(barsOf(result)).toEqual(['90.0 (-10.0%)', '100.0']);
    expect((await audit(rows, { reference: 'female' })).gap.estimate).toBeCloseTo(0.1, 12);
    expect((await audit(rows, { tolerance: 0.12 })).overall.isPass).toBe(true);
    expect((await audit(rows, { ...MEN, tolerance: 0.1 })).verdict).toBe('inconclusive');
  });

  it('holds between every two groups, and not only against the reference', async () => {
    const rows = people(({ race }) => ({ White: 1, Black: 0.96, Asian: 1.04 })[race]);
    const { verdict, amounts } = await audit(rows, { group: 'race', reference: 'White' });
    expect(verdict).toBe('exceeds');
    expect([amounts.named.group, amounts.named.other].sort()).toEqual(['Asian', 'Black']);
  });

  it('is that of the worst protected column, in the result, the headline and the CodeLens', async () => {
    const rows = people(({ race }) => (race === 'Black' ? 0.8 : 1));
    const result = await runInParts('audit', recordsCsv(rows), { amount: 'pay' });
    expect(result.overall).toMatchObject({ verdict: 'exceeds', columns: ['race'], gap: result.gap });
    expect(result.amounts.otherReadings).toMatchObject([{ columns: ['sex'], verdict: 'within' }]);
    const [banner] = auditDocument(result);
    expect(editorText(banner.title)).toMatch(/^On average, pay is 2\d\.0% \w+ for \w+ people than for/);
    const linted = await lint(rows);
    expect(gapLine(linted.audit)).toMatch(/^Gap 2\d\.0% \(.*\) · exceeds 5%$/);
    expect(linted.findings.map(({ code }) => code)).toContain('gap-exceeds');
  });

  it('is no pass while another column, which may be protected, has a gap', async () => {
    const isRed = ({ at }) => at % 7 < 3;
    const rows = people(
      (person) => (isRed(person) ? 0.8 : 1),
      (person) => ({ colour: isRed(person) ? 'red' : 'blue' }),
    );
    const open = await audit(rows, { group: undefined });
    expect([open.verdict, caveatsOf(open)]).toEqual(['inconclusive', ['gap-by-other-column']]);
    expect(open.questions[0].candidates).toEqual(['colour']);
    expect((await audit(rows)).overall.isPass).toBe(true);
  });

  it('is no pass while it is open which column is the amount', async () => {
    const rows = people(undefined, ({ at }) => ({ bonus: 100 + (at % 97) / 100 }));
    expect(caveatsOf(await audit(rows, { amount: undefined }))).toEqual(['question-open']);
  });

  it.each([
    ['group-untold', [...people(), { sex: 'other', race: 'White', pay: 10 }], {}],
    ['one-amount', people().map((row) => ({ ...row, pay: 7 })), {}],
    ['non-reporters-differ', people().map((row, at) => (at < 100 ? { ...row, sex: '', pay: 50 } : row)), {}],
    [
      'gap-in-stratum',
      people(({ sex, race }) => (sex === 'male' ? 1 : { White: 0.9, Black: 1.1, Asian: 1 }[race])),
      { by: 'race' },
    ],
  ])('is undone by %s', async (code, rows, settings) => {
    const result = await audit(rows, settings);
    expect([result.amounts.verdict, result.overall.isPass]).toEqual(['within', false]);
    expect(caveatsOf(result)).toEqual([code]);
  });

  it('is withheld where the amounts cancel, and given where all are negative', async () => {
    const centred = people().map((row) => ({ ...row, pay: row.pay - 99.5 }));
    expect(await audit(centred)).toMatchObject({
      verdict: 'inconclusive',
      gap: null,
      amounts: { hasPercent: false },
    });
    const debts = people(forWomen(0.9)).map((row) => ({ ...row, pay: -row.pay }));
    expect((await audit(debts, MEN)).amounts.named.percent.estimate).toBeCloseTo(0.1, 12);
  });
});

describe('a cut-off beside a label of amounts', () => {
  it('is refused, and no amount is taken for a class', async () => {
    const rows = people(undefined, ({ at }) => ({ worth: 90 + (at % 20) }));
    const settings = { amount: undefined, prediction: 'pay', threshold: 100, label: 'worth' };
    const error = await audit(rows, settings).catch((refusal) => refusal);
    expect(error).toMatchObject({ code: 'bad-threshold', answers: [{ settings: { unlabelled: true } }] });
  });
});

describe('an amount beside decisions', () => {
  const promoted = (isUnequal) => (person) => ({
    promoted: person.at % 14 < (isUnequal && person.sex === 'male' ? 12 : 6) ? 'yes' : 'no',
  });
  const [EVEN, UNEVEN] = [false, true].map(promoted);
  const NAMED = { prediction: 'promoted', tolerance: 0.08 };

  it('fails an audit whose decisions pass, and leaves their gap', async () => {
    const rows = people(forWomen(0.8), EVEN);
    const [alone, both] = await Promise.all([
      audit(rows, { ...NAMED, amount: undefined }),
      audit(rows, NAMED),
    ]);
    expect(alone.overall.isPass).toBe(true);
    expect(both).toMatchObject({ basis: 'groups', verdict: 'exceeds', gap: alone.gap });
    expect(gapLine((await lint(rows, { ...NAMED, group: 'sex' })).audit)).toMatch('the amount exceeds');
  });

  it('leads decisions that were only guessed, whose failure still counts', async () => {
    const result = await audit(people(undefined, UNEVEN));
    expect(result).toMatchObject({
      verdict: 'exceeds',
      overall: { amount: 'pay' },
      amounts: { verdict: 'within' },
      decisions: { prediction: 'promoted', verdict: 'exceeds' },
    });
    expect(result.criteria).toEqual(result.decisions.criteria);
  });

  it('keeps the decisions where the label is what the amount should have been', async () => {
    const rows = people(undefined, (person) => ({ ...UNEVEN(person), worth: 90.5 + (person.at % 20) }));
    const result = await audit(rows, { ...NAMED, label: 'worth' });
    expect(result).toMatchObject({ basis: 'groups', verdict: 'exceeds', amounts: { label: 'worth' } });
  });
});

describe('an amount among people who are alike', () => {
  /** A senior post pays twice as much. Two in three men have one, and one in three women. */
  const isSenior = ({ sex, race }) => (sex === 'male' ? race !== 'Asian' : race === 'White');
  const staff = (factor, more: (person) => object = () => ({})) =>
    people(
      (person) => (isSenior(person) ? 2 : 1) * forWomen(factor)(person),
      (person) => ({ level: isSenior(person) ? 'senior' : 'junior', ...more(person) }),
    );
  const ALIKE = { ...MEN, controls: ['level'] };

  it('is judged by the adjusted gap, in percent and in its unit', async () => {
    const { verdict, adjusted, gap } = await audit(staff(0.98), ALIKE);
    const [women] = adjusted.groups;
    expect([verdict, adjusted.reference, women.name]).toEqual(['within', 'male', 'female']);
    expect(women.percent.estimate).toBeCloseTo(-0.02, 9);
    expect(gap.estimate).toBeCloseTo(0.02, 9);
    // The gaps are 2 and 4, in levels of one size and one balance.
    expect(women.gap.estimate).toBeCloseTo(-3, 8);
    expect(women.raw.estimate).toBeCloseTo((0.98 * 400 - 500) / 3, 8);
    const linted = await lint(staff(0.9), { ...ALIKE, group: 'sex' });
    expect(gapLine(linted.audit)).toMatch(/^Adjusted gap 10.0% .* exceeds 5%$/);
  });

  it('has one verdict, headline and picture, whichever is the reference', async () => {
    const results = await Promise.all(
      ['male', 'female'].map((reference) => audit(staff(0.8), { ...ALIKE, reference, tolerance: 0.22 })),
    );
    const [first, second] = results.map((result) => auditDocument(result).slice(0, 2));
    expect(results.map(({ verdict }) => verdict)).toEqual(['within', 'within']);
    expect(results.map(({ adjusted }) => adjusted.groups[0].percent.estimate)).toEqual([
      expect.closeTo(-0.2),
      expect.closeTo(0.25),
    ]);
    expect(editorText(second[0].title)).toBe(editorText(first[0].title));
    expect(editorText(first[0].title)).toMatch('20.0% lower for women');
    // The geometric means stand as 0.8 to the cube root of 2.
    for (const result of results) expect(barsOf(result)).toEqual(['36.5%', '20.0%']);
  });

  it('gives a gap of next to nothing no direction, and no more digits than its interval has', async () => {
    const rows = staff(1.00001).map((row) => ({ ...row, pay: row.pay * 10_000 }));
    const blocks = auditDocument(await audit(rows, ALIKE));
    expect(editorText(blocks[0].title)).toMatch('pay is about the same for');
    expect(blocks.find(({ kind }) => kind === 'table').columns[1].decimals).toBe(0);
  });

  it('is no pass while a stratum has a gap', async () => {
    const unit = ({ at }) => ({ unit: at % 7 === 0 ? 'sales' : 'other' });
    const rows = people(
      (person) => (person.at % 7 === 0 ? forWomen(0.8)(person) : 1),
      (person) => ({ ...unit(person), level: 'ab'[Number(person.at % 11 > 4)] }),
    );
    expect((await audit(rows, ALIKE)).overall.isPass).toBe(true);
    const result = await audit(rows, { ...ALIKE, by: 'unit' });
    expect([result.verdict, caveatsOf(result)]).toEqual(['inconclusive', ['gap-in-stratum']]);
  });

  it('is the same from counts as from rows', async () => {
    const rows = staff(0.98);
    const [counted, listed] = await Promise.all([
      audit(
        rows.slice(0, 30).map((row) => ({ ...row, n: 40 })),
        { ...ALIKE, count: 'n' },
      ),
      audit(rows, ALIKE),
    ]);
    for (const end of ['estimate', 'low', 'high']) expect(counted.gap[end]).toBeCloseTo(listed.gap[end], 8);
  });

  it('leaves out nobody whose amount is 0', async () => {
    const rows = people(
      ({ sex, at }) => Number(sex === 'male' || at % 14 > 6),
      ({ at }) => ({ level: 'ab'[Number(at % 11 > 4)] }),
      1540,
    );
    const { verdict, adjusted } = await audit(rows, ALIKE);
    expect([verdict, adjusted.isOnLogs]).toEqual(['exceeds', false]);
    expect(adjusted.groups[0].percent.estimate).toBeCloseTo(-3 / 7, 6);
  });

  it('is no pass while a control stands in for the group', async () => {
    const team = ({ sex, at }) => ({ team: (sex === 'male') === at % 11 > 0 ? 'a' : 'b' });
    const result = await audit(staff(1, team), { ...MEN, controls: ['level', 'team'] });
    expect([result.amounts.verdict, result.verdict]).toEqual(['within', 'inconclusive']);
    expect(caveatsOf(result)).toContain('control-stands-in');
  });

  it('is no pass where the logarithm hides a gap at the top', async () => {
    const rows = people(
      ({ sex, at }) => (sex === 'male' && at % 77 === 0 ? 15 : 1),
      ({ at }) => ({ level: 'ab'[Number(at % 13 > 5)] }),
      9000,
    );
    const result = await audit(rows, { ...ALIKE, tolerance: 0.06 });
    expect([result.amounts.verdict, caveatsOf(result)]).toEqual(['within', ['gap-in-means']]);
  });

  it('is offered, by the columns that commonly explain pay', async () => {
    const { questions } = await audit(staff(1, ({ at }) => ({ 'pay grade': at % 4, shoes: at % 9 })));
    expect(questions).toMatchObject([{ about: 'controls', candidates: ['level'], isOffer: true }]);
  });
});
