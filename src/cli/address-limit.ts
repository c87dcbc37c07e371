import { spawnSync } from 'node:child_process';
import { EXIT } from './output';

const FLAG = '--disable-wasm-trap-handler';
/** One for reading, and a search's workspace with those that it has outgrown. */
const MOST_MEMORIES = 16;

/** Without the flag, Node reserves 10 GB of addresses for each WebAssembly memory, which `ulimit -v` may forbid. */
export function needsRestart(): boolean {
  try {
    Array.from({ length: MOST_MEMORIES }, () => new WebAssembly.Memory({ initial: 0, maximum: 0 }));
    return false;
  } catch (error) {
    return (
      error instanceof RangeError &&
      !process.execArgv.includes(FLAG) &&
      process.allowedNodeEnvironmentFlags.has(FLAG)
    );
  }
}

/** Runs the same command with that flag, and returns its exit code. */
export function restart(): number {
  const words = [...process.execArgv, FLAG, ...process.argv.slice(1)];
  return spawnSync(process.execPath, words, { stdio: 'inherit' }).status ?? EXIT.badInput;
}
