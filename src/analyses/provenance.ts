import { RARE_VALUE } from '../common/message';
import { listed } from '../common/words';
import { shellWord } from '../options/command-words';
import { CHANNEL } from '../options/declaration';
import { DEFAULT_WORK } from '../options/limits';
import type { Options } from '../options/option';
import { type Settings, SETTINGS } from '../options/settings';
import { type Block, heading, list, paragraph } from '../render/blocks';
import { table } from '../render/table';

const LEFT_OUT = [
  'empty-label',
  'empty-prediction',
  'empty-score',
  'empty-amount',
  'non-reporters',
  'title-skipped',
  'rows-skipped',
  'unmatched',
  'bad-rows-skipped',
  'strata-left-out',
  'groups-not-compared',
];

export interface PrintedCommand {
  /** Each is unquoted. */
  words: string[];
  /** The files that it reads besides the table, such as a model. */
  needs: string[];
  /** What the user chose, and all the options of the analysis. */
  chosen: Settings;
  options: Options;
}

/** What a reader needs in order to get the same result again. */
export interface Provenance {
  version: string;
  date: string;
  /** Between them they give every figure. */
  commands: PrintedCommand[];
  file?: { name: string; sha256?: string; isUnsaved?: boolean };
  joined?: { name: string; sha256?: string };
  model?: { name: string; sha256: string };
  /** Whether a rare value was taken out of the commands and the settings. */
  hidesValues?: boolean;
  seed?: number;
}

/** A result made fit to file: with its limits and its provenance. */
export function reportBlocks(blocks: Block[], provenance: Provenance): Block[] {
  return [...blocks, ...limitBlocks(provenance), ...recordBlocks(blocks, provenance)];
}

export function limitBlocks(provenance: Provenance): Block[] {
  return [
    heading('Limits'),
    list(
      'This report says what was measured on these rows. It does not find that a dataset or a model is fair, or meets any law.',
      'It takes labels at face value: if they are themselves biased, so is every figure that rests on them.',
      ...(provenance.commands.some(({ options }) => 'budget' in options)
        ? [
            'A search that is marked undecided or best found reached its limit. It repeats exactly, unless a note says that time ran out.',
          ]
        : []),
    ),
  ];
}

/** Who is not counted in these blocks, and how to get them again. */
export function recordBlocks(blocks: Block[], provenance: Provenance): Block[] {
  const leftOut = blocks
    .flatMap((block) => (block.kind === 'notices' ? block.notices : []))
    .filter(({ code }) => LEFT_OUT.includes(code));
  return [
    heading('Rows left out'),
    leftOut.length > 0
      ? list(...leftOut.map(({ message }) => message))
      : paragraph('None, apart from empty lines and counts of zero.'),
    ...provenanceBlocks(provenance),
  ];
}

function provenanceBlocks(provenance: Provenance): Block[] {
  const { version, date, commands, file, joined, model, hidesValues, seed } = provenance;
  const lines = new Set(commands.map(({ words }) => ['fair-audit', ...words].map(shellWord).join(' ')));
  const needs = new Set(commands.flatMap((command) => command.needs));
  const [subject, them] =
    lines.size > 1
      ? ['Between them, these commands give every figure. Each', 'them']
      : ['This command', 'it'];
  return [
    heading('How to reproduce this'),
    table(
      'Provenance',
      ['What', 'Value'],
      [
        ...(file
          ? [
              ['File', file.name + (file.isUnsaved ? ', with edits that were not yet saved' : '')],
              ['SHA-256', file.sha256 ?? 'withheld: with the copy, it could give back the true values'],
            ]
          : []),
        ...(joined ? [['Joined file', joined.name]] : []),
        ...(joined?.sha256 ? [['Its SHA-256', joined.sha256]] : []),
        ...(model
          ? [
              ['Model', model.name],
              ['The model’s SHA-256', model.sha256],
            ]
          : []),
        ['Fair Audit', version],
        ['Date', date],
        ...(seed === undefined ? [] : [['Seed', String(seed)]]),
      ],
    ),
    paragraph(
      `${subject} carries every choice, and reads no settings file.${file ? ` Run ${them} beside ${listed([file.name === '-' ? 'the table, as standard input' : file.name, ...needs])}.` : ''}${hidesValues ? ` Where it says ${RARE_VALUE}, put back the value, which under five people share.` : ''}`,
    ),
    { kind: 'code', text: [...lines].join('\n') },
    table('Settings', ['Setting', 'Value', 'From'], merged(commands.flatMap(settingRows))),
  ];
}

function settingRows({ chosen, options }: PrintedCommand): string[][] {
  const given = Object.entries(chosen).filter(
    ([key]) => key in SETTINGS || key in CHANNEL || options[key]?.default !== undefined,
  );
  const defaults = Object.entries(options).filter(
    ([key, each]) => each.default !== undefined && !(key in chosen),
  );
  return [
    ...given.map(([key, value]) => [key, JSON.stringify(value), 'the user']),
    ...(defaultWork(options, chosen) ? [['work', String(DEFAULT_WORK), 'the default']] : []),
    ...defaults.map(([key, each]) => [key, String(each.default), 'the default']),
  ];
}

/** A setting on which the commands differ has a row for each value, and they stand together. */
function merged(rows: string[][]): string[][] {
  const different = [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
  const keys = different.map(([key]) => key);
  return different.sort(([a], [b]) => keys.indexOf(a) - keys.indexOf(b));
}

/** Whether a search was limited by the default work, which a later version may change. */
export function defaultWork(options: Options, chosen: Settings): boolean {
  return 'work' in options && chosen.work === undefined;
}
