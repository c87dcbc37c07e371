import type { Cohort, CohortNeeds, Outcome } from '../cohort/cohort';
import { ignoredWeightNotices } from '../cohort/reader';
import { cached } from '../common/cache';
import { optionName, say } from '../common/message';
import { flags, MODEL_FLAGS } from '../options/flags';
import { type Ignored, ignoredIf } from '../options/ignored';
import { FILE, type FileOption } from '../options/kinds';
import { option } from '../options/option';
import type { Files } from './analysis';

/**
 * For a command that never takes the model in the settings unasked. The library takes a table's own cut-off with every
 * function, so only a flag is refused for want of a model.
 */
export const givenModelFlags = (help: string) =>
  ({
    ...MODEL_FLAGS,
    model: option(FILE, '<file>', help, { heading: 'decisions' }),
    threshold: { ...flags('threshold').threshold, needs: [], help: 'the model’s cut-off (default: 0.5)' },
    below: { ...flags('below').below, needs: [] },
  }) as const;

export const ignoredWithoutModel = ({ model }: { model?: unknown }): Ignored[] =>
  ignoredIf(
    model === undefined,
    ['threshold', 'below', 'inputs', 'classes', 'asTrained'],
    say`without ${optionName('model')}`,
  );

/** A cohort of everyone whom the model decides, with a label if there is one, and a `givenModel`. */
export async function givenModelNeeds(
  model: FileOption,
  files: Files,
): Promise<CohortNeeds & { label?: never }> {
  const { needs } = await files.model(model);
  return { prediction: 'decisions', groups: 'if-any', features: true, everything: true, ...needs };
}

/** For a question about what the model needs, which counts each person once and tells of protected inputs itself. */
export function countedOnce<Some extends Cohort<Outcome>>(cohort: Some): Some {
  return cached(cohort, 'counted once', '', () => ({
    ...cohort,
    surveyWeights: undefined,
    squaredWeights: undefined,
    weighting: undefined,
    notices: [
      ...cohort.notices.filter(({ code }) => code !== 'model-reads-protected' && code !== 'weighted'),
      ...ignoredWeightNotices(cohort.weighting?.column),
    ],
  }));
}
