import type { Notice } from '../common/notice';
import { type Block, paragraph } from '../render/blocks';

/** These go above the answer: the model was trained for another criterion, or on these very rows. */
const isForemost = ({ code }: Notice): boolean =>
  code === 'criterion-unmeasured' || code === 'trained-on-these-rows';

export const foremost = (all: Notice[]): Block[] =>
  all.filter(isForemost).map(({ message }) => paragraph(message));

export const withoutForemost = (all: Notice[]): Notice[] => all.filter((notice) => !isForemost(notice));
