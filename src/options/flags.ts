import * as v from 'valibot';
import { CHANNEL } from './declaration';
import * as is from './kinds';
import { VERSION_1 } from './migration';
import { type Given, option, schemaOf, section } from './option';
import { FACTS_BY_COLUMN, SETTINGS } from './settings';

/** Every option that a caller can give whatever the command. */
export const SHARED_OPTIONS = { ...SETTINGS, ...FACTS_BY_COLUMN };
type Shared = typeof SHARED_OPTIONS;

/** Some settings, for an analysis to take as flags in this order. */
export function flags<Key extends keyof Shared>(...keys: Key[]): Pick<Shared, Key> {
  return Object.fromEntries(keys.map((key) => [key, SHARED_OPTIONS[key]])) as Pick<Shared, Key>;
}

/** Settings that an analysis follows, and has no flag for. */
export function unflagged<Key extends keyof Shared>(...keys: Key[]): Pick<Shared, Key> {
  return Object.fromEntries(keys.map((key) => [key, { ...SHARED_OPTIONS[key], argument: null }])) as Pick<
    Shared,
    Key
  >;
}

export const FEATURE_FLAGS = flags('label', 'features', 'exclude', 'blank');

export const GROUP_FLAGS = {
  ...flags('group', 'groupProbabilities', 'trueGroup', 'groupBits'),
  ...CHANNEL,
  ...flags('didNotSay', 'weight'),
};

export const PREDICTION_FLAGS = flags('prediction', 'threshold', 'below', 'predicted', 'blank');

export const MODEL_FLAGS = {
  model: {
    ...SETTINGS.model,
    ...is.FILE,
    conflicts: ['prediction', 'predicted', 'shares', 'positiveShares'],
  },
  ...flags('inputs', 'classes', 'asTrained'),
};

export const STRATA_FLAGS = flags('by', 'period', 'dateOrder', 'eachValue');

export const CRITERION_FLAGS = flags('positive', 'criterion', 'confidence');

export const OUT = option(is.NEW_FILE, '<file>', 'the new file; an existing one is never overwritten', {
  isRequired: true,
});

/** Every analysis takes these. */
export const TABLE_FLAGS = flags(
  'count',
  'person',
  'protected',
  'bins',
  'missing',
  'decimal',
  'encoding',
  'header',
  'headerRow',
  'skipRows',
  'skipBadRows',
  'inputFormat',
  'sheet',
  'join',
  'on',
  'joinSheet',
);

export const REPORT_FLAGS = section('output', {
  report: option(is.NEW_FILE, '<file>', 'also write a report: HTML, or Markdown if the name ends in .md'),
  includeRows: option(
    is.SWITCH,
    '',
    'let a report, a model or SARIF hold rows and values of under five people',
  ),
});

/** In place of the table's settings file; false for none. */
export const OWN_SETTINGS = {
  settings: option(
    is.kind<Given<Shared> | false>(
      'json',
      v.lazy((value) => (value === false ? v.literal(false) : schemaOf(VERSION_1))),
    ),
    '<json>',
    'use these settings in place of the table’s settings file',
    { heading: 'reading' },
  ),
};
