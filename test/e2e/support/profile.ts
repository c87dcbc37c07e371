import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Nothing that covers the workbench, takes the focus or needs a network. */
const QUIET = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'explorer.compactFolders': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

/** In a browser VS Code saves as you type; on the desktop an edit stays unsaved. */
const LIKE_THE_DESKTOP = { 'files.autoSave': 'off' };

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  // A true copy of a read-only dataset would be read-only too.
  writeFileSync(path, typeof content.copy === 'string' ? readFileSync(content.copy) : content);
}

/** A temporary folder that holds the workspace and all that VS Code writes. */
export function createProfile({ files, settings, trusted }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'fair-audit-e2e-')));
  const folder = join(root, 'workspace');
  const userData = join(root, 'user');
  const settingsFile = join(userData, 'User', 'settings.json');
  const trust = { 'security.workspace.trust.enabled': !trusted };

  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) put(join(folder, name), content);
  put(settingsFile, JSON.stringify({ ...QUIET, ...LIKE_THE_DESKTOP, ...trust, ...settings }));

  return { root, folder, userData, trusted };
}
