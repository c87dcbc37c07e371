import type { Cohort, CohortNeeds, Labelled } from '../../cohort/cohort';
import type { Classes } from '../../cohort/features/features';
import type { Notice } from '../../common/notice';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { notices, paragraph } from '../../render/blocks';
import { analysis, type Chosen, command, type Host, type Job, orWithModel } from '../analysis';
import { GROUPED_EXAMPLES } from '../examples';
import { countedOnce, givenModelNeeds, ignoredWithoutModel, givenModelFlags } from '../given-model';
import { SELECTION_FLAGS } from '../selection';
import { POLICIES_TIME, type PolicyOptions } from './choice';
import { describeWaysOut } from './describe';
import { policiesDocument } from './describe-policies';
import { exactWaysOut } from './exact';
import { writeQuestions, writeRules } from './export-as-needed';
import { pricePolicies } from './policies';
import { makeQuestionnaire, writeQuestionnaire } from './questionnaire';

const MODEL_FLAGS = givenModelFlags(
  'take this model’s decisions for the label, and ask only as needed to agree with it',
);
const OWN_OPTIONS = {
  questionnaire: option(
    is.NEW_FILE,
    '<file>',
    'write "only as needed" to a new JSON file, for a form to run',
  ),
  rules: option(is.NEW_FILE, '<file>', 'write it as rules to follow by hand, to a new CSV file'),
  questions: option(is.NEW_FILE, '<file>', 'write what "only as needed" asks of each row to a new CSV file'),
  ...SELECTION_FLAGS,
};
export const OPTIONS = { ...OWN_OPTIONS, ...MODEL_FLAGS };

const decided = async (cohort: Cohort, { monitor }: Host): Promise<Labelled<Classes>> =>
  countedOnce(await cohort.decidedByModel!(monitor));

async function writeAsked(
  cohort: Labelled<Classes>,
  options: Chosen<typeof OWN_OPTIONS>,
  host: Host,
): Promise<{ written: string[]; notices: Notice[] }> {
  const { rules, questionnaire, questions } = options;
  // The rules come first, so that nothing is written where they are refused.
  const files = [
    rules !== undefined && (await writeRules(cohort, { ...options, out: rules }, host)),
    questionnaire !== undefined &&
      (await writeQuestionnaire(cohort, { ...options, out: questionnaire }, host)),
    questions !== undefined && (await writeQuestions(cohort, { ...options, out: questions }, host)),
  ].filter((file) => file !== false);
  return { written: files.map(({ out }) => out), notices: files.flatMap((file) => file.notices) };
}

export const forLabel = analysis({
  options: OWN_OPTIONS,
  needs: GROUPED_EXAMPLES,
  async run(cohort, options, host) {
    const { budget } = options;
    const started = performance.now();
    const priced = pricePolicies(cohort, options, host);
    const left =
      budget && Math.max(budget * (1 - POLICIES_TIME), budget - (performance.now() - started) / 1000);
    const ways = exactWaysOut(cohort, { ...options, budget: left }, host);
    const result = { ...priced, ...ways, budget: budget ?? ways.budget };
    const wrote = await writeAsked(cohort, options, host);
    return { ...result, written: wrote.written, notices: [...result.notices, ...wrote.notices] };
  },
});

/** It has no exact ways out: a model's inputs give its decisions, so those would only memorize it. */
export const forModel = analysis({
  options: { ...OPTIONS, model: { ...MODEL_FLAGS.model, isRequired: true } } as const,
  needs: ({ model }, { files }) => givenModelNeeds(model, files),
  async run(read, options, host) {
    const cohort = await decided(read, host);
    const priced = pricePolicies(cohort, options, host);
    const wrote = await writeAsked(cohort, options, host);
    return { ...priced, written: wrote.written, notices: [...cohort.notices, ...wrote.notices] };
  },
});

export default command(orWithModel(OPTIONS, forLabel, forModel), {
  summary: 'price each way out of the trade-off',
  examples: [
    ['What does each way out cost?', 'ways-out loans.csv'],
    [
      'Write a form that asks only as needed, for a loss of two points',
      'ways-out loans.csv --max-loss 0.02 --questionnaire form.json',
    ],
  ],
  mainFlags: [
    'questionnaire',
    'rules',
    'questions',
    'label',
    'features',
    'exclude',
    'model',
    'keep',
    'maxLoss',
    'costs',
    'group',
  ],
  ignores: ({ given }) => ignoredWithoutModel(given),
  describe: (result) => [
    ...policiesDocument(result, 'levelled' in result ? describeWaysOut(result) : notices(result.notices)),
    ...result.written.map((out) => paragraph(`Wrote ${out}.`)),
  ],
});

// The panel asks for these one by one.
const PART_OPTIONS = { ...SELECTION_FLAGS, ...MODEL_FLAGS };
export const exact = analysis({ options: SELECTION_FLAGS, needs: GROUPED_EXAMPLES, run: exactWaysOut });
export const policies = part(pricePolicies);
export const questionnaire = part(makeQuestionnaire);
export const exportQuestionnaire = part(writeQuestionnaire);
export const exportRules = part(writeRules);
export const exportQuestions = part(writeQuestions);

/** On the table's label, or on the decisions of a model that it is given. */
function part<Params, Result>(
  run: (cohort: Labelled<Classes>, options: PolicyOptions & Params, host: Host) => Result | Promise<Result>,
): Job<typeof PART_OPTIONS, Params, Result> {
  return analysis<typeof PART_OPTIONS, Params, CohortNeeds, Result>({
    options: PART_OPTIONS,
    needs: ({ model }, { files }) => (model === undefined ? GROUPED_EXAMPLES : givenModelNeeds(model, files)),
    run: async (cohort, options, host) =>
      run(
        cohort.decidedByModel ? await decided(cohort, host) : (cohort as unknown as Labelled<Classes>),
        options,
        host,
      ),
  });
}
