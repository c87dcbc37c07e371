import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedColumns, say, settingHint } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { namesOf, plural } from '../../common/words';
import { designOf, isNoisy } from '../../options/declaration';
import type { Column } from '../../roles/column';
import { declaringBit, holdsMeasures, isTickBox } from '../../roles/group-role';
import { filled } from '../../roles/outcome-values';
import { type DeclaredEpsilon, declaredEpsilons, privatizationOf } from '../../roles/privatization';
import type { GroupChoices, GroupRole, Roles, SpreadSetting } from '../../roles/roles';
import { truthOf } from '../../roles/vocabulary';
import { type Channel, channelOf, plainChannel } from '../../stats/channels/channel';
import { holdsTrueValues, type Mechanism } from '../../stats/channels/mechanism';
import { firstReports, isSpread, type Reports, type SingleReports } from '../../stats/channels/reports';
import { bareName } from '../../table/names';
import { attributeOf } from '../../table/values/categories';
import { rejectDoubt, rejectDoubtOfMany } from '../../table/values/number-columns';
import type { Bins } from '../../table/values/ranges';
import { renamed } from '../../table/values/recode';
import { binned, type Feature, withBins } from '../features/bins';
import type { People } from '../people/people';
import { type Counting, headcountOf } from '../people/persons';
import type { Weighted } from '../people/weights';
import { banded } from './bands';
import { readBitColumns, readBitStrings } from './bits';
import type { Calibration } from './calibration';
import { checkCount, cross, type GroupPart, withoutEmptyGroups, lookUpGroup } from './crossing';
import { readProbabilities } from './probabilities';
import { readGroupColumn } from './reports';
import { severalAnswersNotices } from './several-answers';
import { spellingNotices } from './spellings';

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
export interface Groups extends GroupChoices {
  columns: GroupColumn[];
  names: string[];
  channel: Channel;
  /** For each row that takes part. Where any column is blank, the person did not report. */
  reports: Reports;
  /** With probabilities, where some rows have the true group too. */
  calibration?: Calibration;
  notices: Notice[];
}

export function readGroups(role: GroupRole, people: People & Weighted, roles: Roles): Groups {
  const parts = readParts(role, people, roles);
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
  // Those who did not say are no group for now, and are compared again once they are one.
  const refusals = role.columns.length === 1 ? (role.columns[0].facts.didNotSay?.map(String) ?? []) : [];
  const compare = role.compare?.filter(
    (typed) => lookUpGroup(names, typed) >= 0 || lookUpGroup(refusals, typed) < 0,
  );
  const { reference } = role;
  return { columns, names, channel, reports, compare, reference, notices: [...notices, ...role.notices] };
}

type NamedPart = GroupPart & Pick<GroupColumn, 'name' | 'bins' | 'declared' | 'setting'>;

/** The groupings that are crossed, with those that spread a row over several groups last. */
function readParts(role: GroupRole, people: People & Weighted, roles: Roles): NamedPart[] {
  const parts = role.columns.map((column): NamedPart => {
    const part = readSingle(column, people, role.basis !== 'declared');
    return { ...part, declared: declaredEpsilons(column, part.response), name: bareName(column.name) };
  });
  const bit = declaringBit(role);
  if (bit) {
    const part = readBitColumns(role.bits, privatizationOf(bit), people);
    parts.push({
      ...part,
      declared: declaredEpsilons(bit, part.response),
      name: 'the encoded category',
      setting: 'groupBits',
    });
  }
  if (role.probabilities.length > 0) {
    const part = readProbabilities(role.probabilities, people, roles);
    parts.push({ ...part, declared: [], name: 'the estimated group', setting: 'groupProbabilities' });
  }
  return parts.sort((a, b) => Number(isSpread(a.reports)) - Number(isSpread(b.reports)));
}

const BLANK = '(blank)';
const isTick = (value: string): boolean => truthOf(value) !== undefined || /^[x✓✔]$/i.test(value);

function readSingle(column: Column, people: People, isGuess: boolean): GroupPart & Pick<GroupColumn, 'bins'> {
  const privatization = privatizationOf(column);
  if (isNoisy(privatization) && designOf(privatization) === 'unary')
    return readBitStrings(column, privatization, people);
  const { bins, didNotSay } = column.facts;
  const isTicked =
    !isNoisy(privatization) && isTickBox(column) && (isGuess || isTick(filled(column.values())[0]));
  const attribute = attributeOf(
    isTicked ? renamed(column.values(), (value) => value || BLANK) : column.values(),
    people,
  );
  const inBins = (): Feature => {
    if ((bins ?? column.trainedBins) !== undefined) rejectDoubt(column.values());
    else if (!column.facts.eachValue) rejectDoubtOfMany(column.values());
    if (bins !== undefined) return binned(attribute, bins, people.counts, people.persons);
    if (column.trainedBins) return withBins(attribute, column.trainedBins);
    return holdsMeasures(column) ? banded(attribute, people) : attribute;
  };
  const variable: Feature = isNoisy(privatization) ? attribute : inBins();
  const read = readGroupColumn(column, { variable, privatization, didNotSay }, people);
  const cut = say`${quotedColumn(column.name)} holds numbers, so it is cut into ${read.names.length} bands of about equal size. You can set their edges${flagHint('bins')}, or keep each number apart${settingHint('eachValue')}.`;
  const notices = [
    ...read.notices,
    ...noticeIf(
      isTicked,
      'blank-as-group',
      say`${quotedColumn(column.name)} has one value, so those who have it are compared with those who are blank.`,
    ),
    ...noticeIf(variable.bins && bins === undefined && !column.trainedBins, 'group-banded', cut),
    ...(isNoisy(privatization)
      ? []
      : [...severalAnswersNotices(column), ...spellingNotices(column, read.names)]),
  ];
  return { ...read, notices, bins: variable.bins };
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
  { counts, persons }: Counting,
  consequence: string,
  what = 'report a group',
): Notice[] {
  const first = firstReports(reports);
  const people = first.includes(names.length)
    ? headcountOf({ rows: first, counts, persons }, (at) => first[at] === names.length)
    : 0;
  return noticeIf(
    people > 0,
    'non-reporters',
    `${plural(people, 'person', 'people')} did not ${what}. ${consequence}`,
  );
}
