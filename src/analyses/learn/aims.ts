// What training holds and whom it compares, from the options and the table.
import type { Labelled } from '../../cohort/cohort';
import { tally } from '../../cohort/totals/tally';
import { sum } from '../../common/arithmetic';
import { asking, UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import type { TrainerOptions } from '../../models/methods';
import type { TrainingSet } from '../../models/training-set';
import { favourableQuestion } from '../../roles/favourable';
import { peopleByReport } from '../../stats/rates/tally';
import type { Chosen } from '../analysis';
import { auditOptions } from '../audit/options';
import type { LEARNING } from './options';

/** A group under both has so few held-out people that its noise would be every model's gap. */
const SMALL = { people: 100, share: 0.02 };

/** "baseline" is the share that the baseline gives by itself. Holding that needs no word on which decision people want. */
export function volumeToHold(
  { source, label, isFavourableKnown }: TrainingSet,
  { volume, criterion }: Chosen<typeof LEARNING>,
): TrainerOptions['volume'] {
  const isRatio = criterion === 'impact-ratio';
  if (isRatio && volume === 'any')
    throw new UserError(
      'criterion-unavailable',
      'The impact ratio is raised at a fixed volume, since approving everyone would make it 1.',
      say`Give a share${flagHint('volume')}, or none to hold the baseline’s.`,
      undefined,
      [{ title: 'Hold the baseline’s volume', settings: { trainingVolume: null } }],
    );
  if ((isRatio || typeof volume === 'number') && !isFavourableKnown)
    throw asking({ ...favourableQuestion(label.column.name, label.names.toReversed()), isOffer: undefined });
  if (volume !== undefined) return volume === 'any' ? undefined : volume;
  return isRatio || (source.kind === 'scores' && source.threshold !== undefined) ? 'baseline' : undefined;
}

/** The positions of the groups that the user compares, or else of those that are large enough. Nothing, for all. */
export function groupsToCompare(
  cohort: Labelled,
  set: TrainingSet,
  options: { confidence: number },
): number[] | undefined {
  const [[whole], [groups]] = [cohort.groupings, set.groupings];
  const { names } = groups;
  if (whole.compare) {
    // A model knows no group of under five people, though the user may have named one.
    const named = auditOptions({ ...options, tolerance: 0 }, whole).compared!.map((at) => whole.names[at]);
    const compare = named.filter((name) => names.includes(name));
    const { compared } = auditOptions({ ...options, tolerance: 0 }, { names, compare });
    return compare.length < names.length ? compared : undefined;
  }
  if (!groups.channel.isPlain) return undefined;
  const counted = tally({ ...set, decisions: [{ chances: new Uint8Array(set.rows.length) }] }, groups);
  const sizes = peopleByReport({ people: counted.heads ?? counted.people }).subarray(0, -1);
  const least = Math.min(SMALL.people, SMALL.share * sum(sizes));
  const large = [...names.keys()].filter((group) => sizes[group] >= least);
  return large.length > 1 && large.length < names.length ? large : undefined;
}
