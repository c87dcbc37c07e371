import type { CellValue } from '../../common/message';
import { fewestBehind, ifFew, type MayTellOfFew } from '../../common/subtraction';
import { SETTINGS } from '../../options/settings';
import { firstReports } from '../../stats/channels/reports';
import { singleQuantile } from '../../stats/rates/comparisons';
import { groupRate, spanning } from '../../stats/rates/intervals';
import { momentsOf } from '../../stats/rates/moments';
import { atFaceValue } from '../../stats/rates/tally';
import type { Groups } from '../groups/groups';
import type { Part } from '../people/parts';
import { knownHeads } from './heads';
import { tally } from './tally';

export interface GroupMean extends MayTellOfFew {
  group: CellValue;
  /** Null where the group cannot be told from the noise. */
  mean: number | null;
  low: number;
  high: number;
}

/** The mean in each true group of a figure from 0 to `most`, corrected for the channel as a rate is. */
export function groupMeans(
  groups: Groups,
  part: Part,
  figureOf: (row: number) => number,
  most = 1,
  confidence = SETTINGS.confidence.default,
): GroupMean[] {
  const chances = new Float64Array(firstReports(groups.reports).length);
  if (most > 0) for (const row of part.rows) chances[row] = figureOf(row) / most;
  const counted = tally({ decisions: [{ chances }] }, groups, part);
  const [moments, weighted] = [counted, atFaceValue(counted)].map(
    (each) => each && momentsOf(each, 'demographic-parity')[0],
  );
  const z = singleQuantile(confidence);
  const pieces = knownHeads(counted).map((people, at) => ({
    sizes: [people],
    isUnlisted: at === groups.names.length,
  }));
  const fewest = fewestBehind(pieces, !!counted.persons);
  return moments!.groups.map((counts, group) => {
    const { estimate, low, high, unresolved } = spanning(
      groupRate(counts, z),
      groupRate(weighted?.groups[group] ?? counts, z),
    );
    return {
      group: groups.names[group],
      mean: unresolved || estimate === null ? null : estimate * most,
      low: low * most,
      high: high * most,
      ...ifFew(fewest[group]),
    };
  });
}
