import type { Cohort, CohortNeeds } from '../../cohort/cohort';
import { selectPeople } from '../../cohort/people/people';
import { headcountOf } from '../../cohort/people/persons';
import { cohortOf, readCohort, rolesOf } from '../../cohort/read';
import { type Question, unlessRefused } from '../../common/errors';
import { FEATURE_FLAGS, flags, GROUP_FLAGS, PREDICTION_FLAGS } from '../../options/flags';
import { favourableValue } from '../../roles/favourable';
import { overviewOf } from '../../roles/overview';
import { valuesInWords } from '../../roles/questions';
import { MOST_CLASSES } from '../../roles/ranking';
import { shapeOf } from '../../roles/shapes';
import { readingNotices } from '../../table/columns';
import { LIMITS } from '../../table/limits';
import { command, type Context, tableJob } from '../analysis';
import { EXAMPLES } from '../examples';
import { leakQuestions } from '../leaks';
import { describeColumnsResult } from './describe';
import type { ColumnResult, ColumnsResult } from './result';

export const OPTIONS = {
  ...FEATURE_FLAGS,
  ...GROUP_FLAGS,
  ...PREDICTION_FLAGS,
  ...flags('unlabelled', 'positive', 'favourable'),
};

export default command(tableJob(describeTable, OPTIONS), {
  summary: 'say what each column is taken for, how sure that is, and what is still to be asked',
  examples: [
    ['What is each column taken for?', 'columns loan-decisions.csv'],
    ['The same, once the protected columns are named', 'columns hiring.csv --protected sex,race_ethnicity'],
  ],
  mainFlags: ['label', 'prediction', 'protected', 'person', 'count', 'favourable'],
  describe: describeColumnsResult,
  mostRows: LIMITS.columns,
});

const AUDIT = {
  prediction: 'decisions',
  groups: 'each',
  views: [],
  everything: true,
} as const satisfies CohortNeeds;

/** The roles as an audit and the trade-off have them. It answers wherever either could be resolved. */
async function describeTable(table: Context<typeof OPTIONS>): Promise<ColumnsResult> {
  const audit = await rolesOf(table, AUDIT);
  const examples = await unlessRefused(() => rolesOf(table, { ...EXAMPLES, everything: true }));
  const decided = await unlessRefused(() => readCohort(table, audit, { ...AUDIT, groups: undefined }));
  const cohort = decided as Cohort | undefined;
  const people = unlessRefused(() => selectPeople(table.frame, audit));
  const { columns, questions } = overviewOf(audit, examples, table.frame.rows);

  const favourableIn = ({ role, source }: (typeof columns)[number]): string | undefined => {
    if (source.field === audit.prediction?.field && cohort?.decisions[0])
      return cohort.classes
        ? cohort.classes.wanted
        : cohort.isFavourableKnown
          ? cohort.decisions[0].names[cohort.favourable]
          : undefined;
    const typed = source.field === audit.label?.field ? audit.favourable : source.facts.favourable;
    return role === 'label' && shapeOf(source).distinct <= MOST_CLASSES
      ? favourableValue(source.outcomes(), typed)
      : undefined;
  };
  const leaks =
    examples?.label?.basis === 'open'
      ? undefined
      : await unlessRefused(async () => leakQuestions((await cohortOf(table, EXAMPLES)).withFeatures()));
  const others: Question[] = [
    ...(cohort?.questions.filter(({ about }) => about === 'favourable') ?? []),
    ...(leaks ?? []).map((leak): Question => ({ ...leak, isOffer: true })),
  ];
  return {
    rows: table.frame.rows,
    people: people ? headcountOf(people) : table.frame.rows,
    columns: columns.map((column): ColumnResult => {
      const { source, ...said } = column;
      return {
        name: source.name,
        ...said,
        favourable: favourableIn(column),
        values: valuesInWords(source, audit.count),
      };
    }),
    questions: [...questions, ...others].sort((a, b) => Number(!!a.isOffer) - Number(!!b.isOffer)),
    notices: readingNotices(table.frame, []),
  };
}
