import type { Notice } from '../common/notice';
import { type Block, paragraph } from '../render/blocks';

/** That the answer is to another question than the model was trained for, or flatters it, must be known before it is read. */
const isForemost = ({ code }: Notice): boolean =>
  code === 'criterion-unmeasured' || code === 'seems-trained-on';

export const foremost = (all: Notice[]): Block[] =>
  all.filter(isForemost).map(({ message }) => paragraph(message));

export const withoutForemost = (all: Notice[]): Notice[] => all.filter((notice) => !isForemost(notice));
