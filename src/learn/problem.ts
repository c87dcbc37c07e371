import type { Criterion } from '../common/criterion';
import type { Monitor } from '../common/progress';
import type { Channel } from '../ldp/channel';
import type { Codes } from '../table/variable';
import type { Design } from './design';

/** What training sees. The labels, reports and weights are parallel to the design's rows. */
export interface Problem {
  design: Design;
  labels: Uint8Array;
  /** `channel.groups` means "did not report". */
  reports: Codes;
  weights?: Float64Array;
  channel: Channel;
  criterion: Criterion;
  /** Of the groups, for messages. */
  names: string[];
  monitor: Monitor;
}
