import { describe, expect, it } from 'vitest';
import { recordsCsv, run } from '../support/jobs';

const audit = (rows, settings = {}) => run('audit', recordsCsv(rows), settings);
const offerOf = ({ questions }) => questions.find(({ about }) => about === 'controls');

/** Two in five women are set back by something, and one in five men. */
const people = (columns: (person) => object) =>
  Array.from({ length: 1400 }, (_, at) => {
    const isWoman = at % 2 === 1;
    const isBack = at % 5 < (isWoman ? 2 : 1);
    return { sex: isWoman ? 'female' : 'male', ...columns({ at, isWoman, isBack }) };
  });

describe('the controls that are offered for pay', () => {
  const staff = (more: (person) => object) =>
    people((person) => {
      const level = person.at % 3;
      const salary = (40_000 + 15_000 * level + 100 * (person.at % 37)) * (person.isBack ? 0.7 : 1);
      return { level: `L${level}`, ...more({ ...person, salary }), salary };
    });

  it.each(['FTE', 'Part-time', 'Weekly hours', 'shift'])(
    'hold %s, and then explain the gap',
    async (name) => {
      const rows = staff(({ isBack }) => ({ [name]: isBack ? 0.7 : 1 }));
      const raw = await audit(rows, { amount: 'salary' });
      expect([raw.verdict === 'within', raw.adjusted]).toEqual([false, undefined]);
      expect(offerOf(raw).candidates).toEqual(['level', name]);
      expect((await audit(rows, offerOf(raw).answers[0].options)).overall.isPass).toBe(true);
    },
  );

  it('hold no protected column, no stand-in, no other pay and nothing idle', async () => {
    const rows = staff(({ at, isWoman, isBack, salary }) => ({
      age: 30 + (at % 23) + 10 * Number(isBack),
      department: isWoman === at % 11 > 0 ? 'care' : 'yard',
      bonus: Math.round(salary / 100) + (at % 13) * 40,
      package: Math.round(salary * 1.1) + (at % 13) * 4000,
      thousands: Math.round(salary / 1000),
      shoes: at % 7,
    }));
    expect(offerOf(await audit(rows, { amount: 'salary' })).candidates).toEqual(['level']);
  });
});

describe('the controls that are offered for decisions', () => {
  const loans = (more: (person) => object = () => ({})) =>
    people((person) => {
      const isApproved = person.at % 7 < (person.isBack ? 1 : 6);
      return {
        credit_score: (person.isBack ? 600 : 700) + (person.at % 41),
        ...more({ ...person, isApproved }),
        action: isApproved ? 'Approved' : 'Denied',
      };
    });

  it('hold what the decision rests on, and not what follows from it', async () => {
    const rows = loans(({ isApproved, at }) => ({ letter: isApproved && at % 97 > 0 ? 'A' : 'B' }));
    const result = await audit(rows, { prediction: 'action' });
    expect([result.verdict, result.adjusted]).toEqual(['exceeds', undefined]);
    expect(offerOf(result)).toMatchObject({ candidates: ['credit_score'], isOffer: true });
  });

  it('pass over no usual column for a word among its numbers', async () => {
    const rows = loans(({ at }) => ({ dti: at % 29 === 0 ? 'Exempt' : 20 + (at % 31) }));
    expect(offerOf(await audit(rows)).candidates).toEqual(['credit_score', 'dti']);
  });

  it.each([{ criterion: 'impact-ratio' }, { tolerance: 0.3 }, { controls: ['credit_score'] }])(
    'are none with %o',
    async (settings) => expect(offerOf(await audit(loans(), settings))).toBeUndefined(),
  );
});

describe('groups that are one, written in several ways', () => {
  const noticeOf = ({ notices }) => notices.find(({ code }) => code === 'group-spellings');
  const table = (names) =>
    people(({ at }) => ({ sex: names[at % names.length], hired: at % 7 < 3 ? 'yes' : 'no', pay: at % 97 }));

  it.each([
    [['F', 'Female', 'M', 'Male', 'woman'], { prediction: 'hired' }, ['Female', 'Male']],
    [['F', 'Female', 'M', 'Male'], { amount: 'pay' }, ['Female', 'Male']],
    [['W', 'White', 'Non-white', 'Non white'], { prediction: 'hired' }, ['Non white', 'White']],
  ])('get a note, whose answer merges them: %j', async (names, settings, merged) => {
    const { answers } = noticeOf(await audit(table(names), settings));
    const result = await audit(table(names), { ...settings, ...answers[0].settings });
    expect((result.amounts ?? result).groups.map(({ name }) => name).sort()).toEqual(merged);
    expect(noticeOf(result)).toBeUndefined();
  });

  it('are not seen in groups that differ', async () => {
    const names = ['A', 'Asian', 'American Indian', 'F', 'X'];
    expect(noticeOf(await audit(table(names), { prediction: 'hired' }))).toBeUndefined();
  });
});
