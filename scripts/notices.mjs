import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fromRoot } from './root.mjs';

// A bundle's sources are relative to the root, with forward slashes on every system.
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying)/i;
const NOTICE_FILE = /^(notice|copyrightnotice|third-?party)/i;
/** Files that arrive with their dependencies already inside, where a bundler cannot see them. */
const PREBUNDLED = /node_modules\/linkedom\/worker\.js$/;
/** The encoder holds this compiler's allocator, which a bundler cannot see either. */
const COMPILED_IN = 'node_modules/assemblyscript';
/** Its packages hold neither its own licence nor those of what is compiled into it. */
const ONNX_RUNTIME = /^onnxruntime-/;
const RULE = '='.repeat(80);

const read = (...parts) =>
  readFileSync(fromRoot(...parts), 'utf8')
    .replaceAll('\r\n', '\n')
    .trim();

function findPackage(name, from) {
  const folder = posix.join(from, 'node_modules', name);
  return from === '.' || existsSync(fromRoot(folder)) ? folder : findPackage(name, posix.dirname(from));
}

function withDependencies(folder) {
  const folders = new Set([folder]);
  for (const each of folders) {
    const { dependencies = {} } = JSON.parse(read(each, 'package.json'));
    for (const name of Object.keys(dependencies)) folders.add(findPackage(name, each));
  }
  return [...folders];
}

function foldersIn(path) {
  const folder = PACKAGE_FOLDER.exec(path)?.[0];
  if (!folder) return [];
  return PREBUNDLED.test(path) ? withDependencies(folder) : [folder];
}

const STANDARD_TERMS = {
  MIT: read('LICENSE').replace(/^[^]*?(?=Permission)/, ''),
  ISC: `Permission to use, copy, modify, and/or distribute this software for any
purpose with or without fee is hereby granted, provided that the above
copyright notice and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES
WITH REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF
MERCHANTABILITY AND FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR
ANY SPECIAL, DIRECT, INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES
WHATSOEVER RESULTING FROM LOSS OF USE, DATA OR PROFITS, WHETHER IN AN
ACTION OF CONTRACT, NEGLIGENCE OR OTHER TORTIOUS ACTION, ARISING OUT OF
OR IN CONNECTION WITH THE USE OR PERFORMANCE OF THIS SOFTWARE.`,
};

/** Some packages name their licence but publish no copy of it. */
function standardLicence({ name, license, author }) {
  const terms = STANDARD_TERMS[license];
  if (!terms)
    throw new Error(`${name} has no licence file. Add the terms of ${license} to scripts/notices.mjs.`);
  return `${license} License\n\nCopyright (c) ${author?.name ?? author ?? `the authors of ${name}`}\n\n${terms}`;
}

function termsOf(folder) {
  const manifest = JSON.parse(read(folder, 'package.json'));
  const files = readdirSync(fromRoot(folder), { withFileTypes: true }).filter((entry) => entry.isFile());
  const names = files.map(({ name }) => name).sort();
  const textsOf = (pattern) => names.filter((name) => pattern.test(name)).map((name) => read(folder, name));
  const licences = ONNX_RUNTIME.test(manifest.name)
    ? [read('scripts', 'onnxruntime-licences.txt')]
    : textsOf(LICENCE_FILE);
  return {
    title: `${manifest.name} ${manifest.version}`,
    texts: [...(licences.length > 0 ? licences : [standardLicence(manifest)]), ...textsOf(NOTICE_FILE)],
  };
}

/** The licence and notices of every package that these bundled files come from, each distinct text once. */
export function thirdPartyNotices(sources) {
  const folders = [...new Set(sources.flatMap(foldersIn))].sort();
  const titlesByText = new Map();
  for (const { title, texts } of [...folders, COMPILED_IN].map(termsOf)) {
    for (const text of texts) titlesByText.set(text, (titlesByText.get(text) ?? new Set()).add(title));
  }
  const sections = [...titlesByText].map(([text, titles]) => [RULE, ...titles, RULE, '', text].join('\n'));
  const preface =
    'Fair Audit includes the packages below. Each text applies to the packages listed above it.';
  return `${[preface, ...sections].join('\n\n')}\n`;
}
