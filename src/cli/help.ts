import { type Command, Option as Flag } from 'commander';
import type { Command as Asked } from '../analyses/analysis';
import { HEADINGS } from '../options/option';

const EXIT_CODES = 'Exit codes: 0, it ran; 2, bad input or usage.';
const GATE_CODES = `With --gate: 1, there is a trade-off, or the gap, its growth or the impact ratio
is past its limit; 3, undecided or inconclusive.`;

export const PROGRAM_FOOTER = `
fair-audit COMMAND -h shows examples and the main flags; --help shows them all.

${EXIT_CODES}
${GATE_CODES}`;

const MAIN_OUTPUT_FLAGS = ['json', 'report', 'gate'];

function examplesOf({ examples }: Asked): string {
  const lines = examples.flatMap(([purpose, ...commands]) => [
    `  # ${purpose}`,
    ...commands.map((words) => `  fair-audit ${words}`),
  ]);
  return `Examples, which run in media/samples:\n${lines.join('\n')}\n`;
}

/** `--help` has every flag under its heading, and `-h` the main ones in one list. Both begin with the examples. */
export function addHelp(command: Command, asked: Asked): void {
  const output = `${HEADINGS.output}:`;
  let footer = asked.gate ? `${EXIT_CODES}\n${GATE_CODES}` : EXIT_CODES;
  command
    .addOption(new Flag('-h', 'show the examples and the main flags').helpGroup(output))
    .addHelpOption(new Flag('--help', 'show the examples and every flag').helpGroup(output))
    .addHelpText('before', () => examplesOf(asked))
    .addHelpText('after', () => `\n${footer}`)
    .on('option:h', () => {
      const main = [...asked.mainFlags, ...MAIN_OUTPUT_FLAGS];
      const shown = command.options.filter((flag) => flag.mandatory || main.includes(flag.attributeName()));
      for (const flag of shown) flag.helpGroup('Main flags:');
      footer = `fair-audit ${command.name()} --help has the rest.`;
      command.configureHelp({ visibleOptions: () => shown }).help();
    });
}
