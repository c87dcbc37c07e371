import { rolesOf } from '../../cohort/read';
import { FEATURE_FLAGS, GROUP_FLAGS, PREDICTION_FLAGS, flags } from '../../options/flags';
import { tableOf } from '../../render/table';
import { command, type Context, tableJob } from '../analysis';
import { EXAMPLES } from '../examples';
import type { ColumnsResult } from './result';

export const OPTIONS = { ...FEATURE_FLAGS, ...GROUP_FLAGS, ...PREDICTION_FLAGS, ...flags('favourable') };

async function columnsOf(table: Context<typeof OPTIONS>): Promise<ColumnsResult> {
  const roles = await rolesOf(table, { ...EXAMPLES, everything: true });
  const columns = roles.columns.map(({ name, role, basis }) => ({
    name,
    role: role === 'index' ? ('identifier' as const) : role === 'privatized' ? ('protected' as const) : role,
    basis,
    why: '',
    values: '',
  }));
  return { rows: table.frame.rows, people: table.frame.rows, columns, questions: [], notices: [] };
}

export default command(tableJob(columnsOf, OPTIONS), {
  summary: 'say what each column is taken for, how sure that is, and what is still to be asked',
  examples: [
    ['What is each column taken for?', 'columns loan-decisions.csv'],
    ['The same, once the protected columns are named', 'columns hiring.csv --protected sex,race_ethnicity'],
  ],
  mainFlags: ['label', 'prediction', 'protected', 'person', 'count', 'favourable'],
  describe: ({ columns }) => [
    tableOf('Columns', columns, [
      ['Column', 'text', ({ name }) => name],
      ['Is', 'text', ({ role }) => role],
    ]),
  ],
});
