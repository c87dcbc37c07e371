import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findingsOf, logOf } from '../../src/cli/sarif';
import { toProblem, UserError } from '../../src/common/errors';
import { seededRandom } from '../../src/common/random';
import { type CommandName, COMMANDS, loadCommand } from '../../src/runtime/commands';
import { runCommand } from '../../src/runtime/library';
import { saveReport } from '../../src/runtime/saving';
import { workspace } from '../support/cli';

/** Its letters are the same in any escaping, and its first eight outlast any shortening. */
const TEXT = 'Xylophonist <b> & "co"_é';
const NUMBER = 87391;
const TRACE = /xylophon|(?<![\d.])87,?391(?!\d)/i;

/** How under five people come to hold it: a row each, one person's many rows, or one row's count. */
const MANNERS = ['rows', 'person', 'count'] as const;

const PLANTS: [column: string, value: string | number][] = [
  ['sex', TEXT],
  ['race', TEXT],
  ['repaid', TEXT],
  ['decision', TEXT],
  ['job', TEXT],
  ['applied', TEXT],
  ['id', TEXT],
  ['region', TEXT],
  ['salary', TEXT],
  ['salary', NUMBER],
  ['score', NUMBER],
];

function planted(column: string, value: string | number, manner: (typeof MANNERS)[number], seed: number) {
  const random = seededRandom(seed);
  const pick = <Item>(...items: Item[]): Item => items[Math.floor(random() * items.length)];
  const holders = pick(1, 2, 3, 4);
  const rows = Array.from({ length: 160 }, (_, at) => {
    const [job, score] = [pick('cook', 'nurse', 'clerk'), 20_000 + 7 * Math.floor(random() * 10_000)];
    const repaid = random() < (job === 'cook' ? 0.15 : 0.85) ? 'yes' : 'no';
    const isHolder = at < { rows: holders, person: 12, count: 1 }[manner];
    return {
      id: `p${manner === 'person' && isHolder ? 0 : at}`,
      sex: pick('female', 'male'),
      race: pick('Black', 'White'),
      job,
      applied: pick('2024-01-09', '2024-02-11'),
      region: pick('north', 'south'),
      salary: 30_000 + 7 * Math.floor(random() * 10_000),
      score,
      decision: pick('yes', 'no'),
      other: pick('yes', 'no'),
      repaid,
      ...(manner === 'count' && { n: isHolder ? holders : pick(1, 2, 3) }),
      ...(isHolder && { [column]: value }),
    };
  });
  const csv = (records: object[]): string =>
    [Object.keys(records[0]), ...records.map(Object.values)]
      .map((cells) => `${cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join()}\n`)
      .join('');
  const regions = new Map(rows.map(({ id, region }) => [id, { id, region }]));
  const settings = {
    version: 2,
    label: 'repaid',
    protected: ['sex', 'race'],
    exclude: ['decision', 'other', 'applied', 'id'],
    ...{ rows: {}, person: { person: 'id' }, count: { count: 'n' } }[manner],
    columns: { repaid: { positive: 'yes', favourable: 'yes' } },
  };
  return {
    't.csv': csv(
      rows.map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => key !== 'region'))),
    ),
    'regions.csv': csv([...regions.values()]),
    't.fairness.json': JSON.stringify(settings),
    'rule.json': JSON.stringify(CLASSIFIER),
  };
}

const CLASSIFIER = {
  version: 1,
  answers: [[], ['job']].map((sees) => ({ sees, says: 'yes' })),
  asks: [{ for: ['job'] }],
};
const DECIDED = { prediction: 'decision' };
const SCORED = { prediction: 'score', threshold: 55_000 };
const JOINED = { join: 'regions.csv', on: 'id' };
const LINEAR = { learner: 'linear', out: 'model.json' };

/** Each view and file of each command. `column` holds `value`, which a user or a click may also put in the options. */
const runsOf = (column: string, value: string | number): Record<CommandName, object[]> => ({
  columns: [JOINED],
  verify: [{}, { privacy: 'cost', features: ['job', 'sex'] }],
  phi: [{ set: ['job', 'salary'] }],
  check: [{ classifier: 'rule.json', features: ['job'] }],
  waysOut: [
    { features: ['job', 'salary'], rules: 'rules.csv', maxLoss: 0.2 },
    { questionnaire: 'form.json' },
  ],
  minimize: [
    { features: ['job', 'salary'], out: 'copy.csv' },
    { ...JOINED, features: ['job'], known: [column] },
    { model: 'given.json', maxLoss: 0.3, out: 'copy.csv' },
  ],
  audit: [
    { ...DECIDED, by: 'job', amount: 'salary', against: 'other' },
    { ...DECIDED, group: ['sex', 'race'], by: 'applied', criterion: 'impact-ratio' },
    { ...SCORED, score: 'score', by: 'salary' },
    { ...DECIDED, ...JOINED, group: 'region' },
    { ...DECIDED, standard: 'eeoc', out: 'tables.csv' },
    { ...DECIDED, ...JOINED, group: column, reference: value },
    { ...DECIDED, ...JOINED, where: [`${column}=${value}`] },
    { ...DECIDED, ...JOINED, missing: [value] },
    { ...DECIDED, ...JOINED, columns: { [column]: { recode: { '': [value] } } } },
    { ...DECIDED, against: 'other', maxIncrease: 0.5 },
    { ...DECIDED, controls: ['job', 'salary', 'race'] },
  ],
  estimate: [
    { column: 'decision', by: 'job' },
    { column: 'repaid', by: 'sex' },
    { column: 'race', by: 'region', ...JOINED },
  ],
  explain: [DECIDED],
  plan: [DECIDED],
  privatize: [{ column: 'other', categories: ['yes', 'no'], epsilon: 1, out: 'copy.csv' }],
  learn: [
    { method: 'none', out: 'model.json' },
    { method: 'one-step', ...LINEAR, group: ['sex', 'race'] },
    { method: 'two-step', ...LINEAR },
    { method: 'two-step', ...DECIDED, out: 'model.json' },
    { method: 'cut-offs', ...SCORED, out: 'model.json' },
    { method: 'one-cut-off', prediction: 'score', out: 'model.json' },
    { method: 'group-blind', ...SCORED, out: 'model.json' },
    { method: 'none', ...LINEAR, columns: { [column]: { recode: { cook: [String(value)] } } } },
  ],
  predict: [{ model: 'given.json', out: 'copy.csv' }],
  sweep: [{ learner: 'linear', epsilons: [2], seeds: 1 }],
  sql: [{ dialect: 'duckdb', table: 't', ...SCORED, by: 'job' }],
});

/**
 * Not searched, since they are the user's own rows: the copies of `privatize`, `predict` and `minimize`. So are
 * `ways-out --questions` and a panel's exports of Φ, which are not run. The settings file beside a copy is searched.
 */
const OWN_ROWS = 'copy.csv';
const PATHS = ['join', 'classifier', 'model', 'out', 'rules', 'questionnaire'];

/** All that one run writes, by its name. A refusal writes only its SARIF log. */
async function writtenBy(name: CommandName, given: object, inputs: Record<string, string>) {
  const { path } = workspace(inputs);
  const options = Object.fromEntries(
    Object.entries(given).map(([key, value]) => [key, PATHS.includes(key) ? path(value) : value]),
  );
  const [asked, file] = [await loadCommand(name), path('t.csv')];
  let context, result, problem;
  try {
    const onOpen = (opened): void => void (context = opened);
    result = await runCommand(name, file, { ...options, report: path('r.html') }, { onOpen });
    // As a panel exports it: its settings are the file's alone.
    const blocks = JSON.parse(JSON.stringify((asked.report ?? asked.describe)(result)));
    const about = { blocks, name, options, file: { name: 't.csv' }, includeRows: options.includeRows };
    const settings = JSON.parse(inputs['t.fairness.json']);
    await saveReport.run({ ...context, settings, options: { ...about, out: path('r.md') } });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    problem = toProblem(error);
  }
  const names = readdirSync(path('.')).filter((each) => !(each in inputs) && each !== OWN_ROWS);
  const texts = Object.fromEntries(names.map((each) => [each, readFileSync(path(each), 'utf8')]));
  if (asked.toLint)
    texts.sarif = JSON.stringify(
      logOf([await findingsOf(asked, { file, context, result, problem } as never)]),
    );
  if (result && asked.output) texts.output = asked.output(result);
  return { texts, problem };
}

const tracesIn = (texts: Record<string, string>): string[] =>
  Object.keys(texts).filter((name) => TRACE.test(texts[name]));

describe('a value that under five people hold', () => {
  const ran = new Set<string>();

  it.each(PLANTS.map(([column, value], at) => [column, value, MANNERS[at % 3], at] as const))(
    'in %s (%s, by %s) is in nothing that any command writes',
    async (column, value, manner, seed) => {
      const inputs = planted(column, value, manner, seed);
      const leaks = [];
      // The others are given the model that this one writes.
      for (const name of new Set(['learn', ...Object.keys(COMMANDS)] as CommandName[])) {
        for (const [at, options] of runsOf(column, value)[name].entries()) {
          const { texts, problem } = await writtenBy(name, options, inputs);
          if (!problem) ran.add(`${name} ${at}`);
          if (texts['model.json']) inputs['given.json'] ??= texts['model.json'];
          leaks.push(
            ...tracesIn(texts).map(
              (file) =>
                `${name} ${at}: ${file}: ${new RegExp(`.{0,80}(${TRACE.source}).{0,40}`, 'i').exec(texts[file])![0]}`,
            ),
          );
        }
      }
      expect(leaks).toEqual([]);
    },
  );

  it('was looked for in the results of every run, and not only in refusals', () => {
    const all = Object.entries(runsOf('', '')).flatMap(([name, runs]) =>
      runs.map((_, at) => `${name} ${at}`),
    );
    expect(all.filter((run) => !ran.has(run))).toEqual([]);
  });

  it.each([
    ['audit', 0, 'job', ['r.html', 'r.md']],
    ['audit', 0, 'decision', ['sarif']],
    ['audit', 4, 'sex', ['r.html', 'r.md', 'tables.csv']],
    ['estimate', 0, 'job', ['r.html', 'r.md']],
    ['learn', 0, 'sex', ['model.json']],
  ] as const)('is found where rows are included: %s %i, in %s', async (name, at, column, files) => {
    const inputs = planted(column, TEXT, 'rows', 1);
    const { texts } = await writtenBy(name, { ...runsOf(column, TEXT)[name][at], includeRows: true }, inputs);
    expect(tracesIn(texts)).toEqual(expect.arrayContaining([...files]));
  });
});
