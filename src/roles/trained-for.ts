import { type Notice, noticeIf } from '../common/notice';
import { type Criterion, needsLabel } from '../stats/rates/criteria';

/** For a table with no label. Its audit asks another question than the one that the model was trained for. */
export function unmeasuredNotices(trainedFor?: Criterion): Notice[] {
  return noticeIf(
    trainedFor && needsLabel(trainedFor),
    'criterion-unmeasured',
    `The model was made for ${trainedFor?.replace('-', ' ')}, which cannot be measured without each person’s true outcome. An audit here can only compare how often each group gets each decision, which is another question.`,
  );
}
