import type { Stats } from 'node:fs';
import { lstat, readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { UserError } from '../common/errors';
import { withFile } from './files';

/** Markers, checksums, notes, code, pictures and our own files. */
const NO_ROWS = [
  /^(_SUCCESS|_(common_)?metadata|_(started|committed)_\w+|\.DS_Store|\.git\w*|Thumbs\.db|desktop\.ini|~\$.*)$/i,
  /^(README|LICEN[CS]E|CHANGELOG)(\.\w+)?$/i,
  /\.(crc|md5|sha\d+|metadata|md|rst|html?|pdf|docx?|png|jpe?g|svg|py|r|sh|sql|ipynb|ya?ml|toml|sarif)$/i,
  /\.(fairness(\.old)?|model|classifier)\.json$/i,
];

export interface FolderParts {
  /** Each name is a path from the folder, with forward slashes. They are in order. */
  parts: { name: string; stats: Stats }[];
  /** What may hold rows, and is not read: Hadoop's tools hide a name that begins with a dot or an underscore. */
  hidden: string[];
  /** Links to what is read under another name. */
  repeated: string[];
  /** Where the other links lead. */
  linked: string[];
}

/** Every file in a folder and under it that may hold rows, once. */
export async function listParts(folder: string): Promise<FolderParts> {
  const found: FolderParts = { parts: [], hidden: [], repeated: [], linked: [] };
  const seen = new Set<string>();
  const links: string[] = [];
  const root = await reading(folder, (path) => realpath(path));

  async function add(name: string, real: string): Promise<void> {
    if (seen.has(real)) return void found.repeated.push(name);
    seen.add(real);
    const path = join(folder, name);
    const stats = await reading(path, (each) => stat(each));
    if (stats.isFile()) return void found.parts.push({ name, stats });
    if (!stats.isDirectory())
      throw new UserError(
        'cannot-read',
        `Cannot read ${path}: it is no file or folder.`,
        'Move it out of the table’s folder.',
      );
    await rejectVersions(real, name ? `The folder ${name} is` : 'This folder is');
    for (const inner of (await reading(path, (each) => readdir(each))).sort()) {
      const innerName = name ? `${name}/${inner}` : inner;
      const own = await reading(join(path, inner), (each) => lstat(each));
      const isPartition = !own.isFile() && inner.includes('=');
      if (
        NO_ROWS.some((form) => form.test(inner)) &&
        (!own.isDirectory() || inner === '.git') &&
        !isPartition
      )
        continue;
      if (/^[._]/.test(inner) && !isPartition) found.hidden.push(innerName);
      else if (own.isSymbolicLink()) links.push(innerName);
      else await add(innerName, join(real, inner));
    }
  }

  await rejectVersionsAbove(root, 'This folder is');
  await add('', root);
  // Links come last, so that a part goes by its own name, which may say its partition.
  for (const name of links) {
    const real = await reading(join(folder, name), (path) => realpath(path));
    if (seen.has(real) || root.startsWith(join(real, sep))) found.repeated.push(name);
    else {
      await rejectVersionsAbove(real, `The link ${name} leads`);
      found.linked.push(real);
      await add(name, real);
    }
  }
  found.parts.sort((a, b) => (a.name < b.name ? -1 : 1));
  return found;
}

const reading = <Value>(path: string, work: (path: string) => Promise<Value>): Promise<Value> =>
  work(path).catch((error: unknown) =>
    withFile('read', path, () => {
      throw error;
    }),
  );

/** Such a table keeps the files of its earlier versions, so their rows would be counted twice. */
async function versionedKind(folder: string): Promise<string | undefined> {
  const namesIn = (inner: string): Promise<string[] | undefined> =>
    readdir(join(folder, inner)).catch(() => undefined);
  if (await namesIn('_delta_log')) return 'a Delta';
  if (await namesIn('.hoodie')) return 'a Hudi';
  return (await namesIn('metadata'))?.some((name) => /\.metadata\.json(\.gz)?$/.test(name))
    ? 'an Iceberg'
    : undefined;
}

async function rejectVersions(folder: string, subject: string): Promise<void> {
  const kind = await versionedKind(folder);
  if (kind) throw versioned(`${subject} ${kind} table`);
}

async function rejectVersionsAbove(path: string, subject: string): Promise<void> {
  for (let inner = path; dirname(inner) !== inner; inner = dirname(inner)) {
    const kind = await versionedKind(dirname(inner));
    if (kind) throw versioned(`${subject} inside ${basename(dirname(inner))}, ${kind} table`);
  }
}

function versioned(what: string): UserError {
  return new UserError(
    'unknown-format',
    `${what}, which keeps deleted rows among its files.`,
    'Write its present version as Parquet, and read that.',
  );
}
