import type { Examples, Labelled } from '../../cohort/cohort';
import type { Classes } from '../../cohort/features/features';
import { headcountOf } from '../../cohort/people/persons';
import { optionName, quotedColumns, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { percent } from '../../common/words';
import { FEATURE_FLAGS, flags } from '../../options/flags';
import { ignoredCosts, ignoredIf } from '../../options/ignored';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import type { BudgetOptions } from '../../tradeoff/exact/budget';
import type { RowPower, Witness } from '../../tradeoff/exact/results';
import { verify } from '../../tradeoff/exact/search/verify';
import { Allowance, type Effort, limitNotices } from '../allowance';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { exactQuestions, EXAMPLES, linesOf, rowPlace, valuesAt } from '../examples';
import { leakNotices, leakQuestions } from '../leaks';
import { verifyDocument, verifyHeadline } from './describe';
import {
  type Evidence,
  type MatchResult,
  type Settled,
  type Subject,
  USUAL_FAILURES,
  type VerifyResult,
} from './result';

export const OPTIONS = {
  pruning: option(is.oneOf(['full', 'paper']), '<rules>', 'our search, or the paper’s', {
    default: 'full',
    heading: 'search',
  }),
  ...flags('privacy', 'costs', 'work', 'budget', 'keep'),
  ...FEATURE_FLAGS,
};
type VerifyOptions = Chosen<typeof OPTIONS> & VerifyParams;

export default command(analysis({ options: OPTIONS, needs: EXAMPLES, run: verifyCohort }), {
  summary: 'say whether the best predictor can keep equal accuracy, need-to-know and equal privacy at once',
  examples: [
    ['Does this table force a trade-off?', 'verify loans.csv'],
    [
      'The same for three columns, with age in five bins',
      'verify loans.csv --label repaid --features age,job,income --bins age=5',
    ],
  ],
  mainFlags: ['label', 'features', 'exclude', 'count', 'bins', 'privacy', 'costs', 'work'],
  ignores: ({ chosen }) => [
    ...ignoredCosts(chosen),
    ...ignoredIf(
      chosen.pruning === 'paper' && (chosen.privacy ?? 'match') !== 'match',
      ['pruning'],
      say`unless ${optionName('privacy')} is match`,
    ),
  ],
  describe: (result) => verifyDocument(result),
  gate: ({ verdict, isPass }) => (isPass ? 'passed' : verdict === 'trade-off' ? 'failed' : 'unsettled'),
  headline: verifyHeadline,
  toLint: (verdict) => ({ verdict }),
  mostRows: 20,
});

/** Each is over ten seconds of one core on the tables whose steps are quickest. */
const STEPS_PER_WORK = { match: 2e9, count: 1e9, cost: 1e9 };

export interface VerifyParams {
  maxFailures?: number;
  /** How many rows of a solution under costs to list. */
  maxRows?: number;
}

async function verifyCohort(
  cohort: Labelled<Classes>,
  options: VerifyOptions,
  { monitor }: Host,
): Promise<VerifyResult> {
  const { privacy } = options;
  const examples = cohort.withFeatures();
  const common = {
    rows: headcountOf(examples),
    label: examples.label.name,
    features: examples.features.map(({ name }) => name),
  };
  const allowance = new Allowance(options, monitor, STEPS_PER_WORK[privacy]);
  const result =
    privacy === 'match'
      ? verifyMatch(examples, options, common, allowance.next())
      : (await import('./by-cost')).verifyByCost(
          examples,
          { ...common, privacy },
          allowance.next(),
          options.maxRows,
        );
  const { effort } = allowance;
  const isClear = result.verdict === 'no-trade-off';
  const questions = [...exactQuestions(examples), ...(isClear ? leakQuestions(examples) : [])];
  return {
    ...result,
    isPass: isClear && questions.length === 0,
    questions,
    ...linesOf(examples),
    ...effort,
    notices: [...leakNotices(examples), ...result.notices, ...limitNotices(effort)],
  };
}

function verifyMatch(
  examples: Examples,
  { pruning, maxFailures = USUAL_FAILURES }: VerifyOptions,
  given: Subject,
  budget: BudgetOptions,
): Omit<MatchResult, keyof Effort | Settled> {
  const { features } = given;
  const { verdict, witnesses, failures, search } = verify(examples, { pruning, maxFailures, ...budget });
  return {
    verdict,
    ...given,
    privacy: 'match',
    witnesses,
    notices: [...examples.notices, ...memoryNotices(witnesses)],
    search,
    failures: failures.map((failure) => {
      const set = failure.features.map((name) => features.indexOf(name));
      const evidence = ({ row, phi }: RowPower): Evidence => ({
        ...rowPlace(examples, row),
        phi,
        values: valuesAt(examples, set, row),
      });
      return failure.clause === 1
        ? { ...failure, lower: evidence(failure.lower), higher: evidence(failure.higher) }
        : { ...failure, at: evidence(failure.at) };
    }),
  };
}

function memoryNotices(witnesses: Witness[]): Notice[] {
  const [first, ...others] = witnesses.filter(({ alone }) => alone > 0.5);
  if (!first) return [];
  const message = say`Under ${quotedColumns(first.features)}, ${percent(first.alone, 0)} of people have values that are nobody else’s${others.length > 0 ? `, as do most under ${others.length} more of the witnesses` : ''}. That accuracy is memory of these rows, and says little about the next person.`;
  return [{ code: 'witness-small-cells', message }];
}
