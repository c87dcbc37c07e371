import { expect, it } from 'vitest';
import { tally } from '../../src/cohort/totals/tally';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { channelOf } from '../../src/stats/channels/channel';
import { matrixMechanism, mixedWith, unaryEncoding } from '../../src/collect/designs';
import { bitWeight, probabilityMechanism } from '../../src/stats/channels/designs';
import { upperQuantile } from '../../src/stats/distributions';
import { estimatesOf } from '../../src/stats/rates/estimates';
import { differenceLimit } from '../../src/stats/rates/intervals';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { binomial, channel } from './support';

// The grid of docs/private-groups.md. People are of a few kinds, so a draw is one multinomial and not a loop over them.
const DRAWS = 1000;
const CELLS = [200, 2000].flatMap((rows) =>
  [0.1, 0.5].flatMap((share) =>
    [
      [0.5, 0.5],
      [0.3, 0.5],
      [0.1, 0.2],
      [0.9, 0.6],
    ].map((rates) => ({ rows, share, rates })),
  ),
);

/** Each kind of person splits into these, given as [chance, traits]. */
const split = (kinds, into) =>
  kinds.flatMap((kind) =>
    into(kind).map(([chance, traits]) => ({ ...kind, ...traits, chance: kind.chance * chance })),
  );
const either = (key, chance) => [
  [1 - chance, { [key]: 0 }],
  [chance, { [key]: 1 }],
];
const through = (noise, from, to) => (kind) => either(to, noise.q(1, kind[from]));
const matrix = (rows) => channelOf([matrixMechanism('matrix', rows, ['no', 'yes'])]);

const LOG_NORMAL = [1, 3, 5, 7, 9, 11].map((twelfth) => Math.exp(0.8 * upperQuantile(twelfth / 12)));
const logNormal = () => LOG_NORMAL.map((weight) => [1 / 6, { weight }]);
const LOPSIDED = matrix([
  [0.9, 0.1],
  [0.3, 0.7],
]);
const UNARY = unaryEncoding(2, 0.75, 0.2);

/** Calibrated, and silent about the event given the group. */
function probabilities({ group }, share) {
  const levels = [0.02, share, 0.9];
  const high = (0.7 * (share - 0.02)) / 0.88;
  return [0.7 - high, 0.3, high].map((chance, at) => [
    chance * (group ? levels[at] / share : (1 - levels[at]) / (1 - share)),
    { shares: [1 - levels[at], levels[at]] },
  ]);
}

const DESIGNS = {
  'log-normal weights': { steps: [logNormal] },
  // Those with the event are sampled a third as often, and weigh three times as much.
  'weights that depend on the event': {
    steps: [({ event }) => [[event ? 1 / 3 : 1, { weight: event ? 3 : 1 }]]],
    least: 0.89,
  },
  'an asymmetric matrix': { group: LOPSIDED },
  'an asymmetric matrix with weights': { group: LOPSIDED, steps: [logNormal] },
  'Warner’s design under a half': {
    group: matrix([
      [0.2, 0.8],
      [0.8, 0.2],
    ]),
  },
  'forced response': { group: matrix(mixedWith([1 / 6, 1 / 6])) },
  'an unrelated question': { group: matrix(mixedWith([0.3 * 0.75, 0.3 * 0.25])) },
  'unary encoding': {
    steps: [
      ...[0, 1].map(
        (bit) =>
          ({ group }) =>
            either(`bit${bit}`, group === bit ? UNARY.ownBit : UNARY.otherBit),
      ),
      ({ bit0, bit1 }) => [[1, { shares: [bit0, bit1].map((bit) => bitWeight(UNARY, bit)) }]],
    ],
    mechanism: () => UNARY,
  },
  'probabilities, by least squares alone': {
    steps: [probabilities],
    mechanism: (shares, counts) => probabilityMechanism(shares, 2, (row) => counts[row]),
  },
  'a privatized decision': { decision: channel(2, 1.5) },
  'a privatized decision and group': { decision: channel(2, 1.5), group: channel(2, 1.5) },
  'a privatized label': { label: channel(2, 1.5) },
  'a privatized label and group': { label: LOPSIDED, group: channel(2, 2) },
};

function kindsOf({ share, rates }, { group, decision, label, steps = [] }) {
  return [
    () => either('group', share),
    () => (label ? either('label', 0.6) : [[1, { label: 1 }]]),
    (kind) => either('event', kind.label ? rates[kind.group] : 0.15),
    through(group ?? channel(2), 'group', 'report'),
    through(decision ?? channel(2), 'event', 'decision'),
    through(label ?? channel(2), 'label', 'labelled'),
    ...steps,
  ]
    .reduce((kinds, step) => split(kinds, (kind) => step(kind, share)), [{ chance: 1 }])
    .filter(({ chance }) => chance > 0);
}

function measure(cell, design, random) {
  const kinds = kindsOf(cell, design);
  const all = (Type, key) => Type.from(kinds, (kind) => kind[key]);
  const cohort = {
    label: { bits: all(Uint8Array, 'labelled'), channel: design.label },
    decisions: [{ chances: all(Uint8Array, 'decision'), channel: design.decision }],
    surveyWeights: kinds[0].weight && all(Float64Array, 'weight'),
  };
  const shares = Float64Array.from(kinds.flatMap((kind) => kind.shares ?? []));
  const reported = { channel: design.group ?? channel(2), reports: all(Uint8Array, 'report') };
  const chances = all(Float64Array, 'chance');
  const truth = cell.rates[0] - cell.rates[1];
  const intervals = Array.from({ length: DRAWS }, () => {
    let [left, mass] = [cell.rows, sum(chances)];
    const counts = chances.map((chance) => {
      const count = left && binomial(left, chance / Math.max(mass, chance), random);
      left -= count;
      mass -= chance;
      return count;
    });
    const groups = design.mechanism
      ? {
          channel: channelOf([design.mechanism(shares, counts)]),
          reports: { first: new Uint8Array(kinds.length), width: 2, shares },
        }
      : reported;
    const [{ single }] = estimatesOf(tally({ ...cohort, counts }, groups), 'equal-opportunity', {
      confidence: 0.95,
    });
    const estimate = single.centres[0] - single.centres[1];
    return { estimate, low: differenceLimit(single, 0, 1), high: -differenceLimit(single, 1, 0) };
  });
  return { coverage: coverageOf(intervals, truth), width: relativeWidth(intervals, truth, [-1, 1]) };
}

it.each(Object.keys(DESIGNS))('an interval covers the true difference with %s', (name) => {
  const random = seededRandom(18);
  const cells = CELLS.map((cell) => measure(cell, DESIGNS[name], random));
  const [shares, widths] = [cells.map(({ coverage }) => coverage), cells.map(({ width }) => width)];
  const [worst, mean] = [Math.min(...shares), sum(shares) / cells.length];
  const [widest, meanWidth] = [Math.max(...widths), sum(widths) / cells.length];
  if (process.env.FAIR_AUDIT_COVERAGE)
    console.log(name, worst.toFixed(3), mean.toFixed(3), widest.toFixed(2), meanWidth.toFixed(2));
  expect(worst).toBeGreaterThanOrEqual(DESIGNS[name].least ?? 0.92);
  expect(mean).toBeGreaterThanOrEqual(0.945);
  expect(widest).toBeLessThan(WIDEST);
  expect(meanWidth).toBeLessThan(1.15);
});
