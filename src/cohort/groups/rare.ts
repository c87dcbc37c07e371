import { isFew } from '../../common/crowd';
import { channelOf, plainChannel } from '../../stats/channels/channel';
import { holdsTrueValues } from '../../stats/channels/mechanism';
import { firstReports, isSpread } from '../../stats/channels/reports';
import { headcountByCategory } from '../people/by-person';
import type { Counting } from '../people/persons';
import { groupName } from './crossing';
import type { GroupColumn, Groups } from './groups';

/** By its name, the values of every intersection, also of one that nobody is in. */
export function intersectionsOf(columns: GroupColumn[]): Map<string, string[]> {
  const all = columns.reduce<string[][]>(
    (some, { values }) => some.flatMap((before) => values.map((value) => [...before, value])),
    [[]],
  );
  return new Map(all.map((values) => [groupName(values), values]));
}

/** Whether under five people are in each group. Noise protects a privatized column, so only the true values count. */
export function rareGroups({ columns, names, reports }: Groups, people: Counting): boolean[] {
  if (!columns.some(holdsTrueValues)) return names.map(() => false);
  const intersections = intersectionsOf(columns);
  const truths = names.map((name) =>
    groupName(intersections.get(name)!.filter((_, at) => holdsTrueValues(columns[at]))),
  );
  const positions = new Map([...new Set(truths)].map((truth, at) => [truth, at]));
  const truthOf = [...truths.map((truth) => positions.get(truth)!), positions.size];
  const codes = firstReports(reports).map((report) => truthOf[report]);
  const sizes = headcountByCategory({ name: '', categories: [...positions.keys(), ''], codes }, people);
  return names.map((_, group) => isFew(sizes[truthOf[group]]));
}

/** The same groups, where those in a rare one did not report. */
export function withoutGroups(groups: Groups, isGone: boolean[]): Groups {
  const names = groups.names.filter((_, group) => !isGone[group]);
  const intersections = intersectionsOf(groups.columns);
  const columns = groups.columns.map((column, at) => {
    const held = new Set(names.map((name) => intersections.get(name)![at]));
    const values = column.values.filter((value) => held.has(value));
    return { ...column, values, categories: values.length };
  });
  let kept = 0;
  const renumbered = [...isGone.map((gone) => (gone ? names.length : kept++)), names.length];
  const first = firstReports(groups.reports).map((report) => renumbered[report]);
  return {
    ...groups,
    columns,
    names,
    reports: isSpread(groups.reports) ? { ...groups.reports, first } : first,
    channel: groups.channel.isPlain ? plainChannel(names.length) : channelOf(columns),
  };
}
