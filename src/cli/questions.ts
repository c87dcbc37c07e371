import type { Question } from '../common/errors';
import { flagName, textOf } from '../common/message';
import { flagWords, shellWord } from '../options/command-words';
import { SHARED_OPTIONS } from '../options/flags';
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
}

/** The same command for one file, with the likeliest answer. A flag that the answer sets is not given twice. */
export function lineToPaste(
  { command, flags, options: own }: Typed,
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
  const line = ['fair-audit', command, file, ...kept, ...answer].map(shellWord).join(' ');
  const purpose = isOffer ? `${textOf(first.title)}:` : 'To answer with the first, run:';
  return `${inert(purpose)}\n${inert(line)}\n`;
}

export async function printQuestion(typed: Typed, file: string, question: Question): Promise<void> {
  write(
    'stderr',
    `${await inAnyScript([{ kind: 'question', question }])}\n${lineToPaste(typed, file, question)}`,
  );
}
