import type { Part } from '../../cohort/people/parts';
import { labelWeights } from '../../cohort/totals/memberships';
import { tally } from '../../cohort/totals/tally';
import { clamp, sum } from '../../common/arithmetic';
import { firstReports } from '../../stats/channels/reports';
import type { Criterion } from '../../stats/rates/criteria';
import { momentsOf } from '../../stats/rates/moments';
import { peopleByReport, pooledTally, type Tally } from '../../stats/rates/tally';
import type { CutOffs } from '../files/model';
import type { Fit } from '../fit';
import { type Aim, changeVariances, type Missed } from '../solvers/aim';
import { resolvedRates } from '../solvers/constraint';
import { bestThresholds, type Passing } from '../solvers/cut-offs';
import { refuseUnlessLinear } from '../solvers/post-process';
import { singleThresholds } from '../solvers/single-thresholds';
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

/** For each reported group, the chance of a 1 from each threshold on. `baseline` decides those who did not report. */
export function fitCutOffs(
  set: TrainingSet,
  part: Part,
  { thresholds, bands }: ScoreThresholds,
  baseline: Fit,
  criterion: Criterion,
  aim: Aim,
): { postProcessing: CutOffs; missed?: Missed } {
  refuseUnlessLinear(criterion, 'Cut-offs are');
  const passing = passingOf(set, bands, changeVariances(set, part), criterion, aim.compared);
  const common = bands.findLastIndex(({ rows }) => baseline.chances[rows[0]] === 1);
  const { channel } = set.groupings[0];
  const { thresholds: mixtures, ...missed } =
    aim.randomized && !aim.ratio
      ? { thresholds: bestThresholds(passing, common, channel, aim).thresholds }
      : singleThresholds(passing, common, channel, aim);
  const steps = mixtures.map((mixture) =>
    mixture.map(({ at }, step) => {
      const chance = sum(mixture.slice(step).map((lower) => lower.chance));
      return { threshold: thresholds[at], chance: chance > 1 - ROUNDING ? 1 : chance };
    }),
  );
  return { postProcessing: { kind: 'cut-offs', steps }, ...missed };
}

function passingOf(
  set: TrainingSet,
  bands: Part[],
  variances: Float64Array,
  criterion: Criterion,
  compared: number[],
): Passing[] {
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
    resolvedRates(moments, groups.channel, groups.names, compared).map(({ size }) => size),
  );
  const people = sum(everyone.people.flat().map(sum));
  const ones = labelWeights({ ...set.label, bits: Uint8Array.of(0, 1) });
  const [reports, soFar] = [firstReports(groups.reports), new Float64Array(groups.names.length + 1)];
  return passed.map((counted, band) => {
    const { rows, counts } = bands[band];
    rows.forEach((row, at) => (soFar[reports[row]] += variances[row] * (counts?.[at] ?? 1)));
    return {
      costs: groups.names.map(
        (_, report) =>
          sum(ones.map((one, label) => (1 - 2 * one) * counted.people[label][1][report])) / people,
      ),
      shares: Array.from(peopleByReport(counted), (own) => own / people),
      variances: [...soFar],
      rates: momentsOf(counted, criterion).map((moments, c) =>
        compared.map((group, a) => clamp(moments.groups[group].successes / sizes[c][a], 0, 1)),
      ),
    };
  });
}
