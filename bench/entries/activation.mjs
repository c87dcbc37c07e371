// Reloads a real VS Code, with the extension's code and with an empty extension's in turn.
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchVsCode } from '../../test/e2e/support/vscode';

const SETTLE_MS = 3000;

/** Takes the place of the extension's entry point, to time its loading and its `activate` with nothing in between. */
const stopwatch = (script, record) => `
  exports.activate = (context) => {
    const found = { workers: 0 };
    const save = () => require('node:fs').writeFileSync(${JSON.stringify(record)}, JSON.stringify(found));
    process.on('worker', () => save(found.workers++));
    const start = performance.now();
    require('./${script}.js').activate(context);
    found.ms = performance.now() - start;
    save();
  };`;

const code = await launchVsCode({ files: { 'table.csv': 'a,y\n1,0\n2,1\n' } });
try {
  const extensions = join(code.folder, '..', 'extensions');
  const installed = readdirSync(extensions).find((name) => name.startsWith('fair-audit'));
  const inDist = (name) => join(extensions, installed, 'dist', name);
  const record = inDist('record.json');
  renameSync(inDist('extension.js'), inDist('ours.js'));
  writeFileSync(inDist('empty.js'), "require('vscode'); exports.activate = () => {};");

  async function reloadWith(script) {
    writeFileSync(inDist('extension.js'), stopwatch(script, record));
    rmSync(record, { force: true });
    await code.reload();
    await code.openFile('table.csv');
    await code.page.waitForTimeout(SETTLE_MS);
    await code.palette('Developer: Show Running Extensions');
    const row = code.page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Fair Audit' });
    const shown = Number(/Activation: (\d+)ms/.exec(await row.innerText())[1]);
    await code.closeEditors();
    return { ...JSON.parse(readFileSync(record, 'utf8')), shown };
  }

  const rounds = [];
  while (rounds.length < Number(process.argv[2]))
    rounds.push({ ours: await reloadWith('ours'), empty: await reloadWith('empty') });
  console.log(JSON.stringify(rounds));
} finally {
  await code.close();
}
