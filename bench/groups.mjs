import { seededRandom, writeTable } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { cost, target, times } from './support/report.mjs';

const ROWS = 200_000;
/** At the first, every group is resolved; at the second, few of a thousand are. */
const EPSILONS = [8, 2];

function auditing(groups, epsilon) {
  const random = seededRandom(1);
  const rows = Array.from({ length: ROWS }, () => [
    `group ${Math.floor(random() * groups)}`,
    Number(random() < 0.4),
    Number(random() < 0.5),
  ]);
  const header = [`group (ldp eps=${epsilon} k=${groups})`, 'prediction', 'label'];
  const file = writeTable(`groups-${groups}`, [header, ...rows]);
  return () => cli('audit', file);
}

export function groups(runs) {
  const results = EPSILONS.map((epsilon) => ({
    epsilon,
    ...race(runs, { few: auditing(100, epsilon), many: auditing(1000, epsilon) }, ({ few, many }) =>
      agree('Groups', [few.groups.length, many.groups.length], [100, 1000]),
    ),
  }));
  return {
    method: '`audit` of 200,000 rows in privatized groups: whole process.',
    rows: results.map(({ epsilon, few, many }) => ({
      ε: epsilon,
      '100 groups': cost(few),
      '1,000': cost(many),
    })),
    targets: results.map(({ epsilon, few, many }) =>
      target(`ε = ${epsilon}: at most 15× the time`, times(many.ms / few.ms), many.ms <= 15 * few.ms),
    ),
  };
}
