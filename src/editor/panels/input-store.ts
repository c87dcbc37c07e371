import { Disposable, type Uri } from 'vscode';
import type { SettingsChange, Subjects } from '../../options/changes';
import type { JobInput } from '../../runtime/client';
import { readInput, watchInput } from '../input';
import { loadSettingsCode } from '../settings-code';
import { writeSettings } from '../settings-file';

/** Where a panel gets its jobs' input, and keeps the user's choices. */
export interface InputStore {
  read(): Promise<JobInput>;
  change(change: SettingsChange, subjects?: Subjects): Promise<void>;
  watch(listener: () => void): Disposable;
}

export function storeOf(table: Uri | undefined): InputStore {
  if (table) {
    return {
      read: () => readInput(table),
      change: (change, subjects) => writeSettings(table, change, subjects),
      watch: (listener) => watchInput(table, listener),
    };
  }
  let settingsText: string | undefined;
  return {
    read: async () => ({ settingsText }),
    async change(change) {
      const { changeSettings } = await loadSettingsCode();
      settingsText = changeSettings(settingsText, change);
    },
    watch: () => Disposable.from(),
  };
}
