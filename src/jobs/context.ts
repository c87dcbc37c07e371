import type { Monitor } from '../common/progress';
import type { Settings } from '../table/settings-schema';
import type { Table } from '../table/table';

/** What every job is given. It returns plain JSON. */
export interface JobContext {
  table: Table;
  /** The settings file, with any flags laid over it. */
  settings: Settings;
  monitor: Monitor;
}
