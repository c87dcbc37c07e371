import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { summarizePolicies } from '../../src/analyses/ways-out/describe-policies';
import { seededRandom } from '../../src/common/random';
import { range } from '../models/support';
import { workspace } from '../support/cli';
import { dataFile, hasData, sampleFile } from '../support/data';
import { filledIn } from '../support/form';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { codesOf, frameOf, recordsOf, run } from '../support/jobs';

const tableOf = (people) =>
  [Object.keys(people[0]), ...people.map(Object.values)].map((cells) => `${cells.join(';')}\n`).join('');
const meanOf = (items, figureOf) =>
  items.reduce((total, item) => total + Number(figureOf(item)), 0) / items.length;

async function peopleIn(content) {
  const [names, ...rows] = await recordsOf(frameOf(content));
  return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
}

/** With every way of writing a cell that the settings below, or the reader itself, make sense of. */
function applicants(count, outcomes, seed = 1) {
  const random = seededRandom(seed);
  const pick = (...values) => values[Math.floor(random() * values.length)];
  return range(count).map(() => {
    const [job, age] = [
      pick('none', 'None', 'nurse', 'midwife', 'smith', 'refused', ''),
      18 + pick(...range(50)),
    ];
    const pay = random() < 0.1 ? -999 : Math.round(1e4 * random()) / 100;
    const merit = (/nurse|midwife/.test(job) ? 0.7 : job === 'smith' ? 0.3 : 0) + Math.max(0, pay) / 100;
    const score = (merit + (age >= 40 ? 0.5 : 0) + 0.4 * random()) / 2.6;
    const outcome = outcomes[Math.floor(score * outcomes.length)];
    return { sex: pick('female', 'male'), job, pay: `${pay}`.replace('.', ','), age, outcome };
  });
}

const SETTINGS = {
  label: 'outcome',
  missing: ['refused', -999],
  columns: { job: { recode: { nurse: ['midwife'] } }, age: { bins: [30, 40] } },
};

describe('the questionnaire', () => {
  it.each([
    ['two classes by rules', ['yes', 'no'], 0.05, false],
    ['two classes by models', ['yes', 'no'], 0.001, true],
    ['three classes by models', ['low', 'middle', 'high'], 0.001, true],
  ])(
    'gives in a form its stated figures, and what predict and audit see: %s',
    async (_, outcomes, maxLoss, hasModels) => {
      const { path } = workspace();
      const people = applicants(1300, outcomes);
      const [table, settings, model] = [tableOf(people), { ...SETTINGS, maxLoss }, path('form.json')];
      await run('exportQuestionnaire', table, settings, { out: model });
      await run('exportQuestions', table, settings, { out: path('asks.csv') });
      const form = JSON.parse(readFileSync(model, 'utf8'));
      expect(form.models.length > 0).toBe(hasModels);
      expect(form.questions.map(({ column }) => column).sort()).toEqual(['age', 'job', 'pay']);

      const filled = people.map((person) => ({ ...person, ...filledIn(form, person) }));
      const asks = await peopleIn({ path: path('asks.csv') });
      const held = filled.filter((_, at) => asks[at].held_out === '1');
      const { measured } = form;
      expect([measured.method, measured.people, measured.groups.length]).toEqual([
        'held-out',
        held.length,
        2,
      ]);
      for (const { group, accuracy, asked } of [measured, ...measured.groups]) {
        const some = held.filter(({ sex }) => sex === (group ?? sex));
        expect(accuracy.estimate).toBeCloseTo(
          meanOf(some, ({ step, outcome }) => step.decision === outcome),
          3,
        );
        expect(Math.abs(asked - meanOf(some, ({ step }) => step.asked))).toBeLessThan(0.0051);
      }
      expect(measured.accuracy.low).toBeGreaterThan(0.8);

      // The file alone says how the cells are read.
      await run('predict', table, { label: 'outcome' }, { model, out: path('decided.csv') });
      const decided = await peopleIn({ path: path('decided.csv') });
      expect(decided.map(({ prediction }) => prediction)).toEqual(filled.map(({ step }) => step.decision));
      const written = tableOf(people.map((person, at) => ({ ...person, decided: filled[at].step.decision })));
      const asking = { label: 'outcome', group: 'sex', ...(outcomes.length === 2 && { positive: 'yes' }) };
      const { gap } = await run('audit', table, asking, { model });
      expect(gap.estimate).toBeGreaterThan(0);
      expect(gap).toEqual((await run('audit', written, { ...asking, prediction: 'decided' })).gap);
    },
  );

  it.each([
    ['rules', 0.05, false],
    ['models', 0, true],
  ])(
    'offers the two numbers of a column as choices, and decides by them: %s',
    async (_, maxLoss, hasModels) => {
      const random = seededRandom(3);
      const pick = (...values) => values[Math.floor(random() * values.length)];
      const people = range(1300).map(() => {
        const [owns, term, pay] = [pick(0, 1, 1, 'NA', ''), pick(36, 60), Math.round(100 * random())];
        const merit = (owns === 1 ? 0 : owns === 0 ? 1 : 0.7) + (term === 36 ? 0.6 : 0) + pay / 80;
        return { owns, term, pay, outcome: merit + 0.3 * random() > 1.5 ? 'yes' : 'no' };
      });
      const { questionnaire } = await run('questionnaire', tableOf(people), { label: 'outcome', maxLoss });
      expect(questionnaire.models.length > 0).toBe(hasModels);
      expect(questionnaire.questions.toSorted((a, b) => a.column.localeCompare(b.column))).toMatchObject([
        { column: 'owns', kind: 'choice', choices: ['0', '1'] },
        { column: 'pay', kind: 'number' },
        { column: 'term', kind: 'choice', choices: ['36', '60'] },
      ]);
      for (const owns of [0, 1, 'NA', '']) {
        const some = people.filter((person) => person.owns === owns);
        const steps = some.map((person) => filledIn(questionnaire, person).step);
        expect(steps.flatMap(({ unknown }) => unknown)).toEqual([]);
        const right = some.filter(({ outcome }, at) => steps[at].decision === outcome);
        expect(right.length / some.length).toBeGreaterThan(0.85);
      }
    },
  );

  it.each([0.001, 0.03])(
    'holds nothing that under five people share, and no rule for a handful: loss %d',
    async (maxLoss) => {
      const people = applicants(1300, ['no', 'yes']);
      for (const at of range(4))
        Object.assign(people[at], { job: 'Xylo', sex: 'Xylo', outcome: 'Xylo', pay: 87_391 });
      const settings = { label: 'outcome', decimal: ',', group: 'sex', maxLoss };
      const { questionnaire } = await run('questionnaire', tableOf(people), settings);
      const { questions, rules, models, measured } = questionnaire;
      expect(JSON.stringify(questionnaire)).not.toMatch(/xylo|87391/i);
      // The other two groups would give the rare one's figures away.
      expect(measured.groups.length).toBeLessThan(2);

      const pay = questions.findIndex(({ column }) => column === 'pay');
      const cutsIn = (tree) =>
        Array.isArray(tree)
          ? [...(tree[0] === pay ? [tree[1]] : []), ...cutsIn(tree[2]), ...cutsIn(tree[3])]
          : [];
      const conditions = rules.flatMap(({ when }) => when).filter(({ question }) => question === pay);
      const numbers = [
        ...Object.values(questions[pay].range),
        ...conditions.flatMap(({ from = [], below = [] }) => [from, below].flat()),
        ...models.flatMap(({ trees }) => trees.flatMap(cutsIn)),
      ];
      const holders = (number) =>
        people.filter((person) => `${person.pay}` === `${number}`.replace('.', ',')).length;
      expect(numbers.length).toBeGreaterThan(5);
      expect(numbers.filter((number) => holders(number) > 0 && holders(number) < 5)).toEqual([]);
      expect(questions[pay].range.high).toBeLessThan(200);

      const chances = people.map((person) => filledIn(questionnaire, person).step.chance);
      for (const rule of rules.filter(({ when }) => when.length > 0))
        expect(
          chances.filter((chance) => chance === Math.max(...rule.chances)).length,
        ).toBeGreaterThanOrEqual(20);
    },
  );

  it('gives no leaf or rule to a few people who have many rows', async () => {
    const people = range(900).map((at) =>
      at < 150
        ? { who: `p${at % 3}`, pay: 500 + at, outcome: 'no' }
        : { who: `p${at}`, pay: at % 100, outcome: at % 100 >= 50 ? 'yes' : 'no' },
    );
    const { questionnaire } = await run('questionnaire', tableOf(people), {
      label: 'outcome',
      person: 'who',
    });
    const [theirs, nearest] = [600, 99].map((pay) => filledIn(questionnaire, { pay }).step);
    expect(theirs).toEqual(nearest);
  });

  it('does not end early on a skip or a value that nobody gave', async () => {
    const people = applicants(1300, ['no', 'yes']).map(({ sex, age }, at) => {
      const job = ['pupil', 'nurse', 'smith'][at % 3];
      return { sex, job, age, outcome: job !== 'pupil' && age >= 40 ? 'yes' : 'no' };
    });
    const { questionnaire } = await run('questionnaire', tableOf(people), {
      label: 'outcome',
      keep: ['job'],
    });
    const askedOf = (job) => filledIn(questionnaire, { job, age: 50 }).asked.length;
    expect(['pupil', '', 'astronaut'].map(askedOf)).toEqual([1, 2, 2]);
  });

  it('reads a skip that nobody gave as neither answer', async () => {
    const random = seededRandom(3);
    const people = range(1500).map(() => {
      const [thirst, a, b] = [random() < 0.5, Math.floor(100 * random()), Math.floor(100 * random())];
      const isIll = (thirst ? 60 : -60) + a - b + 20 * (random() - random()) > 0;
      return { thirst: thirst ? 'often' : 'seldom', a, b, outcome: isIll ? 'yes' : 'no' };
    });
    const { questionnaire } = await run('questionnaire', tableOf(people), { label: 'outcome', maxLoss: 0 });
    expect(questionnaire.models.length).toBeGreaterThan(0);
    const steps = people.map((person) => filledIn(questionnaire, { ...person, thirst: '' }).step);
    // Either answer would make it about 90% or 10%.
    expect(Math.abs(meanOf(steps, ({ decision }) => decision === 'yes') - 0.5)).toBeLessThan(0.15);
    expect(steps.filter(({ unknown, chance }) => unknown.join() !== 'thirst' || chance)).toEqual([]);
  });

  it.each([1, 2, 3])(
    'states the questions of the very file, where it is cross-validated: seed %d',
    async (seed) => {
      const people = applicants(400, ['no', 'yes'], seed);
      const { questionnaire } = await run('questionnaire', tableOf(people), { ...SETTINGS, maxLoss: 0.03 });
      const asked = meanOf(people, (person) => filledIn(questionnaire, person).asked.length);
      expect(questionnaire.measured).toMatchObject({
        method: 'cross-validation',
        asked: Number(asked.toFixed(2)),
      });
    },
  );

  it('says so where it only ranks people, and decides alike for all', async () => {
    const random = seededRandom(1);
    const tableWith = (most) =>
      tableOf(
        range(2000).map((at) => ({
          pay: at % 100,
          outcome: random() < (most * (at % 100)) / 100 ? 'yes' : 'no',
        })),
      );
    const codesWith = async (most) =>
      codesOf(await run('questionnaire', tableWith(most), { label: 'outcome' }));
    expect(await codesWith(0.35)).toContain('decides-no-better');
    expect(await codesWith(1)).not.toContain('decides-no-better');
  });

  it('knows the rows that it was made from, and no others', async () => {
    const model = workspace().path('form.json');
    const [own, fresh] = [1, 2].map((seed) => tableOf(applicants(400, ['no', 'yes'], seed)));
    await run('exportQuestionnaire', own, SETTINGS, { out: model });
    const isKnown = async (table) =>
      codesOf(await run('audit', table, { ...SETTINGS, positive: 'yes' }, { model })).includes(
        'trained-on-these-rows',
      );
    expect([await isKnown(own), await isKnown(fresh)]).toEqual([true, false]);
  });

  it('never asks for a number that names the person', async () => {
    const people = applicants(400, ['no', 'yes']).map((person, at) => ({
      Student: (at * 7919) % 3301,
      ...person,
    }));
    const { advice } = await run('policies', tableOf(people), SETTINGS);
    expect([...advice.features, ...advice.dropped].sort()).toEqual(['age', 'job', 'pay']);
  });

  it('has an interval that holds its accuracy on new people, where a small table is cross-validated', async () => {
    const fresh = applicants(1000, ['no', 'yes'], 99);
    const errors = [];
    for (const seed of range(30)) {
      const table = tableOf(applicants(200, ['no', 'yes'], seed + 1));
      const { questionnaire } = await run('questionnaire', table, {
        label: 'outcome',
        features: ['job', 'pay'],
      });
      const { method, people, accuracy } = questionnaire.measured;
      expect([method, people]).toEqual(['cross-validation', 200]);
      const truth = meanOf(
        fresh,
        (person) => filledIn(questionnaire, person).step.decision === person.outcome,
      );
      errors.push(
        Object.fromEntries(Object.entries<number>(accuracy).map(([key, end]) => [key, end - truth])),
      );
    }
    expect(coverageOf(errors, 0)).toBeGreaterThanOrEqual(0.9);
    expect(relativeWidth(errors, 0)).toBeLessThan(WIDEST);
  });

  it('agrees with a model, and takes no cut-off, damage or newer version as one itself', async () => {
    const { path } = workspace();
    const [loans, model] = [{ path: sampleFile('loans.csv') }, path('form.json')];
    await run('modelWaysOut', loans, {}, { model: sampleFile('loans.lightgbm.txt'), questionnaire: model });
    const text = readFileSync(model, 'utf8');
    const form = JSON.parse(text);
    expect(form).toMatchObject({ classes: ['no', 'yes'], measured: { isAgreement: true } });
    expect(form.questions.map(({ column }) => column)).not.toContain('sex');
    await expect(run('exportQuestionnaire', loans, {}, { out: model })).rejects.toThrow('already exists');
    await expect(run('audit', loans, {}, { model, threshold: 0.7 })).rejects.toThrow('as its form does');
    for (const [changed, code] of [
      [text.replace('"version": 1', '"version": 2'), 'newer-model'],
      [text.replace('"question":0', '"question":99'), 'bad-model'],
      [text.slice(0, -40), 'bad-model'],
    ]) {
      writeFileSync(model, changed);
      await expect(run('audit', loans, {}, { model })).rejects.toMatchObject({ code });
    }
  });

  it.each([0.001, 0.3])('says at once where its loss may be more than the %d allowed', async (maxLoss) => {
    const asked = [
      { path: sampleFile('loans.csv') },
      { maxLoss },
      { model: sampleFile('loans.lightgbm.txt') },
    ];
    const made = await run('questionnaire', ...asked);
    const { high, allowed } = made.questionnaire.measured.loss;
    const [headline] = summarizePolicies(await run('policies', ...asked));
    const told = [
      codesOf(made).includes('loses-more'),
      JSON.stringify(headline).includes('more than you allow'),
    ];
    expect([high > allowed, ...told]).toEqual(Array(3).fill(maxLoss < 0.01));
  });

  it.each([
    ['0', '1'],
    ['no', 'yes'],
  ])('brings its label to an audit, though other columns hold %s and %s too', async (...outcomes) => {
    const { path } = workspace();
    const tableFrom = (seed) =>
      tableOf(
        applicants(600, outcomes, seed).map(({ outcome, ...person }, at) => ({
          kept: outcome,
          ...person,
          car: outcomes[at % 2],
        })),
      );
    const model = path('form.json');
    await run('exportQuestionnaire', tableFrom(1), { label: 'kept', exclude: ['car'] }, { out: model });
    const told = { columns: { kept: { favourable: outcomes[1] } } };
    const audit = await run('audit', tableFrom(2), told, { model });
    const declared = await run('audit', tableFrom(2), { ...told, label: 'kept' }, { model });
    expect([audit.criterion, audit.gap]).toEqual([declared.criterion, declared.gap]);
    expect(audit.questions.filter(({ isOffer }) => !isOffer)).toEqual([]);
  });

  it('is what a refusal of the rules by hand points to', async () => {
    const { path } = workspace();
    const [table, out] = [tableOf(applicants(400, ['no', 'yes'])), path('rules.csv')];
    await expect(run('exportRules', table, { ...SETTINGS, maxLoss: 0.001 }, { out })).rejects.toMatchObject({
      remedy: expect.stringContaining('--questionnaire'),
    });
    expect(existsSync(out)).toBe(false);
  });

  it.skipIf(!hasData)(
    'from Adult’s training part asks at most 4.5 questions of its test part, and is right for 86%',
    async () => {
      const [header, ...lines] = readFileSync(dataFile('fairness', 'adult.csv'), 'utf8')
        .trimEnd()
        .split('\n');
      const [training, test] = [lines.slice(0, 32_561), lines.slice(32_561)].map((rows) =>
        [header, ...rows].join('\n'),
      );
      const form = JSON.parse(JSON.stringify((await run('questionnaire', training)).questionnaire));
      const filled = (await peopleIn(test)).map((person) => ({ ...person, ...filledIn(form, person) }));
      const right = meanOf(filled, ({ step, income }) => step.decision === income);
      expect(filled.length).toBe(16_281);
      expect(meanOf(filled, ({ step }) => step.asked)).toBeLessThanOrEqual(4.5);
      expect(right).toBeGreaterThanOrEqual(Math.max(0.86, form.measured.accuracy.low));
      expect(right).toBeLessThanOrEqual(form.measured.accuracy.high);
    },
  );
});
