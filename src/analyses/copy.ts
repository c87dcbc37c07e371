import { rolesOf, subjectsIn } from '../cohort/read';
import { unlessRefused, UserError } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import type { Notice } from '../common/notice';
import { carriedSettings } from '../options/carry';
import { applyChange, type SettingsChange, underTheirColumns } from '../options/changes';
import type { TableInput } from '../roles/column';
import { describeColumns } from '../roles/facts';
import { privatizationOf } from '../roles/privatization';
import type { CodedTable } from '../table/coded-table';
import type { Frame } from '../table/frame';
import { isIndexName, lookUpField } from '../table/names';
import { asWritten } from '../table/stored-columns';
import type { Context } from './analysis';

/** A table made from the context's own. */
export interface Copy extends CodedTable {
  /** The original's fields with which it begins. Default: all of them. */
  fields?: number[];
  /** Those of them whose values it replaces. */
  rewritten?: number[];
  /** What it says over and above the settings that it carries. */
  change?: SettingsChange;
}

/** The groups of a joined file are kept apart on purpose, so no copy holds them. */
function ownFields({ names, ownColumns }: Frame): number[] {
  return [...names.keys()].slice(0, ownColumns);
}

/**
 * Loads every column, and gives the table as it was written.
 * An index column that had no name keeps none, so that it is still known for one.
 */
export async function readOriginal(
  { frame, settings, monitor }: TableInput,
  needed: number[] = [],
): Promise<CodedTable> {
  const fields = ownFields(frame);
  const joined = [...needed, lookUpField(frame, settings.count ?? '')].find(
    (field) => field >= fields.length,
  );
  if (joined !== undefined) {
    throw new UserError(
      'joined-column',
      say`${quotedColumn(frame.names[joined])} is in the joined file, and a joined table is never written.`,
      'Leave that column out, or run this on the file that holds it.',
    );
  }
  const columns = (await frame.load(fields, monitor)).map(asWritten);
  const isUnnamed = frame.hasIndex && (frame.names[0] === 'column1' || isIndexName(frame.names[0]));
  const header = fields.map((field) => (field === 0 && isUnnamed ? '' : frame.names[field]));
  return (settings.verbatim && (await frame.untrimmed?.({ header, columns }))) || { header, columns };
}

/** Writes a copy with the original's separator, and with every setting that still applies to it. */
export async function writeCopy(context: Context, out: string, copy: Copy): Promise<Notice[]> {
  const { frame, files } = context;
  const names = copy.header.map((name, at) => name.trim() || `column${at + 1}`);
  const { fields = ownFields(frame), rewritten = [] } = copy;
  const nameOf = (column: string): string | undefined => {
    const at = fields.indexOf(lookUpField(frame, column));
    return at < 0 ? undefined : lookUpField({ names }, column) === at ? column : names[at];
  };
  // The copy's rows may no longer show the count, as when it has fewer columns.
  const mayCount = describeColumns(context).some((column) => column.suggests('count'));
  const { count } = (mayCount && (await unlessRefused(() => rolesOf(context, {})))) || {};
  const said = count?.basis === 'evident' ? { ...context.settings, count: count.name } : context.settings;
  const own = underTheirColumns(said, await subjectsIn(context));
  // What is said of a column's values does not hold for those that replace them.
  const outdated = Object.keys(own.columns ?? {}).filter((name) =>
    rewritten.includes(lookUpField(frame, name)),
  );
  const columns = Object.fromEntries(
    outdated.map((name) => [name, { bins: null, privatized: null, recode: null }]),
  );
  const settings = applyChange(carriedSettings(applyChange(own, { columns }), nameOf), copy.change ?? {});
  const written = { ...context, frame: { names, placeOf: () => ({ line: 1 }) } as unknown as Frame };
  return files.writeTable(out, copy, {
    delimiter: frame.delimiter,
    types: frame.types,
    verbatim: context.settings.verbatim ?? false,
    settings,
    declaresAlike: (other) =>
      channelsOf({ ...written, settings: other }) === channelsOf({ ...written, settings }),
  });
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
