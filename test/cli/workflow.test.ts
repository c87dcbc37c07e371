import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findActionlint } from '../e2e/support/programs';
import { CLI, workspace } from '../support/cli';
import { ROOT } from '../support/data';

const [, WORKFLOW] = /```yaml\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs', 'release.md'), 'utf8'));
const SCRIPTS = [...WORKFLOW.matchAll(/^ +run: (.*)$/gm)].map(([, script]) => script);

describe('the manual’s workflow for GitHub Actions', () => {
  it('satisfies actionlint', ({ skip }) => {
    let program;
    try {
      program = findActionlint();
    } catch (error) {
      if (process.env.CI) throw error;
      skip(error.message);
    }
    const env = { ...process.env, PATH: dirname(program) + delimiter + process.env.PATH };
    const lint = (input) => spawnSync(program, ['-'], { input, env, encoding: 'utf8' });
    expect(lint(WORKFLOW)).toMatchObject({ status: 0, stdout: '' });
    expect(lint(WORKFLOW.replace('github.token', 'github.tokn')).status).toBe(1);
  });

  it('puts no expression into a script', () => {
    expect(SCRIPTS).toHaveLength(4);
    expect(SCRIPTS.join()).not.toContain('${{');
  });

  it.runIf(process.platform !== 'win32')('fails on the samples, and still has their summary to show', () => {
    const { path } = workspace();
    cpSync(join(ROOT, 'media', 'samples'), path('data'), { recursive: true });
    const env = { ...process.env, RUNNER_TEMP: path('.'), GITHUB_STEP_SUMMARY: path('shown.md') };
    const step = (script) =>
      spawnSync('bash', ['-ec', script.replace(/^fair-audit/, '"$0" "$1"'), process.execPath, CLI], {
        cwd: path('.'),
        env,
      }).status;
    // One sample has no groups to compare, and asks for them.
    expect(SCRIPTS.filter((script) => /^(fair-audit|cat) /.test(script)).map(step)).toEqual([2, 0]);
    expect(readFileSync(path('shown.md'), 'utf8')).toMatch(
      /\| data\/hiring\.csv \| ✕ Exceeds \| 14\.5 points/,
    );
  });
});
