import { SCORE_SPELLINGS, SCORED_ROLES, seededRandom, writeTable } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { python } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

const ROWS = 1_000_000;

function scoreTable(name, spell) {
  const random = seededRandom(1);
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const score = random();
    return [random() < 0.5 ? 'F' : 'M', row % 1000 === 999 ? '' : spell(score), Number(random() < score)];
  });
  return writeTable(name, [['sex', 'score', 'label'], ...rows]);
}

export function scores(runs) {
  const few = scoreTable('few-scores', (score) => (Math.floor(100 * score) / 100).toFixed(2));
  const results = ['6 decimals', '17 digits'].map((name) => {
    const file = scoreTable('scores', SCORE_SPELLINGS[name]);
    const contenders = {
      ours: () => cli('audit', file, ...SCORED_ROLES),
      hundred: () => cli('audit', few, ...SCORED_ROLES),
      pandas: () => python('pandas_scores', file),
    };
    const check = ({ ours, pandas }) => {
      agree(`Rows, with ${name}`, ours.rows, pandas.rows);
      agree(`Gap, with ${name}`, ours.gap.estimate, pandas.gap, 1e-9);
    };
    return { name, ...race(runs, contenders, check) };
  });
  return {
    method:
      '`audit --threshold 0.5` on a million random scores, one in 1,000 blank: whole process. pandas gives no intervals.',
    rows: results.map(({ name, ours, hundred, pandas }) => ({
      Scores: name,
      Ours: cost(ours),
      'Ours, a hundred different scores': cost(hundred),
      pandas: cost(pandas),
    })),
    targets: results.flatMap(({ name, ours, hundred, pandas }) => [
      target(
        `${name}: within 2× of a hundred different scores`,
        times(ours.ms / hundred.ms),
        ours.ms <= 2 * hundred.ms,
      ),
      target(
        `${name}: within 0.7× of pandas`,
        `${times(ours.ms / pandas.ms)} its time`,
        ours.ms <= 0.7 * pandas.ms,
      ),
    ]),
  };
}
