import { UserError } from '../../common/errors';
import { optionName, say } from '../../common/message';
import { modelText } from '../../models/files/model';
import { mendsScore, type Method, SCORE_METHODS } from '../../models/options';
import { STARTS } from '../../models/training-set';
import { OUT } from '../../options/flags';
import { ignoredIf } from '../../options/ignored';
import { paragraph } from '../../render/blocks';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { learnDocument } from './describe';
import { LEARNING } from './options';
import { whatWouldDo } from './shortfall';
import { type LearnParams, train } from './train';

export const OPTIONS = { ...LEARNING, out: OUT };

const job = analysis({
  options: OPTIONS,
  needs: (options, { given }) => STARTS[paramsOf(options, given).start],
  async run(cohort, options, host) {
    const { method, ...params } = paramsOf(options, host.given);
    const result = await train(cohort, { ...options, ...params }, host);
    const problem = result.refusals.find((refusal) => refusal.method === method)?.problem;
    if (problem) {
      const more =
        problem.code === 'too-thin' && result.shortfall?.rows ? say` ${whatWouldDo(result.shortfall)}` : '';
      throw new UserError(problem.code, problem.message, say`${problem.remedy}${more}`);
    }
    const chosen = result.candidates[result.chosen];
    await host.files.writeText(options.out, modelText(chosen.model));
    return {
      method: chosen.method,
      error: chosen.error,
      gap: chosen.gap,
      otherGaps: chosen.otherGaps,
      out: options.out,
      ...result,
    };
  },
});

export default command(job, {
  summary: 'train a predictor with a small gap, from groups that may be privatized or only partly reported',
  examples: [
    ['Train a predictor with a small gap between the sexes', 'learn loans.csv --group sex --out model.json'],
    [
      'Mend the decisions that a table already has',
      'learn loan-decisions.csv --prediction prediction --out mended.json',
    ],
  ],
  mainFlags: [
    'method',
    'tolerance',
    'learner',
    'label',
    'exclude',
    'keep',
    'prediction',
    'group',
    'epsilon',
    'criterion',
  ],
  writesValues: () => true,
  ignores({ chosen, given }) {
    const { method, start } = paramsOf(chosen, given);
    return [
      ...ignoredIf(
        start === 'features',
        ['threshold', 'below', 'predicted'],
        'where a model is trained on features',
      ),
      ...ignoredIf(
        start === 'decisions',
        ['features', 'exclude', 'keep', 'learner', 'solver'],
        'where decisions are only post-processed',
      ),
      ...ignoredIf(start === 'score', ['predicted'], 'where a score is mended'),
      ...ignoredIf(
        start === 'score' && !given.learner,
        ['solver'],
        say`where a score is mended with no ${optionName('learner')}`,
      ),
      ...ignoredIf(method === 'none', ['tolerance', 'solver'], say`where ${optionName('method')} is none`),
    ];
  },
  describe: (result) => [...learnDocument(result), paragraph(`Wrote the model to ${result.out}.`)],
});

/** The panel trains several models at once, and saves one later. */
export const candidates = analysis({
  options: LEARNING,
  needs: ({ start }: LearnParams) => STARTS[start],
  run: train,
});

function paramsOf(
  options: Pick<Chosen<typeof OPTIONS>, 'method' | 'tolerance'>,
  given: Host<typeof OPTIONS>['given'],
): LearnParams & { method: Method } {
  // Only a prediction column that is given for this run is post-processed: the settings' own is the audit's.
  const { method = given.prediction === undefined ? 'one-step' : 'two-step', tolerance = null } = options;
  if (method === 'none') return { method, start: 'features', runs: [] };
  if (!mendsScore(method)) {
    const start = method === 'two-step' && given.prediction !== undefined ? 'decisions' : 'features';
    return { method, start, runs: [{ method, tolerance }] };
  }
  // Naming a learner adds its new model to the comparison.
  const others = [
    ...SCORE_METHODS.filter((other) => other !== method),
    ...(given.learner ? (['one-step'] as const) : []),
  ];
  return { method, start: 'score', runs: [method, ...others].map((each) => ({ method: each, tolerance })) };
}
