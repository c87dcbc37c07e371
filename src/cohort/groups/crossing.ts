import { UserError } from '../../common/errors';
import { flagHint, givenFor, type Message, quotedValue, quotedValues, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { grouped } from '../../common/words';
import type { Mechanism } from '../../stats/channels/mechanism';
import { firstReports, isSpread, type Reports, type SpreadReports } from '../../stats/channels/reports';
import { LIMITS } from '../../table/limits';
import type { Value } from '../../table/reading';
import { foldCase } from '../../table/values/categories';
import { typedNumber } from '../../table/values/numbers';
import { allocateCodes } from '../../table/values/variable';

/** Rows that are spread over the groups need sums for every pair of them. */
const MOST_SPREAD_GROUPS = 200;

/** One of the groupings that an intersection crosses. */
export interface GroupPart {
  names: string[];
  reports: Reports;
  response: Mechanism;
  notices: Notice[];
}

type Crossed = Pick<GroupPart, 'names' | 'reports'>;

export function groupName(values: string[]): string {
  return values.join(' & ');
}

export function checkCount(groups: number, reports: Reports, described: Message): void {
  const most = isSpread(reports) ? MOST_SPREAD_GROUPS : LIMITS.groups;
  if (groups <= most) return;
  throw new UserError(
    'too-many-groups',
    say`${described} gives ${grouped(groups)} groups, and the limit is ${grouped(most)}.`,
    say`Bin the column${flagHint('bins')}, or choose one with fewer values.`,
  );
}

/** If one of the two is spread, it must be the second, so that each row's reports stay adjacent. */
export function cross(a: Crossed, b: Crossed, described: Message): Crossed {
  const count = a.names.length * b.names.length;
  checkCount(count, b.reports, described);
  const [outer, inner] = [a.reports, b.reports].map(firstReports);
  const first = allocateCodes(outer.length, count + 1);
  for (let row = 0; row < first.length; row++) {
    const isBlank = outer[row] === a.names.length || inner[row] === b.names.length;
    first[row] = isBlank ? count : outer[row] * b.names.length + inner[row];
  }
  const names = a.names.flatMap((one) => b.names.map((other) => groupName([one, other])));
  if (!isSpread(b.reports)) return { names, reports: first };
  return {
    names,
    reports: { ...(isSpread(a.reports) ? multiplied(a.reports, b.reports) : b.reports), first },
  };
}

function multiplied(a: SpreadReports, b: SpreadReports): Omit<SpreadReports, 'first'> {
  if (b.products) {
    throw new UserError(
      'needs-rows',
      'Unary encoding cannot be crossed with probabilities in a table of sums.',
      'Use the table that it was summed from.',
    );
  }
  const width = a.width * b.width;
  const shares = new Float64Array(a.first.length * width).map((_, at) => {
    const row = Math.floor(at / width);
    return a.shares[Math.floor(at / b.width)] * b.shares[row * b.width + (at % b.width)];
  });
  return { width, shares };
}

/** Plain columns show for certain that nobody is in an intersection. */
export function withoutEmptyGroups(all: Crossed, notices: Notice[]): Crossed {
  const reports = firstReports(all.reports);
  const isHeld = new Uint8Array(all.names.length + 1);
  for (const report of reports) isHeld[report] = 1;
  const empty = all.names.filter((_, group) => !isHeld[group]);
  if (empty.length === 0) return all;
  notices.push({ code: 'empty-groups', message: say`Nobody is in ${quotedValues(empty, 5)}.` });
  let held = 0;
  const renumbered = Array.from(isHeld, (flag) => (held += flag) - flag);
  return {
    names: all.names.filter((_, group) => isHeld[group]),
    reports: reports.map((report) => renumbered[report]),
  };
}

/** The group that the user means, or −1. Its values are matched as a column's are, and may have commas between them. */
export function lookUpGroup(names: string[], typed: Value): number {
  const keyOf = (name: string): string =>
    String(name.split(/[&,]/).map((part) => typedNumber(part.trim()) ?? foldCase(part.trim())));
  const text = String(typed);
  if (names.includes(text)) return names.indexOf(text);
  const matches = [...names.keys()].filter((group) => keyOf(names[group]) === keyOf(text));
  return matches.length === 1 ? matches[0] : -1;
}

/** For each grouping, those of the typed names that it has. Each must be some grouping's. */
export function namesByGrouping(
  groupings: { names: string[] }[],
  typed: Value[],
  setting: string,
): Value[][] {
  const own = groupings.map(({ names }) => typed.filter((name) => lookUpGroup(names, name) >= 0));
  const unknown = typed.find((name) => !own.flat().includes(name));
  if (unknown !== undefined)
    findGroup(
      groupings.flatMap(({ names }) => names),
      unknown,
      setting,
    );
  return own;
}

/** As `lookUpGroup`; `setting` is the flag or key that gave the name. */
export function findGroup(names: string[], typed: Value, setting: string): number {
  const group = lookUpGroup(names, typed);
  if (group >= 0) return group;
  throw new UserError(
    'unknown-group',
    say`There is no group ${quotedValue(String(typed))}${givenFor(setting)}.`,
    say`Use one of ${quotedValues(names, 12)}.`,
  );
}
