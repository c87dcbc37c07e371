import type { CohortNeeds } from '../../cohort/cohort';
import { noticeIf } from '../../common/notice';
import { parseModel } from '../../models/files/model';
import { modelDecisions, modelRoles } from '../../models/predictor';
import type { Files } from '../analysis';

export async function modelNeeds(text: string, files: Files): Promise<Pick<CohortNeeds, 'model' | 'decide'>> {
  const model = parseModel(text);
  const flattering = noticeIf(
    (await files.sha256()) === model.training.sha256,
    'trained-on-these-rows',
    'The model was trained on this very file, so its gap here looks smaller than it would on new people.',
  );
  return {
    model: modelRoles(model),
    decide(...table) {
      const decisions = modelDecisions(model, ...table);
      return { ...decisions, notices: [...decisions.notices, ...flattering] };
    },
  };
}
