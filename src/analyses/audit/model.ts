import type { CohortNeeds } from '../../cohort/cohort';
import { noticeIf } from '../../common/notice';
import { parseModel } from '../../models/files/model';
import { isTrainedOn, modelDecisions, modelRoles } from '../../models/predictor';

export function modelNeeds(text: string): Pick<CohortNeeds, 'model' | 'decide'> {
  const model = parseModel(text);
  return {
    model: modelRoles(model),
    decide(roles, ...rest) {
      const decisions = modelDecisions(model, roles, ...rest);
      const flattering = noticeIf(
        isTrainedOn(model, roles),
        'trained-on-these-rows',
        'The model was trained on these very rows, so its gap here looks smaller than it would on new people.',
      );
      return { ...decisions, notices: [...decisions.notices, ...flattering] };
    },
  };
}
