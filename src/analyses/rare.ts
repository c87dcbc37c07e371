import { type Groups, readGroups } from '../cohort/groups/groups';
import { headcountByCategory } from '../cohort/people/by-person';
import { wholePart } from '../cohort/people/parts';
import { CROWD, type People, selectPeople } from '../cohort/people/people';
import type { Counting } from '../cohort/people/persons';
import { rolesOf } from '../cohort/read';
import { unlessRefused } from '../common/errors';
import type { Rare } from '../render/personal';
import type { TableInput } from '../roles/column';
import { describeColumns } from '../roles/facts';
import type { Where } from '../roles/roles';
import { isSpread } from '../stats/channels/reports';
import { loadColumns } from '../table/columns';
import { attributeOf } from '../table/values/categories';
import { recodedBy } from '../table/values/recode';

/** The values of these fields, and the groups, that too few people share to be named outside the table. */
export async function findRare(table: TableInput, fields: number[]): Promise<Rare> {
  const { frame, settings } = table;
  const { where } = settings as { where?: Where };
  const roles = await unlessRefused(() => rolesOf(table, { groups: 'each', where }));
  const own = [...(roles?.protected ?? []), ...(roles?.conditions.map(({ column }) => column) ?? [])];
  const wanted = [...new Set([...fields, ...own.map(({ field }) => field)])];
  const columns = await loadColumns(table, wanted);
  // The message about a faulty count quotes it, so each row then stands for one.
  const counted = roles ?? (await unlessRefused(() => rolesOf(table, {})));
  const people: People = (counted && unlessRefused(() => selectPeople(frame, counted))) ?? {
    ...wholePart(frame.rows),
    total: frame.rows,
    notices: [],
  };
  const [values, common] = [new Set<string>(), new Set(['', ...frame.names])];
  const recodings = unlessRefused(() => describeColumns(table))?.map(({ facts }) => facts.recode);
  const readings = wanted.flatMap((field) => {
    const [written, recode] = [columns.categories(field), recodings?.[field]];
    return [written, (recode && unlessRefused(() => recodedBy(written, recode))) ?? []].flat();
  });
  for (const column of readings) {
    const attribute = attributeOf(column, people);
    const held = headcountByCategory(attribute, people);
    const crowded = new Set(attribute.categories.filter((_, category) => held[category] >= CROWD));
    column.column.spellings.forEach((spelling, code) => {
      const value = column.values[column.categoryOf[code]];
      const among = (value === '' || crowded.has(value) ? common : values).add(value);
      // A rare value stays rare when it is merged into a common one.
      if (column === columns.categories(column.field)) among.add(spelling);
    });
  }
  for (const value of common) values.delete(value);

  const groupings = roles?.groupings.flatMap(
    (role) => unlessRefused(() => readGroups(role, people, roles)) ?? [],
  );
  const small = groupings?.flatMap((groups) => smallGroupNames(groups, people)) ?? [];
  for (const name of small) values.add(name);
  return { values, groups: new Set(small) };
}

/** Noise already protects the groups of a privatized column. */
export function smallGroupNames({ names, reports, channel }: Groups, people: Counting): string[] {
  if (!channel.isPlain || isSpread(reports)) return [];
  const sizes = headcountByCategory({ name: '', categories: [...names, ''], codes: reports }, people);
  return names.filter((_, group) => sizes[group] < CROWD);
}
