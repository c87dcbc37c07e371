import type { Labelled } from '../../cohort/cohort';
import { cached } from '../../common/cache';
import { UserError } from '../../common/errors';
import { optionName, say } from '../../common/message';
import { OUT } from '../../options/flags';
import { ignoredIf } from '../../options/ignored';
import { paragraph } from '../../render/blocks';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { learnDocument } from './describe';
import { startNeeds, textToSave } from './mended';
import { pickedIn } from './names';
import { LEARNING } from './options';
import { checkPick, type LearnParams, runsOfCommand } from './runs';
import { whatWouldDo } from './shortfall';
import { train } from './train';

export const OPTIONS = { ...LEARNING, out: OUT };

const job = analysis({
  options: OPTIONS,
  needs: (options, { given, files }) => startNeeds(runsOfCommand(options, given).start, options.model, files),
  async run(cohort, options, host) {
    const { method, ...params } = runsOfCommand(options, host.given);
    const result = await train(cohort, { ...options, ...params }, host);
    const problem = result.refusals.find((refusal) => refusal.method === method)?.problem;
    if (problem) {
      const more =
        problem.code === 'too-thin' && result.shortfall?.rows ? say` ${whatWouldDo(result.shortfall)}` : '';
      throw new UserError(problem.code, problem.message, say`${problem.remedy}${more}`);
    }
    if (params.isPicked) result.chosen = pickedIn(result, options) ?? result.chosen;
    const chosen = result.candidates[result.chosen];
    await host.files.writeText(options.out, await textToSave(chosen.model, options.model, host.files));
    return {
      method: chosen.method,
      error: chosen.error,
      gap: chosen.gap,
      volume: chosen.volume,
      impactRatio: chosen.impactRatio,
      byChance: chosen.byChance,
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
    'label',
    'volume',
    'exclude',
    'prediction',
    'model',
    'group',
    'epsilon',
    'criterion',
  ],
  writesValues: () => true,
  ignores({ chosen, given }) {
    const { method, start } = runsOfCommand(chosen, given);
    const [isRatio, isSearch] = [chosen.criterion === 'impact-ratio', method === 'fewer-columns'];
    return [
      ...ignoredIf(
        start === 'features',
        ['threshold', 'below', 'predicted', 'inputs', 'classes', 'asTrained'],
        'where a model is trained on features',
      ),
      ...ignoredIf(
        start === 'decisions',
        ['features', 'exclude', 'keep', 'learner', 'solver', 'volume'],
        'where decisions are only post-processed',
      ),
      ...ignoredIf(start === 'score', ['predicted'], 'where a score is mended'),
      ...ignoredIf(
        start === 'score' && !given.learner,
        ['solver'],
        say`where a score is mended with no ${optionName('learner')}`,
      ),
      ...ignoredIf(method === 'none', ['maxLoss'], say`where ${optionName('method')} is none`),
      ...ignoredIf(
        method === 'none' || isSearch,
        ['tolerance', 'solver', 'randomized'],
        say`where ${optionName('method')} is ${method}`,
      ),
      ...ignoredIf(
        isRatio,
        ['tolerance', 'randomized'],
        say`for the impact ratio, which is raised as far as ${optionName('maxLoss')} allows`,
      ),
      ...ignoredIf(
        !isRatio && !isSearch,
        ['maxLoss'],
        say`unless ${optionName('criterion')} is impact-ratio, or ${optionName('method')} is fewer-columns`,
      ),
    ];
  },
  describe: (result) => [
    ...learnDocument(result),
    paragraph(`Wrote the ${result.chosen === 0 ? 'baseline' : 'model'} to ${result.out}.`),
  ],
});

/** The panel trains several models at once, and saves one later. A pick is a setting, and must not train them again. */
export const candidates = analysis({
  options: LEARNING,
  needs: ({ start, model }: Chosen<typeof LEARNING> & LearnParams, { files }) =>
    startNeeds(start, model, files),
  run(cohort: Labelled, options: Chosen<typeof LEARNING> & LearnParams, host: Host<typeof LEARNING>) {
    checkPick(options);
    return cached(cohort, 'candidates', { ...options, trainingModel: undefined }, () =>
      train(cohort, options, host),
    );
  },
});
