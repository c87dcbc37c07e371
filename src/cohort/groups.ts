import { UserError } from '../common/errors';
import { quotedColumns, say } from '../common/message';
import { namesOf } from '../common/names-of';
import { type Notice, noticeIf } from '../common/notice';
import { plural } from '../common/words';
import type { Columns } from '../data/columns';
import { type Channel, channelOf, plainChannel } from '../stats/channels/channel';
import { holdsTrueValues, type Mechanism } from '../stats/channels/mechanism';
import { firstReports, isSpread, type Reports, type SingleReports } from '../stats/channels/reports';
import type { Bins } from './bins';
import type { Calibration } from './calibration';
import { checkCount, cross, withoutEmptyGroups } from './crossing';
import { readParts } from './group-parts';
import type { TableInput } from './input';
import type { People } from './people';
import type { DeclaredEpsilon } from './privatized';
import type { SpreadSetting } from './spread-fields';
import type { Weighted } from './survey-weights';

export type GroupColumn = Mechanism & {
  name: string;
  values: string[];
  bins?: Bins;
  /** The one in force comes first. */
  declared: DeclaredEpsilon[];
  /** Where it is no one column, but one for each of its values: the setting that names them. */
  setting?: SpreadSetting;
};

/** The groups of one column, or the intersections of several. */
export interface Groups {
  kind: 'reported';
  columns: GroupColumn[];
  names: string[];
  channel: Channel;
  /** For each row that takes part. Where any column is blank, the person did not report. */
  reports: Reports;
  /** With probabilities, where some rows have the true group too. */
  calibration?: Calibration;
  notices: Notice[];
}

/** `fields` may hold those of the probabilities and of the bits, each of which make one grouping between them. */
export function readGroups(
  input: TableInput,
  loaded: Columns,
  fields: number[],
  people: People & Weighted,
): Groups {
  const parts = readParts(input, loaded, fields, people);
  const columns = parts.map(({ name, response, names: values, bins, declared, setting }) => ({
    values,
    bins,
    declared,
    name,
    setting,
    ...response,
  }));
  const described = quotedColumns(namesOf(columns));
  const notices = parts.flatMap((part) => part.notices);

  const crossed = parts
    .slice(1)
    .reduce<Pick<Groups, 'names' | 'reports'>>((a, b) => cross(a, b, described), parts[0]);
  const isPlain = columns.every(holdsTrueValues);
  const { names, reports } = isPlain && parts.length > 1 ? withoutEmptyGroups(crossed, notices) : crossed;
  checkCount(names.length, reports, described);
  if (names.length < 2) {
    throw new UserError(
      'one-group',
      say`${described} gives ${plural(names.length, 'group')}, so there is nothing to compare.`,
      'Choose another group column.',
    );
  }
  const channel = isPlain ? plainChannel(names.length) : channelOf(columns);
  return { kind: 'reported', columns, names, channel, reports, notices };
}

/** For a job that must read one group for each person. `job` begins a sentence. */
export function singleReports({ reports }: Pick<Groups, 'reports'>, job: string): SingleReports {
  if (!isSpread(reports)) return reports;
  throw new UserError(
    'needs-one-group',
    `${job} needs one reported group for each person, which probabilities and unary encoding do not give.`,
    'Use a method that reads no group, such as one-step, or a column of reported groups.',
  );
}

/** `consequence` says what the job does about those who left the group blank. */
export function nonReporterNotices(
  { reports, names }: Groups,
  counts: Float64Array | undefined,
  consequence: string,
  what = 'report a group',
): Notice[] {
  let people = 0;
  firstReports(reports).forEach(
    (report, at) => (people += report === names.length ? (counts?.[at] ?? 1) : 0),
  );
  return noticeIf(
    people > 0,
    'non-reporters',
    `${plural(people, 'person', 'people')} did not ${what}. ${consequence}`,
  );
}
