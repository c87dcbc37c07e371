import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { analysis, command } from '../analysis';
import { GROUPED_EXAMPLES } from '../examples';
import { SELECTION_FLAGS } from '../selection';
import { POLICIES_TIME } from './choice';
import { describeWaysOut } from './describe';
import { policiesDocument } from './describe-policies';
import { exactWaysOut } from './exact';
import { writeQuestions, writeRules } from './export-as-needed';
import { pricePolicies } from './policies';

export const OPTIONS = {
  rules: option(
    is.NEW_FILE,
    '<file>',
    'write the order of "only as needed", and when to stop, to a new CSV file',
  ),
  questions: option(is.NEW_FILE, '<file>', 'write what "only as needed" asks of each row to a new CSV file'),
  ...SELECTION_FLAGS,
};
const job = analysis({
  options: OPTIONS,
  needs: GROUPED_EXAMPLES,
  async run(cohort, options, host) {
    const { rules, questions, budget } = options;
    const started = performance.now();
    const priced = pricePolicies(cohort, options, host);
    const left =
      budget && Math.max(budget * (1 - POLICIES_TIME), budget - (performance.now() - started) / 1000);
    const cards = exactWaysOut(cohort, { ...options, budget: left }, host);
    const result = { ...priced, ...cards, budget: budget ?? cards.budget };
    const written = [
      rules !== undefined && (await writeRules(cohort, { ...options, out: rules }, host)),
      questions !== undefined && (await writeQuestions(cohort, { ...options, out: questions }, host)),
    ];
    return {
      ...result,
      notices: [...result.notices, ...written.flatMap((file) => (file ? file.notices : []))],
    };
  },
});

export default command(job, {
  summary: 'price each way out of the trade-off',
  examples: [
    ['What does each way out cost?', 'ways-out loans.csv'],
    [
      'Write what to ask, and when to stop, for a loss of two points',
      'ways-out loans.csv --max-loss 0.02 --rules rules.csv',
    ],
  ],
  mainFlags: [
    'rules',
    'questions',
    'label',
    'features',
    'exclude',
    'count',
    'keep',
    'maxLoss',
    'costs',
    'group',
  ],
  describe: (result) => policiesDocument(result, describeWaysOut(result)),
});

// The panel asks for these one by one.
const PART = { options: SELECTION_FLAGS, needs: GROUPED_EXAMPLES };
export const exact = analysis({ ...PART, run: exactWaysOut });
export const policies = analysis({ ...PART, run: pricePolicies });
export const exportRules = analysis({ ...PART, run: writeRules });
export const exportQuestions = analysis({ ...PART, run: writeQuestions });
