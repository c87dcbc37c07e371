// What is trained, what it holds and whom it compares, from the options and the table.
import type { Labelled } from '../../cohort/cohort';
import { holdOut, type Part } from '../../cohort/people/parts';
import { tally } from '../../cohort/totals/tally';
import { sum } from '../../common/arithmetic';
import { asking, UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import { defaultLearner, type TrainerOptions } from '../../models/methods';
import { type TrainingSet, trainingSetOf } from '../../models/training-set';
import type { LearnerName, Method } from '../../options/training';
import { favourableQuestion } from '../../roles/favourable';
import { peopleByReport } from '../../stats/rates/tally';
import type { Chosen } from '../analysis';
import { auditOptions, criterionOf } from '../audit/options';
import type { Judging } from './candidate';
import { checkInputs } from './checks';
import { refuseRareOutcomes } from './model-file';
import type { LEARNING } from './options';
import type { LearnParams, Run } from './runs';

export type TrainOptions = Chosen<typeof LEARNING> & LearnParams;

/** All that is settled before any model is trained. */
export interface Plan {
  set: TrainingSet;
  training: Part;
  test: Part;
  learner: LearnerName;
  judging: Judging;
  isRatio: boolean;
  held: TrainerOptions['volume'];
  /** Whether the baseline is the user's own model as it stands. */
  isCurrent: boolean;
  /** Whether this method lets the volume go. */
  floats(method: Method): boolean;
  /** Those of the options that are not the baseline itself. */
  runs: Run[];
}

/** `kept` are the columns that were named to keep for this run. */
export function planOf(cohort: Labelled, options: TrainOptions, kept?: string[]): Plan {
  const set = trainingSetOf(cohort, !!options.includeRows);
  if (!options.includeRows) refuseRareOutcomes(set);
  checkInputs(set, kept);
  const { source } = set;
  const learner = options.learner ?? defaultLearner(set.groupings[0]);
  const [training, test] = holdOut(set, options.holdout, options.seed);
  const criterion = criterionOf(options, true);
  const isRatio = criterion === 'impact-ratio';
  const judging = {
    criterion,
    confidence: options.confidence,
    compared: groupsToCompare(cohort, set, options),
  };
  const held = volumeToHold(set, options);
  const isCurrent =
    source.kind === 'scores'
      ? source.threshold !== undefined && typeof held !== 'number'
      : source.kind !== 'features';
  const isToday = held === 'baseline' && isCurrent;
  // A volume that nobody asked for gives way to a method that cannot hold one.
  const floats = (method: Method): boolean =>
    isToday && !isRatio && (method === 'one-cut-off' || (method === 'one-step' && learner === 'linear'));
  // With no cut-off of the user's own, or at one volume, the best single cut-off is the baseline.
  const runs = options.runs.filter(
    ({ method }, at) =>
      method !== 'one-cut-off' || (isCurrent && (held === undefined || (at === 0 && floats(method)))),
  );
  return { set, training, test, learner, judging, isRatio, held, isCurrent, floats, runs };
}

/** A group under both has so few held-out people that its noise would be every model's gap. */
const SMALL = { people: 100, share: 0.02 };

/** "baseline" is the share that the baseline gives by itself. Holding that needs no word on which decision people want. */
function volumeToHold(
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
