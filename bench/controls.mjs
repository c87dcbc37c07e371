import { seededRandom, writeTable } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { pythonWithStatsmodels } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

const ROWS = 1_000_000;
const NUMBERS = ['income', 'debt', 'age', 'tenure', 'credit'];
const LEVELS = { region: 9, purpose: 6, housing: 3, education: 5, channel: 4 };
const CONTROLS = [...NUMBERS, ...Object.keys(LEVELS)];
const PEERS = { splines: 'statsmodels, the same design', straight: 'statsmodels, straight lines' };

function applicant(random) {
  const isMan = random() < 0.55;
  const numbers = NUMBERS.map(() => 2 * (random() + random() + random() - 1.5) + 0.2 * isMan);
  const levels = Object.values(LEVELS).map((count) => Math.floor(count * random() ** (isMan ? 1 : 1.2)));
  const score = 0.3 * isMan + [...numbers, ...levels].reduce((all, x, at) => all + x / (at % 2 ? -4 : 3), -1);
  return [
    isMan ? 'M' : 'F',
    ...numbers.map((x, at) => (50 + 10 * x).toFixed(4 - at)),
    ...levels.map((level) => `kind ${level}`),
    Number(random() < 1 / (1 + Math.exp(-score))),
  ];
}

export function controls(runs) {
  const random = seededRandom(1);
  const rows = Array.from({ length: ROWS }, () => applicant(random));
  const file = writeTable('controls', [['sex', ...CONTROLS, 'approved'], ...rows]);
  const roles = ['--group', 'sex', '--prediction', 'approved', '--favourable', '1'];
  const contenders = {
    ours: () => cli('audit', file, ...roles, '--controls', CONTROLS.join()),
    splines: () => pythonWithStatsmodels('statsmodels_fit', file, 'splines'),
    straight: () => pythonWithStatsmodels('statsmodels_fit', file, 'straight'),
  };
  const { ours, ...peers } = race(runs, contenders, ({ ours: { adjusted }, splines }) => {
    const women = adjusted.groups.find(({ name }) => name === 'F');
    agree('Gap', women.gap.estimate, splines.gap, 1e-6);
    agree('Odds ratio', women.oddsRatio.estimate, splines.oddsRatio, 1e-6);
  });
  return {
    method:
      '`audit --controls` on a million decisions, with five numbers and five columns of levels: whole process. Ours also gives the gap after each control, the stand-ins and the overlap; statsmodels makes one fit.',
    rows: [
      {
        Ours: cost(ours),
        ...Object.fromEntries(Object.entries(PEERS).map(([key, name]) => [name, cost(peers[key])])),
      },
    ],
    targets: Object.entries(PEERS).map(([key, name]) =>
      target(
        `No slower than ${name}`,
        `${times(ours.ms / peers[key].ms)} its time`,
        ours.ms <= peers[key].ms,
      ),
    ),
  };
}
