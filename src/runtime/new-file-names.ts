import { resolve } from 'node:path';
import { UserError } from '../common/errors';
import { optionName, say } from '../common/message';
import { settingsPathOf } from '../table/formats/file-names';
import type { Options } from '../options/option';
import { refuseToOverwrite } from './files';

function newFiles(options: Options, given: object): [key: string, path: string][] {
  return Object.entries(given).filter(([key, path]) => options[key]?.isNewFile && typeof path === 'string');
}

/** So that nobody waits for work that cannot be saved. */
export function checkNewFiles(options: Options, given: object): void {
  for (const [, path] of newFiles(options, given)) refuseToOverwrite(path);
}

/** A copy also takes the name of its settings file. */
export function refuseSharedNames(options: Options, given: object): void {
  const files = newFiles(options, given);
  for (const [key, path] of files) {
    const taken = (key === 'out' ? [path, settingsPathOf(path)] : [path]).map((name) => resolve(name));
    const other = files.find((file) => file[0] !== key && taken.includes(resolve(file[1])));
    if (other)
      throw new UserError(
        'bad-flag',
        say`${optionName(key)} and ${optionName(other[0])} name the same file.`,
        'Give each its own.',
      );
  }
}
