import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fromRoot } from '../../scripts/root.mjs';
import { measure } from './measure.mjs';

// Left set, these would keep OpenBLAS from choosing its fastest kernels for this processor.
const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

const succeeds = (program, args, output) =>
  spawnSync(program, args, { env, stdio: ['ignore', output, output] }).status === 0;

function interpreter(folder = 'python', packages = ['pandas', 'scikit-learn']) {
  if (process.env.FAIR_AUDIT_PYTHON) return process.env.FAIR_AUDIT_PYTHON;
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'fair-audit', folder);
  const program = join(prefix, 'bin', 'python');
  // Written last, so an interrupted install has none.
  const record = join(prefix, 'installed');
  if (existsSync(record)) return program;
  console.error(`Installing the Python peers in ${prefix}...`);
  const micromamba = (action, ...names) =>
    succeeds(
      'micromamba',
      [action, '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...names],
      2,
    );
  if (!micromamba('create', ...packages)) {
    throw new Error(
      `micromamba could not install ${packages.join(' and ')}. Set FAIR_AUDIT_PYTHON to a Python that has them.`,
    );
  }
  // Not every mirror of conda-forge has Fairlearn, and only one comparison needs it.
  if (packages.includes('scikit-learn')) micromamba('install', 'fairlearn');
  // Otherwise the first timed run would pay for compiling the libraries' bytecode.
  succeeds(
    program,
    ['-c', `import pandas${packages.includes('scikit-learn') ? ', sklearn.linear_model' : ''}`],
    2,
  );
  writeFileSync(record, '');
  return program;
}

export const pythonHas = (module) => succeeds(interpreter(), ['-c', `import ${module}`], 'ignore');

const scriptsIn =
  (...environment) =>
  (script, ...args) =>
    measure(interpreter(...environment), [fromRoot('bench', 'peers', `${script}.py`), ...args], env);

export const python = scriptsIn();
/** Apart, since pandas starts more slowly where it finds pyarrow, which would flatter every other comparison. */
export const pythonWithArrow = scriptsIn('python-arrow', ['pandas', 'pyarrow']);
export const pythonWithLightGbm = scriptsIn('python-lightgbm', ['pandas', 'lightgbm']);
export const pythonWithLightGbmAndPolars = scriptsIn('python-lightgbm-polars', [
  'pandas',
  'polars',
  'lightgbm',
]);
export const pythonWithPolars = scriptsIn('python-polars', ['pandas', 'polars']);
export const pythonWithDuckDb = scriptsIn('python-duckdb', ['pandas', 'python-duckdb']);
export const pythonWithStatsmodels = scriptsIn('python-statsmodels', ['pandas', 'statsmodels']);
export const pythonWithOpenpyxl = scriptsIn('python-openpyxl', ['pandas', 'openpyxl']);
