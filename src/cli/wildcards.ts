import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { glob } from 'tinyglobby';
import { isSettingsName } from '../table/formats/file-names';

/** Windows shells leave wildcards to the program. One that matches nothing is kept, to be reported as missing. */
export async function expanded(pattern: string): Promise<string[]> {
  if (existsSync(pattern)) return [pattern];
  // Only * and ? are wild: brackets are common in the names of downloads.
  const escaped = pattern.replaceAll(sep, '/').replace(/[()[\]{}!+@|]/g, '\\$&');
  const found = await glob(escaped, {
    onlyFiles: false,
    expandDirectories: false,
    absolute: /^([a-z]:)?\//i.test(escaped),
  });
  const tables = found.filter((path) => !isSettingsName(path)).sort();
  return tables.length > 0 ? tables : [pattern];
}
