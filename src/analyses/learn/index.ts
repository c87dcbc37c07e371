import { UserError } from '../../common/errors';
import { joined, say } from '../../common/message';
import { mendsScore, type Method, SCORE_METHODS } from '../../learn/options';
import { paragraph } from '../../render/blocks';
import { OUT } from '../../settings/flags';
import { analysis, type Context } from '../analysis';
import { learnDocument } from './describe';
import { saveModel } from './model-file';
import { LEARNING } from './options';
import { whatWouldDo } from './shortfall';
import { learn, type LearnParams } from './train';

export const OPTIONS = { ...LEARNING, out: OUT };

export default analysis({
  summary: 'train a predictor with a small gap, from groups that may be privatized or only partly reported',
  options: OPTIONS,
  async run(context) {
    // Only a prediction column that is given for this run is post-processed: the settings' own is the audit's.
    const { method = context.given.prediction === undefined ? 'one-step' : 'two-step', out } =
      context.settings;
    const result = await learn(context, paramsOf(method, context));
    const problem = result.refusals.find((refusal) => refusal.method === method)?.problem;
    if (problem) {
      const more =
        problem.code === 'too-thin' && result.shortfall?.rows ? say` ${whatWouldDo(result.shortfall)}` : '';
      throw new UserError(problem.code, problem.message, joined([problem.remedy, more]));
    }
    const chosen = result.candidates[result.chosen];
    await saveModel(context, { model: chosen.model, out });
    return { method: chosen.method, error: chosen.error, gap: chosen.gap, out, ...result };
  },
  describe: (result) => [...learnDocument(result), paragraph(`Wrote the model to ${result.out}.`)],
});

function paramsOf(method: Method, { given, settings }: Context<typeof OPTIONS>): LearnParams {
  if (method === 'none') return { start: 'features', runs: [] };
  const tolerance = settings.tolerance ?? null;
  if (!mendsScore(method)) {
    const start = method === 'two-step' && given.prediction !== undefined ? 'decisions' : 'features';
    return { start, runs: [{ method, tolerance }] };
  }
  // Naming a learner adds its new model to the comparison.
  const others = [
    ...SCORE_METHODS.filter((other) => other !== method),
    ...(given.learner ? (['one-step'] as const) : []),
  ];
  return { start: 'score', runs: [method, ...others].map((each) => ({ method: each, tolerance })) };
}
