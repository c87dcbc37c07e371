import type { Cohort } from '../../cohort/cohort';
import { UserError } from '../../common/errors';
import { noticeIf, withoutAsked } from '../../common/notice';
import { FEATURE_FLAGS, unflagged } from '../../options/flags';
import { whole } from '../../options/kinds';
import { option } from '../../options/option';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { cohortOfReading } from '../audit/classes';
import { COMPARISON, decisionNeeds } from '../audit/options';
import { combineReadings, readingsOf } from '../audit/overall';
import { picturedPair } from '../audit/reading';
import type { GroupAudit } from '../audit/result';
import { outcomesOf } from '../audit/summaries';
import { groupsBehind } from '../audit/views';
import { describingColumns } from './columns';
import { type Explanation, explanationDocument } from './describe';
import { driversOf } from './drivers';
import { findSubgroups, gapAmong } from './subgroups';

export const OPTIONS = {
  ...COMPARISON,
  ...FEATURE_FLAGS,
  ...unflagged('floor', 'shares'),
  seed: option(whole(0, 2 ** 32 - 1), '<n>', 'of the split into a half to search and a half to confirm', {
    default: 1,
  }),
};

const job = analysis({
  options: OPTIONS,
  needs: async ({ model }, { files }) => ({ ...(await decisionNeeds(model, files)), features: true }),
  run: explain,
});

export default command(job, {
  summary: 'find the subgroups in which a gap is largest, and the columns that it goes with',
  examples: [
    ['Where is the gap largest?', 'explain loan-decisions.csv'],
    [
      'Look for a gap in selection rates among three columns only',
      'explain loan-decisions.csv --criterion demographic-parity --features age,job,region',
    ],
  ],
  mainFlags: [
    'label',
    'features',
    'exclude',
    'prediction',
    'threshold',
    'model',
    'group',
    'epsilon',
    'criterion',
    'compare',
  ],
  describe: explanationDocument,
});

function explain(table: Cohort, options: Chosen<typeof OPTIONS>, { monitor }: Host): Explanation {
  const { lead, overall } = combineReadings(readingsOf(table, options, monitor), table);
  const cohort = cohortOfReading(table, lead);
  const { columns: audits, criterion, caveats } = overall;
  const groups = groupsBehind(cohort, audits, 'Finding where a gap is largest');
  const pair = picturedPair(lead as GroupAudit);
  if (!pair) {
    throw new UserError(
      'one-group',
      'Fewer than two groups have a rate, so there is no gap to explain.',
      'Choose another group column, or another criterion.',
    );
  }
  const { confidence, seed } = options;
  const question = { cohort, groups, criterion, pair, confidence };
  const { columns, notices } = describingColumns(cohort, groups);
  const found = findSubgroups(question, columns, seed, monitor);
  return {
    ...outcomesOf(cohort),
    columns: audits,
    criterion,
    condition: pair.condition,
    higher: groups.names[pair.higher],
    lower: groups.names[pair.lower],
    gap: gapAmong(question),
    groups: groups.names,
    audit: {
      criterion,
      group: cohort.groupings.length > 1 ? audits : undefined,
      positive: (lead as GroupAudit).class,
    },
    questions: cohort.questions.filter(({ isOffer }) => !isOffer),
    ...found,
    drivers: driversOf(question, columns, monitor),
    rows: lead.rows,
    confidence,
    seed,
    notices: [
      ...caveats.filter(({ code }) => code !== 'low-ratio').map(({ code, message }) => ({ code, message })),
      ...noticeIf(
        groups.channel.faceValue,
        'probabilities-in-subgroups',
        'This assumes that, given a person’s true group, their probabilities say nothing of the other columns. For a column such as the district, that is seldom so.',
      ),
      ...notices,
      ...withoutAsked(lead.notices),
    ],
  };
}
