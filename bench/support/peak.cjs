// Preloaded into each measured Node process.
const { readFileSync, writeSync } = process.getBuiltinModule('node:fs');

/** On Linux `maxRSS` is inherited across exec, so it would report the benchmark's own peak. */
function peakKilobytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
}

if (process.getBuiltinModule('node:worker_threads').isMainThread) {
  process.on('exit', () => writeSync(2, `\n${peakKilobytes() * 1024}\n`));
}
