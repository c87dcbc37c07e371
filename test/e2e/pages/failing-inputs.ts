import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { audit, learn } from '../../../src';
import { toProblem } from '../../../src/common/errors';
import { seededRandom } from '../../../src/common/random';
import { fileChanged } from '../../../src/table/formats/faults';
import { ROOT } from '../../support/data';
import { workbook } from '../../support/formats';
import { csv } from '../../support/jobs';

const random = seededRandom(7);
const flip = (chance) => Number(random() < chance);
export const PEOPLE = Array.from({ length: 240 }, (_, at) => {
  const years = at % 5;
  const label = flip(0.15 + 0.17 * years);
  return {
    sex: ['female', 'male'][at % 2],
    region: 'nes'[at % 3],
    years,
    prediction: flip(0.3 + 0.4 * label),
    label,
  };
});
export const rowsOf = (records) => [Object.keys(records[0]), ...records.map(Object.values)];

/** The good table, with columns added or replaced. One that is set to undefined is left out. */
export function tableWith(more = () => ({}), people = PEOPLE) {
  const changed = people.map((person, at) => ({ ...person, ...more(at, person) }));
  return csv(rowsOf(JSON.parse(JSON.stringify(changed))));
}
export const GOOD = tableWith();
const [HEADER, ...LINES] = GOOD.trimEnd().split('\n');
const withLine = (line, at = 1) => `${[HEADER, ...LINES].toSpliced(at, 0, line).join('\n')}\n`;
const sexAs = (name) => GOOD.replace('sex', name);
const about = (column, facts) => ({ columns: { [column]: facts } });
const privatized = (declaration, column = 'sex') => about(column, { privatized: declaration });

const UNGROUPED = tableWith((at) => ({ sex: undefined, applicant: `a${at}` }));
const groupRows = (key) => [[key, 'sex'], ...PEOPLE.map(({ sex }, at) => [`a${at}`, sex])];
const joining = (rows, on) => ({
  table: UNGROUPED,
  files: { 'groups.csv': csv(rows) },
  settings: { join: 'groups.csv', on },
});

const CHANCES = tableWith((at) => ({ p_a: at % 2 ? 0.8 : 0.3, p_b: at % 2 ? 0.2 : 0.7 }));
const BY_CHANCES = { groupProbabilities: ['p_a', 'p_b'] };
const BY_SHARES = { group: [], shares: { a: 0.5, b: 0.5 } };
const SCORED = tableWith((at, { label }) => ({
  prediction: undefined,
  score: (label * 30 + ((at * 7) % 69)) / 100,
}));
const WEIGHTED = tableWith((at) => ({ w: 1 + (at % 4) / 2 }));
const BITS = { groupBits: ['a', 'b'], ...privatized({ ownBit: 0.75, otherBit: 0.25 }, 'a') };
const inBits = (bit) => ({ table: tableWith((at) => ({ a: bit(at, 0), b: bit(at, 1) })), settings: BITS });
const SUMS = csv([
  ['sex', 'prediction', 'label', 'people', 'w', 'w x w'],
  ...['female', 'male'].flatMap((sex) =>
    [0, 1, 2, 3].map((cell) => [sex, cell % 2, cell >> 1, 40, 1.5, 2.5]),
  ),
]);
const wide = (columns, cell) =>
  Object.fromEntries(Array.from({ length: columns }, (_, at) => [`c${at}`, cell()]));

const fileOf = (name, content) => ({ name, text: JSON.stringify(content) });
async function trained(table, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'fair-audit-model-'));
  const out = join(folder, 'a.model.json');
  await learn(Buffer.from(table), { learner: 'linear', out, ...options });
  const text = readFileSync(out, 'utf8');
  rmSync(folder, { recursive: true });
  return { name: 'a.model.json', text };
}
const offering = ({ name, text }) => ({ files: { [name]: text }, picked: { model: name } });
/** With a model in force, and another that a dialog would give. */
const using = ({ name, text }, settings = {}, other = { name, text }) => ({
  files: { [name]: text, ...offering(other).files },
  picked: offering(other).picked,
  settings: { ...settings, model: name },
});
const fixture = (name) => ({ copy: join(ROOT, 'test', 'fixtures', 'models', name) });
const library = (name, settings) => ({
  table: fixture('trees-table.csv'),
  ...using({ name, text: fixture(name) }, { label: 'approved', ...settings }),
});
const NOISY = privatized({ epsilon: 3 });
const MODEL = await trained(GOOD);
const TWO_STEP = await trained(
  tableWith((_, { sex, prediction }) => ({ prediction: sex === 'male' ? 1 : prediction })),
  {
    learner: undefined,
    method: 'two-step',
    prediction: 'prediction',
    group: 'sex',
    epsilon: 3,
    tolerance: 0,
    criterion: 'demographic-parity',
  },
);
const IN_DOLLARS = await trained(tableWith((at) => ({ pay: `$${100 + (at % 50)}` })));
const MENDING = await trained(GOOD, { learner: undefined, method: 'two-step', prediction: 'prediction' });
const CUTTING = await trained(SCORED, { learner: undefined, method: 'cut-offs', prediction: 'score' });
const BASELINE = fileOf('an.audit.json', await audit(Buffer.from(GOOD)));

const TRAINING = 'trainer sweep';
const GROUPED = `auditor ${TRAINING}`;
const ANSWERS = `${GROUPED} estimator`;
const LABELLED = `verifier ${GROUPED}`;
const ALL = `verifier ${ANSWERS}`;

const ANOTHER_TABLE = { press: 'Choose another table…', sends: 'pick-table' };
const correcting = (line, mended = { table: GOOD }) => ({
  press: `Go to line ${line}`,
  sends: 'reveal',
  mended,
});
const giving = (column, role) => ({ choose: [new RegExp(`^${column} is$`), role] });
const TRUE_VALUES = { choose: ['The values of sex are', 'true values'] };
/** No file brings these about on demand, so the first job is made to fail. */
const failing = (problem) => ({ fails: { message: 'It failed.', remedy: 'Try this.', ...problem } });
const ONE_COLUMN = 'Take the groups from one column';
const NO_MODEL = 'Stop using the model';

/**
 * Each is a code, the panels that meet it, the input (the good table, unless it gives one), and the steps that lead out.
 * A step is a button's name, a dropdown to `choose` in or a field to `fill`. One that `sends` the user to a file may say
 * how they have `mended` it there.
 */
export const FAILING = [
  ['bad-header-row', ALL, { table: `\n${GOOD}`, settings: { headerRow: 1 } }, 'Find the header'],
  ['bad-json', ALL, { name: 'table.json', table: '[{"a": 1}, {"a"' }, ANOTHER_TABLE],
  ['cannot-read', ALL, { settings: { join: 'gone.csv', on: 'applicant' } }, 'Stop joining'],
  [
    'damaged-file',
    ALL,
    { name: 'table.xlsx', table: workbook(rowsOf(PEOPLE)).subarray(0, 900) },
    ANOTHER_TABLE,
  ],
  ['empty-file', ALL, { table: '' }, ANOTHER_TABLE],
  ['nested-columns', ALL, { name: 'table.json', table: '[{"a": [1], "b": [2]}]' }, ANOTHER_TABLE],
  ['no-rows', ALL, { settings: { skipRows: 900 } }, 'Find the header'],
  [
    'not-text',
    LABELLED,
    { table: Buffer.from(GOOD.replaceAll(',n,', ',\xE9,'), 'latin1') },
    { choose: ['Encoding', 'Western (Windows 1252)'] },
  ],
  [
    'one-column',
    `verifier ${TRAINING}`,
    { settings: { delimiter: ';' } },
    { choose: ['Separator', 'comma'] },
  ],
  [
    'parts-differ',
    ALL,
    { name: 'parts', table: undefined, files: { 'parts/a.csv': GOOD, 'parts/b.csv': WEIGHTED } },
    ANOTHER_TABLE,
  ],
  ['ragged-row', ALL, { table: withLine('male,n', 9) }, 'Skip bad rows'],
  ['repeated-header', LABELLED, { table: withLine(HEADER, 99) }, correcting(100)],
  ['too-large', ALL, { table: csv(rowsOf([wide(5001, () => 1)])) }, ANOTHER_TABLE],
  [
    'uncalculated-formula',
    ALL,
    { name: 'table.xlsx', table: workbook(rowsOf(PEOPLE).with(5, Array(5).fill({ formula: 'Z1' }))) },
    ANOTHER_TABLE,
  ],
  ['unclosed-quote', ALL, { table: withLine('male,"n,1,1,1', 99) }, correcting(100)],
  ['units-row', ALL, { table: withLine('male,area,count,flag,flag') }, 'Skip this row'],
  ['unknown-encoding', ALL, { settings: { encoding: 'klingon' } }, { choose: ['Encoding', 'UTF-8'] }],
  ['unknown-format', ALL, { table: 'ARROW1\0\0' }, ANOTHER_TABLE],
  [
    'unknown-sheet',
    ALL,
    { name: 'table.xlsx', table: workbook(rowsOf(PEOPLE)), settings: { sheet: 'Gone' } },
    'Read "Sheet1"',
  ],
  ['wrong-format', ALL, { name: 'table.parquet' }, 'Read it as plain text'],

  ['no-join', ALL, { settings: { on: 'applicant' } }, 'Stop joining'],
  [
    'no-key',
    ALL,
    joining(groupRows('id')),
    { choose: ['Key in table.csv', 'applicant'] },
    { choose: ['Matching key', 'id'] },
  ],
  ['no-match', ALL, joining(groupRows('id'), 'region=id'), { choose: ['Key in table.csv', 'applicant'] }],
  ['repeated-key', LABELLED, joining(groupRows('id'), 'applicant=sex'), { choose: ['Matching key', 'id'] }],
  [
    'rounded-key',
    ALL,
    {
      ...joining([...groupRows('id'), ['1.23457E+15', 'male']], 'applicant=id'),
      table: tableWith((at) => ({ applicant: `a${at}` })),
    },
    'Stop joining',
  ],

  [
    'bad-settings',
    ALL,
    { settings: '{ "version": 2,\n"tolerance": "wide" }' },
    correcting(2, { isOfSettings: true }),
  ],
  ['newer-settings', ALL, { settings: '{ "version": 99 }' }, correcting(1, { isOfSettings: true })],
  [
    'bad-flag',
    'planner',
    { table: undefined, saved: { goal: { criterion: 'equalized-odds', tolerance: 7 } } },
    'Go back to the usual assumptions',
  ],
  [
    'shared-role',
    'auditor',
    { settings: { label: 'label', count: 'label' } },
    giving('label', 'the outcome'),
  ],
  ['shared-role', 'auditor', { settings: { group: 'sex', by: 'sex' } }, 'Stop splitting by "sex"'],
  ['unknown-column', ALL, { settings: about('gone', { cost: 2 }) }, 'Forget "gone"'],
  ['unknown-column', 'verifier auditor', { settings: { keep: ['gone'], by: 'gone' } }, 'Forget "gone"'],
  [
    'unknown-column',
    'estimator',
    { saved: { estimate: { column: 'gone' } } },
    'Forget the columns chosen here',
  ],
  [
    'unknown-group',
    'auditor',
    { settings: about('sex', { reference: 'other', compare: ['male', 'female', 'other'] }) },
    'Forget "other" in "sex"',
  ],
  ['unknown-value', GROUPED, { settings: about('label', { positive: 'yes' }) }, 'Forget "yes" in "label"'],

  [
    'ambiguous-number',
    LABELLED,
    {
      table: tableWith((at) => ({ pay: `38.${100 + at}`, share: `"0,7${at % 9}"` })),
      settings: { by: 'pay', ...about('pay', { bins: 3 }) },
    },
    'The point is the decimal mark',
  ],
  [
    'bad-date',
    'auditor',
    {
      table: tableWith((at) => ({ day: at === 50 ? 'soon' : `2024-0${1 + (at % 9)}-11` })),
      settings: { by: 'day', ...about('day', { period: 'month' }) },
    },
    'Stop splitting by "day"',
  ],
  ['bad-recode', ALL, { settings: about('sex', { recode: { a: ['male'], b: ['male'] } }) }, 'Undo merging'],
  [
    'mixed-units',
    `verifier ${TRAINING}`,
    { table: tableWith((at) => ({ pay: `${'$€'[at % 2]}${at % 9}` })), settings: about('pay', { bins: 3 }) },
    giving('pay', 'left out'),
  ],
  ['not-numbers', ALL, { settings: about('sex', { bins: 3 }) }, 'Remove the bins'],

  ['bad-count', ALL, { settings: { count: 'region' } }, 'Count each row once'],
  [
    'bad-controls',
    'auditor',
    { settings: { controls: ['region'], group: 'sex', ...privatized({ epsilon: 1 }, 'region') } },
    'Stop controlling for "region"',
  ],
  [
    'no-fit',
    'auditor',
    {
      table: tableWith((_, { years }) => ({ months: 12 * years })),
      settings: { controls: ['years', 'months'] },
    },
    'Stop controlling for "months"',
  ],
  [
    'bad-strata',
    'auditor',
    { settings: { by: 'region', group: 'sex', ...privatized({ epsilon: 1 }, 'region') } },
    'Stop splitting by "region"',
  ],
  [
    'bad-sums',
    'auditor',
    { table: SUMS, settings: { weight: 'w', count: '' } },
    giving('people', 'the count'),
  ],
  ['bad-weight', ANSWERS, { settings: { weight: 'region' } }, 'Stop weighting by "region"'],
  [
    'needs-rows',
    `${TRAINING} estimator`,
    { table: SUMS, settings: { weight: 'w', count: 'people' } },
    ANOTHER_TABLE,
  ],
  [
    'table-of-sums',
    'auditor',
    { table: SUMS, settings: { weight: 'w', count: 'people' }, saved: { tab: 'where' } },
    ANOTHER_TABLE,
  ],
  ['no-strata', 'auditor', { settings: { ...BY_SHARES, by: 'region' } }, 'Stop splitting by "region"'],
  [
    'person-with-count',
    ALL,
    { table: tableWith((at) => ({ who: at >> 1, n: 2 })), settings: { person: 'who', count: 'n' } },
    'Take each row for a different person',
  ],
  [
    'too-few-rows',
    'verifier',
    { table: 'a,b,label\n1,1,0\n2,1,1\n', saved: { tab: 'minimize' } },
    ANOTHER_TABLE,
  ],

  [
    'against-without-threshold',
    'auditor',
    {
      table: tableWith((at) => ({ other: at / 241 })),
      settings: { against: 'other' },
      saved: { tab: 'compare' },
    },
    'Stop comparing with "other"',
  ],
  [
    'bad-label',
    TRAINING,
    { settings: { label: 'years', ...about('years', { bins: 2 }) } },
    giving('label', 'the outcome'),
  ],
  ['bad-threshold', 'auditor', { settings: about('prediction', { threshold: 5 }) }, 'Remove the cut-off'],
  [
    'no-features',
    `verifier ${TRAINING}`,
    { settings: { exclude: ['sex', 'region', 'years', 'prediction'], group: 'sex' } },
    'Use every column again',
  ],
  [
    'no-label',
    'auditor',
    { settings: { unlabelled: true, criterion: 'equalized-odds' } },
    'Use the outcome again',
  ],
  [
    'no-prediction',
    'trainer',
    { table: tableWith(() => ({ prediction: undefined })), settings: { trainingStart: 'score' } },
    'Show the columns',
    giving('years', 'the decision'),
  ],
  [
    'none-above-median',
    'auditor',
    {
      table: tableWith((at) => ({
        race: ['White', 'Black'][(at >> 1) % 2],
        prediction: undefined,
        score: at < 200 ? 0.9 : at / 1000,
      })),
      settings: { standard: 'll144' },
    },
    'Audit without the filing rule',
    { fill: ['Flagged from', '0.5'] },
  ],
  ['not-a-feature', 'verifier', { settings: { keep: ['years'], exclude: ['years'] } }, 'Keep it'],
  [
    'not-scores',
    'trainer',
    { settings: { prediction: 'prediction', trainingStart: 'score' } },
    'Show the columns',
    giving('years', 'the decision'),
  ],
  [
    'one-label',
    `verifier ${TRAINING}`,
    { table: tableWith(() => ({ same: 'x' })), settings: { label: 'same' } },
    giving('label', 'the outcome'),
  ],
  [
    'open-question',
    `verifier ${TRAINING}`,
    {
      table: tableWith((at, { label }) => ({
        prediction: undefined,
        label: undefined,
        pp: label,
        qq: 'ab'[(at >> 2) % 2],
      })),
    },
    /^pp/,
  ],
  [
    'privatized-outcome',
    'auditor',
    {
      settings: {
        group: 'sex',
        prediction: 'years',
        ...about('years', { threshold: 2, privatized: { epsilon: 2 } }),
      },
    },
    { choose: ['The values of years are', 'true values'] },
  ],
  ['score-without-threshold', 'auditor', { table: SCORED }, { fill: ['Flagged from', '0.5'] }],
  [
    'several-classes',
    'auditor',
    {
      table: tableWith((at) => ({ label: 'abc'[at % 3], prediction: 'abc'[(at >> 1) % 3] })),
      settings: BY_SHARES,
    },
    'Set "a" against the rest',
  ],
  [
    'stray-outcome',
    GROUPED,
    { table: tableWith((at, { label }) => ({ label: at === 9 ? 'oops' : label })) },
    'Treat "oops" as empty',
  ],
  [
    'too-many-classes',
    'auditor',
    {
      table: tableWith((at) => ({ kind: `k${at % 40}`, guess: `k${(at >> 1) % 40}` })),
      settings: { label: 'kind', prediction: 'guess' },
    },
    giving('label', 'the outcome'),
    giving('prediction', 'the decision'),
  ],
  [
    'too-many-features',
    'sweep',
    {
      table: tableWith(() => wide(501, () => Math.round(random() * 99)), PEOPLE.slice(0, 80)),
      settings: { sweepLearner: 'linear' },
    },
    { fill: ['Find a column', 'c'] },
    { tick: 'Select all that are listed' },
    { choose: ['The selected columns are', 'left out'] },
  ],
  [
    'too-many-labels',
    'verifier',
    {
      table: tableWith((at) => ({ kind: `k${at % 40}` })),
      settings: { label: 'kind' },
      saved: { tab: 'minimize' },
    },
    'Show the columns',
    giving('label', 'the outcome'),
  ],
  [
    'unmatched-predictions',
    'auditor',
    { table: tableWith((_, { prediction }) => ({ prediction: 'pq'[prediction] })) },
    { tick: 'q' },
  ],
  [
    'value-or-blank',
    LABELLED,
    { table: tableWith((_, { label }) => ({ label: label ? 'x' : '' })), settings: { label: 'label' } },
    'A blank is not "x"',
  ],

  ['bad-bits', GROUPED, inBits((at) => at % 3), ONE_COLUMN],
  ['unfit-bits', GROUPED, inBits(() => 1), ONE_COLUMN],
  [
    'bad-probabilities',
    GROUPED,
    { table: tableWith(() => ({ p_a: 0.9, p_b: 0.7 })), settings: BY_CHANCES },
    ONE_COLUMN,
  ],
  ['bad-shares', 'auditor', { settings: { group: [], shares: { a: 0.5, b: 0.2 } } }, 'Forget the shares'],
  [
    'bad-attributes',
    'collector',
    { table: undefined, saved: { attributes: [{ name: 'sex', categories: 'female' }] } },
    'Start again from the example',
  ],
  [
    'bad-shares',
    'planner',
    {
      table: undefined,
      saved: { assumed: { atEpsilon: 1, shares: { a: 0.5, b: 0.2 }, baseRates: [0.5], rates: [0.5, 0.5] } },
    },
    'Go back to the usual assumptions',
  ],
  ['cannot-plan', 'auditor', { table: CHANCES, settings: BY_CHANCES, saved: { tab: 'plan' } }, ONE_COLUMN],
  ['cannot-sweep', 'sweep', { settings: NOISY }, ANOTHER_TABLE],
  [
    'criterion-unavailable',
    'sweep',
    { settings: { criterion: 'predictive-parity' } },
    'Use the usual criterion',
  ],
  ['no-group', GROUPED, { table: tableWith(() => ({ sex: undefined })) }, /^region/],
  [
    'no-reporters',
    'auditor',
    {
      table: tableWith((at) => (at < 100 ? { sex: '' } : { label: '' })),
      settings: { criterion: 'equalized-odds' },
    },
    giving('label', 'left out'),
    'Use the usual criterion',
  ],
  [
    'no-shares',
    'auditor',
    { settings: { ...BY_SHARES, criterion: 'predictive-parity' } },
    'Use the usual criterion',
  ],
  [
    'no-standard',
    'auditor',
    { table: WEIGHTED, settings: { weight: 'w', standard: 'eeoc' } },
    'Audit without the filing rule',
  ],
  ['one-group', 'auditor', { settings: about('sex', { compare: ['male'] }) }, 'Compare all groups'],
  [
    'one-group',
    GROUPED,
    { table: tableWith(() => ({ town: 'x' })), settings: { group: 'town' } },
    giving('town', 'left out'),
  ],
  [
    'too-many-groups',
    GROUPED,
    {
      table: tableWith((at) => ({ town: `t${at}` }), Array(5).fill(PEOPLE).flat()),
      settings: { group: 'town' },
    },
    giving('town', 'left out'),
  ],
  [
    'too-thin',
    'sweep',
    {
      table: tableWith((_, { sex, label }) => ({ label: sex === 'male' ? label : 0 })),
      settings: { criterion: 'equal-opportunity' },
    },
    { choose: ['Criterion', 'demographic parity'] },
  ],

  [
    'bad-categories',
    ANSWERS,
    { settings: privatized({ epsilon: 3, categories: ['male', 'male', 'female'] }) },
    { fill: ['Answers that people could give', 'male, female'] },
  ],
  ['bad-design', ANSWERS, { settings: privatized({ design: 'forced-response' }) }, TRUE_VALUES],
  ['bad-epsilon', ANSWERS, { settings: privatized({ epsilon: 3, truthProbability: 0.9 }) }, TRUE_VALUES],
  ['bad-matrix', ANSWERS, { settings: privatized({ matrix: [[0.5, 0.5]] }) }, TRUE_VALUES],
  [
    'categories-disagree',
    ANSWERS,
    { table: sexAs('sex (ldp eps=3 k=3)') },
    { fill: ['Answers that people could give', 'male, female, other'] },
  ],
  [
    'invalid-truth-probability',
    ANSWERS,
    { settings: privatized({ truthProbability: 0.3 }) },
    { fill: ['True reports', '90'] },
  ],
  [
    'outside-categories',
    ANSWERS,
    { settings: privatized({ epsilon: 3, categories: ['male', 'other'] }) },
    { fill: ['Answers that people could give', 'male, female'] },
  ],
  [
    'rare-category',
    ANSWERS,
    { table: withLine('mael,n,1,1,1', 9), settings: privatized({ epsilon: 2 }) },
    correcting(10),
  ],
  [
    'reads-group',
    'auditor',
    {
      settings: { columns: { ...NOISY.columns, prediction: { predictionReadsGroup: true } } },
      ...offering(TWO_STEP),
    },
    'Choose the model…',
  ],
  ['singular-matrix', ANSWERS, { settings: privatized({ matrix: Array(2).fill([0.5, 0.5]) }) }, TRUE_VALUES],
  [
    'undeclared-epsilon',
    GROUPED,
    { table: sexAs('sex_ldp') },
    { choose: ['The values of sex_ldp are', 'true values'] },
  ],

  [
    'bad-baseline',
    'auditor',
    { saved: { baseline: fileOf('an.audit.json', {}) }, picked: BASELINE },
    'Choose another audit…',
  ],
  [
    'other-roles',
    'auditor',
    { settings: { group: 'region' }, saved: { baseline: BASELINE } },
    'Stop comparing with it',
  ],
  [
    'bad-classifier',
    'verifier',
    { saved: { tab: 'check', classifier: fileOf('a.classifier.json', {}) } },
    'Forget this classifier',
  ],
  [
    'newer-classifier',
    'verifier',
    { saved: { tab: 'check', classifier: fileOf('a.classifier.json', { version: 99 }) } },
    'Forget this classifier',
  ],
  ['bad-model', 'auditor', using(fileOf('b.model.json', {}), {}, MODEL), 'Choose another model…'],
  [
    'unsupported-model',
    'model auditor',
    using({ name: 'a.pkl', text: Buffer.from([128, 4]) }, {}, MODEL),
    'Choose another model…',
  ],
  [
    'unnamed-inputs',
    'auditor model',
    library('lightgbm-unnamed.txt'),
    { fill: [/^Or paste/, "['age', 'income', 'debt', 'plan']"] },
  ],
  [
    'other-scale',
    'auditor model',
    {
      ...library('lightgbm-binary.txt'),
      table: readFileSync(fixture('trees-table.csv').copy, 'utf8').replace(/^(\d+),/gm, '$1000,'),
    },
    'No, it is as in training',
  ],
  [
    'unnamed-classes',
    'auditor model',
    library('lightgbm-binary.txt', { classes: ['0', 'maybe'] }),
    { fill: [/^What its 2 classes/, '0, 1'] },
  ],
  [
    'score-without-threshold',
    'model',
    library('lightgbm-regression.txt', { label: undefined, unlabelled: true }),
    { fill: ['Flagged from', '1000'] },
  ],
  [
    'missing-columns',
    'model',
    {
      ...library('lightgbm-binary.txt'),
      table: readFileSync(fixture('trees-table.csv').copy, 'utf8').replace('income', 'pay'),
    },
    { choose: ['income is', 'pay'] },
  ],
  ['cannot-read', 'auditor model', { settings: { model: 'gone.txt' } }, NO_MODEL],
  ['newer-model', 'auditor', using(fileOf('a.model.json', { version: 99 })), NO_MODEL],
  ['bad-value', 'auditor', { table: withLine('male,n,1,maybe,1', 9), ...using(MENDING) }, correcting(10)],
  [
    'other-scale',
    'auditor',
    { table: SCORED.replaceAll(',0.', ',1'), ...using(CUTTING) },
    correcting(3, { table: SCORED }),
  ],
  [
    'missing-columns',
    'auditor',
    { table: tableWith(() => ({ years: undefined })), ...using(MODEL) },
    NO_MODEL,
  ],
  ['other-channel', 'auditor', using(TWO_STEP, privatized({ epsilon: 1 })), { fill: [/^ε$/, '3'] }],
  ['other-groups', 'auditor', using(TWO_STEP, { ...NOISY, group: ['sex', 'region'] }), NO_MODEL],
  [
    'other-positive',
    'auditor',
    using(MODEL, about('label', { positive: 0 })),
    'Forget which value is positive',
  ],
  [
    'other-unit',
    'auditor',
    { table: tableWith((at) => ({ pay: `€${100 + (at % 50)}` })), ...using(IN_DOLLARS) },
    NO_MODEL,
  ],
  [
    'bad-sweep',
    'sweep',
    { settings: { sweepSeeds: 5000, sweepLearner: 'linear' } },
    'Go back to the usual values',
  ],
  [
    'rare-outcome',
    'trainer',
    { table: tableWith((at) => ({ fraud: Number(at < 3) })), settings: { label: 'fraud' } },
    giving('label', 'the outcome'),
  ],
  ['bad-seed', 'trainer', { settings: { trainingSeed: 2 ** 32 } }, 'Use the usual seed'],

  ['file-changed', ALL, failing(toProblem(fileChanged())), 'Run again'],
  ['internal', `planner ${ALL}`, failing(toProblem(new TypeError('a fault of ours'))), 'Run again'],
  ['worker-died', `planner ${ALL}`, failing({ code: 'worker-died' }), 'Run again'],
  ['no-address-space', ALL, failing({ code: 'no-address-space' }), 'Run again'],
  ['out-of-memory', LABELLED, failing({ code: 'out-of-memory' }), giving('region', 'left out')],
  [
    'out-of-memory',
    'estimator',
    failing({ code: 'out-of-memory' }),
    'Show the columns',
    giving('region', 'left out'),
  ],
];
