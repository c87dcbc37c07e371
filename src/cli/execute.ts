import type { Command, Context } from '../analyses/analysis';
import { toProblem, UserError } from '../common/errors';
import { publicForm } from '../common/map-messages';
import { optionName, say } from '../common/message';
import type { Notice } from '../common/notice';
import { doesNothing } from '../options/ignored';
import { heading, notices } from '../render/blocks';
import { inertLines } from '../render/rich-text';
import { type CommandName, commandWord } from '../runtime/commands';
import { runCommand } from '../runtime/library';
import { EXIT, isTerminal, printError, printJson, type Run, write } from './output';
import { clearProgress, progressLine } from './progress';
import type { Typed } from './questions';

export interface OutputOptions {
  json?: boolean;
  format?: 'text' | 'json' | 'sarif';
  gate?: boolean;
  report?: string;
  includeRows?: boolean;
  out?: string;
}

/** Runs a command on each file, going on past those that cannot be read, and returns the exit code. */
export async function execute(
  name: CommandName,
  asked: Command,
  files: (string | undefined)[],
  typed: Typed,
  { json, format = json ? 'json' : 'text', gate, ...options }: OutputOptions,
): Promise<number> {
  const isMany = files.length > 1;
  const misuse = misuseOf(name, asked, files.length, { ...options, json, format });
  if (misuse) {
    printError(misuse);
    return EXIT.badInput;
  }
  const sarif = format === 'sarif' ? await import('./sarif') : undefined;
  const printed: object[] = [];
  const findings = [];
  const codes = new Set<number>();
  for (const file of files) {
    const run = await runOn(name, file, options, typed);
    const { result, problem } = run;
    codes.add(problem ? EXIT.badInput : EXIT[gate ? asked.gate!(result) : 'passed']);
    if (sarif) findings.push(await sarif.findingsOf(asked, run));
    else if (format === 'json') printed.push(publicForm(isMany ? { file, ...result, problem } : result!));
    else if (result) {
      await print(asked, result, isMany ? file : undefined);
      const question = result.questions?.find(({ isOffer }) => !isOffer);
      if (question) write('stdout', `\n${(await import('./questions')).lineToPaste(typed, file!, question)}`);
    }
  }
  if (sarif) printJson(sarif.logOf(findings));
  else if (printed[0] && asked.runLazily) await printLongJson(printed[0]);
  else if (printed[0]) printJson(isMany ? printed : printed[0]);
  return [EXIT.badInput, EXIT.failed, EXIT.unsettled].find((code) => codes.has(code)) ?? EXIT.passed;
}

/** What is wrong with the command line as a whole, before any file is opened. */
function misuseOf(
  name: CommandName,
  asked: Command,
  files: number,
  { json, format = 'text', report, includeRows, out }: OutputOptions,
): UserError | undefined {
  if (json && format !== 'json') {
    const message = say`${optionName('json')} cannot be used with ${optionName('format')} ${format}.`;
    return new UserError('bad-flag', message, 'Give one of them.');
  }
  if (includeRows && report === undefined && format !== 'sarif' && !asked.writesValues?.({ out }))
    return doesNothing('includeRows', 'with no report');
  if (files > 1 && report !== undefined)
    return new UserError('bad-flag', 'A report is about one file.', 'Run the command once for each.');
  if (files > 1 && !asked.gate) {
    const message = `${commandWord(name)} reads one table, and ${files} files match.`;
    return new UserError(
      'bad-flag',
      message,
      'Name one of them, or the folder if they are parts of one table.',
    );
  }
  return undefined;
}

async function printLongJson(result: object): Promise<void> {
  for (const piece of (await import('./long-json')).jsonPieces(result)) write('stdout', inertLines(piece));
  write('stdout', '\n');
}

async function runOn(
  name: CommandName,
  file: string | undefined,
  options: object,
  typed: Typed,
): Promise<Run> {
  const run: Run = { file };
  const watcher = {
    monitor: progressLine(),
    readsLazily: true,
    areFlags: true,
    onOpen: (context: Context) => (run.context = context),
  };
  try {
    run.result = (await runCommand(name, file, options, watcher).finally(clearProgress)) as Run['result'];
  } catch (error) {
    run.problem = toProblem(error);
    const { question } = run.problem;
    if (question) await (await import('./questions')).printQuestion(typed, file!, question);
    else printError(error, file);
  }
  return run;
}

async function print(asked: Command, result: { notices: Notice[] }, title?: string): Promise<void> {
  const { MOST_ROWS, inAnyScript } = await import('../render/terminal');
  const text = asked.output?.(result);
  if (text === undefined) {
    const { mostRows = MOST_ROWS } = asked;
    const blocks = [...(title === undefined ? [] : [heading(title)]), ...asked.describe(result, mostRows)];
    return write('stdout', (await inAnyScript(blocks, mostRows)) + (title === undefined ? '' : '\n'));
  }
  write('stderr', await inAnyScript(notices(result.notices)));
  // To a pipe it goes unaltered.
  write('stdout', `${(isTerminal('stdout') ? inertLines(text) : text).trimEnd()}\n`);
}
