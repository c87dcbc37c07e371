// Checks on real Spark and PostgreSQL what the tests check on DuckDB. It loads the same tables, once as text and
// once with numbers and booleans, and compares `verify` and `audit` on each query's result with the raw rows.
// On PostgreSQL it does so in each of ENCODINGS that can hold the table.
//
// It needs Java 17, and Linux or macOS:
//
//   micromamba create -y -p "${XDG_CACHE_HOME:-$HOME/.cache}/fair-audit/engines" -c conda-forge pyspark postgresql
//   node scripts/sql-engines.mjs    # or name one: postgres, spark
//
// FAIR_AUDIT_ENGINES names another folder for the engines. PostgreSQL listens on a Unix socket in a temporary
// folder, and is stopped afterwards. Under root it runs as `nobody`, from a temporary installation that
// micromamba makes from its cache.
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import iconv from 'iconv-lite';
import { fromRoot, ROOT } from './root.mjs';

const NOBODY = 65534;
/** PostgreSQL's names for encodings, and iconv's. SQL_ASCII holds any bytes. */
const ENCODINGS = {
  UTF8: 'utf8',
  LATIN1: 'latin1',
  WIN1252: 'windows1252',
  EUC_JP: 'eucjp',
  SQL_ASCII: 'utf8',
};
const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
const engines = process.env.FAIR_AUDIT_ENGINES ?? join(cache, 'fair-audit', 'engines');
const program = (name) => join(engines, 'bin', name);
const run = (file, args, options) =>
  execFileSync(file, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28, ...options });

function loadChecks(folder) {
  const outfile = join(folder, 'checks.cjs');
  const modules = ['test/sql/compare', 'test/sql/tables', 'src/analyses/sql/quoting'];
  const contents = modules.map((path) => `export * from './${path}';`).join('\n');
  buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    loader: { '.css': 'text' },
    outfile,
  });
  return createRequire(import.meta.url)(outfile);
}

function onSpark(runs, folder, { TABLE_NAME, quoteName, typeNames }) {
  const listed = runs.map(({ names, types, rows, query }, at) => {
    const [input, output] = [join(folder, `rows-${at}.json`), join(folder, `counts-${at}`)];
    const records = rows.map((row) => Object.fromEntries(row.map((cell, field) => [`_${field}`, cell])));
    writeFileSync(input, records.map((record) => JSON.stringify(record)).join('\n'));
    return {
      names,
      types: typeNames('spark', types),
      query,
      input,
      output,
      table: quoteName('spark', TABLE_NAME),
    };
  });
  writeFileSync(join(folder, 'runs.json'), JSON.stringify(listed));
  const version = run(program('python'), [fromRoot('scripts', 'sql-engines-spark.py'), 'runs.json'], {
    cwd: folder,
    env: { ...process.env, PYSPARK_PYTHON: program('python'), SPARK_LOCAL_IP: '127.0.0.1' },
  });
  return { version, results: runs.map((each, at) => ({ ...each, counts: listed[at].output })) };
}

function onPostgres(runs, _, { TABLE_NAME, quoteName, typeNames }) {
  // The server refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const home = mkdtempSync(join(tmpdir(), 'fair-audit-pg-'));
  const data = join(home, 'data');
  const installed = user.uid ? join(home, 'engines') : engines;
  const server = (name, ...args) =>
    run(join(installed, 'bin', name), ['-D', data, ...args], { cwd: home, ...user });
  const psql = (database, input) =>
    run(
      program('psql'),
      ['-h', home, '-p', '5432', '-U', 'audit', '-d', database, '-Xq', '--csv', '-v', 'ON_ERROR_STOP=1'],
      {
        input,
        env: { PGCLIENTENCODING: 'UTF8' },
      },
    );
  try {
    if (user.uid) {
      // Root's home is closed to that user, and the programs' paths are compiled in, so a copy would not run.
      run('micromamba', ['create', '-y', '--offline', '-p', installed, '-c', 'conda-forge', 'postgresql']);
      chownSync(home, NOBODY, NOBODY);
    }
    server('initdb', '-U', 'audit', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
    const options = `-p 5432 -c listen_addresses= -c fsync=off -k "${home}"`;
    server('pg_ctl', '-w', '-l', join(home, 'log'), '-o', options, 'start');
    const table = quoteName('postgres', TABLE_NAME);
    const countsOf = (encoding, { names, types, rows, query }) => {
      const columns = typeNames('postgres', types).map(
        (type, at) => `${quoteName('postgres', names[at])} ${type}`,
      );
      const lines = rows.map((row) =>
        row.map((cell) => (cell === null ? '' : `"${cell.replaceAll('"', '""')}"`)),
      );
      const load = `CREATE TEMPORARY TABLE ${table} (${columns});\nCOPY ${table} FROM STDIN CSV;\n${lines.join('\n')}\n\\.\n`;
      return Buffer.from(psql(encoding, load + query));
    };
    const results = Object.entries(ENCODINGS).flatMap(([encoding, known]) => {
      psql('postgres', `CREATE DATABASE "${encoding}" ENCODING '${encoding}' TEMPLATE template0`);
      const isHeld = (text) => iconv.decode(iconv.encode(text, known), known) === text;
      return runs
        .filter(({ names, rows }) => isHeld([names, ...rows].join()))
        .map((each) => ({
          ...each,
          title: `${each.title}, in ${encoding}`,
          counts: countsOf(encoding, each),
        }));
    });
    return { version: psql('postgres', '\\t\nSHOW server_version;'), results };
  } finally {
    if (existsSync(join(data, 'postmaster.pid'))) server('pg_ctl', '-w', '-m', 'fast', 'stop');
    rmSync(home, { recursive: true });
  }
}

async function check(dialect, folder, checks) {
  const runs = checks
    .awkwardTables((name) => fromRoot('media', 'samples', name))
    .flatMap((table) =>
      [false, true].map((typed) => ({
        table,
        title: `${table.name}, as ${typed ? 'their own types' : 'text'}`,
        ...checks.stored(table, typed),
      })),
    );
  for (const each of runs) Object.assign(each, await checks.queryFor(each.table, dialect));
  const { version, results } = ENGINES[dialect](runs, folder, checks);
  let agreeing = 0;
  for (const { table, title, counts, countColumn } of results) {
    try {
      await checks.assertSameResults(table, counts, countColumn);
      agreeing++;
    } catch (error) {
      console.error(`${dialect}: ${title}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  console.log(`${dialect} ${version.trim()}: ${agreeing} of ${results.length} give the raw rows' result`);
}

const ENGINES = { postgres: onPostgres, spark: onSpark };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ENGINES);
if (!chosen.every((name) => Object.hasOwn(ENGINES, name)) || !existsSync(engines)) {
  console.error(
    `Usage: node scripts/sql-engines.mjs [postgres] [spark]\nThe engines must be in ${engines}: see the top of this script.`,
  );
  process.exit(2);
}
const folder = mkdtempSync(join(tmpdir(), 'fair-audit-sql-'));
try {
  const checks = loadChecks(folder);
  for (const dialect of chosen) await check(dialect, folder, checks);
} finally {
  rmSync(folder, { recursive: true });
}
