import type { Command } from '../analyses/analysis';
import { UserError } from '../common/errors';
import { publicForm } from '../common/map-messages';
import { optionName, say } from '../common/message';
import type { Notice } from '../common/notice';
import { doesNothing } from '../options/ignored';
import { heading, notices } from '../render/blocks';
import { inertLines } from '../render/rich-text';
import { type CommandName, commandWord } from '../runtime/commands';
import { attempt, type FileRun } from '../runtime/library';
import { EXIT, isTerminal, printError, printJson, printProblem, write } from './output';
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
  const misuse = misuseOf(name, asked, files.length, { ...options, json, format });
  if (misuse) {
    printError(misuse);
    return EXIT.badInput;
  }
  const sarif = format === 'sarif' ? await import('./sarif') : undefined;
  const many = files.length > 1 ? await import('./many-files') : undefined;
  // A job that gates shows its report whatever became of the table.
  const summary = many || gate ? options.report : undefined;
  typed.taken = new Set(summary ? [summary] : []);
  const watcher = { monitor: progressLine(), readsLazily: true, areFlags: true };
  const runs: FileRun[] = [];
  const findings = [];
  const codes = new Set<number>();
  try {
    const each = many?.runOnEach(name, files as string[], options, watcher) ?? [
      attempt(name, files[0], options, watcher),
    ];
    for await (const run of each) {
      clearProgress();
      const { file, result, problem } = run;
      if (problem?.question)
        await (await import('./questions')).printQuestion(typed, file!, problem.question);
      else if (problem) printProblem(problem, file);
      codes.add(problem ? EXIT.badInput : EXIT[gate ? asked.gate!(result) : 'passed']);
      if (problem && summary && !many)
        await (await import('./many-files')).reportProblem(run, summary, options.includeRows);
      if (sarif) findings.push(await sarif.findingsOf(asked, run));
      // Without its context, which would keep the table in memory.
      runs.push({ file, result, problem });
    }
  } catch (error) {
    printError(error);
    if (runs.length < files.length) return EXIT.badInput;
    codes.add(EXIT.badInput);
  }
  const [{ result }] = runs;
  if (sarif) printJson(sarif.logOf(findings));
  else if (format === 'text')
    for (const run of (await many?.printSummary(asked, runs)) ?? runs)
      await printRun(asked, run, typed, many && run.file);
  else if (many) printJson(runs.map(many.listEntry));
  else if (result) await (asked.runLazily ? printLongJson : printJson)(publicForm(result));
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

async function printRun(
  asked: Command,
  { file, result }: FileRun,
  typed: Typed,
  title?: string,
): Promise<void> {
  if (!result) return;
  await print(asked, result, title);
  const { questions = [] } = result;
  const next = [
    questions.find(({ isOffer }) => !isOffer),
    questions.find(({ about }) => about === 'controls'),
  ];
  for (const question of next.filter((each) => !!each))
    write('stdout', `\n${(await import('./questions')).lineToPaste(typed, file!, question)}`);
  if (title !== undefined) write('stdout', '\n');
}

async function print(asked: Command, result: { notices: Notice[] }, title?: string): Promise<void> {
  const { MOST_ROWS, inAnyScript } = await import('../render/terminal');
  const text = asked.output?.(result);
  if (text === undefined) {
    const { mostRows = MOST_ROWS } = asked;
    const blocks = [...(title === undefined ? [] : [heading(title)]), ...asked.describe(result, mostRows)];
    return write('stdout', await inAnyScript(blocks, mostRows));
  }
  write('stderr', await inAnyScript(notices(result.notices)));
  // To a pipe it goes unaltered.
  write('stdout', `${(isTerminal('stdout') ? inertLines(text) : text).trimEnd()}\n`);
}
