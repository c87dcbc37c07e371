import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { version } from '../../package.json';
import type { Command, Context, Written } from '../analyses/analysis';
import { defaultWork, type PrintedCommand, type Provenance, reportBlocks } from '../analyses/provenance';
import { cohortOfJob, shared } from '../analyses/rare';
import { sharedOptions } from '../analyses/shared-options';
import type { SummaryRow } from '../analyses/summary';
import { unlessRefused } from '../common/errors';
import { mapMessages, mapTexts } from '../common/map-messages';
import { textOf } from '../common/message';
import { shortened } from '../common/words';
import { commandWords, fileName, isFile } from '../options/command-words';
import { OWN_SETTINGS, REPORT_FLAGS } from '../options/flags';
import { honouredFlags, type Mode } from '../options/ignored';
import type { FileOption } from '../options/kinds';
import { DEFAULT_WORK } from '../options/limits';
import type { Options } from '../options/option';
import { chosenSettings } from '../options/resolve';
import type { Settings } from '../options/settings';
import type { Block } from '../render/blocks';
import { toMarkdown } from '../render/markdown';
import { inert } from '../render/rich-text';
import { type IsRare, Sharing } from '../render/shared';
import { type CommandName, commandWord, loadCommand } from './commands';

/** An analysis, and the options that it was given. */
export interface Run {
  name: CommandName;
  options: object;
}

export interface ReportAbout extends Run {
  /** Where the first does not give every figure: the runs that give the rest. */
  also?: Run[];
  /** The settings file, under the options of each. */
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
  const { out } = about;
  const { blocks, provenance } = await contentsOf(context, { blocks: result }, about);
  const title = inert(`Fair Audit report${provenance.file ? `: ${provenance.file.name}` : ''}`);
  const render = await rendererFor(out);
  await context.files.writeText(out, render(title, shownBlocks(reportBlocks(blocks, provenance))));
  return { out, notices: [] };
}

export const isMarkdown = (out: string): boolean => /\.(md|markdown)$/i.test(out);

export const rendererFor = async (out: string): Promise<typeof toMarkdown> =>
  isMarkdown(out) ? toMarkdown : (await import('../render/html')).toHtml;

/** In words, with no character that could act on what shows them. */
export function shownBlocks(blocks: Block[]): Block[] {
  const shown = (block: Block): Block => {
    if (block.kind === 'code') return { ...block, text: block.text.split('\n').map(inert).join('\n') };
    if (block.kind === 'folded')
      return {
        ...block,
        summary: inert(shortened(textOf(block.summary), LONGEST_TEXT)),
        blocks: block.blocks.map(shown),
      };
    return mapTexts(block, (text) => inert(shortened(text, LONGEST_TEXT)));
  };
  return mapMessages(blocks, textOf).map(shown);
}

/** What may be shared of a result, and where it comes from. */
export async function contentsOf(
  context: Context,
  result: Said,
  about: Omit<ReportAbout, 'out'>,
): Promise<Said & { provenance: Provenance }> {
  const { files, frame } = context;
  const { seed, also = [], includeRows = false } = about;
  const file = about.readsNoTable ? undefined : about.file;
  const runs = await Promise.all([about, ...also].map((run) => repeatOf(run, about, file && frame)));
  const whole = { ...result, runs };
  const fit = includeRows ? whole : await fitToShare(whole, file && context);
  const isSecret = runs.some(({ asked }) => asked.report);
  const provenance = {
    version,
    date: new Date().toISOString().slice(0, 10),
    commands: fit.runs.map((run) => printed(run, file?.name, includeRows)),
    file: file && { ...file, sha256: isSecret ? undefined : await files.sha256() },
    joined: file &&
      files.joined && {
        name: basename(files.joined.path),
        sha256: isSecret ? undefined : await files.joined.sha256(),
      },
    model: file && (await modelOf(runs, context)),
    hidesValues: hidesValues(fit.runs, runs),
    seed,
  };
  return { blocks: fit.blocks, row: fit.row, provenance };
}

async function modelOf(runs: Repeat[], { files }: Context): Promise<Provenance['model']> {
  const named = runs.find(({ model }) => model !== undefined)?.model;
  const model = named === undefined ? undefined : await unlessRefused(() => files.model(named));
  return model && { name: model.name, sha256: createHash('sha256').update(model.bytes).digest('hex') };
}

/** What it takes to repeat a run. The last three can hold the table's values. */
interface Repeat {
  name: CommandName;
  asked: Command;
  flags: Options;
  /** As it was given or saved, with its folder. */
  model?: FileOption;
  given: object;
  saved: Settings;
  chosen: Settings;
}

async function repeatOf(
  { name, options }: Run,
  { saved: settings, seed }: Pick<ReportAbout, 'saved' | 'seed'>,
  storage: Mode['storage'],
): Promise<Repeat> {
  const asked = await loadCommand(name);
  const given = repeatable(options, asked.options, seed);
  // The command is run beside its files.
  const saved = settings.model === undefined ? settings : { ...settings, model: fileName(settings.model) };
  const chosen = chosenSettings(saved, asked.options, given);
  const { model = 'model' in asked.options && chosen.model !== undefined ? settings.model : undefined } =
    options as { model?: FileOption };
  return {
    name,
    asked,
    model,
    flags: honouredFlags(asked, { chosen, given, storage }),
    given,
    saved,
    chosen,
  };
}

function printed(
  { name, asked: { options }, flags, given, saved, chosen }: Repeat,
  table: string | undefined,
  includeRows: boolean,
): PrintedCommand {
  const work = defaultWork(options, chosen) ? { work: DEFAULT_WORK } : {};
  return {
    words: [
      commandWord(name),
      ...(table === undefined ? [] : [table.replace(/^-(?=.)/, './-')]),
      ...commandWords(flags, { ...given, ...work }, saved, chosen),
      ...(includeRows ? ['--include-rows'] : []),
    ],
    needs: Object.entries({ ...chosen, ...given }).flatMap(([key, value]) =>
      isFile(options[key]) ? [fileName(value)] : [],
    ),
    chosen,
    options,
  };
}

const hidesValues = (fit: Repeat[], whole: Repeat[]): boolean =>
  fit.some(({ chosen }, at) => JSON.stringify(chosen) !== JSON.stringify(whole[at].chosen));

interface Said {
  blocks: Block[];
  /** Among many files. */
  row?: SummaryRow;
}

interface Contents extends Said {
  runs: Repeat[];
}

async function fitToShare(whole: Contents, context?: Context): Promise<Contents> {
  const share = (sharing: Sharing, isRare: IsRare): Contents => {
    const runs = whole.runs.map((run) => {
      const [given, saved, chosen] = [run.given, run.saved, run.chosen].map((each) =>
        sharedOptions(each, run.asked.options, isRare),
      );
      return { ...run, given, saved, chosen };
    });
    // A query repeats the settings' values, in a text that has no parts.
    const blocks = whole.blocks.map((block) =>
      block.kind === 'code' && hidesValues(runs, whole.runs) ? { ...block, restsOn: [1] } : block,
    );
    return { blocks: sharing.blocks(blocks), row: sharing.texts(whole.row), runs };
  };
  if (!context) return share(new Sharing(() => false), () => false);
  // Only a run that reads groups knows which of them are rare.
  const {
    asked,
    given: printed,
    model,
  } = whole.runs.find((run) => 'group' in run.asked.options) ?? whole.runs[0];
  const given = { ...printed, ...(model && { model }) };
  // A panel's options are not in its settings.
  const table = { ...context, given, settings: chosenSettings(context.settings, asked.options, given) };
  const published = asked.report && (given as { categories?: unknown[] }).categories?.map(String);
  return shared({ ...table, cohort: await cohortOfJob(asked, table), published }, share);
}

/** The options that give the same result again: with the seed that was drawn, and no file that need not be written. */
function repeatable(given: object, own: Options, seed?: number): object {
  const { out, join, model, ...rest } = given as { out?: string; join?: string; model?: FileOption };
  const all = {
    ...('seed' in own && { seed }),
    ...rest,
    join: join && basename(join),
    model: model && fileName(model),
    ...(own.out?.isRequired && { out: fileName(out) }),
  };
  return Object.fromEntries(
    Object.entries(all).filter(
      ([key, value]) => value !== undefined && !(key in REPORT_FLAGS || key in OWN_SETTINGS),
    ),
  );
}
