// Training that starts from a library's model.
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import { type Model, modelText, withScorer } from '../../models/files/model';
import { modelRoles } from '../../models/apply';
import { STARTS } from '../../models/training-set';
import type { FileOption } from '../../options/kinds';
import type { Start } from '../../options/training';
import { MODEL_OUTPUT } from '../../table/names';
import type { Files } from '../analysis';

export async function startNeeds(
  start: Start,
  file: FileOption | undefined,
  files: Files,
): Promise<(typeof STARTS)[Start]> {
  if (start === 'features' || file === undefined) return STARTS[start];
  const predictor = await files.model(file);
  if (predictor.kind === 'own')
    throw new UserError(
      'not-scores',
      `${predictor.name} was trained here, and gives decisions, with no score to mend.`,
      'Train again from the features, or from the score that it mends.',
    );
  const { output, name } = predictor;
  if (output.kind === 'chances' && output.classes > 2)
    throw new UserError(
      'not-scores',
      `${name} has ${output.classes} classes, and only one score can be mended.`,
      say`Write its scores to a copy of the table, and mend that of one class there${flagHint('prediction')}.`,
    );
  return { ...STARTS[start], ...predictor.needs };
}

/** With the library's model inside, where it reads that one's output. */
export async function textToSave(model: Model, file: FileOption | undefined, files: Files): Promise<string> {
  const predictor =
    file !== undefined && modelRoles(model).inputs.includes(MODEL_OUTPUT) && (await files.model(file));
  return modelText(predictor && predictor.kind === 'imported' ? withScorer(model, predictor.saved()) : model);
}
