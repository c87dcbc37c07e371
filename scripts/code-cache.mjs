// The build bundles this and runs it in dist. V8 compiles a function at its first call, so a command runs first.
import { writeFileSync } from 'node:fs';
import { codeCachePath, compileCommands } from '../src/cli/compile';

const { script, run } = compileCommands('.');
process.argv.splice(2, Infinity, 'verify', '../media/samples/loans.csv');
run(require);
process.on('exit', () => writeFileSync(codeCachePath('.'), script.createCachedData()));
