import type { CohortFor, CohortNeeds } from '../cohort/cohort';
import { cohortOf } from '../cohort/read';
import type { Message, Resting } from '../common/message';
import type { Notice } from '../common/notice';
import type { Monitor } from '../common/progress';
import type { Predictor } from '../models/predictor';
import type { TABLE_FLAGS } from '../options/flags';
import type { Flagged } from '../options/ignored';
import type { FileOption } from '../options/kinds';
import type { Given, Options, Resolved } from '../options/option';
import type { Settings } from '../options/settings';
import type { Block } from '../render/blocks';
import type { TableInput } from '../roles/column';
import type { TableToWrite } from '../table/coded-table';

/** Files are handed in, so that an analysis needs no file system. None is ever overwritten. */
export interface Files {
  read(file: FileOption): string;
  /** Matched to the table. */
  model(file: FileOption): Promise<Predictor>;
  /** Of the table's own bytes, so that `sha256sum` gives the same. */
  sha256(): Promise<string>;
  /** The second file of a join, likewise. */
  joined?: { path: string; sha256(): Promise<string> };
  writeText(path: string, text: string): Promise<void>;
  writeTable(path: string, table: TableToWrite, like?: TableLike): Promise<Notice[]>;
}

export interface TableLike {
  delimiter?: string;
  /** Whether cells that look like formulas stay as they are. Unset where the user has no such choice. */
  verbatim?: boolean;
  /** What it must be read with. A settings file is written beside it if there are any. */
  settings?: Settings;
  /** Whether a settings file that is already there gives its columns the noise that they have. */
  declaresAlike?(existing: Settings): boolean;
}

export interface Written {
  out: string;
  notices: Notice[];
}

export type NoOptions = Record<never, never>;

/** What a job has besides its input. */
export interface Host<Own extends Options = NoOptions> {
  monitor: Monitor;
  files: Files;
  /** Those alone of its options that were given for this run, and not by the settings file. */
  given: Partial<Given<Own>>;
  /** For an analysis: the same table, read for other needs. */
  cohortFor?: (needs: CohortNeeds) => Promise<unknown>;
}

/** The options that a job declares, with their defaults. */
export type Chosen<Own extends Options> = Resolved<Own> & { includeRows?: boolean };

/** Only diagnostics, copies and queries see the table itself. `Params` are what a panel adds to the options. */
export interface Context<Own extends Options = NoOptions, Params = unknown> extends TableInput, Host<Own> {
  options: Chosen<Own> & Params;
}

/** One thing that can be asked of a table. Its result is plain JSON. */
export interface Job<Own extends Options = Options, Params = unknown, Result = unknown> {
  options: Own;
  run(context: Context<Own, Params>): Promise<Result>;
  /** Where it runs on a cohort. A report counts the same people. */
  cohortIn?(context: Context<Own, Params>): Promise<unknown>;
}

export interface Analysis<Own extends Options, Params, Needed extends CohortNeeds, Result> {
  options: Own;
  needs:
    | Needed
    | ((
        options: Chosen<NoInfer<Own>> & NoInfer<Params>,
        host: Host<NoInfer<Own>>,
      ) => Needed | Promise<Needed>);
  run(
    cohort: CohortFor<NoInfer<Needed>>,
    options: Chosen<NoInfer<Own>> & Params,
    host: Host<NoInfer<Own>>,
  ): Result | Promise<Result>;
}

/** A job whose only input is a cohort. */
export function analysis<Own extends Options, Params, const Needed extends CohortNeeds, Result>(
  parts: Analysis<Own, Params, Needed, Result>,
): Job<Own, Params, Result> {
  const cohortIn = async ({ frame, settings, options, ...host }: Context<Own, Params>) =>
    cohortOf(
      { frame, settings, monitor: host.monitor },
      typeof parts.needs === 'function' ? await parts.needs(options, host) : parts.needs,
    );
  return {
    options: parts.options,
    cohortIn,
    async run(context) {
      const { monitor, files, given, options } = context;
      const cohortFor = (needs: CohortNeeds) => cohortOf(context, needs);
      return parts.run(await cohortIn(context), options, { monitor, files, given, cohortFor });
    },
  };
}

/** A job that reads the table itself. */
export function tableJob<Params, Result, Own extends Options = NoOptions>(
  run: (context: Context<NoInfer<Own>, Params>) => Result | Promise<Result>,
  options = {} as Own,
): Job<Own, Params, Result> {
  return { options, run: async (context) => run(context) };
}

/** One job that is the second where it is given a model, and otherwise the first. */
export function orWithModel<Own extends Options, Params, Without, With>(
  options: Own,
  without: Job<Options, Params, Without>,
  withModel: Job<Options, Params, With>,
): Job<Own, Params, Without | With> {
  const jobFor = (context: Context<Own, Params>) => ('model' in context.options ? withModel : without);
  return {
    options,
    run: (context) => jobFor(context).run(context as never),
    cohortIn: async (context) => jobFor(context).cohortIn?.(context as never),
  };
}

/** What it does, and the commands that do it in media/samples, each without the program's name. */
type Example = [purpose: string, ...commands: string[]];

/** A result in a few words. `restsOn` are those whom its figure tells of. */
export interface Headline extends Resting {
  verdict: string;
  /** The leading figure with its interval, and what that is of. */
  figure?: Message;
  measure: Message;
  /** How far past its limit the figure surely is, which orders files of one verdict. */
  excess?: number;
}

/** What makes a job a command, and a function of the library. */
export interface Presentation<Own extends Options, Result> extends Pick<Flagged<Own>, 'ignores'> {
  summary: string;
  examples: [Example, Example];
  /** The flags that most people need, for the short help. It adds those that are required, and those for output. */
  mainFlags: (keyof (Own & typeof TABLE_FLAGS))[];
  /** It need list no more than `mostRows` rows of a table. */
  describe(result: Result, mostRows?: number): Block[];
  /** The same with lazy lists, for a result that has several entries for each row. `describe` must take either. */
  runLazily?(context: Context<Own>): Promise<object>;
  /** Where it can also answer before there is a table. */
  runWithoutTable?(context: Context<Own>): Promise<Result>;
  /** Where the table holds a secret: what a report may say. It then holds nothing else of the table, not even its hash. */
  report?(result: Result): Block[];
  /** Whether it writes a file that names the table's values, which `includeRows` then governs as it does a report. */
  writesValues?(options: { out?: string }): boolean;
  /** Where there is a verdict for an exit code to follow. The command then takes many files. */
  gate?(result: Result): 'passed' | 'failed' | 'unsettled';
  /** With a gate: the result's row in the summary of many files. */
  headline?(result: Result): Headline;
  /** What the diagnostics of a SARIF log should cover. */
  toLint?(result?: Result): { verdict?: Result; auditsGroups?: boolean };
  /** Text for another program, which goes to standard output in place of the description. */
  output?(result: Result): string;
  /** How many rows of a table the terminal shows. */
  mostRows?: number;
}

export type Command<Own extends Options = Options, Params = unknown, Result = unknown> = Job<
  Own,
  Params,
  Result
> &
  Presentation<Own, Result>;

export function command<Own extends Options, Params, Result>(
  job: Job<Own, Params, Result>,
  presentation: Presentation<NoInfer<Own>, NoInfer<Result>>,
): Command<Own, Params, Result> {
  return { ...job, ...presentation };
}
