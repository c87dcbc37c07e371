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

/** That the answer is to another question than the model was trained for, or flatters it, must be known before it is read. */
export const isForemost = ({ code }: Notice): boolean =>
  code === 'criterion-unmeasured' || code === 'seems-trained-on';
