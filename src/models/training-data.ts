import type { Criterion } from '../stats/rates/criteria';
import type { Monitor } from '../common/progress';
import type { Channel } from '../stats/channels/channel';
import type { Reports } from '../stats/channels/reports';
import type { Design } from './learners/design';

/** What training sees. The labels, reports, counts and weights are parallel to the design's rows. */
export interface TrainingData {
  design: Design;
  labels: Uint8Array;
  /** Where the labels are privatized. */
  labelChannel?: Channel;
  reports: Reports;
  counts?: Float64Array;
  surveyWeights?: Float64Array;
  channel: Channel;
  criterion: Criterion;
  /** Of the groups, for messages. */
  names: string[];
  monitor: Monitor;
}
