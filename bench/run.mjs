// npm run bench [-- NAME... --runs N]
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { activation } from './activation.mjs';
import { alternatives } from './alternatives.mjs';
import { audit } from './audit.mjs';
import { check } from './check.mjs';
import { controls } from './controls.mjs';
import { copies } from './copies.mjs';
import { cutOff } from './cut-off.mjs';
import { edit } from './edit.mjs';
import { formats } from './formats.mjs';
import { groups } from './groups.mjs';
import { harm } from './harm.mjs';
import { explain } from './explain.mjs';
import { large } from './large.mjs';
import { largeScores } from './large-scores.mjs';
import { largeParquet } from './large-parquet.mjs';
import { learn } from './learn.mjs';
import { models } from './models.mjs';
import { policies } from './policies.mjs';
import { scaling } from './scaling.mjs';
import { probabilities } from './probabilities.mjs';
import { refusal } from './refusal.mjs';
import { scores } from './scores.mjs';
import { search } from './search.mjs';
import { strata } from './strata.mjs';
import { shrink } from './shrink.mjs';
import { LONG_SECONDS } from './support/measure.mjs';
import { markdown } from './support/report.mjs';
import { largeTrees, trees } from './trees.mjs';
import { uci } from './uci.mjs';
import { workbook } from './workbook.mjs';

const BENCHMARKS = {
  learn,
  trees,
  'large-trees': largeTrees,
  models,
  policies,
  shrink,
  alternatives,
  harm,
  uci,
  large,
  audit,
  copies,
  groups,
  check,
  refusal,
  formats,
  'large-parquet': largeParquet,
  workbook,
  scores,
  'large-scores': largeScores,
  probabilities,
  explain,
  'cut-off': cutOff,
  strata,
  controls,
  scaling,
  edit,
  search,
  activation,
};

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' } },
  allowPositionals: true,
});
const runs = Number(values.runs);
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
if (!Number.isInteger(runs) || runs < 1 || !names.every((name) => Object.hasOwn(BENCHMARKS, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(BENCHMARKS).join('|')}]... [--runs N]`);
  process.exit(2);
}

console.log(
  `Medians of ${runs} (one run if over ${LONG_SECONDS} s); Node ${process.version}; ${availableParallelism()} cores, ${cpus()[0]?.model}.`,
);
for (const name of names) {
  const start = performance.now();
  try {
    console.log(`\n## ${name}\n\n${markdown(await BENCHMARKS[name](runs))}`);
  } catch (error) {
    // A missed target is a finding; a wrong answer makes its timing worthless.
    console.log(`\n## ${name}\n\nFAILED: ${error.message}`);
    process.exitCode = 1;
  }
  console.error(`(${name} took ${((performance.now() - start) / 1000).toFixed(0)} s)`);
}
