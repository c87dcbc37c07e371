import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { photograph } from './panels';
import { launchVsCode } from './vscode';

/** One VS Code for the tests of a suite. Each must leave the console free of errors. */
export function sharedVsCode(options) {
  const code = {};
  beforeAll(async () => void Object.assign(code, await launchVsCode(options)));
  afterEach(async ({ task }) => {
    if (task.result.state === 'fail') await photograph(code, 'failure');
    await code.closeEditors();
    expect(code.consoleErrors.splice(0)).toEqual([]);
  });
  afterAll(() => code.close?.());
  return code;
}
