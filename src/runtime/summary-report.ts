import { statSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import { type Context, type Job, type NoOptions, tableJob, type Written } from '../analyses/analysis';
import { limitBlocks, recordBlocks } from '../analyses/provenance';
import { shared } from '../analyses/rare';
import {
  describeSummary,
  passCount,
  problemRow,
  resultRow,
  type SummaryRow,
  worstFirst,
} from '../analyses/summary';
import { causeAndRemedy, type Problem } from '../common/errors';
import { grouped, plural, shortened } from '../common/words';
import type { Options } from '../options/option';
import { type Block, folded, heading, paragraph, present } from '../render/blocks';
import { Sharing } from '../render/shared';
import { type CommandName, loadCommand } from './commands';
import { writeNewFiles } from './new-files';
import { contentsOf, isMarkdown, type ReportAbout, rendererFor, shownBlocks } from './report';

// One report of many files. Each file's part is made while its table is open, and holds only what may be shared.

export interface Section {
  row: SummaryRow;
  blocks: Block[];
  /** They are the same for every file, and are stated once. */
  limits?: Block[];
}

export async function resultSection(
  path: string,
  context: Context,
  result: object,
  about: Omit<ReportAbout, 'out'>,
): Promise<Section> {
  const asked = await loadCommand(about.name);
  const file = { ...about.file, name: basename(path) };
  const whole = { blocks: asked.describe(result), row: resultRow(path, asked, result) };
  const { blocks, row, provenance } = await contentsOf(context, whole, { ...about, file });
  return {
    row: row!,
    blocks: [...blocks, ...recordBlocks(blocks, provenance)],
    limits: limitBlocks(provenance),
  };
}

/** Where the table cannot be counted, nothing shows that a value is common. */
export async function problemSection(
  path: string,
  problem: Problem,
  context?: Context,
  includeRows = false,
): Promise<Section> {
  const whole = { row: problemRow(path, problem), blocks: [paragraph(causeAndRemedy(problem))] };
  if (includeRows) return whole;
  const counted =
    context && (await shared(context, (sharing) => sharing.texts(whole)).catch(() => undefined));
  return counted ?? new Sharing(() => true).texts(whole);
}

const TITLE = 'Fair Audit report';
/** GitHub takes 65,536 characters in a comment. This is in bytes, and leaves room for a line of the user's own. */
const COMMENT_BYTES = 65_000;
const LONGEST_NAME = 200;

/** How many files have a row, how many of those their answer in words, and how many of those all their details. */
type Extent = [rows: number, answers: number, details: number];

export async function writeSummaryReport(given: Section[], out: string): Promise<Written> {
  const paths = given.map(({ row }) => row.file);
  const names = withoutCommonFolder(paths).map((name) => shortened(name, LONGEST_NAME));
  const sections = worstFirst(given.map((each, at) => ({ ...each, row: { ...each.row, file: names[at] } })));
  const render = await rendererFor(out);
  const textOf = (extent: Extent): string => render(TITLE, shownBlocks(documentOf(sections, extent)));
  const extent: Extent = [sections.length, sections.length, sections.length];
  const fits = (): boolean => !isMarkdown(out) || Buffer.byteLength(textOf(extent)) <= COMMENT_BYTES;
  // The details give way first, then the answers, and last the rows, each from the best file up.
  for (const level of [2, 1, 0]) {
    if (fits()) break;
    let [fitting, tooMany] = [0, extent[level]];
    while (tooMany - fitting > 1) {
      extent[level] = Math.floor((fitting + tooMany) / 2);
      if (fits()) fitting = extent[level];
      else tooMany = extent[level];
    }
    extent[level] = fitting;
  }
  await writeNewFiles([{ path: out, pieces: [textOf(extent)] }], mostPrivate(paths));
  return { out, notices: [{ code: 'summary', message: `${passCount(sections.map(({ row }) => row))}.` }] };
}

function documentOf(sections: Section[], [rows, answers, details]: Extent): Block[] {
  const all = sections.length;
  const answerIn = (blocks: Block[]): Block[] => [blocks.find(({ kind }) => kind === 'verdict') ?? blocks[0]];
  const lacking =
    rows < all
      ? `every file’s details, and the last ${plural(all - rows, 'row')} of the table`
      : `the details of the last ${plural(all - details, 'file')}${answers > details ? `, apart from the headlines of ${grouped(answers - details)}` : ''}`;
  return present(
    ...describeSummary(
      sections.map(({ row }) => row),
      rows,
    ),
    details < all &&
      paragraph(
        `To fit a comment on a pull request, this leaves out ${lacking}. A report in HTML has them all.`,
      ),
    answers > 0 && heading('Details'),
    ...sections
      .slice(0, answers)
      .map(({ row, blocks }, at) =>
        folded(`${row.verdict}: ${row.file}`, ...(at < details ? blocks : answerIn(blocks))),
      ),
    ...(sections.find(({ limits }) => limits)?.limits ?? []),
  );
}

/** A folder on this machine would mean nothing on another. */
function withoutCommonFolder(paths: string[]): string[] {
  const whole = paths.filter((path) => isAbsolute(path));
  let folder = dirname(whole[0] ?? '');
  while (dirname(folder) !== folder && !whole.every((path) => path.startsWith(folder + sep)))
    folder = dirname(folder);
  return paths.map((path) => (isAbsolute(path) ? relative(folder, path) : path));
}

/** The file that fewest may read, which the report is to be no more readable than. */
function mostPrivate(paths: string[]): string | undefined {
  const readers = (path: string): number => {
    try {
      const stats = statSync(path);
      return stats.isFile() ? ((stats.mode & 0o4) << 4) | (stats.mode & 0o40) : 0o777;
    } catch {
      return 0o777;
    }
  };
  return paths.toSorted((a, b) => readers(a) - readers(b))[0];
}

/** For the editor, where each table is a job of its own. */
export async function sectionJob(
  name: CommandName,
): Promise<Job<Options, { path: string; isUnsaved?: boolean }, Section>> {
  const asked = await loadCommand(name);
  return tableJob(async (context: Context<Options, { path: string; isUnsaved?: boolean }>) => {
    const { path, isUnsaved } = context.options;
    const about = { name, options: {}, saved: context.settings, file: { name: path, isUnsaved } };
    return resultSection(path, context, (await asked.run(context)) as object, about);
  }, asked.options);
}

export type Part = Section | { path: string; problem: Problem };

export const saveSummary = tableJob(
  async ({ options }: Context<NoOptions, { parts: Part[]; out: string }>) => {
    const sections = options.parts.map((part) =>
      'row' in part ? part : problemSection(part.path, part.problem),
    );
    return writeSummaryReport(await Promise.all(sections), options.out);
  },
);
