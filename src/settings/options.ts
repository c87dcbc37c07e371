import * as v from 'valibot';
import { DIAGNOSTIC_CODES, SEVERITIES } from '../common/diagnostic-codes';
import { PERIODS } from '../data/periods';
import { DELIMITERS, INPUT_FORMATS } from '../data/reading';
import { CRITERIA } from '../stats/rates/criteria';
import { CHANNEL, DECLARATION } from './declaration';
import { type Given, option, schemaOf } from './option';
import * as is from './kinds';

const severities = v.strictObject(
  v.entriesFromList(DIAGNOSTIC_CODES, v.optional(is.oneOf(SEVERITIES).schema)),
);

/** The keys of the settings file. An analysis names those that it takes as flags. */
export const SETTINGS = {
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
  encoding: option(is.TEXT, '<name>', 'such as windows1252 or utf16le (default: utf8)'),
  delimiter: option(is.oneOf(DELIMITERS), null, 'the separator (default: found from the first rows)'),
  header: option(is.SWITCH, '', 'the file has no header row; its columns are column1, column2 and so on', {
    default: true,
  }),
  headerRow: option(
    is.whole(1, 1e4),
    '<n>',
    'the line that holds the names (default: the first under any title)',
  ),
  skipRows: option(
    is.whole(0, 1e4),
    '<n>',
    'rows under the header that are no people (default: those that look like names)',
  ),
  skipBadRows: option(is.SWITCH, '', 'leave out rows that cannot be read, and count them'),
  decimal: option(is.oneOf(['.', ',']), null, 'the decimal mark (default: the one that fits each column)'),
  missing: option(is.VALUES, '<a,b>', 'values that count as empty, such as NA'),
  caseSensitive: option(is.SWITCH, null, 'keep apart values that differ only in letter case'),
  verbatim: option(
    is.SWITCH,
    '',
    'copy cells with their outer spaces, and with no apostrophe before a formula',
  ),

  label: option(
    is.TEXT,
    '<column>',
    'the column to predict (default: the one named like a label, else the last)',
  ),
  features: option(is.NAMES, '<a,b>', 'use only these columns as features'),
  exclude: option(is.NAMES, '<a,b>', 'do not use these columns as features'),
  count: option(is.TEXT, '<column>', 'the column that says how many people a row stands for'),
  weight: option(
    is.TEXT,
    '<column>',
    'survey weights, which make a row matter more and are no count of people',
  ),
  bins: option(
    is.keyedBy('column', is.BINS),
    '<column=n>',
    'group a column of numbers into n quantile bins, or at edges such as age=30:50',
  ),

  group: option(is.NAME_OR_NAMES, '<a,b>', 'the protected column, or several for their intersections'),
  groupProbabilities: option(
    is.NAMES,
    '<a,b>',
    'a column for each group, with each person’s chance of being in it',
  ),
  trueGroup: option(
    is.TEXT,
    '<column>',
    'the true group of some rows, to check the probabilities against (default: one with their names)',
  ),
  groupBits: option(is.NAMES, '<a,b>', 'a column for each group, with its bit under unary encoding'),
  privatized: option(
    is.keyedBy('column', { schema: schemaOf(DECLARATION) }),
    null,
    'the columns that went through randomized response, and how',
  ),
  didNotSay: option(
    is.VALUES,
    '<a,b>',
    'the group values of people who did not report; "" for none (default: refusals such as "Prefer not to say")',
  ),
  prediction: option(is.TEXT, '<column>', 'the model’s decisions or scores'),
  predictionReadsGroup: option(
    is.SWITCH,
    null,
    'the model read the privatized group, so its predictions cannot be corrected',
  ),
  unlabelled: option(is.SWITCH, '', 'use no label: audit demographic parity alone'),
  positive: option(is.VALUE, '<value>', 'the label counted as 1'),
  predicted: option(
    is.VALUES,
    '<a,b>',
    'the predictions counted as 1, if they are not spelt as the labels are',
  ),
  blank: option(
    is.oneOf(['other', 'unknown']),
    '<meaning>',
    'in an outcome with one value and blanks: whether a blank is the other outcome',
  ),
  favourable: option(is.VALUE, '<value>', 'the outcome that people want (default: the positive one)'),
  threshold: option(is.NUMBER, '<score>', 'a score of this or more predicts 1'),
  below: option(is.SWITCH, '', 'a score under the threshold predicts 1'),
  criterion: option(is.oneOf(CRITERIA), '<name>', 'what to compare (default: equalized-odds)'),
  tolerance: option(is.SHARE, '<gap>', 'the largest acceptable gap', { default: 0.05 }),
  floor: option(is.SHARE, '<ratio>', 'the least acceptable impact ratio', { default: 0.8 }),
  maxIncrease: option(is.SHARE, '<gap>', 'how much the gap may have grown since --baseline', {
    default: 0.01,
  }),
  confidence: option(is.CONFIDENCE, '<level>', 'of the intervals', { default: 0.95 }),
  reference: option(
    is.VALUE,
    '<group>',
    'the group that selection rates are divided by, or highest (default: the largest)',
  ),
  compare: option(is.VALUES, '<a,b>', 'compare only these groups'),
  by: option(is.TEXT, '<column>', 'also compare the groups within each value, bin or period of this column'),
  period: option(is.oneOf(PERIODS), '<period>', 'what the dates of --by are cut into (default: month)'),
  eachValue: option(is.SWITCH, '', 'make each number or date of --by a stratum of its own'),
  score: option(is.TEXT, '<column>', 'also show this score’s AUC, calibration and gap at each cut-off'),
  amount: option(is.TEXT, '<column>', 'also compare the groups’ means of this column of numbers'),
  against: option(is.TEXT, '<column>', 'also show what changes from this other model’s decisions or scores'),
  againstThreshold: option(is.NUMBER, '<score>', 'the other model’s cut-off (default: the same)'),
  standard: option(is.oneOf(['ll144', 'eeoc']), '<name>', 'give the adverse-impact tables of this rule'),
  excludeSmall: option(is.SWITCH, '', 'with --standard: leave categories under 2% out of the ratios'),
  justification: option(is.TEXT, '<text>', 'with --exclude-small: the auditor’s reason'),
  auditor: option(is.TEXT, '<name>', 'with --standard: who did the audit'),
  auditDate: option(is.TEXT, '<date>', 'with --standard: when'),
  dataSource: option(is.TEXT, '<text>', 'with --standard: the source and explanation of the data'),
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
  ),

  privacy: option(
    is.oneOf(['match', 'count', 'cost']),
    '<kind>',
    'equal privacy as the same features, as many, or the same cost',
    { default: 'match' },
  ),
  costs: option(
    is.keyedBy('column', is.upTo('1e9')),
    '<a=1,b=2>',
    'the privacy cost of each feature (default: 1)',
    { implies: { privacy: 'cost' } },
  ),
  keep: option(is.NAMES, '<a,b>', 'columns that must be kept'),
  maxLoss: option(is.SHARE, '<accuracy>', 'how much accuracy may be given up', { default: 0.01 }),
  metric: option(
    is.oneOf(['accuracy', 'auc']),
    '<name>',
    'what columns are chosen by (default: auc for a rare label)',
  ),
  work: option(
    is.POSITIVE,
    '<n>',
    'how much to search, in multiples of the usual; the result repeats (default: 1)',
  ),
  budget: option(is.POSITIVE, '<seconds>', 'stop searching after this long, even with work left to do'),

  severity: option(is.kind('text', severities), null, 'the severity of diagnostics for this table, by code'),
};

/** The settings file, with any flags laid over it. */
export type Settings = Given<typeof SETTINGS & typeof CHANNEL>;
