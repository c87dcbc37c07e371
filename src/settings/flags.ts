import * as v from 'valibot';
import * as is from './kinds';
import { CHANNEL } from './declaration';
import { type Given, option, schemaOf } from './option';
import { SETTINGS } from './options';

/** Some settings, for an analysis to take as flags in this order. */
export function flags<Key extends keyof typeof SETTINGS>(...keys: Key[]): Pick<typeof SETTINGS, Key> {
  return Object.fromEntries(keys.map((key) => [key, SETTINGS[key]])) as Pick<typeof SETTINGS, Key>;
}

export const GROUP_FLAGS = {
  ...flags('group', 'groupProbabilities', 'trueGroup', 'groupBits'),
  ...CHANNEL,
  ...flags('didNotSay', 'weight'),
};

export const PREDICTION_FLAGS = flags('prediction', 'threshold', 'below', 'predicted', 'blank');

export const STRATA_FLAGS = flags('by', 'period', 'eachValue');

export const CRITERION_FLAGS = flags('positive', 'criterion', 'confidence');

export const OUT = option(is.NEW_FILE, '<file>', 'the new file; an existing one is never overwritten', {
  isRequired: true,
});

/** Every analysis takes these. */
export const TABLE_FLAGS = flags(
  'label',
  'features',
  'exclude',
  'count',
  'bins',
  'missing',
  'encoding',
  'header',
  'headerRow',
  'skipRows',
  'skipBadRows',
  'inputFormat',
  'sheet',
  'join',
  'on',
);

export const REPORT_FLAGS = {
  report: option(is.NEW_FILE, '<file>', 'also write a report: HTML, or Markdown if the name ends in .md'),
  includeRows: option(
    is.SWITCH,
    '',
    'let a report, a model or SARIF hold rows and values of under five people',
  ),
};

/** In place of the table's settings file; false for none. */
export const OWN_SETTINGS = {
  settings: option(
    is.kind<Given<typeof SETTINGS> | false>(
      'json',
      v.lazy((value) => (value === false ? v.literal(false) : schemaOf(SETTINGS))),
    ),
    '<json>',
    'use these settings in place of the table’s settings file',
  ),
};
