import { option } from '../../settings/option';
import { analysis, type Context } from '../analysis';
import { POLICIES_TIME } from './choice';
import { describeWaysOut } from './describe';
import { policiesDocument } from './describe-policies';
import { waysOut } from './exact';
import { exportQuestions, exportRules } from './export-as-needed';
import { policies, POLICY_OPTIONS } from './policies';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  rules: option(
    is.NEW_FILE,
    '<file>',
    'write the order of "only as needed", and when to stop, to a new CSV file',
  ),
  questions: option(is.NEW_FILE, '<file>', 'write what "only as needed" asks of each row to a new CSV file'),
  ...POLICY_OPTIONS,
};
export type WaysOutContext = Context<typeof OPTIONS>;

export default analysis({
  summary: 'price each way out of the trade-off',
  options: OPTIONS,
  async run(context) {
    const { rules, questions, budget } = context.settings;
    const started = performance.now();
    const priced = await policies(context);
    const left =
      budget && Math.max(budget * (1 - POLICIES_TIME), budget - (performance.now() - started) / 1000);
    const cards = await waysOut({ ...context, settings: { ...context.settings, budget: left } });
    const result = { ...priced, ...cards, budget: budget ?? cards.budget };
    const written = [
      rules !== undefined && (await exportRules(context, { out: rules })),
      questions !== undefined && (await exportQuestions(context, { out: questions })),
    ];
    return {
      ...result,
      notices: [...result.notices, ...written.flatMap((file) => (file ? file.notices : []))],
    };
  },
  describe: (result) => policiesDocument(result, describeWaysOut(result)),
});

// The panel asks for these apart from the policies.
export { waysOut };
