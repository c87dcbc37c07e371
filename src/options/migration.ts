import { underColumns } from './changes';
import * as is from './kinds';
import { option } from './option';
import { FACTS_BY_COLUMN, type GivenSettings, SETTINGS, type Settings } from './settings';

/** Keys of version 1 whose features are gone. */
export const RETIRED = {
  target: option(is.SHARE, null, 'no longer used'),
  minCell: option(is.whole(1, 1e15), null, 'no longer used'),
  minimizeLearner: option(is.oneOf(['trees', 'cells']), null, 'no longer used'),
};

export const VERSION_1 = { ...SETTINGS, ...FACTS_BY_COLUMN, ...RETIRED };

/** Settings of either version as they are now. A fact about a role finds its column once the table is read. */
export function migrated(stored: GivenSettings): Settings {
  const isKept = (key: string): boolean => key in SETTINGS || key in FACTS_BY_COLUMN;
  return underColumns(Object.fromEntries(Object.entries(stored).filter(([key]) => isKept(key))));
}
