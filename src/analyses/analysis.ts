import type { TableInput } from '../cohort/input';
import type { Notice } from '../common/notice';
import type { TableToWrite } from '../data/coded-table';
import type { Frame } from '../data/frame';
import type { Block } from '../render/blocks';
import type { FileOption } from '../settings/kinds';
import type { Given, Options, Resolved } from '../settings/option';
import type { Settings } from '../settings/options';
import type { LintParams } from './lint/run';

/** Files are handed in, so that an analysis needs no file system. None is ever overwritten. */
export interface Files {
  read(file: FileOption): string;
  /** Of the table's own bytes, so that `sha256sum` gives the same. */
  sha256(): Promise<string>;
  /** The second file of a join, likewise. */
  joined?: { path: string; sha256(): Promise<string> };
  writeText(path: string, text: string): Promise<void>;
  writeTable(path: string, table: TableToWrite, like?: TableLike): Promise<Notice[]>;
}

export interface TableLike {
  delimiter?: string;
  types?: Frame['types'];
  /** Whether cells that look like formulas stay as they are. Unset where the user has no such choice. */
  verbatim?: boolean;
  /** What it must be read with. A settings file is written beside it if there are any. */
  settings?: Settings;
  /** Whether a settings file that is already there gives its columns the noise that they have. */
  declaresAlike?(existing: Settings): boolean;
}

export interface Context<Own extends Options = Record<never, never>> extends TableInput {
  /** The given options over the settings file, over the defaults. */
  settings: Settings & Resolved<Own> & { includeRows?: boolean };
  /** Those alone that were given for this run. */
  given: Partial<Given<Own>>;
  files: Files;
}

export interface Written {
  out: string;
  notices: Notice[];
}

/** One thing that a user can ask. Its result is plain JSON. */
export interface Analysis<Own extends Options = Options, Result = unknown> {
  summary: string;
  /** Besides those that every analysis takes. */
  options: Own;
  run(context: Context<Own>): Promise<Result>;
  /** The same with lazy lists, for a result that has several entries for each row. `describe` must take either. */
  runLazily?(context: Context<Own>): Promise<object>;
  /** Where it can also answer before there is a table. */
  runWithoutTable?(context: Omit<Context<Own>, 'frame'>): Result;
  /** It need list no more than `mostRows` rows of a table. */
  describe(result: Result, mostRows?: number): Block[];
  /** Where the table holds a secret: what a report may say. It then holds nothing else of the table, not even its hash. */
  report?(result: Result): Block[];
  /** Where there is a verdict for an exit code to follow. The command then takes many files. */
  gate?(result: Result): 'passed' | 'failed' | 'unsettled';
  /** What the diagnostics of a SARIF log should cover. */
  toLint?(result?: Result): LintParams;
  /** Text for another program, which goes to standard output in place of the description. */
  output?(result: Result): string;
  /** How many rows of a table the terminal shows. */
  mostRows?: number;
}

/** Checks that the parts fit each other, and keeps their exact types. */
export function analysis<Own extends Options, Result>(parts: Analysis<Own, Result>): Analysis<Own, Result> {
  return parts;
}
