import type { Notice } from '../../common/notice';
import { FEATURE_FLAGS, flags, GROUP_FLAGS, PREDICTION_FLAGS, unflagged } from '../../options/flags';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { notices } from '../../render/blocks';
import { command, type Context, tableJob } from '../analysis';
import { SQL_DIALECTS } from './syntax';
import { freeCountName, rejectClashes, rejectJoined } from './names';
import { queryNotices } from './notices';
import { planQuery } from './plan';
import { writeQuery } from './query';
import { rejectUnits } from './reading';

export const OPTIONS = {
  dialect: option(is.oneOf(SQL_DIALECTS), '<name>', 'the engine', { isRequired: true }),
  table: option(is.TEXT, '<name>', 'the table in the warehouse', { isRequired: true }),
  ...FEATURE_FLAGS,
  ...GROUP_FLAGS,
  ...unflagged('didNotSay'),
  ...PREDICTION_FLAGS,
  ...flags('controls', 'by', 'dateOrder', 'eachValue'),
};
type Own = typeof OPTIONS;

export default command(tableJob(sql, OPTIONS), {
  summary: 'write the GROUP BY that shrinks a warehouse table, of which the file is a sample, to counts',
  examples: [
    ['Write the query for DuckDB', 'sql loans.csv --dialect duckdb --table loans'],
    [
      'For PostgreSQL, with age in five bins',
      'sql loan-decisions.csv --dialect postgres --table risk.loans --bins age=5',
    ],
  ],
  mainFlags: ['label', 'features', 'exclude', 'bins', 'count', 'prediction', 'threshold', 'group', 'by'],
  describe: (result) => [{ kind: 'code', text: result.query }, ...notices(result.notices)],
  output: ({ query }) => query,
});

export interface SqlResult {
  query: string;
  countColumn: string;
  notices: Notice[];
}

/** The GROUP BY that turns a database's table, of which ours is a sample, into counts. */
async function sql(context: Context<Own>): Promise<SqlResult> {
  const { dialect, table } = context.options;
  const { names } = context.frame;
  const plan = await planQuery(context);
  const summed = [plan.count ?? [], plan.summed.weight ?? [], plan.summed.probabilities].flat();
  const fieldsOf = (columns: { field: number }[]): number[] => columns.map(({ field }) => field);
  rejectJoined(context.frame, fieldsOf([...plan.columns.filter(({ read }) => read), ...summed]));
  rejectClashes(dialect, names, fieldsOf([...plan.columns, ...summed]));
  for (const { read } of plan.columns)
    if (read && !['values', 'day'].includes(read.treatment.kind)) rejectUnits(read.sample);
  summed.forEach(rejectUnits);
  // The query reads values as the sample's are read, and cuts the prediction where the audit does.
  const { threshold, below } = plan.prediction?.facts ?? {};
  const settings = { ...context.settings, threshold, below };
  const target = { dialect, table, countColumn: freeCountName(names) };
  return {
    query: writeQuery(plan, settings, target),
    countColumn: target.countColumn,
    notices: queryNotices(plan, settings, target),
  };
}
