import type { Command } from '../analyses/analysis';
import { flagName } from '../common/message';
import type { Options } from '../options/option';

/** A job's code is loaded when it is first run, so what the editor must know beforehand stands here. */
export interface Entry {
  load(): Promise<{ options: Options }>;
  /** It makes the file that `out` names, so the editor asks where, and never stops it to make room for another. */
  writes?: true;
  /** It never waits for a long job. */
  isQuick?: true;
  /** It is given the table's handle in place of a context, so it answers where the table cannot be opened. */
  opensItself?: true;
}

/** Each is a command, a function of the library, and a job that a panel can run. */
export const COMMANDS = {
  columns: { load: async () => (await import('../analyses/columns')).default, isQuick: true },
  verify: { load: async () => (await import('../analyses/verify')).default },
  phi: { load: async () => (await import('../analyses/phi')).default },
  check: { load: async () => (await import('../analyses/check')).default },
  waysOut: { load: async () => (await import('../analyses/ways-out')).default },
  minimize: { load: async () => (await import('../analyses/minimize')).default },
  audit: { load: async () => (await import('../analyses/audit')).default, isQuick: true },
  estimate: { load: async () => (await import('../analyses/estimate')).default },
  explain: { load: async () => (await import('../analyses/explain')).default },
  plan: { load: async () => (await import('../analyses/plan')).default, isQuick: true },
  privatize: { load: async () => (await import('../analyses/privatize')).default, writes: true },
  learn: { load: async () => (await import('../analyses/learn')).default },
  predict: { load: async () => (await import('../analyses/predict')).default, writes: true },
  sweep: { load: async () => (await import('../analyses/sweep')).default },
  sql: { load: async () => (await import('../analyses/sql')).default },
} satisfies Record<string, Entry>;

export type CommandName = keyof typeof COMMANDS;

export const loadCommand = (name: CommandName): Promise<Command> => COMMANDS[name].load() as Promise<Command>;

/** `ways-out` for waysOut. */
export const commandWord = (name: string): string => flagName(name).slice(2);
