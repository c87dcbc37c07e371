import type { Place } from '../../common/errors';
import type { Progress } from '../../common/progress';
import type { SettingsChange } from '../../options/changes';
import type { Settings } from '../../options/settings';
import type { Block } from '../../render/blocks';
import type { JobOutcome } from '../../runtime/protocol';
import type { JobName, WriteJob } from '../../runtime/registry';
import type { ReportAbout } from '../../runtime/report';

export type View =
  'verifier' | 'auditor' | 'planner' | 'collector' | 'trainer' | 'sweep' | 'estimator' | 'model';

export interface ReportRequest extends Pick<
  ReportAbout,
  'name' | 'options' | 'also' | 'seed' | 'readsNoTable'
> {
  blocks: Block[];
  /** Whether the blocks hold anyone's row, which the user must then be asked about. */
  holdsRows: boolean;
}

export type FileKind = 'audit' | 'model' | 'model-or-classifier';

export interface TextFile {
  name: string;
  text: string;
}

/** A model is given by its path from the table's folder, and only a worker reads it. */
export type Picked = TextFile | { model: string };

/** What VS Code keeps of a panel across a reload. */
export interface SavedPanel {
  view: View;
  /** Absent for the planner's own panel. */
  table?: string;
  /** The protected column that it was opened on, until another is chosen. */
  group?: string;
}

/** What a panel is about. Results of an earlier revision are out of date. */
export interface Subject extends SavedPanel {
  name?: string;
  revision: number;
  /** How often the user has asked for this panel. */
  openings: number;
  /** Empty where the settings file is damaged; the jobs then say how. */
  settings: Settings;
}

export type ToPanel =
  /** `settled` is the id of the page's last change that the subject takes into account. */
  | { type: 'subject'; subject: Subject; settled: number }
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'outcome'; id: number; outcome: JobOutcome };

export type FromPanel =
  | { type: 'ready' }
  | { type: 'run'; id: number; job: JobName; params: unknown }
  | { type: 'cancel'; id: number }
  | { type: 'write'; job: WriteJob; params: object }
  | { type: 'pick-file'; id: number; kind: FileKind }
  | { type: 'pick-joined' }
  | { type: 'pick-table' }
  | { type: 'privatize' }
  | { type: 'copy'; text: string }
  | { type: 'report'; request: ReportRequest }
  | { type: 'show'; view: View; group?: string }
  | { type: 'change-settings'; id: number; change: SettingsChange }
  | { type: 'reveal'; place: Place };
