import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { CLI, workspace } from '../support/cli';
import { FOUR_ROWS } from '../support/jobs';

it.runIf(process.platform === 'linux')(
  'gives the same output and exit code under a 4 GB limit on addresses',
  () => {
    const { cli, path } = workspace({ 't.csv': FOUR_ROWS });
    const words = ['verify', path('t.csv'), '--gate'];
    const limited = spawnSync(
      'sh',
      ['-c', 'ulimit -v 4000000 && exec "$@"', 'sh', process.execPath, CLI, ...words],
      {
        encoding: 'utf8',
      },
    );
    const withoutTime = (text) => text.replace(/[\d.<]+ m?s\b/g, '');
    expect(limited).toMatchObject({ status: 1, stderr: '' });
    expect(withoutTime(limited.stdout)).toBe(withoutTime(cli(...words).stdout));
  },
);
