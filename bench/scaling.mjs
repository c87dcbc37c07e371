import { join } from 'node:path';
import { scratch, seededRandom, withNewFile, writeJson, writeTable } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { cost, target, times } from './support/report.mjs';

const [ROWS, FEATURES] = [30_000, 10];
const SIZES = { base: [ROWS, FEATURES], rows: [10 * ROWS, FEATURES], columns: [ROWS, 10 * FEATURES] };
const SEARCHES = ['verify', 'ways-out', 'minimize'];

/** Hardly two rows are alike, so merging them hides no cost. Every other feature is a number with many values. */
function people(rows, features) {
  const random = seededRandom(1);
  const names = Array.from({ length: features }, (_, at) => `x${at}`);
  const records = Array.from({ length: rows }, () => {
    const isWoman = random() < 0.4;
    const draws = names.map(random);
    const score = (draws[0] + draws[1] + draws[2] + (isWoman ? 0 : 0.3)) / 3.3;
    return [
      ...draws.map((draw, at) => (at % 2 ? 'abcdef'[Math.floor(6 * draw)] : Math.floor(1000 * draw))),
      isWoman ? 'F' : 'M',
      isWoman === random() < 0.88 ? 'yes' : 'no',
      score.toFixed(6),
      Number(score > 0.55),
      Number(score + 0.3 * random() > 0.7),
    ];
  });
  return [[...names, 'sex', 'carer (ldp eps=2 k=2)', 'score', 'prediction', 'label'], ...records];
}

function commandsOn(size) {
  const file = writeTable(`scaling-${size}`, people(...SIZES[size]));
  const classifier = writeJson('scaling-classifier', {
    version: 1,
    answers: [[], ['x1']].map((sees) => ({ sees, says: 0 })),
    asks: [{ for: ['x1'] }],
  });
  const roles = ['--group', 'sex', '--exclude', 'score'];
  const model = join(scratch, `scaling-${size}.model.json`);
  cli('learn', file, ...roles, '--learner', 'linear', '--out', model);
  const on =
    (command, ...flags) =>
    () =>
      cli(command, file, ...flags);
  const writing =
    (name, ...words) =>
    () =>
      withNewFile(name, (out) => on(...words, '--out', out)());
  return {
    verify: on('verify', '--exclude', 'score'),
    phi: on('phi', '--set', 'x0,x1'),
    check: on('check', '--classifier', classifier),
    'ways-out': on('ways-out', '--exclude', 'score'),
    minimize: on('minimize', '--exclude', 'score'),
    audit: on('audit', '--group', 'sex'),
    'audit --score': on('audit', '--group', 'sex', '--score', 'score'),
    'audit --by': on('audit', '--group', 'sex', '--by', 'x0'),
    estimate: on('estimate', '--by', 'sex'),
    explain: on('explain', ...roles),
    plan: on('plan', '--group', 'sex', '--at-epsilon', '1'),
    privatize: writing('copy.csv', 'privatize', '--column', 'sex', '--epsilon', '1', '--categories', 'F,M'),
    'learn --learner linear': writing('model.json', 'learn', ...roles, '--learner', 'linear'),
    'learn --learner trees': writing('model.json', 'learn', ...roles, '--learner', 'trees'),
    predict: writing('copy.csv', 'predict', '--model', model),
    sweep: on('sweep', ...roles, '--learner', 'linear', '--epsilons', '2', '--seeds', '1'),
    sql: on('sql', '--group', 'sex', '--dialect', 'duckdb', '--table', 'people'),
  };
}

export function scaling(runs) {
  const [base, rows, columns] = Object.keys(SIZES).map(commandsOn);
  const results = Object.keys(base).map((name) => ({
    name,
    ...race(runs, { base: base[name], rows: rows[name], columns: columns[name] }, (answers) => {
      if (name === 'audit') agree('Ten times the rows', answers.rows.rows, 10 * answers.base.rows);
    }),
  }));
  const bounded = results.filter(({ name }) => !SEARCHES.includes(name));
  const worst = (size, unit) => {
    const ratioOf = (result) => result[size][unit] / result.base[unit];
    const highest = bounded.reduce((one, other) => (ratioOf(other) > ratioOf(one) ? other : one));
    return target(
      `ten times the ${size}: at most 12× the ${unit === 'ms' ? 'time' : 'memory'}`,
      `${times(ratioOf(highest))}, by ${highest.name}`,
      ratioOf(highest) <= 12,
    );
  };
  const grown = (result, size) => `${cost(result[size])} (${times(result[size].ms / result.base.ms)})`;
  return {
    method: `Every command on 30,000 generated people with ten features, then on ten times either: whole process. The searches (${SEARCHES.join(', ')}) have their own limit.`,
    rows: results.map((result) => ({
      Command: result.name,
      Base: cost(result.base),
      'Ten times the rows': grown(result, 'rows'),
      'Ten times the features': grown(result, 'columns'),
    })),
    targets: ['rows', 'columns'].flatMap((size) => [worst(size, 'ms'), worst(size, 'peak')]),
  };
}
