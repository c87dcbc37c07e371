// Runs the built command line once for each message from warm-cli.ts. Its entry runs anew, and its chunks stay loaded.
/* eslint-disable @typescript-eslint/no-require-imports -- only `require` can load a script twice */
const { renameSync, rmSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');

const [script, statusFile] = process.argv.slice(2);
let runs = 0;

// A command has ended when nothing is left for it to do.
process.exit = (code = process.exitCode) => void (process.exitCode = code);

process.on('uncaughtException', (error) => {
  console.error(error);
  process.exitCode = 1;
});

process.on('message', ({ args, cwd }) => {
  process.channel.unref();
  process.once('beforeExit', end);
  process.chdir(cwd);
  process.argv = [process.execPath, script, ...args];
  process.exitCode = 0;
  delete require.cache[require.resolve(script)];
  require(script);
});

function end() {
  // Windows cannot remove a folder that a process is in.
  process.chdir(__dirname);
  // As memories.ts says.
  if (++runs % 16 === 0) globalThis.gc();
  writeFileSync(`${statusFile}.new`, String(process.exitCode));
  renameSync(`${statusFile}.new`, statusFile);
  process.channel.ref();
}

process.on('exit', () => rmSync(dirname(statusFile), { recursive: true, force: true }));
