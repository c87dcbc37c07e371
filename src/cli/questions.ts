import { existsSync } from 'node:fs';
import type { Question } from '../common/errors';
import { flagName, textOf } from '../common/message';
import { flagWords, shellWord } from '../options/command-words';
import { REPORT_FLAGS, SHARED_OPTIONS } from '../options/flags';
import type { Options } from '../options/option';
import { inert } from '../render/rich-text';
import { inAnyScript } from '../render/terminal';
import { write } from './output';

/** A command as it was typed, without its files. */
export interface Typed {
  command: string;
  flags: string[];
  /** Those that the command has of its own. */
  options: Options;
  /** Files that this run has yet to write, or that an earlier line to paste would. */
  taken?: Set<string>;
}

/** A name that nothing has, since no file is overwritten. */
function freePath(path: string, taken: Set<string>): string {
  const [, stem, ending] = /^(.*?)((?:\.\w+)?(?:\.gz)?)$/s.exec(path)!;
  let free = path;
  for (let copy = 2; taken.has(free) || existsSync(free); copy++) free = `${stem}-${copy}${ending}`;
  taken.add(free);
  return free;
}

function withFreePaths(words: string[], known: Options, taken: Set<string>): string[] {
  const writing = Object.keys(known)
    .filter((key) => known[key].isNewFile)
    .map(flagName);
  return words.map((word, at) => {
    const flag = writing.find((each) => word.startsWith(`${each}=`));
    if (flag) return `${flag}=${freePath(word.slice(flag.length + 1), taken)}`;
    return writing.includes(words[at - 1]) ? freePath(word, taken) : word;
  });
}

/** The same command for one file, with the likeliest answer. A flag that the answer sets is not given twice. */
export function lineToPaste(
  { command, flags, options: own, taken = new Set() }: Typed,
  file: string,
  { answers: [first], isOffer }: Question,
): string {
  const known: Options = { ...SHARED_OPTIONS, ...own };
  const options = Object.entries(first.options ?? first.settings).filter(([key]) => key in known);
  const replaced = Object.keys({ ...first.settings, ...first.options })
    .filter((key) => key !== 'unlabelled')
    .map(flagName);
  const kept = flags.filter(
    (word, at) => !replaced.includes(word.split('=')[0]) && !replaced.includes(flags[at - 1]),
  );
  const answer = options.flatMap(([key, value]) => flagWords(key, known[key], value) ?? []);
  const line = [
    'fair-audit',
    command,
    file,
    ...withFreePaths(kept, { ...known, ...REPORT_FLAGS }, taken),
    ...answer,
  ]
    .map(shellWord)
    .join(' ');
  const purpose = isOffer ? `${textOf(first.title)}:` : 'To answer with the first, run:';
  return `${inert(purpose)}\n${inert(line)}\n`;
}

export async function printQuestion(typed: Typed, file: string, question: Question): Promise<void> {
  write(
    'stderr',
    `${await inAnyScript([{ kind: 'question', question }])}\n${lineToPaste(typed, file, question)}`,
  );
}
