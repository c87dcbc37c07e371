import { Command, type CommanderError } from 'commander';
import { version } from '../../package.json';
import { needsRestart, restart } from './address-limit';
import { audit, plan, privatize } from './audit-commands';
import { execute } from './execute';
import { flag, TABLE_FLAGS } from './flags';
import { learn, predict, sweep } from './learn-commands';
import { EXIT, inertLines } from './output';
import { sql } from './sql-command';
import { check, minimize, phi, verify, waysOut } from './trade-off-commands';

const COMMANDS = [verify, phi, check, waysOut, minimize, audit, plan, privatize, learn, predict, sweep, sql];

const OUTPUT_FLAGS = [
  flag('--json', 'print the result as JSON'),
  flag('--report <file>', 'also write a report: HTML, or Markdown if the name ends in .md'),
  flag('--include-rows', 'let the report hold individuals’ rows'),
];

const GATE_FLAGS = [
  flag('--gate', 'make the exit code follow the verdict'),
  flag('--format <format>', 'sarif prints the editor’s diagnostics (default: text)').choices([
    'text',
    'json',
    'sarif',
  ]),
];

const program = new Command('fair-audit')
  .description('Is this dataset, or this model, fair to people, and how much of their data does it need?')
  .version(version)
  .configureOutput({ outputError: (text, write) => write(inertLines(text)) })
  .showHelpAfterError('See --help.')
  .exitOverride()
  .addHelpText(
    'afterAll',
    '\nExit codes: 0, it ran; 2, bad input or usage.\nWith --gate: 1, there is a trade-off or the gap exceeds the tolerance; 3, undecided or inconclusive.',
  );

// Setting up the flags of every command takes as long as a small audit.
const asked = COMMANDS.filter(({ name }) => name === process.argv[2]);
for (const spec of asked.length > 0 ? asked : COMMANDS) {
  const files = spec.hasGate ? '<files...>' : spec.fileIsOptional ? '[file]' : '<file>';
  const command = program.command(spec.name).description(spec.summary).argument(files, 'CSV or TSV');
  for (const option of [...spec.flags, ...TABLE_FLAGS, ...OUTPUT_FLAGS, ...(spec.hasGate ? GATE_FLAGS : [])])
    command.addOption(option);
  command.action(async (named?: string | string[]) => {
    const given = Object.entries(command.opts()).filter(
      ([key]) => command.getOptionValueSource(key) === 'cli',
    );
    process.exitCode = await execute(spec, [named].flat(), Object.fromEntries(given));
  });
}

// A reader that has seen enough, such as `head`, closes the pipe. The exit code still stands.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exit(EXIT.badInput);
});

if (needsRestart()) process.exit(restart());
program.parseAsync().catch((error: CommanderError) => {
  process.exitCode = error.exitCode === 0 ? EXIT.ran : EXIT.badInput;
});
