import type { Part } from '../../cohort/people/parts';
import { labelWeights } from '../../cohort/totals/memberships';
import { tally } from '../../cohort/totals/tally';
import { clamp, sum } from '../../common/arithmetic';
import type { Criterion } from '../../stats/rates/criteria';
import { momentsOf } from '../../stats/rates/moments';
import { pooledTally, type Tally } from '../../stats/rates/tally';
import type { CutOffs } from '../files/model';
import { resolvedRates, type Tolerance } from '../solvers/constraint';
import { bestThresholds, type Passing } from '../solvers/cut-offs';
import { refuseUnlessLinear } from '../solvers/post-process';
import type { TrainingSet } from '../training-set';
import { labelsByBand, type ScoreThresholds } from './thresholds';

const ROUNDING = 1e-6;

/** The threshold that errs least when it is the same for everyone. There must be two bands. */
export function bestSingleCutOff(banded: ScoreThresholds, { label, surveyWeights }: TrainingSet): number {
  let added = 0;
  const errors = labelsByBand(banded, labelWeights(label), surveyWeights)
    .slice(0, -1)
    .map(({ people, ones }) => (added += people - 2 * ones));
  return banded.thresholds[errors.indexOf(Math.min(...errors))]!;
}

/** For each reported group, the chance of a 1 from each threshold on. */
export function fitCutOffs(
  set: TrainingSet,
  { thresholds, bands }: ScoreThresholds,
  criterion: Criterion,
  tolerance: Tolerance,
): CutOffs {
  refuseUnlessLinear(criterion, 'Cut-offs are');
  const mixtures = bestThresholds(passingOf(set, bands, criterion), set.groupings[0].channel, tolerance);
  const steps = mixtures.map((mixture) =>
    mixture.map(({ at }, step) => {
      const chance = sum(mixture.slice(step).map((lower) => lower.chance));
      return { threshold: thresholds[at], chance: chance > 1 - ROUNDING ? 1 : chance };
    }),
  );
  return { kind: 'cut-offs', steps };
}

function passingOf(set: TrainingSet, bands: Part[], criterion: Criterion): Passing[] {
  const [groups] = set.groupings;
  const allPass = {
    ...set,
    favourable: 1 as const,
    persons: undefined,
    decisions: [{ chances: new Uint8Array(set.rows.length).fill(1) }],
  };
  const passed: Tally[] = [];
  for (const band of bands) passed.push(pooledTally([tally(allPass, groups, band), ...passed.slice(-1)]));
  const everyone = passed.at(-1)!;
  const sizes = momentsOf(everyone, criterion).map((moments) =>
    resolvedRates(moments, groups.channel, groups.names).map(({ size }) => size),
  );
  const people = sum(everyone.people.flat().map(sum));
  const ones = labelWeights({ ...set.label, bits: Uint8Array.of(0, 1) });
  return passed.map((counted) => ({
    costs: groups.names.map(
      (_, report) => sum(ones.map((one, label) => (1 - 2 * one) * counted.people[label][1][report])) / people,
    ),
    rates: momentsOf(counted, criterion).map((moments, c) =>
      moments.groups.map(({ successes }, a) => clamp(successes / sizes[c][a], 0, 1)),
    ),
  }));
}
