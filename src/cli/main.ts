#!/usr/bin/env node
import { Command, type CommanderError } from 'commander';
import { version } from '../../package.json';
import { OWN_SETTINGS, REPORT_FLAGS } from '../options/flags';
import { flagsOf, refusedFlagsOf } from '../options/ignored';
import * as is from '../options/kinds';
import { option, section } from '../options/option';
import { inertLines } from '../render/rich-text';
import { type CommandName, COMMANDS, commandWord, loadCommand } from '../runtime/commands';
import { restartIfOutOfAddresses } from './address-limit';
import { execute } from './execute';
import { addFlags } from './flags';
import type * as Help from './help';
import { EXIT, isTerminal, write } from './output';

const OUTPUT_FLAGS = section('output', {
  json: option(is.SWITCH, '', 'print the result as JSON'),
  ...REPORT_FLAGS,
});

const GATE_FLAGS = section('output', {
  gate: option(is.SWITCH, '', 'make the exit code follow the verdict'),
  format: option(is.oneOf(['text', 'json', 'sarif']), '<format>', 'sarif prints the editor’s diagnostics', {
    default: 'text',
  }),
});

const program = new Command('fair-audit')
  .description('Is this dataset, or this model, fair to people, and how much of their data does it need?')
  .version(version)
  .configureOutput({
    writeOut: (text) => write('stdout', text),
    outputError: (text, print) => print(inertLines(text)),
  })
  .showHelpAfterError('See --help.')
  .exitOverride()
  .helpOption('-h, --help', 'show this help')
  .helpCommand('help [command]', 'show a command’s examples and all its flags');

async function addCommand(name: CommandName, help?: typeof Help): Promise<void> {
  const asked = await loadCommand(name);
  const files = asked.gate ? '<files...>' : asked.runWithoutTable ? '[file]' : '<file>';
  const command = program
    .command(commandWord(name))
    .description(asked.summary)
    .argument(files, 'CSV, Parquet, .xlsx or JSON; a folder of parts; - for standard input');
  const flags = { ...flagsOf(asked), ...OWN_SETTINGS, ...OUTPUT_FLAGS, ...(asked.gate && GATE_FLAGS) };
  addFlags(command, flags, refusedFlagsOf(asked));
  help?.addHelp(command, asked);
  command.action(async (named?: string | string[]) => {
    const given = Object.entries(command.opts()).filter(
      ([key]) => command.getOptionValueSource(key) === 'cli',
    );
    const typed = {
      command: command.name(),
      flags: process.argv.slice(3).filter((word) => !command.args.includes(word)),
      options: asked.options,
    };
    process.exitCode = await execute(
      name,
      asked,
      await filesOf([named].flat()),
      typed,
      Object.fromEntries(given),
    );
    // An orderly end waits for V8's background work. Only a terminal can have output still on its way.
    if (!isTerminal('stdout') && !isTerminal('stderr')) process.exit();
  });
}

async function filesOf(named: (string | undefined)[]): Promise<(string | undefined)[]> {
  const expand = async (name?: string) =>
    name && /[*?]/.test(name) ? (await import('./wildcards')).expanded(name) : [name];
  return (await Promise.all(named.map(expand))).flat();
}

async function main(): Promise<void> {
  // Loading every command takes longer than a small audit.
  const all = Object.keys(COMMANDS) as CommandName[];
  const named = all.filter((name) => commandWord(name) === process.argv[2]);
  const mayHelp =
    named.length === 0 || process.argv.some((word) => word.startsWith('-h') || word === '--help');
  const help = mayHelp ? await import('./help') : undefined;
  if (help) program.addHelpText('after', help.PROGRAM_FOOTER);
  for (const name of named.length > 0 ? named : all) await addCommand(name, help);
  await program.parseAsync();
}

restartIfOutOfAddresses();
main().catch((error: CommanderError) => {
  process.exitCode = error.exitCode === 0 ? EXIT.passed : EXIT.badInput;
});
