import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { nextStep, Player } from '../../src/collect/next-step';
import { ROOT } from '../support/data';
import { filledIn } from '../support/form';

const TEXT = readFileSync(join(ROOT, 'test/fixtures/questionnaire-1/loans.questionnaire.json'), 'utf8');
const FORM = JSON.parse(TEXT);
const logistic = (score) => 1 / (1 + Math.exp(-score));

/** Those that `nextStep` keeps back where an answer is unknown. */
function chancesOf(form, person) {
  const player = new Player(form);
  return player.play((at) => player.readers[at](person[form.questions[at].column]).value).chances;
}

describe('nextStep, on a questionnaire of version 1', () => {
  it('gives each question with its choices or range, and then the decision', () => {
    const progress = (asked) => ({ asked, of: 4, unknown: [] });
    expect(
      [{}, { job: 'nurse' }, { job: 'nurse', income: 50_000 }].map((own) => nextStep(FORM, own)),
    ).toEqual([
      { ask: 'job', kind: 'choice', choices: ['Café owner', 'none', 'nurse'], ...progress(0) },
      { ask: 'income', kind: 'number', range: { low: 0, high: 90_000 }, unit: '€', ...progress(1) },
      { decision: 'yes', chance: 0.95, ...progress(2) },
    ]);
  });

  it('leaves the rest to the mean of the models, and passes over a question that no longer matters', () => {
    const { step, asked } = filledIn(FORM, { job: 'nurse', income: 30_000, age: 20, constructor: '2' });
    expect(asked).toEqual(['job', 'income', 'constructor']);
    expect(step).toMatchObject({ decision: 'yes', asked: 3 });
    expect(step.chance).toBeCloseTo((logistic(3) + logistic(1)) / 2, 12);
  });

  it('reads no answer before it has asked for it', () => {
    expect(nextStep(FORM, { income: 60_000, age: 'x' })).toEqual(nextStep(FORM, {}));
    expect(nextStep(FORM, { job: 'none', income: 'x' })).toEqual(nextStep(FORM, { job: 'none' }));
  });

  it.each([
    ['job', 'Café owner', [' CAFE\u0301 OWNER ', 'Ｃａｆé owner']],
    ['job', 'nurse', ['Midwife']],
    ['job', '', [' ', null, NaN, 'Refused']],
    ['income', 50_000, ['50000', ' 50.000 ', '50 000,00 €', '50000.0', '5e4', '５００００']],
    ['income', '', ['n/a', '?', NaN, -999, '-999,0']],
    ['age', '<30', [29.5, '29']],
    ['age', '>=30', [30, '71']],
    ['constructor', '2', [2, '2.0', '+2']],
  ])('reads %s "%s" in any spelling', (column, plain, spellings) => {
    const person = { job: 'Café owner', income: 30_000, age: 40, constructor: '1' };
    const expected = filledIn(FORM, { ...person, [column]: plain });
    expect(expected.asked).toContain(column);
    for (const spelling of spellings)
      expect(filledIn(FORM, { ...person, [column]: spelling })).toEqual(expected);
  });

  it('decides after skips and values that it never saw, and names those', () => {
    const skipped = filledIn(FORM, { job: '', income: '', constructor: '' }).step;
    expect(skipped).toMatchObject({ decision: 'no', asked: 3, unknown: [] });
    expect(skipped.chance).toBeCloseTo(1 - (logistic(-1) + 0.5) / 2, 12);
    for (const income of ['plenty', '$60000', Infinity]) {
      const person = { job: 'toString', income, age: 0, constructor: 7 };
      const { step } = filledIn(FORM, person);
      expect(step.unknown).toEqual(['job', 'income', 'age', 'constructor']);
      expect(chancesOf(FORM, person)[1]).toBeCloseTo((logistic(-1) + logistic(1)) / 2, 12);
      expect(step).not.toHaveProperty('chance');
    }
  });

  it('takes a checkbox’s answer as its text', () => {
    const form = {
      ...FORM,
      questions: FORM.questions.with(0, { ...FORM.questions[0], choices: ['True', 'False', 'nurse'] }),
    };
    expect(nextStep(form, { job: false })).toEqual(nextStep(form, { job: 'False' }));
  });

  it('gives a skip that the table never had a share of each side, and names it', () => {
    const form = {
      ...FORM,
      questions: [
        { column: 'car', kind: 'choice', choices: ['no', 'yes'], needsAnswer: true },
        { column: 'pay', kind: 'number', range: { low: 0, high: 9 }, needsAnswer: true },
      ],
      kept: 0,
      rules: [],
      models: [{ base: [0], trees: [[0, [1], [1, 5, -8, 4, 0.25], 2, 0.6]] }],
    };
    const scoreOf = (car, pay) => {
      const [no, yes] = chancesOf(form, { car, pay });
      return Math.log(yes / no);
    };
    expect(scoreOf('yes', 1)).toBeCloseTo(-8, 9);
    expect(scoreOf('yes', '')).toBeCloseTo(0.25 * -8 + 0.75 * 4, 9);
    expect(scoreOf('', 7)).toBeCloseTo(0.6 * 4 + 0.4 * 2, 9);
    expect(scoreOf('lorry', '')).toBeCloseTo(0.6 * 1 + 0.4 * 2, 9);
    expect(nextStep(form, { car: '', pay: 'n/a' })).toEqual({
      decision: 'yes',
      asked: 2,
      of: 2,
      unknown: ['car', 'pay'],
    });
  });

  it('keeps letter case apart where the table did, and asks everyone what must be kept', () => {
    expect(nextStep({ ...FORM, caseSensitive: true }, { job: 'NONE' }).unknown).toEqual(['job']);
    expect(filledIn({ ...FORM, kept: 2 }, { job: 'none', income: 1 }).asked).toEqual(['job', 'income']);
  });

  it('throws at what is no questionnaire, is newer, or is no answer', () => {
    for (const other of [null, undefined, TEXT, {}])
      expect(() => nextStep(other, {})).toThrow('no questionnaire');
    expect(() => nextStep({ ...FORM, version: 2 }, {})).toThrow('newer release');
    for (const answers of [undefined, new Map(), new FormData()])
      expect(() => nextStep(FORM, answers)).toThrow('as an object');
    expect(() => nextStep(FORM, { job: ['none'] })).toThrow('a text or a number');
    expect(() => nextStep({ ...FORM, models: [] }, {})).toThrow('damaged, in "rules"');
  });

  it('throws at a rule whose chances do not add up to 1', () => {
    const rules = [{ when: [], chances: [0, 0] }];
    expect(() => nextStep({ ...FORM, rules }, {})).toThrow('damaged, in "rules"');
  });

  it('throws wherever a part that decides is of the wrong kind, even one that these answers do not reach', () => {
    const pathsIn = (value, path) => [
      path,
      ...(value && typeof value === 'object'
        ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))
        : []),
    ];
    const keys = ['version', 'classes', 'caseSensitive', 'questions', 'kept', 'rules', 'models'];
    const paths = keys.flatMap((key) => pathsIn(FORM[key], [key]));
    expect(paths.length).toBeGreaterThan(100);
    for (const path of paths) {
      for (const damage of [{}, [[{}]]]) {
        const file = JSON.parse(TEXT);
        path.slice(0, -1).reduce((part, key) => part[key], file)[path.at(-1)] = damage;
        expect(() => nextStep(file, { job: 'none' }), path.join('.')).toThrow('is damaged');
      }
    }
  });
});
