import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { mapMessages } from '../../src/common/map-messages';
import { textOf } from '../../src/common/message';
import { seededRandom } from '../../src/common/random';
import { applyChange } from '../../src/options/changes';
import { toMarkdown } from '../../src/render/markdown';
import { Sharing } from '../../src/render/shared';
import { csv, runInParts } from '../support/jobs';

/** The level explains about 90% of pay, the score drives approval, and neither sex nor race adds anything. */
function staff(more: (person, random: () => number) => object = () => ({}), length = 2000) {
  const random = seededRandom(1);
  return Array.from({ length }, (_, at) => {
    const [sex, race] = ['FM'[at % 2], at % 3 ? 'White' : 'Black'];
    const level = Math.floor(random() * 8) + (race === 'White' ? 2 : 0);
    const pay = Math.round(40_000 * Math.exp(0.15 * level + 0.4 * random()));
    const score = Math.round(500 + 250 * random()) + (race === 'White' ? 50 : 0);
    const approved = random() < 1 / (1 + Math.exp((620 - score) / 25)) ? 'yes' : 'no';
    const person = { at, sex, race, level: `L${level}`, pay, score, approved };
    return { ...person, ...more(person, random) };
  });
}
const PAY = { amount: 'pay', protected: ['sex'], controls: ['level'] };
const LOANS = { prediction: 'approved', favourable: 'yes', protected: ['sex'], controls: ['score'] };
const KINDS = [
  ['an amount', PAY],
  ['a decision', { ...LOANS, unlabelled: true, tolerance: 0.1 }],
] as const;

function audit(rows, settings, given = {}) {
  const columns = Object.keys(rows[0]).filter((name) => name !== (settings.amount ? 'approved' : 'pay'));
  return runInParts(
    'audit',
    csv([columns, ...rows.map((row) => columns.map((name) => row[name]))]),
    settings,
    given,
  );
}
const stopping = ({ overall }) => overall.caveats.filter(({ effect }) => effect !== 'none');
const codesOf = (result) => stopping(result).map(({ code }) => code);
const answered = (settings, result, at = 0) =>
  applyChange(settings, stopping(result)[0].answers[at].settings);
const reportOf = (result) =>
  toMarkdown('', mapMessages(new Sharing(() => false).blocks(auditDocument(result)), textOf)).replaceAll(
    '\\',
    '',
  );

describe('a control that all but copies the outcome', () => {
  const [[, pay], [, loans]] = KINDS;
  const rate = (none) => (person, random) =>
    person.approved === 'yes' && random() < 0.85 ? 5 + random() : none;
  it.each([
    ['total pay', pay, (person, random) => Math.round(person.pay * (1.1 + 0.1 * random()))],
    ['pay over the level’s midpoint', pay, (person) => person.pay / 5e4 / Math.exp(0.15 * person.level[1])],
    ['a band of pay', pay, (person) => `band ${Math.floor(person.pay / 5000)}`],
    ['a rate that is blank for the denied', loans, rate('')],
    ['a rate that is 0 for them', loans, rate(0)],
    ['a reason', loans, ({ approved, at }) => (approved === 'no' && at % 5 ? 'ab'[Number(at % 7 < 3)] : '')],
  ])('stops a pass, until it is left out: %s', async (_, own, echo) => {
    const rows = staff((person, random) => ({ echo: echo(person, random) }));
    const settings = { ...own, controls: [...own.controls, 'echo'] };
    const result = await audit(rows, settings);
    expect([result.verdict, codesOf(result)[0], result.adjusted.leaks]).toEqual([
      'inconclusive',
      'control-leaks',
      ['echo'],
    ]);
    expect((await audit(rows, answered(settings, result))).verdict).toBe('within');
    expect((await audit(rows, answered(settings, result, 1))).adjusted.leaks).toEqual([]);
  });
});

describe.each(KINDS)('with controls, for %s', (_, own) => {
  const BOTH = { ...own, protected: ['sex', 'race'], floor: 0.5 };

  it.each([3, 12])(
    '%i people of a third group stop a pass, and leave the others’ figures',
    async (people) => {
      const rows = staff(({ at }) => (at < people ? { sex: 'X' } : {}));
      const result = await audit(rows, own);
      expect([result.verdict, codesOf(result)]).toEqual(['inconclusive', ['group-untold']]);
      expect(reportOf(result)).toMatch(
        /--compare F,M\).*Among people with the same.*as each control is added/s,
      );
    },
  );

  it('the advice for small groups in two columns works, as a flag and as a button', async () => {
    const rows = staff(({ at }) => ({
      race: at < 2 ? 'Other' : at % 5 < 2 ? 'Black' : 'White',
      ...(at > 1997 && { sex: 'X' }),
    }));
    const result = await audit(rows, BOTH);
    const report = reportOf(result);
    expect(report).toMatch(/Also looked at: .*, which is not a pass/);
    const compare = /--compare ([\w,]+)/.exec(report)![1].split(',');
    expect((await audit(rows, { ...BOTH, compare })).verdict).toBe('within');
    const half = { ...BOTH, compare: ['F', 'M'] };
    const again = await audit(rows, half);
    expect(/--compare ([\w,]+)/.exec(reportOf(again))![1].split(',').sort()).toEqual(compare.sort());
    expect((await audit(rows, answered(half, again))).verdict).toBe('within');
    await expect(audit(rows, { ...BOTH, compare: ['F', 'M', 'Whte'] })).rejects.toThrow(/no group "Whte"/);
  });

  it('the column whose raw gap they explain leads, and the other’s raw gap is stated', async () => {
    const rows = staff(({ at, race }) => ({ race: race === 'White' && at % 5 < 2 ? 'Asian' : race }), 4000);
    const result = await audit(rows, BOTH);
    expect(result.overall.columns).toEqual(['race']);
    expect(reportOf(result)).toMatch(
      /no controls.*"Black".*Also looked at: sex, with an adj.*With no controls.*"F"/s,
    );
  });

  it('the control that leaves many with nobody alike is named, and can be left out', async () => {
    const rows = staff(({ at }) => ({ title: at % 7 === 0 && at < 1800 ? `T${at % 98}` : 'clerk' }));
    const settings = { ...own, controls: ['title', ...own.controls] };
    const result = await audit(rows, settings);
    expect(reportOf(result)).toContain('mostly because of "title"');
    expect(answered(settings, result).controls).toEqual(own.controls);
  });

  it('only a subgroup’s own values count', async () => {
    const rows = staff(({ at }) => ({
      site: at < 400 ? 'north' : 'south',
      title: at < 400 ? `T${at % 5}` : `U${at}`,
      years: at < 400 ? at % 7 : at,
    }));
    const settings = { ...own, controls: [...own.controls, 'title', 'years'] };
    const [part, alone] = [
      await audit(rows, settings, { where: ['site=north'] }),
      await audit(rows.slice(0, 400), settings),
    ];
    for (const end of ['estimate', 'high']) expect(part.gap[end]).toBeCloseTo(alone.gap[end], 6);
  });

  it('a report lists them all before its first table of groups', async () => {
    const rows = staff((_, random) =>
      Object.fromEntries([...'abcd'].map((name) => [name, Number(random() < 0.5)])),
    );
    const report = reportOf(await audit(rows, { ...own, controls: [...own.controls, ...'abcd'] }));
    expect(report.split('| Group')[0]).toContain(`The controls are ${own.controls[0]}, a, b, c and d.`);
  });
});
