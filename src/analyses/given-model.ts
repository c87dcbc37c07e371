import type { CohortNeeds } from '../cohort/cohort';
import { flags, MODEL_FLAGS } from '../options/flags';
import { FILE, type FileOption } from '../options/kinds';
import { option } from '../options/option';
import type { Files } from './analysis';

/** For a command that also answers with no model, and so never takes the one in the settings unasked. */
export const givenModelFlags = (help: string) =>
  ({
    ...MODEL_FLAGS,
    model: option(FILE, '<file>', help, { heading: 'decisions' }),
    threshold: {
      ...flags('threshold').threshold,
      needs: 'model',
      help: 'the model’s cut-off (default: 0.5)',
    },
    below: { ...flags('below').below, needs: 'model' },
  }) as const;

/** A cohort of everyone whom the model decides, with a label if there is one, and a `givenModel`. */
export async function givenModelNeeds(
  model: FileOption,
  files: Files,
): Promise<CohortNeeds & { label?: never }> {
  const { needs } = await files.model(model);
  return { prediction: 'decisions', groups: 'if-any', features: true, everything: true, ...needs };
}
