// The decisions that a table already has, to set beside models that are trained anew.
import type { Cohort } from '../../cohort/cohort';
import { unlessRefused } from '../../common/errors';
import { STARTS, type TrainingSet } from '../../models/training-set';
import type { Host } from '../analysis';

/**
 * Each row's chance of a 1, in the label's terms. "Approved" and "default" point opposite ways, so there are none
 * unless the favourable side of both is known.
 */
export async function todaysDecisions(
  set: TrainingSet,
  { cohortFor }: Pick<Host, 'cohortFor'>,
): Promise<{ column: string; chances: Float64Array } | undefined> {
  if (set.source.kind !== 'features' || !set.isFavourableKnown || !cohortFor) return undefined;
  const today = (await unlessRefused(() => cohortFor(STARTS.decisions))) as Cohort | undefined;
  const decisions = today?.decisions.at(0);
  if (!today?.isFavourableKnown || !decisions || decisions.channel) return undefined;
  const isSamePeople =
    today.rows.length === set.rows.length && today.rows.every((row, at) => row === set.rows[at]);
  if (!isSamePeople || decisions.name === set.label.column.name) return undefined;
  const isAligned = today.favourable === set.favourable;
  return {
    column: decisions.name,
    chances: Float64Array.from(decisions.chances, (chance) => (isAligned ? chance : 1 - chance)),
  };
}
