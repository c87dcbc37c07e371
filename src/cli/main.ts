import { Command, type CommanderError } from 'commander';
import { version } from '../../package.json';
import { describeProblem, toProblem } from '../common/errors';
import { inert, toTerminal } from '../report/terminal';
import { audit, plan, privatize } from './audit-commands';
import type { CommandSpec } from './command';
import { clearProgress, contextOf } from './context';
import { flag, TABLE_FLAGS } from './flags';
import { learn, predict, sweep } from './learn-commands';
import { check, minimize, phi, verify, waysOut } from './trade-off-commands';

const BAD_INPUT = 2;
const COMMANDS = [verify, phi, check, waysOut, minimize, audit, plan, privatize, learn, predict, sweep];

const inertLines = (text: string): string => text.split('\n').map(inert).join('\n');

async function execute(spec: CommandSpec, file: string | undefined, command: Command): Promise<void> {
  const given = Object.entries(command.opts()).filter(([key]) => command.getOptionValueSource(key) === 'cli');
  const options = Object.fromEntries(given);
  try {
    const result = await spec.run(contextOf(file, options), options as never, file).finally(clearProgress);
    process.stdout.write(
      options.json
        ? `${inertLines(JSON.stringify(result, null, 2))}\n`
        : toTerminal(spec.describe(result), spec.mostRows),
    );
  } catch (error) {
    process.stderr.write(
      `${inert(`fair-audit: ${file === undefined ? '' : `${file}: `}${describeProblem(toProblem(error))}`)}\n`,
    );
    process.exitCode = BAD_INPUT;
  }
}

const program = new Command('fair-audit')
  .description('Is this dataset, or this model, fair to people, and how much of their data does it need?')
  .version(version)
  .configureOutput({ outputError: (text, write) => write(inertLines(text)) })
  .showHelpAfterError('See --help.')
  .exitOverride()
  .addHelpText('afterAll', '\nExit codes: 0, it ran; 2, bad input or usage.');

for (const spec of COMMANDS) {
  const command = program
    .command(spec.name)
    .description(spec.summary)
    .argument(spec.fileIsOptional ? '[file]' : '<file>', 'a CSV or TSV file');
  for (const option of [...spec.flags, ...TABLE_FLAGS, flag('--json', 'print the result as JSON')])
    command.addOption(option);
  command.action((file?: string) => execute(spec, file, command));
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? undefined : BAD_INPUT),
);

program.parseAsync().catch((error: CommanderError) => {
  process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
});
