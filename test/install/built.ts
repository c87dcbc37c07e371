import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/data';

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'));

/** Whatever else is built is a schema or a notice that both products need, so a new one cannot be forgotten. */
export const PACKAGE_ONLY = /^(cli\.js|index\.|library\/|collect\/)/;
export const EXTENSION_ONLY = /^(extension\.js|worker\.js|webview\.|manual\.md|jobs\/)/;
export const builtExcept = (pattern) =>
  filesIn(join(ROOT, 'dist'))
    .filter((name) => !pattern.test(name))
    .map((name) => `dist/${name}`);

export const MANUAL_OR_SAMPLE = /^(docs\/[\w-]+\.md|media\/samples\/[\w.-]+\.(csv|json|txt))$/;
