import { subjectsIn } from '../cohort/fact-subjects';
import { rolesOf } from '../cohort/read';
import { unlessRefused, UserError } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import type { Notice } from '../common/notice';
import { namesOf } from '../common/words';
import { carriedSettings } from '../options/carry';
import { applyChange, type SettingsChange, underTheirColumns } from '../options/changes';
import type { TableInput } from '../roles/column';
import { describeColumns } from '../roles/facts';
import { privatizationOf } from '../roles/privatization';
import { atRows, type CodedColumn } from '../table/coded-table';
import type { Frame } from '../table/frame';
import { lookUpField, numberCopies } from '../table/names';
import type { Context } from './analysis';
import { withoutLostValues } from './shared-options';

/** How a table differs from the context's own. All else is taken from that. Columns go by `names` and `nested.names`. */
export interface Copy {
  /** The original's rows that it holds, in its order and as often as they are listed. Default: all, as they stand. */
  rows?: Uint32Array;
  /** The columns that it leaves out. */
  without?: string[];
  /** The columns that have other values, and perhaps another name. */
  replaced?: { column: string; name?: string; values: CodedColumn }[];
  /** New columns, which come last. One of the original's that has such a name is renamed. */
  added?: { name: string; values: CodedColumn }[];
  /** What it says over and above the settings that it carries. */
  change?: SettingsChange;
}

/** The columns that a copy can hold. The groups of a joined file are kept apart on purpose, so it holds none of those. */
export function ownNames({ names, ownColumns, nested }: Frame): string[] {
  return [...names.slice(0, ownColumns), ...(nested?.names ?? [])];
}

/** Refuses a copy that would need these fields, or the counts, where they are in a joined file. */
export function rejectJoined({ frame, settings }: TableInput, needed: number[] = []): void {
  const joined = [...needed, lookUpField(frame, settings.count ?? '')].find(
    (field) => field >= (frame.ownColumns ?? Infinity),
  );
  if (joined === undefined) return;
  throw new UserError(
    'joined-column',
    say`${quotedColumn(frame.names[joined])} is in the joined file, and a joined table is never written.`,
    'Leave that column out, or run this on the file that holds it.',
  );
}

/** A key for each row. Two rows share one only where a copy would hold the same for both, in all but these columns. */
export async function rowKeys(
  { frame, monitor }: TableInput,
  apartFrom: string[],
): Promise<(row: number) => string> {
  const others = await frame.original(namesWithout(frame, apartFrom), monitor);
  return (row) =>
    JSON.stringify(
      others.map(({ spellings, codes, emptyText }) => codes[row] === emptyText || spellings[codes[row]]),
    );
}

const namesWithout = (frame: Frame, left: string[]): string[] =>
  ownNames(frame).filter((name) => !left.includes(name));

/** Writes a copy with the original's separator, and with every setting that still applies to it. */
export async function writeCopy(table: Context, out: string, copy: Copy): Promise<Notice[]> {
  // A model's cut-off is about no column of the copy.
  const ofModel = 'model' in table.options ? { threshold: null, below: null } : {};
  const context = { ...table, settings: applyChange(table.settings, ofModel) };
  const { frame, files, monitor } = context;
  const { rows, without = [], replaced = [], added = [] } = copy;
  const kept = await frame.original(namesWithout(frame, without), monitor);
  const changes = kept.map(({ name }) => replaced.find(({ column }) => column === name));
  // Parquet's name for an index that has none means nothing in text.
  const unnamed = frame.hasIndex && /^__index_level_\d+__$/.test(frame.names[0]) ? frame.names[0] : undefined;
  const { header, notices } = withRoomFor(
    namesOf(added),
    kept.map(({ name, written }, at) => changes[at]?.name ?? (name === unnamed ? '' : written)),
  );
  const moved = rows ? atRows(kept, rows) : kept;
  const columns = [
    ...moved.map((column, at) => changes[at]?.values ?? column),
    ...added.map(({ values }) => values),
  ];
  const names = numberCopies(header);
  const nameOf = (column: string): string | undefined => {
    const at = namesOf(kept).indexOf(frame.names[lookUpField(frame, column)]);
    return at < 0 ? undefined : lookUpField({ names }, column) === at ? column : names[at];
  };
  // The copy's rows may no longer show the count, as when it has fewer columns.
  const mayCount = describeColumns(context).some((column) => column.suggests('count'));
  const { count } = (mayCount && (await unlessRefused(() => rolesOf(context, {})))) || {};
  const said = count?.basis === 'evident' ? { ...context.settings, count: count.name } : context.settings;
  const own = await withoutLostValues(context, underTheirColumns(said, await subjectsIn(context)), columns);
  // What is said of a column's values does not hold for those that replace them.
  const outdated = Object.keys(own.columns ?? {}).filter((name) =>
    replaced.some(({ column }) => column === frame.names[lookUpField(frame, name)]),
  );
  const facts = Object.fromEntries(
    outdated.map((name) => [name, { bins: null, privatized: null, maybePrivatized: null, recode: null }]),
  );
  const settings = applyChange(
    carriedSettings(applyChange(own, { columns: facts }), nameOf),
    copy.change ?? {},
  );
  const written = { ...context, frame: { names, placeOf: () => ({ line: 1 }) } as unknown as Frame };
  const saved = await files.writeTable(
    out,
    { header, columns, keepsRows: moved === kept },
    {
      delimiter: frame.delimiter,
      verbatim: context.settings.verbatim ?? false,
      settings,
      declaresAlike: (other) =>
        channelsOf({ ...written, settings: other }) === channelsOf({ ...written, settings }),
    },
  );
  return [...notices, ...saved];
}

function withRoomFor(added: string[], kept: string[]): { header: string[]; notices: Notice[] } {
  const notices: Notice[] = [];
  const header: string[] = [];
  for (const name of kept) {
    let free = name;
    if (added.includes(name.trim().toLowerCase())) {
      do free = `input_${free.trim()}`;
      while (kept.includes(free) || header.includes(free));
      const message = say`The table’s own ${quotedColumn(name)} is kept as ${quotedColumn(free)}.`;
      notices.push({ code: 'renamed', message });
    }
    header.push(free);
  }
  return { header: [...header, ...added], notices };
}

const NOT_NOISE = ['categories', 'k', 'plain'];

/** The noise that a table's columns are read as having under these settings. Nothing, where they do not fit it. */
function channelsOf(table: TableInput): string | undefined {
  return unlessRefused(() => {
    const channels = describeColumns(table).map((column) => privatizationOf(column));
    // A matrix and a string of bits mean something else with the categories in another order.
    const orders = channels.map(({ matrix, ownBit, categories }) => (matrix ?? ownBit) && categories);
    return JSON.stringify([channels, orders], (key, value) => (NOT_NOISE.includes(key) ? undefined : value));
  });
}
