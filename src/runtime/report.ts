import { basename } from 'node:path';
import { version } from '../../package.json';
import type { Context, Written } from '../analyses/analysis';
import { defaultWork, reportBlocks } from '../analyses/provenance';
import { findRare } from '../analyses/rare';
import { mapMessages, mapTexts } from '../common/map-messages';
import { textOf } from '../common/message';
import { shortened } from '../common/words';
import { commandWords, fileName, isFile } from '../options/command-words';
import { OWN_SETTINGS, REPORT_FLAGS } from '../options/flags';
import { honouredFlags } from '../options/ignored';
import { DEFAULT_WORK } from '../options/limits';
import type { Options } from '../options/option';
import { chosenSettings } from '../options/resolve';
import type { Settings } from '../options/settings';
import type { Block } from '../render/blocks';
import { toMarkdown } from '../render/markdown';
import { columnsNamedIn, withoutRows } from '../render/personal';
import { inert } from '../render/rich-text';
import { type CommandName, commandWord, loadCommand } from './commands';

export interface ReportAbout {
  /** The analysis, the options that it was given, and the settings file under them. */
  name: CommandName;
  options: object;
  saved: Settings;
  file?: { name: string; isUnsaved?: boolean };
  /** Whether a panel worked without the table that it was opened on. */
  readsNoTable?: boolean;
  seed?: number;
  includeRows?: boolean;
  out: string;
}

/** Longer than any sentence of ours. */
const LONGEST_TEXT = 4000;

export async function writeReport(context: Context, blocks: Block[], about: ReportAbout): Promise<Written> {
  const { files, frame } = context;
  const { name, saved, seed, includeRows = false, out } = about;
  const asked = await loadCommand(name);
  const { options, report: isSecret } = asked;
  const file = about.readsNoTable ? undefined : about.file;
  const given = repeatable(about, options);
  const chosen = chosenSettings(saved, options, given);
  const work = defaultWork(options, chosen) ? { work: DEFAULT_WORK } : {};
  const flags = honouredFlags(asked, { chosen, given, storage: file && frame });
  const provenance = {
    version,
    date: new Date().toISOString().slice(0, 10),
    command: [
      commandWord(name),
      ...(file ? [file.name.replace(/^-(?=.)/, './-')] : []),
      ...commandWords(flags, { ...given, ...work }, saved, chosen),
      ...(includeRows ? ['--include-rows'] : []),
    ],
    needs: Object.entries(given).flatMap(([key, value]) => (isFile(options[key]) ? [fileName(value)] : [])),
    file: file && { ...file, sha256: isSecret ? undefined : await files.sha256() },
    joined: file &&
      files.joined && {
        name: basename(files.joined.path),
        sha256: isSecret ? undefined : await files.joined.sha256(),
      },
    chosen,
    options,
    seed,
  };
  const named = columnsNamedIn(blocks);
  const isNamed = (field: number): boolean => named.has(frame.names[field]);
  const rare =
    file && !includeRows && !isSecret
      ? await findRare(context, [...frame.names.keys()].filter(isNamed))
      : undefined;
  const report = reportBlocks(includeRows ? blocks : withoutRows(blocks, rare), provenance);
  const shown = mapMessages(report, textOf).map((block) =>
    block.kind === 'code'
      ? { ...block, text: block.text.split('\n').map(inert).join('\n') }
      : mapTexts(block, (text) => inert(shortened(text, LONGEST_TEXT))),
  );
  const render = /\.(md|markdown)$/i.test(out) ? toMarkdown : (await import('../render/html')).toHtml;
  await files.writeText(out, render(inert(`Fair Audit report${file ? `: ${file.name}` : ''}`), shown));
  return { out, notices: [] };
}

/** The options that give the same result again: with the seed that was drawn, and no file that need not be written. */
function repeatable({ options: given, seed }: ReportAbout, own: Options): object {
  const { out, join, ...rest } = given as { out?: string; join?: string };
  const all = {
    ...('seed' in own && { seed }),
    ...rest,
    join: join && basename(join),
    ...(own.out?.isRequired && { out: fileName(out) }),
  };
  return Object.fromEntries(
    Object.entries(all).filter(
      ([key, value]) => value !== undefined && !(key in REPORT_FLAGS || key in OWN_SETTINGS),
    ),
  );
}
