import { seededRandom, writeTable } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { cost, target, times } from './support/report.mjs';

const PLANTED = [3, 11, 17, 24, 31, 38];

const nameOf = (feature) => `c${feature}`;
const heads = (flips) => flips.reduce((sum, flip) => sum + flip, 0);
const leaning = (flips, random) => Number(random() < 0.3 + 0.08 * heads(flips.slice(0, 5)));
const parity = (flips) => heads(PLANTED.map((feature) => flips[feature])) % 2;

/** Returns a contender that verifies a table of coin flips, timing the search alone. */
function coinFlips(rows, features, labelOf, flags = []) {
  const random = seededRandom(1);
  const records = Array.from({ length: rows }, () => {
    const flips = Array.from({ length: features }, () => Number(random() < 0.5));
    return [...flips, labelOf(flips, random), 20];
  });
  const names = Array.from({ length: features }, (_, feature) => nameOf(feature));
  const file = writeTable(`${labelOf.name}-${rows}-${features}`, [[...names, 'y', 'n'], ...records]);
  return () => {
    const run = cli('verify', file, '--features', names.join(), ...flags);
    const { examined, skipped, milliseconds } = run.answer.search;
    const booked = Object.values(skipped).reduce((sum, sets) => sum + BigInt(sets), BigInt(examined));
    agree('Sets examined or skipped', String(booked), String(2n ** BigInt(features) - 1n));
    return { ...run, ms: milliseconds };
  };
}

const isDecided = ({ verdict }) => verdict !== 'undecided';
const findsParity = ({ witnesses }) =>
  witnesses.some(({ features }) => features.join() === PLANTED.map(nameOf).join());
const unexplored = ({ search }) => `${((100 * search.skipped.unexplored) / search.total).toPrecision(3)}%`;

export function search(runs) {
  const { full, paper } = race(
    runs,
    {
      full: coinFlips(5000, 18, leaning),
      paper: coinFlips(5000, 18, leaning, ['--pruning', 'paper', '--work', '100']),
    },
    ({ full, paper }) =>
      agree('18 features', [full.verdict, full.witnesses], [paper.verdict, paper.witnesses]),
  );
  // Each of these may do all of its work, and is judged by its verdict, so one run is enough.
  const wide = coinFlips(5000, 40, leaning)();
  const counted = coinFlips(5000, 40, leaning, ['--count', 'n'])();
  const planted = coinFlips(5000, 40, parity)();
  const widest = coinFlips(2000, 50, leaning)();
  if (isDecided(wide.answer) && isDecided(counted.answer))
    agree('Counts of 20', counted.answer.verdict, wide.answer.verdict);
  if (isDecided(planted.answer)) agree('Planted parity', planted.answer.verdict, 'no-trade-off');

  const tables = {
    '5,000 × 18': full,
    "5,000 × 18, the paper's search": paper,
    '5,000 × 40': wide,
    '5,000 × 40, counts of 20': counted,
    '5,000 × 40, planted parity': planted,
    '2,000 × 50': widest,
  };
  return {
    method:
      'Tables of coin flips: time of the search alone. Those of 40 and 50 features run once, with the default work.',
    rows: Object.entries(tables).map(([Table, result]) => ({
      Table,
      'Time, peak': cost(result),
      Verdict: result.answer.verdict,
      'Sets examined': result.answer.search.examined,
      Unexplored: unexplored(result.answer),
    })),
    targets: [
      target("18 features: 100× the paper's search", times(paper.ms / full.ms), paper.ms >= 100 * full.ms),
      target('40 features: decided', wide.answer.verdict, isDecided(wide.answer)),
      target('40 features, counts of 20: decided', counted.answer.verdict, isDecided(counted.answer)),
      target('the planted parity is found', planted.answer.verdict, findsParity(planted.answer)),
    ],
  };
}
