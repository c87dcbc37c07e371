import type { Cohort } from '../cohort/cohort';
import { groupName, lookUpGroup } from '../cohort/groups/crossing';
import { type Groups, readGroups } from '../cohort/groups/groups';
import { intersectionsOf, rareGroups } from '../cohort/groups/rare';
import { headcountByCategory } from '../cohort/people/by-person';
import { holdersOf } from '../cohort/people/holders';
import { wholePart } from '../cohort/people/parts';
import { type People, selectPeople } from '../cohort/people/people';
import { rolesOf } from '../cohort/read';
import { isFew } from '../common/crowd';
import { unlessRefused } from '../common/errors';
import { namesOf } from '../common/words';
import { optionsFrom } from '../options/resolve';
import { type IsRare, type Mention, Sharing } from '../render/shared';
import type { TableInput } from '../roles/column';
import { describeColumns } from '../roles/facts';
import type { Sides } from '../roles/sides';
import { holdsTrueValues } from '../stats/channels/mechanism';
import { loadColumns } from '../table/columns';
import { bareName } from '../table/names';
import { recodedBy } from '../table/values/recode';
import type { Context, Job } from './analysis';

/** Whether each name is rare in one place, or nothing for one that is not there. */
type Findings = (boolean | undefined)[];

/** A column, or the groups, strata or sides that a job made of some. */
interface Source {
  of: string;
  find(names: string[]): Findings | Promise<Findings>;
}

export interface Counted extends TableInput {
  /** The people of the job whose result is shared, with its own groups and strata. */
  cohort?: Cohort;
  /** Values that a copy has given to many by noise. To hide one would tell how few truly hold it. */
  published?: string[];
}

/** The cohort that a job reads under these settings, if it reads one. */
export async function cohortOfJob(job: Job, context: Context): Promise<Cohort | undefined> {
  const read = async (): Promise<unknown> =>
    job.cohortIn?.({ ...context, options: optionsFrom(context.settings, job.options) });
  return (await unlessRefused(read)) as Cohort | undefined;
}

/** What `share` makes of something, by the table's own counts. It runs twice: first to learn what to count. */
export async function shared<Result>(
  table: Counted,
  share: (sharing: Sharing, isRare: IsRare) => Result,
): Promise<Result> {
  const keyOf = ({ name, of, beside }: Mention): string => JSON.stringify([name, of, beside]);
  const mentions = new Map<string, Mention>();
  const listen: IsRare = (mention) => !mentions.set(keyOf(mention), mention);
  share(new Sharing(listen), listen);
  for (const rare of await rareAmong(table, [...mentions.values()])) mentions.delete(keyOf(rare));
  const isRare: IsRare = (mention) => !mentions.has(keyOf(mention));
  return share(new Sharing(isRare), isRare);
}

/**
 * A name is looked for where it most likely comes from, and then further afield. It is rare if it is so wherever it is
 * first found, so a rare "yes" in one column hides no other column's, and most columns need never be read.
 */
async function rareAmong(table: Counted, mentions: Mention[]): Promise<Mention[]> {
  if (mentions.length === 0) return [];
  const made = await madeSources(table);
  const isOf = ({ of: own }: Source, columns: (string | undefined)[] = []): boolean =>
    columns.some((column) => column !== undefined && bareName(column) === bareName(own));
  const isNear = (source: Source, { of, beside }: Mention): boolean =>
    isOf(source, of === undefined ? beside : [of]);
  const isAnywhere = (_: Source, { of }: Mention): boolean => of === undefined;
  const columns = await columnSources(table);
  const searches = [
    [made, isNear],
    [columns, isNear],
    [made, isAnywhere],
    [columns, isAnywhere],
  ] as const;

  const found = new Map<Mention, boolean>();
  for (const [sources, mayHold] of searches) {
    const open = mentions.filter((mention) => !found.has(mention));
    const asked = sources
      .map((source) => ({ source, some: open.filter((mention) => mayHold(source, mention)) }))
      .filter(({ some }) => some.length > 0);
    if (sources === columns)
      await unlessRefused(() =>
        loadColumns(
          table,
          asked.map(({ source }) => columns.indexOf(source)),
        ),
      );
    for (const { source, some } of asked) {
      const findings = await source.find(namesOf(some));
      some.forEach((mention, at) => {
        if (findings[at] !== undefined) found.set(mention, findings[at] && (found.get(mention) ?? true));
      });
    }
  }
  return mentions.filter((mention) => found.get(mention) && !table.published?.includes(mention.name));
}

const finding = (people: number): boolean | undefined => (people > 0 ? isFew(people) : undefined);

async function columnSources(table: Counted): Promise<Source[]> {
  const { frame } = table;
  // The message about a faulty count quotes it, so each row then stands for one.
  const roles = await unlessRefused(() => rolesOf(table, {}));
  const people: People = (roles && unlessRefused(() => selectPeople(frame, roles))) ?? {
    ...wholePart(frame.rows),
    total: frame.rows,
    notices: [],
  };
  const recodings = unlessRefused(() => describeColumns(table))?.map(({ facts }) => facts.recode);
  return frame.names.map((of, field) => ({
    of,
    async find(names) {
      const written = await unlessRefused(async () => (await loadColumns(table, [field])).categories(field));
      // Nothing shows that a value is common in a column that cannot be read.
      if (!written) return names.map(() => true);
      const recode = recodings?.[field];
      const readings = [written, (recode && unlessRefused(() => recodedBy(written, recode))) ?? []].flat();
      const held = readings.map((column) => holdersOf(column, names, people));
      return names.map((_, at) => finding(Math.max(...held.map((each) => each[at]))));
    },
  }));
}

async function madeSources(table: Counted): Promise<Source[]> {
  const { cohort } = table;
  if (!cohort)
    return (await protectedGroups(table)).flatMap(([groups, people]) => groupSources(groups, people));
  return [...new Set([cohort, ...Object.values(cohort.having)])].flatMap((own) =>
    own ? cohortSources(own) : [],
  );
}

async function protectedGroups(table: TableInput): Promise<[Groups, People][]> {
  const roles = await unlessRefused(() => rolesOf(table, { prediction: 'decisions', groups: 'each' }));
  const people = roles && unlessRefused(() => selectPeople(table.frame, roles));
  if (!people) return [];
  const groupings = roles.groupings.flatMap(
    (role) => unlessRefused(() => readGroups(role, people, roles)) ?? [],
  );
  return groupings.map((groups) => [groups, people]);
}

function cohortSources(cohort: Cohort): Source[] {
  const { groupings, strata, label, decisions } = cohort;
  const sources = groupings.flatMap((groups) => groupSources(groups, cohort));
  if (strata) {
    const sizes = headcountByCategory(strata, cohort);
    sources.push(
      fixedSource(
        strata.name,
        strata.categories.map((name, at) => [name, finding(sizes[at])]),
      ),
    );
  }
  if (label && 'sides' in label) sources.push(sidesSource(label, cohort));
  for (const { name, names, values } of decisions)
    sources.push(
      values
        ? sidesSource(values, cohort)
        : fixedSource(
            name,
            names.map((side) => [side, false]),
          ),
    );
  return sources;
}

function fixedSource(of: string, findings: [name: string, isRare: boolean | undefined][]): Source {
  const byName = new Map(findings);
  return { of, find: (names) => names.map((name) => byName.get(name)) };
}

/** The groups, and where they are intersections, the values of each column too. */
function groupSources(groups: Groups, people: People): Source[] {
  const { columns, names } = groups;
  const rare = rareGroups(groups, people);
  const held = new Set(names);
  // An intersection that nobody is in still names its values. Each is common if some common group has it.
  const intersections = intersectionsOf(columns);
  const common = columns.map(
    (_, at) => new Set(names.flatMap((name, group) => (rare[group] ? [] : intersections.get(name)![at]))),
  );
  const empty = [...intersections].filter(([name]) => !held.has(name));
  const byName = new Map([
    ...names.map((name, group) => [name, rare[group]] as const),
    ...empty.map(([name, values]) => [name, values.some((value, at) => !common[at].has(value))] as const),
  ]);
  const own: Source = {
    of: groupName(namesOf(columns)),
    find: (some) => some.map((name) => byName.get(name) ?? rare[lookUpGroup(names, name)]),
  };
  const noisy = columns.filter((column) => columns.length > 1 && !holdsTrueValues(column));
  return [
    own,
    ...noisy.map(({ name, values }) =>
      fixedSource(
        name,
        values.map((value) => [value, false]),
      ),
    ),
  ];
}

/** A side of several values, such as "a or b" and "not a or b", is named by those that count as 1. */
function sidesSource({ column, sides, names: own }: Sides, people: People): Source {
  const ones = column.values.filter((_, category) => sides[category] === 1);
  return {
    of: column.name,
    find(names) {
      const namesRare = holdersOf(column, ones, people).some(isFew);
      const held = holdersOf(column, names, people);
      return names.map((name, at) => finding(held[at]) ?? (own.includes(name) ? namesRare : undefined));
    },
  };
}
