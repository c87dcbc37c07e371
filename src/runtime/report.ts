import { basename } from 'node:path';
import { version } from '../../package.json';
import type { Command, Context, Written } from '../analyses/analysis';
import { defaultWork, reportBlocks } from '../analyses/provenance';
import { cohortBehind, shared } from '../analyses/rare';
import { sharedOptions } from '../analyses/shared-options';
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
import { inert } from '../render/rich-text';
import { type IsRare, Sharing } from '../render/shared';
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

export async function writeReport(context: Context, result: Block[], about: ReportAbout): Promise<Written> {
  const { files, frame } = context;
  const { name, seed, includeRows = false, out } = about;
  const asked = await loadCommand(name);
  const { options, report: isSecret } = asked;
  const file = about.readsNoTable ? undefined : about.file;
  const typed = repeatable(about, options);
  const whole = {
    blocks: result,
    given: typed,
    saved: about.saved,
    chosen: chosenSettings(about.saved, options, typed),
  };
  const flags = honouredFlags(asked, { chosen: whole.chosen, given: typed, storage: file && frame });
  const { blocks, given, saved, chosen } = includeRows
    ? whole
    : await fitToShare(whole, asked, file && context);
  const work = defaultWork(options, chosen) ? { work: DEFAULT_WORK } : {};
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
    hidesValues: JSON.stringify(chosen) !== JSON.stringify(whole.chosen),
    chosen,
    options,
    seed,
  };
  const report = reportBlocks(blocks, provenance);
  const shown = mapMessages(report, textOf).map((block) =>
    block.kind === 'code'
      ? { ...block, text: block.text.split('\n').map(inert).join('\n') }
      : mapTexts(block, (text) => inert(shortened(text, LONGEST_TEXT))),
  );
  const render = /\.(md|markdown)$/i.test(out) ? toMarkdown : (await import('../render/html')).toHtml;
  await files.writeText(out, render(inert(`Fair Audit report${file ? `: ${file.name}` : ''}`), shown));
  return { out, notices: [] };
}

/** All that a report is made of and that can hold the table's values. */
interface Contents {
  blocks: Block[];
  given: object;
  saved: Settings;
  chosen: Settings;
}

async function fitToShare(whole: Contents, asked: Command, context?: Context): Promise<Contents> {
  const share = (sharing: Sharing, isRare: IsRare): Contents => {
    const [given, saved, chosen] = [whole.given, whole.saved, whole.chosen].map((each) =>
      sharedOptions(each, asked.options, isRare),
    );
    // A query repeats the settings' values, in a text that has no parts.
    const isAsChosen = JSON.stringify(chosen) === JSON.stringify(whole.chosen);
    const blocks = whole.blocks.map((block) =>
      block.kind === 'code' && !isAsChosen ? { ...block, restsOn: [1] } : block,
    );
    return { blocks: sharing.blocks(blocks), given, saved, chosen };
  };
  if (!context) return share(new Sharing(() => false), () => false);
  // A panel's options are not in its settings.
  const table = {
    ...context,
    given: whole.given,
    settings: chosenSettings(context.settings, asked.options, whole.given),
  };
  const published = asked.report && (whole.given as { categories?: unknown[] }).categories?.map(String);
  return shared({ ...table, cohort: await cohortBehind(asked, table), published }, share);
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
