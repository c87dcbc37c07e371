import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { buildSync } from 'esbuild';
import { fromRoot } from '../../scripts/root.mjs';

/** A contender that takes longer runs once: repeating the few that do would dominate the whole run. */
export const LONG_SECONDS = 5;

export const DIST = resolve(process.env.FAIR_AUDIT_DIST ?? fromRoot('dist'));

/** Runs a program that prints its answer as JSON, and its peak memory in bytes as the last line of standard error. */
export function measure(program, args, env = process.env, expected = 0) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const ms = performance.now() - start;
  if (status !== expected) throw new Error(`${[program, ...args].join(' ')}\n${error?.message ?? stderr}`);
  const peak = Number(stderr.trimEnd().split('\n').at(-1));
  return { ms, peak, answer: expected === 0 ? JSON.parse(stdout) : stderr };
}

/** Extra certificates, which no contender uses, can double the time that Node takes to start. */
const NODE_ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

const WITH_PEAK = ['--require', fromRoot('bench', 'support', 'peak.cjs')];

export const node = (...args) => measure(process.execPath, [...WITH_PEAK, ...args], NODE_ENV);
/** A command that must refuse its input. Its answer is the message. */
export const refused = (...args) =>
  measure(process.execPath, [...WITH_PEAK, join(DIST, 'cli.js'), ...args], NODE_ENV, 2);
export const cli = (...args) => node(join(DIST, 'cli.js'), ...args, '--json');
export const duckdb = (job, ...args) => node(fromRoot('bench', 'peers', `duckdb-${job}.mjs`), ...args);

/** For a program that times its own work, and answers with `ms`. */
export const timedInside = (run) => ({ ...run, ms: run.answer.ms });

/** Bundles an entry that times the product from inside its process, and returns the bundle's path. */
export function bundled(name, format = 'cjs') {
  const outfile = fromRoot('.cache', 'bench', `${name}.${format === 'esm' ? 'mjs' : 'cjs'}`);
  const entryPoints = [fromRoot('bench', 'entries', `${name}.mjs`)];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    format,
    external: ['playwright-core', '@vscode/vsce', 'highs'],
    platform: 'node',
    mainFields: ['module', 'main'],
    logLevel: 'silent',
  });
  return outfile;
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Contenders take turns, so that a busy spell slows them alike. `check` sees the answers of every round. */
export function race(runs, contenders, check = () => {}) {
  const names = Object.keys(contenders);
  const byName = (valueOf) => Object.fromEntries(names.map((name) => [name, valueOf(name)]));
  const rounds = [];
  while (rounds.length < runs) {
    const [first] = rounds;
    const round = byName((name) =>
      first?.[name].ms > LONG_SECONDS * 1000 ? first[name] : contenders[name](),
    );
    check(byName((name) => round[name].answer));
    rounds.push(round);
  }
  return byName((name) => ({
    ms: median(rounds.map((round) => round[name].ms)),
    peak: median(rounds.map((round) => round[name].peak)),
    answer: rounds[0][name].answer,
  }));
}

export function agree(what, found, expected, tolerance) {
  const isSame =
    tolerance === undefined ? isDeepStrictEqual(found, expected) : Math.abs(found - expected) <= tolerance;
  if (!isSame) throw new Error(`${what}: ${JSON.stringify(found)} differs from ${JSON.stringify(expected)}.`);
}
