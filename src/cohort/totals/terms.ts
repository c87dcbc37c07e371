import type { RowWeights, Terms } from '../../stats/influence/estimate';
import type { Condition, Criterion } from '../../stats/rates/criteria';
import { cellWeights, UNLABELLED } from '../../stats/rates/tally';
import type { Cohort, Decisions, Label } from '../cohort';
import type { Groups } from '../groups/groups';
import { byPerson } from '../people/by-person';

// A cohort row by row, for the figures that a tally cannot hold: those that pair two readings of one person.

export function rowWeightsOf({
  rows,
  counts,
  persons,
  surveyWeights,
}: Pick<Cohort, 'counts' | 'persons' | 'surveyWeights'> & { rows: ArrayLike<number> }): RowWeights {
  const people = counts ?? new Float64Array(rows.length).fill(1);
  const grouped = persons && { persons: byPerson(persons, counts) };
  if (!surveyWeights) return { weights: people, squaredWeights: people, ...grouped };
  return {
    ...grouped,
    weights: people.map((count, row) => count * surveyWeights[row]),
    squaredWeights: people.map((count, row) => count * surveyWeights[row] ** 2),
  };
}

/** What each row adds to a criterion's rate under one condition, by the same weights as a tally's cells. */
export function rateTerms(
  { label, favourable }: { label?: Pick<Label, 'bits' | 'channel'>; favourable: 0 | 1 },
  { chances, channel }: Pick<Decisions, 'chances' | 'channel'>,
  criterion: Criterion,
  condition: Condition,
): Terms {
  const outcomeChannels = { label: label?.channel, decision: channel };
  const [value, base] = [new Float64Array(chances.length), new Float64Array(chances.length)];
  for (const cell of cellWeights({ favourable, outcomeChannels }, criterion, condition)) {
    if (cell.success === 0 && cell.failure === 0) continue;
    for (let row = 0; row < chances.length; row++) {
      if ((label ? label.bits[row] : UNLABELLED) !== cell.label) continue;
      const chance = cell.decision ? chances[row] : 1 - chances[row];
      value[row] += chance * cell.success;
      base[row] += chance * (cell.success + cell.failure);
    }
  }
  return { value, base };
}

/** The groups as they are estimated, and with probabilities also at face value. An interval must span all. */
export function methodsOf<Some extends Pick<Groups, 'channel'>>(groups: Some): Some[] {
  const { faceValue } = groups.channel;
  return faceValue ? [groups, { ...groups, channel: faceValue }] : [groups];
}
