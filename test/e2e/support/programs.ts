import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const PATH = (process.env.PATH ?? '').split(delimiter);
const CACHE = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');

function find(variable, names, folders) {
  const candidates = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const program = process.env[variable] || candidates.find(existsSync);
  if (!program) throw new Error(`No ${names[0]} found. Run .ci/run, put it on PATH, or set ${variable}.`);
  return program;
}

export const findChromium = () =>
  find('FAIR_AUDIT_CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome'], PATH);

export const findCodeServer = () =>
  find('FAIR_AUDIT_CODE_SERVER', ['code-server'], [join(CACHE, 'fair-audit', 'code-server', 'bin'), ...PATH]);

export const findActionlint = () =>
  find('FAIR_AUDIT_ACTIONLINT', ['actionlint'], [join(CACHE, 'fair-audit', 'actionlint', 'bin'), ...PATH]);
