import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI, workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { FOUR_ROWS } from '../support/jobs';

const withoutTime = (text) => text.replace(/(under )?[\d.<]+ m?s\b/g, '');

describe.runIf(process.platform === 'linux')('under a limit on addresses', () => {
  function shell(limit, words) {
    const { path } = workspace({ 't.csv': FOUR_ROWS, 'empty.csv': '' });
    const { status, stdout, stderr } = spawnSync(
      'bash',
      ['-c', `ulimit -v ${limit} && "$0" "$1" ${words}`, process.execPath, CLI],
      { cwd: path('.'), input: FOUR_ROWS, encoding: 'utf8' },
    );
    return { status, stdout: withoutTime(stdout), stderr };
  }

  // 4 GB has room for no memory, and 26 GB for the two that the first table takes.
  it.each([
    [4e6, 'verify t.csv --gate', 1],
    [4e6, 'verify - --gate', 1],
    [4e6, 'verify <(cat t.csv) - --gate', 1],
    [4e6, 'verify empty.csv t.csv -', 2],
    [16e6, 'verify t.csv --gate', 1],
    [26e6, 'verify t.csv - t.csv t.csv t.csv', 0],
  ])('of %i kB, %s gives the same output and exit code', (limit, words, status) => {
    const limited = shell(limit, words);
    expect(limited).toEqual(shell('unlimited', words));
    expect(limited.status).toBe(status);
  });

  // 16 GB has room for the reader's memory, and not for the solver's too.
  it('of 16 GB, trains the same model', () => {
    const words = `learn '${join(ROOT, 'media/samples/loans.csv')}' --group sex --learner linear --out m.json`;
    const limited = shell(16e6, words);
    expect(limited).toEqual(shell('unlimited', words));
    expect(limited.status).toBe(0);
  });
});

/** The text of each script that `verify` loads, and Node's own modules. */
function loadedBy(table, ...flags) {
  const { path } = workspace({
    't.csv': table,
    'list.cjs': `process.on('exit', () => require('fs').writeFileSync(__dirname + '/loaded.json',
      JSON.stringify([Object.keys(require.cache), process.moduleLoadList])));`,
  });
  expect(
    spawnSync(process.execPath, ['-r', path('list.cjs'), CLI, 'verify', path('t.csv'), ...flags]).status,
  ).toBe(0);
  const [files, builtIn] = JSON.parse(readFileSync(path('loaded.json'), 'utf8'));
  return { files: files.map((file) => readFileSync(file, 'utf8')), builtIn };
}

it('verifies a UTF-8 table without loading what that does not need', () => {
  const { files, builtIn } = loadedBy(FOUR_ROWS);
  expect(files.join('').length).toBeLessThan(300_000);
  expect(files.length).toBeLessThan(15);
  expect(files.join('')).not.toContain('ONNX Runtime');
  expect(builtIn).not.toContain('NativeModule child_process');
});

it('loads the widths of characters only to print wide ones', () => {
  // The name of one of string-width's options.
  const measures = ({ files }) => files.some((text) => text.includes('ambiguousIsNarrow'));
  const wide = FOUR_ROWS.replace(/^\w+/, '性別');
  const runs = [loadedBy(wide), loadedBy(wide, '--json'), loadedBy(FOUR_ROWS)];
  expect(runs.map(measures)).toEqual([true, false, false]);
});

it.runIf(process.platform === 'linux')('keeps its exit code when the reader closes the pipe', () => {
  const { path } = workspace({ 't.csv': FOUR_ROWS });
  const script = 'set -o pipefail; "$@" | true';
  const words = [process.execPath, CLI, 'verify', path('t.csv'), '--gate'];
  expect(spawnSync('bash', ['-c', script, 'bash', ...words], { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: '',
  });
});
