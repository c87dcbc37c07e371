import * as v from 'valibot';
import { DIAGNOSTIC_CODES, SEVERITIES } from '../common/diagnostic-codes';
import { CRITERIA } from '../stats/rates/criteria';
import { DATE_ORDERS, DELIMITERS, INPUT_FORMATS, PERIODS } from '../table/reading';
import { CHANNEL, DECLARATION } from './declaration';
import * as is from './kinds';
import { type Given, type Option, option, type Options, schemaOf, section, withTraits } from './option';
import { TRAINING } from './training';

/** Marks options as keys of the settings file. */
function saved<All extends Options>(options: All, traits: Partial<Option> = {}): All {
  return withTraits(options, { ...traits, isSaved: true });
}

/** Which cells this one file has. A copy is laid out anew. */
const LAYOUT = section('reading', {
  inputFormat: option(
    is.oneOf(INPUT_FORMATS),
    '<name>',
    'the table’s format (default: by its name, else its first bytes)',
  ),
  sheet: option(is.TEXT, '<name>', 'the sheet of a workbook (default: the first that holds a table)'),
  join: option(
    is.TEXT,
    '<file>',
    'a second table with more columns for the same people, such as their groups',
  ),
  on: option(is.TEXT, '<key[=key]>', 'the column that says who is who in both, or its name in each'),
  joinSheet: option(is.TEXT, '<name>', 'the sheet of the joined workbook', { needs: 'join' }),
  encoding: option(
    is.TEXT,
    '<name>',
    'such as windows1252 or utf16le (default: utf8), where the file has no byte order mark',
  ),
  header: option(is.SWITCH, '', 'the file has no header row; its columns are column1, column2 and so on', {
    default: true,
    isVital: true,
  }),
  headerRow: option(
    is.whole(1, 1e4),
    '<n>',
    'the line that holds the names (default: the first under any title)',
    { isVital: true },
  ),
  skipRows: option(
    is.whole(0, 1e4),
    '<n>',
    'rows under the header that are no people (default: those that look like names)',
    { isVital: true },
  ),
  skipBadRows: option(is.SWITCH, '', 'leave out rows that cannot be read, and count them'),
  verbatim: option(
    is.SWITCH,
    '',
    'put no apostrophe before a cell that a spreadsheet would run as a formula',
    { heading: 'output', needs: 'out' },
  ),
});

const VALUES = section('values', {
  delimiter: option(is.oneOf(DELIMITERS), null, 'the separator (default: found from the first rows)'),
  decimal: option(
    is.oneOf(['.', ',']),
    '<mark>',
    'the decimal mark (default: the one that fits each column)',
  ),
  missing: option(is.VALUES, '<a,b>', 'values that count as empty, such as NA'),
  caseSensitive: option(is.SWITCH, null, 'keep apart values that differ only in letter case'),
});

const NO_FEATURES = {
  reason: 'It reads no features: leaving a column out must never hide a protected one from an audit.',
};

const ABOUT_MODEL = { about: ['model'], needs: 'model', isOfThisFile: true } as const;

const ROLES = {
  ...section('columns', {
    label: option(
      is.COLUMN,
      '<column>',
      'the true outcome (default: a column that its name or values show to be one; otherwise it is a question)',
      { replaces: ['unlabelled'], refusal: { reason: 'It reads no label.' } },
    ),
    unlabelled: option(is.SWITCH, '', 'use no label: audit demographic parity alone', {
      conflicts: ['label'],
    }),
    features: option(is.COLUMNS, '<a,b>', 'use only these columns as features', {
      replaces: ['exclude'],
      refusal: NO_FEATURES,
    }),
    exclude: option(is.COLUMNS, '<a,b>', 'do not use these columns as features', { refusal: NO_FEATURES }),
    count: option(
      is.COLUMN,
      '<column>',
      'the column that says how many people a row stands for; "" for none',
      {
        isVital: true,
      },
    ),
    person: option(is.COLUMN, '<column>', 'rows with one value in this column are one person; "" for none', {
      isVital: true,
    }),
    protected: option(
      is.COLUMNS,
      '<a,b>',
      'the protected columns: each is audited by itself, and is no input of what is trained or advised',
    ),
    weight: option(
      is.COLUMN,
      '<column>',
      'survey weights, which make a row matter more and are no count of people',
      {
        isVital: true,
        refusal: {
          code: 'weights-unsupported',
          reason:
            'It cannot honour survey weights. Audits, estimates, plans, queries and training take them.',
        },
      },
    ),
  }),
  ...section('groups', {
    group: option(is.CROSSED_COLUMNS, '<a,b>', 'the protected column, or several for their intersections', {
      replaces: ['groupProbabilities', 'groupBits'],
    }),
    groupProbabilities: option(
      is.COLUMN_SET,
      '<a,b>',
      'a column for each group, with each person’s chance of being in it',
      { replaces: ['group', 'groupBits'] },
    ),
    trueGroup: option(
      is.COLUMN,
      '<column>',
      'the true group of some rows, to check the probabilities against (default: one with their names)',
      { needs: ['groupProbabilities', 'model'] },
    ),
    groupBits: option(is.COLUMN_SET, '<a,b>', 'a column for each group, with its bit under unary encoding', {
      replaces: ['group', 'groupProbabilities'],
    }),
    shares: option(
      is.keyedBy('group', is.SHARE),
      '<group=share>',
      'with no group column: each group’s share of everyone',
    ),
    positiveShares: option(
      is.keyedBy('group', is.SHARE),
      '<group=share>',
      'as --shares, among those with label 1',
    ),
    negativeShares: option(
      is.keyedBy('group', is.SHARE),
      '<group=share>',
      'as --shares, among those with label 0',
      { needs: 'positiveShares' },
    ),
  }),
  ...section('decisions', {
    prediction: option(is.COLUMN, '<column>', 'the model’s decisions or scores', { replaces: ['model'] }),
    model: option(
      is.TEXT,
      '<file>',
      'a model’s file, in place of a prediction column: LightGBM, XGBoost, ONNX or ours',
      {
        isOfThisFile: true,
      },
    ),
    inputs: option(
      is.NAMES,
      '<a,b>',
      'the columns that the model takes, in order, if its file has no names',
      ABOUT_MODEL,
    ),
    classes: option(
      is.VALUES,
      '<a,b>',
      'the outcomes that the model’s classes stand for, in order (default: by its file, else by the label)',
      ABOUT_MODEL,
    ),
    asTrained: option(
      is.NAMES,
      '<a,b>',
      'inputs that are in the scale of training, though they lie outside the model’s thresholds',
      ABOUT_MODEL,
    ),
  }),
  ...section('comparisons', {
    by: option(
      is.COLUMN,
      '<column>',
      'also compare the groups within each value, bin or period of this column',
    ),
    controls: option(is.COLUMNS, '<a,b>', 'compare the groups among people who are alike in these columns'),
    score: option(is.COLUMN, '<column>', 'also show this score’s AUC, calibration and gap at each cut-off'),
    amount: option(is.COLUMN, '<column>', 'audit this column of amounts, such as pay'),
    against: option(
      is.COLUMN,
      '<column>',
      'also show what changes from this other model’s decisions or scores',
    ),
  }),
};

const GROUPING = ['group', 'groupProbabilities', 'groupBits'];

/** Under a column, each is a fact about it. As a flag, or at the top of the file, it is about the column in its role. */
export const ROLE_FACTS = {
  ...section('columns', {
    positive: option(is.VALUE, '<value>', 'the label counted as 1', { about: ['label'] }),
    favourable: option(
      is.VALUE,
      '<value>',
      'the outcome that people want (default: what the decisions’ words say, else the positive one)',
      {
        about: ['label'],
      },
    ),
    blank: option(
      is.oneOf(['other', 'unknown']),
      '<meaning>',
      'whether a blank is a no, or the other outcome where a column has only one',
      { about: ['label', 'prediction', 'against'], isAboutEach: true },
    ),
  }),
  ...section('decisions', {
    predicted: option(
      is.VALUES,
      '<a,b>',
      'the predictions counted as 1, if they are not spelt as the labels are',
      { about: ['prediction'], replaces: ['threshold', 'below'], conflicts: ['threshold', 'below'] },
    ),
    threshold: option(is.NUMBER, '<score>', 'a score of this or more predicts 1', { about: ['prediction'] }),
    below: option(is.SWITCH, '', 'a score under the threshold predicts 1', { about: ['prediction'] }),
    predictionReadsGroup: option(
      is.SWITCH,
      null,
      'the model read the privatized group, so its predictions cannot be corrected',
      { about: ['prediction'], isVital: true },
    ),
  }),
  ...section('groups', {
    didNotSay: option(
      is.VALUES,
      '<a,b>',
      'the group values of people who did not report; "" for none (default: refusals such as "Prefer not to say")',
      { about: ['group'], isAboutEach: true },
    ),
    compare: option(is.VALUES, '<a,b>', 'compare only these groups', { about: GROUPING }),
    reference: option(
      is.VALUE,
      '<group>',
      'the group that selection rates are divided by, or highest (default: the largest)',
      { about: GROUPING },
    ),
  }),
  ...section('comparisons', {
    period: option(is.oneOf(PERIODS), '<period>', 'what the dates of --by are cut into (default: month)', {
      conflicts: ['eachValue'],
      about: ['by'],
      needs: 'by',
    }),
    dateOrder: option(is.oneOf(DATE_ORDERS), '<order>', 'how to read a date of --by such as 3/4/2025', {
      conflicts: ['eachValue'],
      about: ['by'],
      needs: 'by',
    }),
    eachValue: option(is.SWITCH, '', 'make each number or date of --by a stratum of its own', {
      about: ['by'],
      needs: 'by',
    }),
    againstThreshold: option(is.NUMBER, '<score>', 'the other model’s cut-off (default: the same)', {
      about: ['against'],
      needs: 'against',
    }),
  }),
};

const PRIVATIZED = is.kind('json', schemaOf(DECLARATION));

/** All that can be said of one column. */
export const FACTS = {
  bins: option(is.BINS, null, 'how many quantile bins its numbers go into, or the edges between bins'),
  recode: option(
    is.keyedBy('new value', is.VALUES),
    null,
    'for each new value, the written values that become it; those under "" count as empty',
    { isVital: true },
  ),
  feature: option(is.SWITCH, null, 'it is a feature, whatever else it looks like'),
  cost: option(is.upTo('1e9'), null, 'what it costs in privacy to ask for it (default: 1)'),
  privatized: option(PRIVATIZED, null, 'how it went through randomized response'),
  maybePrivatized: option(
    PRIVATIZED,
    null,
    'its noise where a model was trained: asked about until "privatized" is set',
  ),
  trainedFor: option(is.oneOf(CRITERIA), null, 'the criterion of the model that gave these predictions'),
  ...ROLE_FACTS,
};

/** Each gives one fact for several columns. Version 1 of the settings file had them as keys. */
export const FACTS_BY_COLUMN = {
  bins: option(
    is.keyedBy('column', FACTS.bins),
    '<column=n>',
    'group a column of numbers into n quantile bins, or at edges such as age=30:50',
    { fact: 'bins', heading: 'columns' },
  ),
  costs: option(
    is.keyedBy('column', FACTS.cost),
    '<a=1,b=2>',
    'the privacy cost of each feature (default: 1)',
    {
      fact: 'cost',
      heading: 'search',
      implies: { privacy: 'cost' },
    },
  ),
  privatized: option(
    is.keyedBy('column', FACTS.privatized),
    null,
    'the columns that went through randomized response, and how',
    { fact: 'privatized' },
  ),
};

const COLUMNS = option(
  is.keyedBy('column', { schema: schemaOf(FACTS) }),
  null,
  'what each column’s values mean',
);

const VERDICT = section('verdict', {
  criterion: option(
    is.oneOf(CRITERIA),
    '<name>',
    'what to compare (default: equalized-odds, or with no label demographic-parity)',
  ),
  tolerance: option(is.SHARE, '<gap>', 'the largest acceptable gap; for amounts, 0.05 is 5%', {
    default: 0.05,
  }),
  floor: option(is.SHARE, '<ratio>', 'the least acceptable impact ratio', { default: 0.8 }),
  maxIncrease: option(
    is.SHARE,
    '<gap>',
    'how much the gap may have grown since --baseline, or from --against',
    {
      default: 0.01,
      heading: 'comparisons',
      needs: ['baseline', 'against'],
    },
  ),
  confidence: option(is.CONFIDENCE, '<level>', 'the confidence level of the intervals', { default: 0.95 }),
});

const STANDARD = section('filing', {
  standard: option(
    is.oneOf(['ll144', 'eeoc']),
    '<name>',
    'give the adverse-impact tables of this rule, and judge by the impact ratio',
  ),
  excludeSmall: option(is.SWITCH, '', 'with --standard: leave categories under 2% out of the ratios', {
    needs: 'standard',
  }),
});

const FILING = section('filing', {
  justification: option(is.TEXT, '<text>', 'with --exclude-small: the auditor’s reason'),
  auditor: option(is.TEXT, '<name>', 'with --standard: who did the audit'),
  auditDate: option(is.TEXT, '<date>', 'with --standard: when'),
  distributionDate: option(is.TEXT, '<date>', 'with --standard: when the tool came into use'),
  dataSource: option(is.TEXT, '<text>', 'with --standard: the source and explanation of the data'),
});

const SEARCH = section('search', {
  privacy: option(
    is.oneOf(['match', 'count', 'cost']),
    '<kind>',
    'equal privacy as the same features, as many, or the same cost',
    { default: 'match' },
  ),
  keep: option(is.COLUMNS, '<a,b>', 'columns that must be kept'),
  known: option(
    is.COLUMNS,
    '<a,b>',
    'columns that an outsider could know, on which unique people are counted (default: such as age, sex, place and job)',
    { heading: 'columns' },
  ),
  maxLoss: option(is.SHARE, '<accuracy>', 'how much accuracy may be given up', { default: 0.01 }),
  metric: option(is.oneOf(['accuracy', 'auc']), '<name>', 'choose columns by this alone (default: both)'),
  work: option(
    is.POSITIVE,
    '<n>',
    'how much to search, in multiples of the usual; the result repeats (default: 1)',
  ),
  budget: option(is.POSITIVE, '<seconds>', 'stop searching after this long, even with work left to do'),
});

const severities = v.strictObject(
  v.entriesFromList(DIAGNOSTIC_CODES, v.optional(is.oneOf(SEVERITIES).schema)),
);

/** All that a cohort is read from: what the table's columns are, and what their values mean. */
const DESCRIPTION = { ...VALUES, ...ROLES, columns: COLUMNS, ...ROLE_FACTS };

/** The keys of the settings file. An analysis names those that it takes. */
export const SETTINGS = {
  ...saved(LAYOUT, { isOfThisFile: true }),
  ...saved(DESCRIPTION),
  ...saved(VERDICT),
  ...saved(STANDARD),
  ...saved(FILING, { isOfThisFile: true, needs: 'standard' }),
  ...saved(SEARCH),
  ...saved(TRAINING),
  ...saved({
    severity: option(
      is.kind('text', severities),
      null,
      'the severity of diagnostics for this table, by code',
    ),
  }),
};

export type Facts = Given<typeof FACTS>;
/** The settings file, with any flags laid over it. */
export type Settings = Given<typeof SETTINGS & typeof CHANNEL>;
/** As a caller may give them. */
export type GivenSettings = Settings & Given<typeof FACTS_BY_COLUMN>;

/** The part of the settings that a cohort is read from. */
export const descriptionIn = (settings: Settings): object =>
  Object.fromEntries(
    Object.entries(settings).filter(([key]) => key in DESCRIPTION || key in CHANNEL || key === 'keep'),
  );
