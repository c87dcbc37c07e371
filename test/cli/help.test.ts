import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { flagName } from '../../src/common/message';
import { flagsOf } from '../../src/options/ignored';
import { HEADINGS } from '../../src/options/option';
import { COMMANDS, commandWord, loadCommand } from '../../src/runtime/commands';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';

const flagsIn = (text) => [...text.matchAll(/^ {2}(--[a-z-]+)/gm)].map(([, flag]) => flag);
const examplesIn = (text) => text.slice(0, text.indexOf('Usage:'));

/** The flags under each heading. */
function sectionsOf(text) {
  const sections = text.split('\n\n').filter((part) => flagsIn(part).length > 0);
  return Object.fromEntries(sections.map((part) => [part.slice(0, part.indexOf(':\n')), flagsIn(part)]));
}

describe.each(Object.keys(COMMANDS))('the help of %s', (name) => {
  const word = commandWord(name);

  it('begins with two examples, which run among the samples', () => {
    const { cli, path } = workspace();
    cpSync(join(ROOT, 'media/samples'), path('.'), { recursive: true });
    const examples = examplesIn(cli(word, '--help').stdout);
    expect(examples.match(/^ {2}# /gm)).toHaveLength(2);
    const commands = [...examples.matchAll(/^ {2}fair-audit (.*)/gm)].map(([, line]) => line.split(' '));
    expect(commands.filter(([first]) => first === word)).toHaveLength(2);
    for (const words of commands) expect(cli(...words), words.join(' ')).toMatchObject({ status: 0 });
  });

  it('has every flag under a heading, and with -h only the main ones', async () => {
    const { cli } = workspace();
    const asked = await loadCommand(name);
    const [long, short] = [cli(word, '--help'), cli(word, '-h')];
    expect([long.status, short.status]).toEqual([0, 0]);

    const sections = sectionsOf(long.stdout);
    expect(Object.keys(sections)).toEqual(Object.values(HEADINGS).filter((heading) => heading in sections));
    expect(Math.max(...Object.values(sections).map((flags) => flags.length))).toBeLessThanOrEqual(12);
    const declared = Object.entries(flagsOf(asked)).map(([key, option]) =>
      flagName(option.default === true ? `no-${key}` : key),
    );
    expect(flagsIn(long.stdout)).toEqual(expect.arrayContaining(declared));

    const required = Object.keys(asked.options).filter((key) => asked.options[key].isRequired);
    expect(flagsIn(short.stdout)).toEqual(
      expect.arrayContaining([...required, ...asked.mainFlags].map(flagName)),
    );
    expect(flagsIn(short.stdout).length).toBeLessThanOrEqual(13);
    expect(examplesIn(short.stdout)).toBe(examplesIn(long.stdout));
    expect(short.stdout).toContain(`fair-audit ${word} --help has the rest.`);
  });
});

it('puts related flags together, and leaves out those that are refused', () => {
  const { stdout } = workspace().cli('audit', '--help');
  expect(sectionsOf(stdout)).toMatchObject({
    'The model’s decisions': [
      '--prediction',
      '--threshold',
      '--below',
      '--predicted',
      '--model',
      '--inputs',
      '--classes',
      '--as-trained',
    ],
    'Adverse-impact tables': expect.arrayContaining(['--standard', '--auditor', '--out']),
  });
  expect(flagsIn(stdout)).not.toContain('--exclude');
});

it('lists the commands with no example, and gives a command’s whole help for "help"', () => {
  const { cli } = workspace();
  const { status, stdout } = cli('--help');
  expect({ status, examples: examplesIn(stdout) }).toEqual({ status: 0, examples: '' });
  for (const name of Object.keys(COMMANDS)) expect(stdout).toContain(`\n  ${commandWord(name)} `);
  expect(cli('-h').stdout).toBe(stdout);
  expect(cli('help', 'audit')).toEqual(cli('audit', '--help'));
});
