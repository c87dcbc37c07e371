// The build bundles this and runs it in dist. V8 compiles a function at its first call, so the commands run first.
import { writeFileSync } from 'node:fs';
import { codeCachePath, compileCommands } from '../src/cli/compile';

const { script, run } = compileCommands('.');
for (const [command, sample] of [
  ['verify', 'loans.csv'],
  ['audit', 'loan-decisions.csv'],
]) {
  process.argv.splice(2, Infinity, command, `../media/samples/${sample}`);
  run(require);
}
process.on('exit', () => writeFileSync(codeCachePath('.'), script.createCachedData()));
